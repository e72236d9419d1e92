"""The puzzle of each day, and of each rung of the ladder. Both are the same for everyone."""

from datetime import date

from moonhollow.puzzles.making import LONGEST_PROOF, make_puzzle, make_puzzle_of_length
from moonhollow.puzzles.puzzle import SHORTEST_PROOFS, Puzzle
from moonhollow.rules.lots import derive

GRADE_BY_WEEKDAY = (2, 2, 3, 3, 4, 5, 5)
"""From Monday."""
RUNGS_A_STEP = 2
"""The ladder's proofs grow by one step in this many rungs."""
LONGEST_ASKED = 14
"""From here up the ladder takes any longer proof too, since each length by itself is rare."""


def daily_puzzle(day: date) -> Puzzle:
    return make_puzzle(derive(day.toordinal(), "daily"), GRADE_BY_WEEKDAY[day.weekday()])


def ladder_puzzle(rung: int) -> Puzzle:
    """Rungs count from 1."""
    least = min(SHORTEST_PROOFS[0] + (rung - 1) // RUNGS_A_STEP, LONGEST_ASKED)
    most = LONGEST_PROOF if least == LONGEST_ASKED else least + least // 6
    return make_puzzle_of_length(derive(rung, "ladder"), range(least, most + 1))
