from dataclasses import replace
from itertools import islice

import pytest

from moonhollow.belief.contradictions import contradictions
from moonhollow.belief.posterior import Belief
from moonhollow.belief.priors import PRIORS
from moonhollow.belief.tells import Tells, bot_tells, people_tells
from moonhollow.copilot.advice import Assumption, Suppose, advice_lines, advise
from moonhollow.copilot.moves import percent
from moonhollow.rules import events as ev
from moonhollow.rules.asks import Act, Ask, AskKind
from moonhollow.rules.boards import BOARDS, DEFAULT_BOARD, Role
from moonhollow.rules.views import View, seen_from
from moonhollow.text.catalogue import Language, Words
from tests.belief.tables import (
    TWO_SEERS,
    babbling_turns,
    dawn,
    exile,
    night,
    position,
    reveal,
    says,
)
from tests.rules.twins import Change, twins

FOUND = night(check=4, is_wolf=True), dawn()
OTHERS = tuple(range(2, 10))


def advice(*events, ask=None, assuming=(), **fields):
    return advise(position(*events, **fields).view(), people_tells(), ask, assuming)


def test_a_shift_is_what_leaving_the_evidence_out_would_undo():
    view, tells = position(*TWO_SEERS, exile(None, {6: 3})).view(), Tells.of({})
    given = advise(view, tells)
    (reason,) = [r for r in given.reasons[6] if r.kind == "vote"]
    assert isinstance(view.events[reason.moment], ev.BallotCounted)
    without = Belief.of(View(1, view.events[: reason.moment]), tells)
    assert reason.shift == pytest.approx(given.wolf[6] - without.wolf[6], abs=1e-5)
    assert reason.text(Words()) == "6 voted against 3"


def test_a_check_is_a_reason_with_its_moment():
    view = position(*FOUND, role="seer").view()
    given = advise(view, people_tells())
    (reason,) = given.reasons[4]
    assert reason.shift == pytest.approx(5 / 8)
    assert view.events[reason.moment] == ev.Checked((1,), 1, 4, True)
    assert given.move.text(Words()) == "Vote for 4, the likeliest wolf (100%)."


def test_a_wolf_sees_itself_as_the_table_does_and_votes_outside_the_pack():
    given = advice(*TWO_SEERS, seat=3, role="werewolf", pack=[3, 4, 7])
    public = Belief.public(position(*TWO_SEERS).view().events, people_tells())
    assert given.wolf[3] == 1 > given.table[3] == public.wolf[3]
    assert given.reasons[3]
    assert given.move.choice == max([1, 2, 5, 6, 8, 9], key=public.wolf.get)


@pytest.mark.parametrize(
    ("role", "events", "kind", "options", "choice"),
    [
        ("seer", FOUND, AskKind.CHECK, (4, 5), 5),
        ("seer", FOUND, AskKind.ELECT, (4, 5), 5),
        ("seer", FOUND, AskKind.BADGE, (4,), None),
        ("seer", FOUND, AskKind.RUN, (Act.RUN,), Act.RUN),
        ("witch", [night(kill=4)], AskKind.POTION, (Act.HEAL, *OTHERS), Act.HEAL),
        ("witch", [], AskKind.POTION, OTHERS, None),
        ("witch", [says(6, "witch"), exile(5), night(2)], AskKind.POTION, OTHERS, 6),
        ("hunter", [dawn(1)], AskKind.SHOOT, OTHERS, None),
        ("hunter", [says(6, "hunter"), exile(1)], AskKind.SHOOT, OTHERS, 6),
        ("werewolf", [says(6, "seer")], AskKind.ATTACK, OTHERS, 6),
        ("werewolf", [], AskKind.ELECT, (2, 6), 2),
        ("werewolf", [], AskKind.VOTE, (2, 3), None),
        ("guard", [night()], AskKind.GUARD, OTHERS, None),
        ("guard", [says(6, "seer"), night(2)], AskKind.GUARD, OTHERS, 6),
    ],
)
def test_the_recommended_move(role, events, kind, options, choice):
    given = advice(
        *events,
        ask=Ask(1, 1, kind, (None, *options)),
        role=role,
        board="guard9" if role == "guard" else "classic9",
        pack=[1, 2, 3] if role == "werewolf" else None,
    )
    assert given.move.choice == choice


