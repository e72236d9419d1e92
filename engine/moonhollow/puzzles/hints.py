"""Hints. A step of the proof gives two, numbered in turn: where to look, and the step itself."""

from collections.abc import Collection, Mapping, Sequence

from moonhollow.puzzles.proof import Move, Step
from moonhollow.rules.seats import Seat


def step_of(hint: int) -> int:
    return hint // 2


def tells_the_step(hint: int) -> bool:
    return hint % 2 == 1


def next_hint(
    steps: Sequence[Step], seen: Collection[int], marks: Mapping[Seat, bool]
) -> int | None:
    """It passes over whatever leads only to marks that are already made. True marks a wolf."""
    # A supposition has nowhere to look.
    hints = (
        h
        for h in range(2 * len(steps))
        if tells_the_step(h) or steps[step_of(h)].move is not Move.SUPPOSE
    )
    unseen = (hint for hint in hints if hint not in seen)
    return next((hint for hint in unseen if not _is_marked(steps[step_of(hint) :], marks)), None)


def _is_marked(steps: Sequence[Step], marks: Mapping[Seat, bool]) -> bool:
    """Whether the first thing that these steps settle for good is."""
    goal = next(s.finding for s in steps if s.finding.is_certain and not s.is_supposed)
    return all(marks.get(seat) == goal.are_wolves for seat in goal.seats)
