"""The open floor, sentence by sentence of the manual."""

from dataclasses import asdict
from random import Random

import pytest

from moonhollow.rules import events as ev
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.boards import BOARDS
from moonhollow.rules.refusals import Rule
from moonhollow.rules.speech import MAX_REMARK, Speech, Stance, StanceKind, Topic
from moonhollow.talk.narration import Narrator
from moonhollow.talk.notation import stance_code, stance_from
from moonhollow.text.catalogue import Language, Words
from tests.rules.script import SEATS, WOLVES, Script
from tests.rules.wild import wild_stance

ALL_HANDS = dict.fromkeys(SEATS, Act.RAISE_HAND)
WELL = Speech("Well.")


def asking(seat):
    return Speech("Who?", (Stance(StanceKind.ASK, seat, topic=Topic.SUSPECTS),))


def at_the_floor(speeches=None):
    script = Script(sheriff=False, open_floor=True)
    while script.kind is not AskKind.HAND:
        seat = script.game.pending[0].seat
        script.step({seat: (speeches or {}).get(seat)} if script.kind is AskKind.SPEAK else None)
    return script


def floor_goes_to(script, hands):
    script.step({ask.seat: hands.get(ask.seat) for ask in script.game.pending})
    return script.game.pending[0].seat if script.kind is AskKind.REMARK else None


def remarks(script):
    return [spoke.seat for spoke in script.all(ev.Spoke) if spoke.kind is AskKind.REMARK]


def test_it_is_off_on_every_named_board():
    assert not any(board.rules.open_floor for board in BOARDS.values())


def test_it_follows_the_speeches_and_closes_when_no_hand_is_up():
    script = at_the_floor()
    assert len(script.all(ev.Spoke)) == len(SEATS)
    assert script.last(ev.FloorOpened) == ev.FloorOpened(AskKind.REMARK, ())
    script.step()
    assert script.kind is AskKind.VOTE


def test_whoever_was_just_asked_comes_first_and_then_whoever_cuts_in():
    script = at_the_floor()
    assert floor_goes_to(script, ALL_HANDS | {5: Act.CUT_IN}) == 5
    script.step({5: asking(9)})
    assert floor_goes_to(script, ALL_HANDS | {2: Act.CUT_IN}) == 9
    script.step({9: WELL})
    assert floor_goes_to(script, ALL_HANDS | {2: Act.CUT_IN}) == 2


def test_whoever_was_accused_after_their_own_speech_is_offered_it_first():
    first, second, *_ = at_the_floor().all(ev.FloorOpened)[0].order
    script = at_the_floor({second: Speech("Him.", (Stance(StanceKind.VOTE, first),))})
    assert floor_goes_to(script, ALL_HANDS) == first


@pytest.mark.parametrize("nothing", [None, Speech(), Speech(" \n ")])
def test_a_pass_leaves_no_trace_and_cannot_hold_up_the_table(nothing):
    script = at_the_floor()
    while seat := floor_goes_to(script, ALL_HANDS):
        script.step({seat: nothing})
        if script.kind is not AskKind.HAND:
            break
    assert (remarks(script), script.kind) == ([], AskKind.VOTE)


def test_nobody_speaks_twice_running_or_more_than_four_times():
    script = at_the_floor()
    while script.kind is AskKind.HAND and (
        seat := floor_goes_to(script, {4: Act.CUT_IN, 6: Act.RAISE_HAND})
    ):
        script.step({seat: WELL})
    assert remarks(script) == [4, 6] * 4


@pytest.mark.parametrize(("asks", "length"), [(False, 12), (True, 16)])
def test_after_a_dozen_remarks_only_questions_are_answered(asks, length):
    script = at_the_floor()
    while script.kind is AskKind.HAND:
        seat = floor_goes_to(script, ALL_HANDS)
        script.step({seat: asking(seat % 12 + 1) if asks else WELL})
    assert len(remarks(script)) == length


def test_a_remark_that_is_too_long_is_refused_and_may_be_made_again():
    script = at_the_floor()
    floor_goes_to(script, {4: Act.RAISE_HAND})
    assert script.refusal(AskKind.REMARK, 4, Speech("x" * (MAX_REMARK + 1))) is Rule.REMARK_TOO_LONG
    script.step({4: Speech("x" * MAX_REMARK)})
    assert remarks(script) == [4]


def test_a_wolf_may_self_destruct_on_it():
    script = at_the_floor()
    script.game.interrupt(1, Act.SELF_DESTRUCT)
    assert script.dead == [1]
    assert not script.all(ev.BallotCounted)


def test_wolves_hear_each_other_one_at_a_time_and_may_then_reply():
    script = Script(open_floor=True)
    script.until(AskKind.WOLF_TALK)
    for heard in range(len(WOLVES)):
        (ask,) = script.game.pending
        assert len(script.all(ev.WolfSpoke, seen_by=ask.seat)) == heard
        script.step({ask.seat: WELL})
    script.step({2: Act.RAISE_HAND})
    script.step({2: WELL})
    assert script.last(ev.WolfSpoke) == ev.WolfSpoke(WOLVES, 2, 2, WELL)
    assert not script.all(ev.WolfSpoke, seen_by=9)


def test_every_stance_fits_has_words_and_comes_back_from_its_code():
    rng, board = Random(0), BOARDS["wolfking12"]
    for _ in range(2000):
        stance = wild_stance(rng, board)
        assert stance.fits(board)
        assert all("None" not in Narrator(Words(each), {}).stance(stance) for each in Language)
        assert stance_from(stance_code(stance), board) == stance
        assert stance_from(asdict(stance), board) == stance


@pytest.mark.parametrize(
    "stance",
    [
        Stance(StanceKind.ABSTAIN, 3),
        Stance(StanceKind.AMONG, seats=(3,)),
        Stance(StanceKind.AMONG, seats=(5, 3)),
        Stance(StanceKind.AMONG, seats=[3, 5]),
        Stance(StanceKind.ASK, 3),
        Stance(StanceKind.ASK, 3, topic="role"),
        Stance(StanceKind.VOTE, 3, other=4),
        Stance(StanceKind.BADGE_IF_GOOD, 3, other=13),
        Stance(StanceKind.BECAUSE, 3),
    ],
)
def test_a_stance_with_the_wrong_parts_is_refused(stance):
    assert Script().refusal(AskKind.SPEAK, 4, Speech("", (stance,))) is Rule.BAD_STANCE
