"""What the person has solved and tried. It only grows, so any two copies can be merged."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from itertools import count
from typing import NamedTuple

from moonhollow.puzzles.streak import Streak


@dataclass(frozen=True, slots=True)
class Attempt:
    """At one puzzle."""

    wrong_packs: frozenset[tuple[int, ...]] = frozenset()
    hints: frozenset[int] = frozenset()
    """Those seen, as `hints` numbers them."""
    is_solved: bool = False
    gave_up: bool = False

    @property
    def tries(self) -> int:
        return len(self.wrong_packs) + self.is_solved

    @property
    def is_over(self) -> bool:
        return self.is_solved or self.gave_up

    def merged(self, other: "Attempt") -> "Attempt":
        return Attempt(
            self.wrong_packs | other.wrong_packs,
            self.hints | other.hints,
            self.is_solved or other.is_solved,
            self.gave_up or other.gave_up,
        )


class Today(NamedTuple):
    is_solved: bool
    streak: int


def daily_key(day: date) -> str:
    return f"daily-{day}"


def ladder_key(rung: int) -> str:
    return f"ladder-{rung}"


@dataclass(frozen=True, slots=True)
class PuzzleRecord:
    attempts: Mapping[str, Attempt] = field(default_factory=dict)
    """By the puzzle's key."""
    streak: Streak = field(default_factory=Streak)

    def merged(self, other: "PuzzleRecord") -> "PuzzleRecord":
        """With all that either holds, as when progress is imported."""
        keys = sorted({*self.attempts, *other.attempts})
        attempts = {key: self.attempt(key).merged(other.attempt(key)) for key in keys}
        return PuzzleRecord(attempts, self.streak.merged(other.streak))

    def attempt(self, key: str) -> Attempt:
        return self.attempts.get(key) or Attempt()

    def with_attempt(self, key: str, attempt: Attempt) -> "PuzzleRecord":
        return self.merged(PuzzleRecord({key: attempt}))

    def with_streak_kept(self, day: date, now: datetime) -> "PuzzleRecord":
        """If that day's puzzle is solved. Seeing it so in a new time zone is noted too."""
        if not self.attempt(daily_key(day)).is_solved:
            return self
        return replace(self, streak=self.streak.stamped(day, now))

    def today(self, now: datetime) -> Today:
        """A `now` with no time zone is taken to be local."""
        now = now if now.tzinfo else now.astimezone()
        return Today(self.attempt(daily_key(now.date())).is_solved, self.streak.length(now))

    @property
    def rung(self) -> int:
        """The lowest on the ladder that is still open."""
        return next(rung for rung in count(1) if not self.attempt(ladder_key(rung)).is_over)
