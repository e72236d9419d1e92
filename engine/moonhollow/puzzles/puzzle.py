"""A puzzle: a position, its premises, the one pack that fits them, and the proof."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass

from moonhollow.puzzles.clues import Clue, clues_in
from moonhollow.puzzles.premises import Premise
from moonhollow.puzzles.proof import Step, prove
from moonhollow.puzzles.solver import Pack, Solver
from moonhollow.records.positions import Position

SHORTEST_PROOFS = (3, 6, 8, 10, 13)
"""In steps, for each grade from the first."""
GRADES = range(1, len(SHORTEST_PROOFS) + 1)


@dataclass(frozen=True)
class Puzzle:
    position: Position
    """Its speeches have stances and no text, which `wording` adds."""
    wolves: Pack
    steps: tuple[Step, ...]
    added: frozenset[int] = frozenset()
    """The position's events that are true, but that the table never saw."""

    @property
    def premises(self) -> tuple[Premise, ...]:
        """Only those that the proof uses are given."""
        used = {each for step in self.steps for clue in step.clues for each in clue.premises}
        return tuple(premise for premise in Premise if premise in {Premise.HONESTY, *used})

    @property
    def grade(self) -> int:
        return grade_of(len(self.steps))

    def has_one_answer(self) -> bool:
        return Solver(self.position, self.premises).packs() == [self.wolves]

    def objection_to(self, pack: Pack) -> Clue:
        """The plainest clue that rules out a wrong answer of the right size."""
        clues = true_clues(self.position, self.wolves, self.premises)
        return next(clue for clue in clues if not clue.holds(pack))


def grade_of(length: int) -> int:
    return max(1, bisect_right(SHORTEST_PROOFS, length))


def puzzle_from(position: Position, wolves: Pack, premises: Iterable[Premise]) -> Puzzle | None:
    """None unless those of the premises that are true of these wolves are enough for a proof."""
    steps = prove(position.played_board(), true_clues(position, wolves, premises))
    return Puzzle(position, wolves, steps) if steps else None


def true_clues(position: Position, wolves: Pack, premises: Iterable[Premise]) -> list[Clue]:
    """A premise that fails once is dropped whole, with all that it would have shown."""
    allowed = set(premises)
    clues = [clue for clue in clues_in(position) if clue.kind.premise in allowed]
    allowed -= {clue.kind.premise for clue in clues if not clue.holds(wolves)}
    return [clue for clue in clues if allowed.issuperset(clue.premises)]
