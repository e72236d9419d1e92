"""The solver and the checker are only worth having if they can say no."""

from dataclasses import replace
from functools import cache
from itertools import permutations

import pytest

from moonhollow.puzzles.checking import faults_in
from moonhollow.puzzles.clues import ClueKind
from moonhollow.puzzles.making import make_puzzle
from moonhollow.puzzles.premises import Premise
from moonhollow.puzzles.proof import Move
from moonhollow.puzzles.puzzle import puzzle_from
from moonhollow.puzzles.solver import Solver
from moonhollow.records.positions import Position


def says(seat, role, **reports):
    stances = [{"kind": "claim", "role": role}]
    stances += [{"kind": kind, "seat": target} for kind, target in reports.items()]
    return {"type": "speech", "day": 1, "seat": seat, "stances": stances}


def dawn(*dead, day=1):
    return {"type": "dawn", "day": day, "dead": dead}


def ballot(votes, exiled=None):
    return {"type": "ballot", "day": 1, "votes": votes, "exiled": exiled}


def table(*events, board="classic6"):
    return Position(board=board, seat=1, role="villager", events=list(events))


def packs(position, *premises):
    return {"".join(map(str, sorted(pack))) for pack in Solver(position, premises).packs()}


DUEL = table(dawn(2), says(3, "seer", checked_wolf=4), says(5, "seer", checked_good=3))


@pytest.mark.parametrize(
    ("events", "premise", "ruled_out"),
    [
        ([dawn(2)], Premise.LONE_DEATH, "23 24 25 26"),
        ([dawn(2, 3)], Premise.TWO_DEATHS, "23"),
        ([dawn(2, 3), says(4, "witch", poisoned=2)], Premise.TWO_DEATHS, "23 35 36"),
        ([dawn(), says(4, "witch", saved=2)], Premise.ANTIDOTE, "23 25 26"),
        ([dawn(2, 3)], Premise.GOES_ON, "23"),
        ([says(2, "seer")], Premise.SEER_SPOKE, "23 24 25 26"),
        ([says(2, "seer"), says(3, "witch")], Premise.ONE_POSER, "23"),
        ([says(2, "seer", checked_wolf=3)], Premise.LOYAL_REPORTS, "23"),
        ([says(2, "villager", vote=3)], Premise.LOYAL_CALLS, "23"),
        ([ballot({2: 3, 4: 3, 5: None})], Premise.LOYAL_VOTES, "23 34"),
        ([ballot({2: 3, 4: 1, 6: 1, 5: None})], Premise.BLOC, "24 26"),
        ([{"type": "self_destruct", "day": 1, "seat": 2}], Premise.SEEN, "34 35 36 45 46 56"),
    ],
)
def test_each_premise_rules_out_what_it_says_and_only_when_given(events, premise, ruled_out):
    position = table(*events)
    assert packs(position) - packs(position, premise) == set(ruled_out.split())


def test_the_solver_agrees_with_listing_every_deal():
    claims = {2: "villager", 3: "villager", 4: "witch", 5: "witch"}
    position = table(*(says(seat, role) for seat, role in claims.items()))
    deals = [dict(enumerate(deal, 1)) for deal in set(permutations(position.played_board().roles))]
    honest = [
        deal
        for deal in deals
        if deal[1] == "villager" and all(deal[s] in (r, "werewolf") for s, r in claims.items())
    ]
    expected = {"".join(str(s) for s in deal if deal[s] == "werewolf") for deal in honest}
    assert packs(position) == expected == {"24", "25", "34", "35"}


def test_a_seer_duel_is_proved_as_a_person_would():
    puzzle = puzzle_from(DUEL, frozenset({3, 5}), {Premise.HONESTY, Premise.LONE_DEATH})
    assert puzzle is None  # 4 and 5 would do as well.
    longer = table(*DUEL.events, ballot({4: 5}))
    puzzle = puzzle_from(longer, frozenset({3, 5}), set(Premise))
    assert [step.move for step in puzzle.steps][:3] == [Move.SUPPOSE, Move.DEDUCE, Move.REFUTE]
    assert [*faults_in(puzzle)] == []


@cache
def sound():
    return make_puzzle(4, 5)


def faults_with(place, **changes):
    steps = [*sound().steps]
    steps[place : place + 1] = [replace(steps[place], **changes)] if changes else []
    return [*faults_in(replace(sound(), steps=tuple(steps)))]


def first(test):
    return next(place for place, step in enumerate(sound().steps) if test(step))


def test_a_false_step_is_caught():
    place = first(lambda step: step.move is Move.DEDUCE)
    finding = sound().steps[place].finding
    flipped = finding._replace(are_wolves=not finding.are_wolves)
    assert f"step {place + 1} does not follow" in faults_with(place, finding=flipped)


def test_a_true_step_that_cites_too_little_is_caught():
    place = first(lambda step: step.move is Move.DEDUCE and step.entries and step.known)
    uncited = tuple(replace(clue, entries=()) for clue in sound().steps[place].clues)
    assert faults_with(place, known=()) == [f"step {place + 1} does not follow"]
    assert faults_with(place, clues=uncited) == [f"step {place + 1} does not follow"]


def test_a_case_without_its_contradiction_is_caught():
    place = first(lambda step: step.move is Move.REFUTE)
    assert faults_with(place, known=()) == [f"step {place + 1} does not follow"]


def test_a_missing_step_is_caught():
    place = first(lambda step: step.clues and step.clues[0].kind is ClueKind.OWN_CARD)
    assert "uses what no earlier step has shown" in faults_with(place)[0]
    assert "the proof does not reach the answer" in faults_with(len(sound().steps) - 1)


def test_a_second_answer_is_caught():
    events = [
        entry.model_copy(update={"stances": []}) if entry.type == "speech" else entry
        for entry in sound().position.events
    ]
    silent = replace(sound(), position=sound().position.model_copy(update={"events": events}))
    assert next(faults_in(silent)) == "the solver finds another answer, or none"
