from dataclasses import replace

import pytest

from moonhollow.analysis.guesses import Riddle, may_guess, scored_guesses
from moonhollow.records.entries import Guessed, Parent, Watching
from moonhollow.rules import events as ev
from tests.analysis.matches import HUNTER, OTHER_WOLF, SEER, WITCH, WOLF, last_vote, with_person

RECORD = with_person(last_vote(WOLF), WITCH)
"""The witch dies on the first night, and the match lasts three days."""
DAWNS = [count for count, event in enumerate(RECORD.events, 1) if isinstance(event, ev.Dawn)]
PACK = WOLF, OTHER_WOLF


def points(*notes, record=RECORD):
    noted = replace(record, entries=(*record.entries, *notes))
    return [guess.points for guess in scored_guesses(noted, record.result)]


def test_each_wolf_scores_and_the_whole_pack_doubles():
    days = (SEER, HUNTER), (WOLF, SEER), PACK
    assert points(*map(Guessed, days, DAWNS)) == [0, 10, 40]


def test_only_the_first_guess_of_a_day_counts():
    assert points(Guessed((SEER, HUNTER), DAWNS[0]), Guessed(PACK, DAWNS[0] + 1)) == [0]


@pytest.mark.parametrize("viewpoint", ["god", WOLF])
def test_a_peek_ends_the_guessing_but_keeps_earlier_points(viewpoint):
    peek, back = Watching(viewpoint, WITCH), Watching("public", WITCH)
    assert points(back, Guessed(PACK, DAWNS[0]), peek, back, Guessed(PACK, DAWNS[1])) == [40]


@pytest.mark.parametrize(
    "guess",
    [
        Guessed(PACK, DAWNS[0] - 1),
        Guessed(PACK, len(RECORD.events)),
        Guessed((WOLF, WOLF), DAWNS[0]),
        Guessed((*PACK, SEER), DAWNS[0]),
        Guessed((WOLF, 99), DAWNS[0]),
    ],
)
def test_a_guess_by_the_living_after_the_end_or_of_the_wrong_size_is_void(guess):
    assert points(guess) == []


def test_nobody_who_knows_the_pack_may_guess():
    fork = replace(RECORD, header=replace(RECORD.header, parent=Parent("other", 1)))
    assert may_guess(RECORD)
    assert not may_guess(fork)
    assert not may_guess(with_person(last_vote(WOLF), OTHER_WOLF))


def test_the_riddle_holds_only_what_the_table_has_seen():
    assert Riddle.of(RECORD.events[: DAWNS[1]], WITCH) == Riddle(2, (1, 2, 3, 5, 6, 7), 2)
