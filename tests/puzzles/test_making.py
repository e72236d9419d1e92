import os
import re
import subprocess
import sys
from datetime import date, timedelta
from functools import cache
from hashlib import sha256

import pytest

from moonhollow.puzzles.checking import faults_in
from moonhollow.puzzles.clues import ClueKind
from moonhollow.puzzles.explaining import Explainer, sides_after
from moonhollow.puzzles.hints import next_hint, step_of
from moonhollow.puzzles.making import make_puzzle
from moonhollow.puzzles.proof import Move
from moonhollow.puzzles.puzzle import GRADES
from moonhollow.puzzles.record import Attempt
from moonhollow.puzzles.series import daily_puzzle, ladder_puzzle
from moonhollow.puzzles.sharing import result_to_share
from moonhollow.puzzles.story import given, spoken, story
from moonhollow.talk.hearing import hear
from moonhollow.talk.narration import Narrator
from moonhollow.text.catalogue import Language, Words


@cache
def sample():
    return [make_puzzle(seed, GRADES[seed % len(GRADES)]) for seed in range(20)]


def test_each_has_one_answer_and_no_wrong_step():
    assert [[*faults_in(puzzle)] for puzzle in sample()] == [[]] * 20


def test_they_have_the_grade_that_was_asked_for_and_differ():
    assert [puzzle.grade for puzzle in sample()] == [*GRADES] * 4
    assert len({puzzle.position.board for puzzle in sample()}) >= 8
    assert len({puzzle.premises for puzzle in sample()}) >= 12


def test_no_step_is_idle():
    for puzzle in sample():
        for place, step in enumerate(puzzle.steps):
            used = {seat for s in puzzle.steps[place + 1 :] for f in s.known for seat in f.seats}
            assert step.finding.seats <= used | puzzle.wolves


@pytest.mark.parametrize(
    ("day", "board", "wolves", "digest"),
    [
        ("2027-01-04", "village9", [3, 4], "17ab52bd"),
        ("2027-01-09", "party12", [2, 8, 10, 11], "83cec17e"),
        ("2031-07-17", "party9", [2, 6, 7], "9ec929c0"),
    ],
)
def test_a_days_puzzle_never_changes(day, board, wolves, digest):
    """If this fails, people on different versions no longer share a puzzle."""
    puzzle = daily_puzzle(date.fromisoformat(day))
    told = puzzle.position.model_dump_json(exclude_defaults=True) + " ".join(puzzle.premises)
    assert (puzzle.position.board, sorted(puzzle.wolves)) == (board, wolves)
    assert sha256(told.encode()).hexdigest()[:8] == digest


def test_another_process_with_other_hashes_makes_the_same_proof():
    code = "from moonhollow.puzzles.making import *; print(make_puzzle(4, 5))"
    environment = os.environ | {"PYTHONHASHSEED": "1", "PYTHONIOENCODING": "utf-8"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert printed.strip() == str(sample()[4])


def test_the_week_and_the_ladder_get_harder():
    monday = date(2027, 1, 4)
    assert [daily_puzzle(monday + timedelta(days)).grade for days in (0, 3, 5)] == [2, 3, 5]
    assert [ladder_puzzle(rung).grade for rung in (1, 7, 11, 15, 10_000)] == [*GRADES]


@pytest.mark.parametrize("language", Language)
def test_all_of_a_puzzle_can_be_told(language):
    narrator = Narrator(Words(language), {})
    for puzzle in sample():
        explainer = Explainer(puzzle, narrator)
        lines = [*given(puzzle, narrator.words).values()]
        lines += [line.text for line in story(puzzle, narrator)]
        deductions = (step for step in puzzle.steps if step.move is not Move.SUPPOSE)
        lines += [*map(explainer.line, puzzle.steps), *map(explainer.where_to_look, deductions)]
        assert all(lines)
        assert not re.search("nobody[ .,] ?(is|are)|无人是|None", " ".join(lines))
        assert language is Language.EN or not re.search("[a-z]", " ".join(lines))


def test_every_kind_of_clue_has_its_words():
    keys = {f"puzzle.clue.{kind}.{part}" for kind in ClueKind for part in ("name", "fact")}
    assert keys <= Words().entries("puzzle").keys()


@pytest.mark.parametrize("language", Language)
def test_a_speechs_text_is_heard_as_its_stances(language):
    position = spoken(sample()[3].position, Narrator(Words(language), {}))
    speeches = [entry for entry in position.events if entry.type == "speech"]
    assert speeches
    for speech in speeches:
        heard = hear(speech.text, speech.seat, position.played_board())
        meant = {(stance.kind, stance.seat, stance.role) for stance in speech.stances}
        assert meant <= {(stance.kind, stance.seat, stance.role) for stance in heard}


def test_a_wrong_answer_is_met_with_a_clue_that_it_breaks():
    for puzzle in sample():
        seats = set(puzzle.position.played_board().seats) - {puzzle.position.seat}
        wrong = puzzle.wolves - {min(puzzle.wolves)} | {min(seats - puzzle.wolves)}
        clue = puzzle.objection_to(wrong)
        assert (clue.holds(wrong), clue.holds(puzzle.wolves)) == (False, True)
        assert {*clue.premises} <= {*puzzle.premises}


def test_hints_look_first_then_tell_and_pass_over_what_is_marked():
    steps = sample()[4].steps
    assert [next_hint(steps, seen, {}) for seen in ((), (0,), (0, 1))] == [0, 1, 2]
    case_ends = next(place for place, step in enumerate(steps) if step.move is Move.REFUTE)
    marks, _ = sides_after(steps[: case_ends + 1])
    assert step_of(next_hint(steps, (), marks)) == case_ends + 1
    assert next_hint(steps, (), sides_after(steps)[0]) is None


def test_a_shared_result_tells_tries_and_hints_and_no_seat():
    attempt = Attempt(frozenset({(7, 8, 9)}), frozenset({6}), is_solved=True)
    assert result_to_share("Today", 3, attempt, 4, Words()).splitlines() == [
        "Today",
        "🌕🌕🌕🌑🌑 Tricky",
        "❌🐺 Solved on try 2, with 1 hint",
        "🔥 4-day streak",
    ]