def test_after_a_tie_the_coming_vote_is_between_the_tied():
    assert advice(*FOUND, exile(None, {2: 5, 3: 6}), role="seer").move.choice in (5, 6)


def test_the_dead_get_no_move():
    assert advice(dawn(1)).move is None


def test_what_cannot_be_true_is_left_out_and_reported():
    events = dawn(2), {"type": "shot", "day": 1, "seat": 2, "target": 3}
    given = advice(*events, role="hunter", assuming=[Assumption(1, Suppose.ROLE, Role.WEREWOLF)])
    assert list(advice_lines(given, Words()))[:2] == [
        "Left out, as it cannot be true with the rest: 2 fired the Hunter's shot",
        "This assumption cannot be true: 1 is a Werewolf",
    ]
    assert sum(given.wolf.values()) + sum(given.dead.values()) == pytest.approx(3)


@pytest.mark.parametrize("name", ["classic9", "guard9", "party8", "wolfking12"])
def test_advice_is_legal_and_worded_in_both_languages_whatever_is_said(name):
    board = BOARDS[name].with_rules(replace(BOARDS[name].rules, bidding=name == "guard9"))
    for game, ask in islice(babbling_turns(board, 2), 0, None, 1 + 6 * (name == "wolfking12")):
        view = game.view(ask.seat)
        given = advise(view, people_tells(), ask)
        if given.move and given.move.kind is ask.kind:
            assert given.move.choice in ask.options
        assert not given.conflicts
        for words in map(Words, Language):
            clashes = [clash.text(words) for clash in contradictions(view.events)]
            assert "None" not in "".join([*advice_lines(given, words, 99), *clashes])


@pytest.mark.parametrize("change", Change)
def test_advice_is_the_same_whatever_the_seat_cannot_know(change):
    for pair in twins(change, 2, board=DEFAULT_BOARD):
        first, second = (
            advise(View(pair.seat, seen_from(pair.seat, record.events)), people_tells())
            for record in (pair.first, pair.second)
        )
        assert first == second


def test_an_overwhelming_case_still_has_reasons():
    chorus = [says(seat, ("suspect", 3), ("vote", 3)) for seat in range(4, 10)]
    events = says(2, "seer", ("checked_wolf", 3)), *chorus, says(3, "werewolf")
    tells = Tells.of({"suspect:any>wolf": 1.5})
    reasons = advise(position(*events).view(), tells).reasons
    assert [reason.points for reason in reasons[3]] == ["+<1"] * 3
    assert reasons[1] == ()


def test_letting_a_claim_stand_is_a_reason_apart_from_ones_own_claim():
    given = advise(position(says(2, "hunter"), says(3, "villager")).view(), Tells.of({}))
    texts = {reason.text(Words()) for reason in given.reasons[3]}
    assert {"3 claimed to be a Villager", "3 did not contest the claim to be the Hunter"} <= texts


def test_only_certainty_reads_as_certain():
    assert list(map(percent, (0, 0.001, 0.5, 0.999, 1))) == ["0%", "<1%", "50%", ">99%", "100%"]


def test_weights_that_are_absurd_still_give_numbers():
    view = position(*TWO_SEERS, *TWO_SEERS[1:], exile(3, {2: 3, 4: 2})).view()
    for weight in (-20, 20):
        given = advise(view, Tells.of(dict.fromkeys(PRIORS, weight)))
        assert all(0 < given.wolf[seat] < 1 for seat in given.wolf if seat != 1)
        assert all(abs(r.shift) <= 1 for reasons in given.reasons.values() for r in reasons)


SEER_ON_3 = says(2, "seer", ("checked_good", 3))


