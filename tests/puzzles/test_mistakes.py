from dataclasses import replace
from datetime import datetime

import pytest

from moonhollow.puzzles import mistakes
from moonhollow.puzzles.checking import faults_in
from moonhollow.puzzles.mistakes import mistake_puzzle, recent_mistakes
from moonhollow.puzzles.solver import Solver
from moonhollow.puzzles.story import given, story
from moonhollow.records.index import list_matches
from moonhollow.records.library import Library
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.talk.narration import Narrator
from moonhollow.text.catalogue import Words
from tests.puzzles.matches import first_mistake, found_in, reckless_match


@pytest.mark.parametrize(
    ("board", "role", "kind"),
    [
        ("classic9", "seer", AskKind.VOTE),
        ("classic9", "witch", AskKind.POTION),
        ("classic9", "hunter", AskKind.SHOOT),
        ("party8", "villager", AskKind.VOTE),
        ("minion7", "villager", AskKind.VOTE),
        ("jester8", "doctor", AskKind.VOTE),
        ("lovers10", "villager", AskKind.VOTE),
        ("gargoyle12", "gravekeeper", AskKind.VOTE),
        ("beauty12", "knight", AskKind.VOTE),
    ],
)
def test_a_mistake_becomes_a_sound_puzzle_of_that_table(board, role, kind):
    mistake = first_mistake(board, role, kind)
    puzzle, roles = mistake_puzzle(mistake), mistake.record.result.roles
    assert [*faults_in(puzzle)] == []
    assert puzzle.wolves == {seat for seat, card in enumerate(roles, 1) if card.is_wolf}
    assert roles[mistake.victim - 1].is_good
    assert (puzzle.position.seat, puzzle.position.role) == (mistake.record.header.user_seat, role)

    before = mistake.record.events[: mistake.moment]
    for told in (ev.Dawn, ev.Exiled, ev.Shot):
        shown = [event for event in puzzle.position.view().events if type(event) is told]
        assert shown == [event for event in before if type(event) is told]
    lines = story(puzzle, Narrator(Words(), mistake.record.header.names))
    assert {i for i, line in enumerate(lines) if line.text.startswith("Added")} == puzzle.added
    assert all(given(puzzle, Words()).values())


def test_each_added_card_is_true_and_needed():
    mistake = first_mistake("classic9")
    puzzle = mistake_puzzle(mistake)
    assert puzzle.added
    for index in puzzle.added:
        card = puzzle.position.events[index]
        assert mistake.roles[card.seat - 1] is card.role
        others = set(range(len(puzzle.position.events))) - {index}
        assert len(Solver(puzzle.position, puzzle.premises, others).packs()) > 1


def test_a_wolf_makes_no_mistakes_and_an_unfinished_match_tells_nothing():
    assert [found_in(reckless_match("classic9", seed, "werewolf")) for seed in (0, 1)] == [[], []]
    record = first_mistake("classic9").record
    entries = tuple(entry for entry in record.entries if not isinstance(entry, ev.MatchEnded))
    assert found_in(replace(record, entries=entries)) == []


def test_only_the_latest_matches_that_may_hold_a_mistake_are_read(home, monkeypatch):
    library, read = Library(home), []
    assert recent_mistakes(library) == []
    for seed in range(8):
        record = reckless_match("party6", seed, "villager" if seed < 6 else "werewolf")
        header = replace(record.header, started=datetime(2027, 1, 1 + seed).astimezone())
        library.add(replace(record, header=header))
    wrong = [match.name for match in list_matches(library) if not all(match.summary.votes)]
    assert len(wrong) > 2
    monkeypatch.setattr(mistakes, "MOST_MATCHES", 2)
    reader = mistakes.read_match
    monkeypatch.setattr(mistakes, "read_match", lambda path: read.append(path.stem) or reader(path))
    assert (
        [*dict.fromkeys(each.path.stem for each in recent_mistakes(library))] == wrong[:2] == read
    )
