"""A proof put to the brute-force solver, step by step."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from moonhollow.puzzles.clues import Finding
from moonhollow.puzzles.premises import Premise
from moonhollow.puzzles.proof import Move, Step
from moonhollow.puzzles.puzzle import Puzzle
from moonhollow.puzzles.solver import Pack, Solver


def faults_in(puzzle: Puzzle) -> Iterator[str]:
    """A step must follow from what it cites, which is more than being true."""
    if not puzzle.has_one_answer():
        yield "the solver finds another answer, or none"
    proved: list[Finding] = []
    case: list[Finding] = []
    for number, step in enumerate(puzzle.steps, 1):
        if not all(_was_shown(finding, [*proved, *case]) for finding in step.known):
            yield f"step {number} uses what no earlier step has shown"
        if not _follows(puzzle, step, case):
            yield f"step {number} does not follow"
        if step.move is Move.REFUTE:
            case.clear()
        # Whatever is found within a case ends with it, whether or not the step says so.
        (case if case or step.move is Move.SUPPOSE else proved).append(step.finding)
    if not _was_shown(Finding.all_of(puzzle.wolves, True), proved):
        yield "the proof does not reach the answer"


def _follows(puzzle: Puzzle, step: Step, case: Sequence[Finding]) -> bool:
    if step.move is Move.SUPPOSE:
        return not case and len(step.finding.seats) == 1
    left = _packs_left_by(puzzle, step)
    if step.move is Move.DEDUCE:
        return all(map(step.finding.holds, left))
    opposite = step.finding._replace(are_wolves=not step.finding.are_wolves)
    return not left and opposite in case[:1]


def _packs_left_by(puzzle: Puzzle, step: Step) -> list[Pack]:
    premises = {Premise.HONESTY, *(each for clue in step.clues for each in clue.premises)}
    solver, board = Solver(puzzle.position, premises, step.entries), puzzle.position.played_board()
    packs = map(frozenset, combinations(board.seats, board.wolf_count))
    return [p for p in packs if all(each.holds(p) for each in step.known) and solver.allows(p)]


def _was_shown(finding: Finding, earlier: Sequence[Finding]) -> bool:
    alike = (each for each in earlier if each.is_certain and each.are_wolves == finding.are_wolves)
    settled = {seat for each in alike for seat in each.seats}
    return finding in earlier or finding.seats <= settled