@pytest.mark.parametrize(
    ("events", "text"),
    [
        (
            [says(2, "seer"), says(5, "seer")],
            "2 and 5 each claim to be the Seer, so someone is lying.",
        ),
        (
            [says(2, "seer"), says(2, "witch"), says(3, "seer")],
            "2 claimed to be the Seer, then the Witch.",
        ),
        ([SEER_ON_3, says(2, ("checked_wolf", 3))], "2 reported 3 both as good and as a wolf."),
        (
            [SEER_ON_3, says(2, ("checked_wolf", 4))],
            "2 has reported more checks than there have been nights.",
        ),
        ([SEER_ON_3, reveal(3, "werewolf")], "2 reported 3 as good, but 3 was a Werewolf."),
        ([SEER_ON_3, reveal(2, "werewolf")], "2 claimed to be the Seer but was a Werewolf."),
        ([SEER_ON_3, exile(3, {2: 3})], "2 reported 3 as good, then voted against them."),
        ([dawn(), says(2, "witch", ("poisoned", 3))], "2 reported poisoning 3, who had not died."),
        (
            [says(2, "witch", ("saved", 3), ("saved", 4))],
            "2 reported using a power again that can be used only once.",
        ),
    ],
)
def test_contradictions(events, text):
    assert [found.text(Words()) for found in contradictions(position(*events).view().events)] == [
        text
    ]


def test_an_honest_table_has_no_contradictions():
    events = [SEER_ON_3, SEER_ON_3, says(3, "villager"), says(4, "villager"), reveal(2, "seer")]
    assert contradictions(position(*events).view().events) == []


@pytest.mark.parametrize("tells", [bot_tells, people_tells])
@pytest.mark.parametrize(
    ("role", "secret", "stances"),
    [
        ("seer", {"check": 9, "is_wolf": False}, ["seer", ("checked_good", 7)]),
        ("seer", {"check": 9, "is_wolf": False}, ["seer", ("checked_wolf", 7), ("vote", 7)]),
        ("witch", {"kill": 4, "heal": 4}, ["witch", ("saved", 7)]),
        ("villager", {}, ["seer", ("checked_wolf", 7)]),
        ("villager", {}, [("suspect", 7), ("trust", 8), ("vote", 7)]),
    ],
)
def test_my_own_words_and_vote_are_no_evidence_for_me(tells, role, secret, stances):
    before = [night(**secret), *TWO_SEERS]
    silent = advise(position(*before, role=role).view(), tells())
    after = [*before, says(1, *stances), exile(None, {1: 7})]
    spoken = advise(position(*after, role=role).view(), tells())
    assert spoken.wolf == pytest.approx(silent.wolf, abs=1e-6)
    mine = {r.kind for reasons in spoken.reasons.values() for r in reasons if r.actor == 1}
    assert mine <= {"seen_attacked"}


def test_being_poisoned_by_me_makes_nobody_likelier_to_be_a_wolf():
    first = [night(kill=4, heal=4), dawn(), exile(None)]
    given = advice(*first, night(2, poison=7), dawn(7, day=2), role="witch")
    assert given.dead[7] == pytest.approx(given.wolf[8], abs=0.06)


@pytest.mark.parametrize("language", Language)
@pytest.mark.parametrize(
    ("role", "kind"),
    [
        ("villager", AskKind.VOTE),
        ("villager", AskKind.ELECT),
        ("villager", AskKind.BADGE),
        ("seer", AskKind.CHECK),
        ("witch", AskKind.POTION),
        ("hunter", AskKind.SHOOT),
    ],
)
def test_no_seat_and_no_pack_is_singled_out_of_an_eight_way_tie(role, kind, language):
    given, words = advice(role=role, ask=Ask(1, 0, kind, (None, *OTHERS))), Words(language)
    assert given.move.tied == OTHERS
    assert words.listing(OTHERS) in given.move.text(words)
    assert given.leading_teams == ()


def test_a_tie_names_only_those_in_it():
    given = advice(*FOUND, night(2, check=6, is_wolf=True), dawn(day=2), role="seer")
    assert (given.move.tied, given.move.choice) == ((4, 6), 4)
    assert advice(*FOUND, role="seer").move.tied == ()
