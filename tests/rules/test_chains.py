"""Chains of death, and who wins after them, as tables of cases."""

import pytest

from moonhollow.rules import events as ev
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.boards import PARTY
from moonhollow.rules.events import Winner
from moonhollow.rules.refusals import Rule
from tests.rules.script import Script

ROLES = (
    "werewolf wolf_king white_wolf_king wolf_beauty gargoyle "
    "hunter knight dreamweaver cupid witch idiot guard villager villager villager villager"
)
WOLF, KING, WHITE, BEAUTY, GARGOYLE, HUNTER, KNIGHT, WEAVER, CUPID, WITCH, IDIOT, GUARD = range(
    1, 13
)
ANN, BEN, CAT, DAN = range(13, 17)


def night(**moves):
    return lambda script: script.night(**{"sleep": DAN} | moves)


def exile(seat):
    return lambda script: script.exile(seat)


def shoot(shooter, target):
    return lambda script: script.answer(AskKind.SHOOT, {shooter: target})


def out_of_turn(seat, act, kind, target):
    def play(script):
        script.until(AskKind.SPEAK)
        script.game.interrupt(seat, act)
        if kind:
            script.answer(kind, {seat: target})

    return play


def duel(target, knight=KNIGHT):
    return out_of_turn(knight, Act.DUEL, AskKind.DUEL, target)


def take(target):
    return out_of_turn(WHITE, Act.SELF_DESTRUCT, AskKind.TAKE, target)


def blow_up(wolf):
    return out_of_turn(wolf, Act.SELF_DESTRUCT, None, None)


def tie(one, other):
    def play(script):
        script.answer(AskKind.VOTE, {one: other, other: one})

    return play


CHAINS = {
    "the sleeper is safe from the attack": ([night(attack=DAN)], []),
    "and from poison": ([night(potion=DAN)], []),
    "and from guard and antidote together": ([night(attack=DAN, guard=DAN, potion=Act.HEAL)], []),
    "a second night of sleep kills, with no shot": ([night(sleep=HUNTER)] * 2, [HUNTER]),
    "the king too": ([night(sleep=KING)] * 2, [KING]),
    "no guard stops a dream": ([night(), night(guard=DAN)], [DAN]),
    "the sleeper dies with the weaver": ([night(attack=WEAVER, sleep=HUNTER)], [HUNTER, WEAVER]),
    "but not by day": ([night(), exile(WEAVER)], [WEAVER]),
    "the charmed follows an exiled beauty": (
        [night(charm=HUNTER), exile(BEAUTY)],
        [BEAUTY, HUNTER],
    ),
    "and a poisoned one": ([night(charm=ANN, potion=BEAUTY)], [BEAUTY, ANN]),
    "and a shot one": (
        [night(charm=ANN), exile(HUNTER), shoot(HUNTER, BEAUTY)],
        [BEAUTY, HUNTER, ANN],
    ),
    "but not a duelled one": ([night(charm=ANN), duel(BEAUTY)], [BEAUTY]),
    "only last night's charm holds": (
        [night(charm=ANN), night(sleep=CAT, charm=BEN), exile(BEAUTY)],
        [BEAUTY, BEN],
    ),
    "the beauty outlives the charmed": ([night(charm=ANN), exile(ANN)], [ANN]),
    "a charmed idiot dies": ([night(charm=IDIOT), exile(BEAUTY)], [BEAUTY, IDIOT]),
    "a lover follows by night, with no shot": (
        [night(bind=(HUNTER, ANN), attack=ANN)],
        [HUNTER, ANN],
    ),
    "and by day": ([night(bind=(KING, ANN)), exile(ANN)], [KING, ANN]),
    "an attacked lover still shoots": (
        [night(bind=(HUNTER, ANN), attack=HUNTER), shoot(HUNTER, WOLF)],
        [WOLF, HUNTER, ANN],
    ),
    "sleep does not save a lover": ([night(bind=(ANN, DAN), attack=ANN)], [ANN, DAN]),
    "a pardoned idiot's lover lives": ([night(bind=(IDIOT, ANN)), exile(IDIOT)], []),
    "lover, beauty, charmed, weaver and sleeper fall in one night": (
        [night(bind=(BEAUTY, ANN), attack=ANN, charm=WEAVER)],
        [BEAUTY, WEAVER, ANN, DAN],
    ),
    "lovers who are also charmed die once": (
        [night(bind=(BEAUTY, ANN), charm=ANN), exile(BEAUTY)],
        [BEAUTY, ANN],
    ),
    "a duelled king has no shot": ([night(), duel(KING)], [KING]),
    "a duelled white king takes nobody": ([night(), duel(WHITE)], [WHITE]),
    "a gargoyle loses a duel": ([night(), duel(GARGOYLE)], [GARGOYLE]),
    "a wrong duel kills the knight": ([night(), duel(HUNTER)], [KNIGHT]),
    "a knight duels his own good lover": ([night(bind=(KNIGHT, ANN)), duel(ANN)], [KNIGHT, ANN]),
    "or his own wolf lover": ([night(bind=(WOLF, KNIGHT)), duel(WOLF)], [WOLF, KNIGHT]),
    "a duel does not break love": ([night(bind=(BEAUTY, ANN)), duel(BEAUTY)], [BEAUTY, ANN]),
    "one who is taken may shoot, and the king shoots back": (
        [night(), take(HUNTER), shoot(HUNTER, KING), shoot(KING, ANN)],
        [KING, WHITE, HUNTER, ANN],
    ),
    "a taken idiot dies": ([night(), take(IDIOT)], [WHITE, IDIOT]),
    "a white king takes his own lover": ([night(bind=(WHITE, ANN)), take(ANN)], [WHITE, ANN]),
    "an exiled white king takes nobody": ([night(), exile(WHITE)], [WHITE]),
    "a king who self-destructs has no shot": ([night(), blow_up(KING)], [KING]),
    "the idiot outlives a tie-break too": ([night(), tie(IDIOT, ANN), exile(IDIOT)], []),
    "but not the night after": ([night(), exile(IDIOT), night(sleep=CAT, attack=IDIOT)], [IDIOT]),
}


