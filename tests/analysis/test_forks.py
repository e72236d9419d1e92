from dataclasses import replace
from functools import partial

import pytest

from moonhollow.analysis.forks import ForkPoint, can_fork, original_of
from moonhollow.analysis.timeline import Timeline
from moonhollow.learning.equipping import skills_for
from moonhollow.learning.habits import HabitBook
from moonhollow.learning.store import Store
from moonhollow.match.plan import with_level
from moonhollow.match.runner import play_on
from moonhollow.match.seating import seat_players
from moonhollow.players.skills import Level
from moonhollow.players.spec import PERSON
from moonhollow.records.entries import GaveUp, Parent
from moonhollow.records.library import Library
from moonhollow.records.recorder import Recorder
from moonhollow.rules.knowledge import Knowledge
from tests.analysis.matches import Story, left_at, my_match, wild_match
from tests.window.hands import Whimsical


@pytest.fixture
def store(home):
    return Store(home)


@pytest.fixture
def learned(store):
    return partial(skills_for, store=store)


def finished(fork):
    recorder = Recorder.restore(fork)
    play_on(recorder, seat_players(fork.header) | {fork.header.user_seat: Whimsical()})
    return recorder.record


@pytest.mark.parametrize("seed", range(4))
def test_a_fork_from_any_place_shares_the_past_and_has_a_future(seed, learned):
    record = wild_match(seed)
    timeline = Timeline(record)
    for place in (*range(0, len(timeline), len(timeline) // 6 + 1), len(timeline) - 1):
        point = ForkPoint(record, "parent", timeline.moment(place))
        fork = point.fork(point.seats[-1], None, learned)
        assert fork.header.parent == Parent("parent", point.moment)
        assert fork.events == record.events[: len(fork.events)]
        assert len(fork.events) >= point.moment
        assert Recorder.restore(fork).game.pending
        assert set(Knowledge.of(fork.events).alive) <= set(point.seats)


def test_the_person_moves_seat_and_a_bot_takes_the_old_one(learned):
    record = my_match()
    point = ForkPoint(record, "parent", 60)
    seat = next(seat for seat in point.seats if seat != record.header.user_seat)
    for opponents, player in ((None, "bot"), ("mock", "mock")):
        players = [o.player for o in point.fork(seat, opponents, learned).header.occupants]
        assert players.pop(seat - 1) == PERSON
        assert set(players) == {player}


@pytest.mark.parametrize("player", ["llm@paid", "mine.py:Agent", "bot@x:Agent"])
def test_a_match_file_chooses_no_model_and_no_code_for_a_fork(player, learned):
    record = wild_match(0)
    occupants = tuple(replace(occupant, player=player) for occupant in record.header.occupants)
    record = replace(record, header=replace(record.header, occupants=occupants))
    fork = ForkPoint(record, "parent", 1).fork(1, None, learned)
    assert {occupant.player for occupant in fork.header.occupants} == {PERSON, "bot"}


def test_a_fork_teaches_no_habits(store, learned):
    record = replace(my_match(), header=replace(my_match().header, seed_chosen=False))
    fork = finished(
        ForkPoint(record, "parent", 60).fork(record.header.user_seat, "random", learned)
    )
    book = HabitBook(store)
    book.learn(fork, "fork")
    assert book.matches == 0
    book.learn(replace(fork, header=replace(fork.header, parent=None)), "no-fork")
    assert book.matches == 1


def test_only_an_open_match_of_our_own_can_be_forked():
    record, unfinished = my_match(), left_at(my_match(), 60)
    assert can_fork(record)
    assert not can_fork(unfinished)
    assert can_fork(replace(unfinished, entries=(*unfinished.entries, GaveUp())))
    assert not can_fork(replace(record, header=replace(record.header, source="a-table")))


def test_the_original_is_looked_for_in_the_library_alone(home, learned):
    library, record = Library(home), my_match()
    (home / "matches").mkdir(parents=True)
    (home / "outside.jsonl").touch()
    names = {path.stem: path for path in (library.add(record), library.start_fork(record))}
    for name, path in (names | {"../outside": None, "*": None}).items():
        assert original_of(ForkPoint(record, name, 1).fork(1, None, learned), library) == path


@pytest.mark.parametrize(
    ("opponents", "level"),
    [(None, Level.MASTER), ("bot", Level.MASTER), ("bot@novice", Level.NOVICE)],
)
def test_a_fork_keeps_the_level_unless_another_is_chosen(opponents, level):
    story = Story()
    story.exile(1)
    record = replace(story.record, header=with_level(story.record.header, Level.MASTER))
    fork = ForkPoint(record, "match", 20).fork(3, opponents, lambda players, language: {})
    assert fork.header.levels == (level,)