@pytest.mark.parametrize("case", CHAINS)
def test_a_chain_ends_with_just_these_dead_and_no_further_shot(case):
    steps, dead = CHAINS[case]
    script = Script(ROLES, sheriff=False)
    for step in steps:
        step(script)
    while script.kind is AskKind.LAST_WORDS:
        script.step()
    assert script.dead == dead
    assert script.kind not in (AskKind.SHOOT, AskKind.TAKE, None)
    assert len(script.asked_to(AskKind.SHOOT)) == len(script.all(ev.Shot))


def plain_night(**moves):
    return lambda script: script.night(**moves)


ENDINGS = {
    "mixed lovers who died do not win with the village": (
        "werewolf cupid villager villager villager seer",
        [plain_night(bind=(1, 3)), exile(1)],
        (Winner.VILLAGE, (4, 5, 6)),
    ),
    "good lovers do": (
        "werewolf cupid villager villager villager seer",
        [plain_night(bind=(3, 4)), exile(1)],
        (Winner.VILLAGE, (2, 3, 4, 5, 6)),
    ),
    "parity wins nothing while mixed lovers live": (
        "werewolf werewolf cupid villager villager",
        [plain_night(bind=(1, 4), attack=5), exile(2)],
        (Winner.LOVERS, (1, 3, 4)),
    ),
    "a table that is all of the lovers' side is won at dawn": (
        "werewolf cupid villager",
        [plain_night(bind=(1, 3))],
        (Winner.LOVERS, (1, 2, 3)),
    ),
    "an exiled jester wins, and his lover does not": (
        "werewolf cupid jester villager villager",
        [plain_night(bind=(3, 4)), exile(3)],
        (Winner.JESTER, (3,)),
    ),
    "a jester who follows an exiled lover wins nothing": (
        "werewolf cupid jester villager villager villager",
        [plain_night(bind=(3, 4)), exile(4), exile(1)],
        (Winner.VILLAGE, (2, 4, 5, 6)),
    ),
    "the minion is no wolf for parity": (
        "werewolf minion seer villager villager",
        [plain_night(attack=5), exile(1)],
        (Winner.VILLAGE, (3, 4, 5)),
    ),
    "a dead minion shares the wolves' win": (
        "werewolf minion seer villager",
        [plain_night(attack=2), exile(4)],
        (Winner.WOLVES, (1, 2)),
    ),
    "the gargoyle attacks once the pack is out": (
        "werewolf gargoyle seer villager villager",
        [exile(1), plain_night(attack=3), exile(4)],
        (Winner.WOLVES, (1, 2)),
    ),
}


@pytest.mark.parametrize("case", ENDINGS)
def test_just_these_seats_win(case):
    roles, steps, ending = ENDINGS[case]
    script = Script(roles, PARTY)
    for step in steps:
        step(script)
    assert (script.game.result.winner, script.game.result.winners) == ending


def test_a_wrong_duel_leaves_the_ballot_and_a_right_one_brings_night():
    for target, ballots in ((ANN, 1), (WOLF, 0)):
        script = Script(ROLES, sheriff=False)
        duel(target)(script)
        script.until(AskKind.SLEEP)
        assert len(script.all(ev.BallotCounted)) == ballots
        assert not script.asked_to(AskKind.LAST_WORDS)


def test_no_duel_is_open_in_the_election_or_during_last_words():
    script = Script(ROLES)
    script.stand(KNIGHT, ANN)
    assert (script.kind, script.game.interrupts(KNIGHT)) == (AskKind.CAMPAIGN, ())
    script.exile(BEN)
    assert (script.kind, script.game.interrupts(KNIGHT)) == (AskKind.LAST_WORDS, ())


def test_a_pardoned_sheriff_hands_on_the_badge_and_then_only_speaks():
    script = Script(ROLES)
    script.stand(IDIOT)
    script.exile(IDIOT)
    script.answer(AskKind.BADGE, {IDIOT: ANN})
    script.night(sleep=CAT)
    script.until(AskKind.SPEAK, IDIOT)
    assert script.refusal(AskKind.VOTE, ANN, IDIOT) is Rule.PARDONED
    assert IDIOT not in script.until(AskKind.VOTE)


def test_who_learns_what_at_night():
    script = Script(
        "werewolf gargoyle minion seer gravekeeper cupid villager villager jester", PARTY
    )
    script.night(bind=(7, 8), inspect=3, check=3)
    script.exile(1)
    script.night(check=2, inspect=9)
    assert [(e.target, e.role) for e in script.all(ev.Inspected, 2)] == [
        (3, "minion"),
        (9, "jester"),
    ]
    assert [(e.target, e.is_wolf) for e in script.all(ev.Checked, 4)] == [(3, False), (2, True)]
    assert [(e.target, e.is_wolf) for e in script.all(ev.Examined, 5)] == [(1, True)]
    assert [e.pack for e in script.all(ev.PackMet)] == [(1,)]
    assert [s for s in range(1, 10) if script.all(ev.LoversMet, s)] == [7, 8]
    assert not script.all(ev.Bound, 7)
