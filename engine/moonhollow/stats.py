"""Every formula for an interval: how sure a number of matches lets us be. All are at 95%."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import hypot, inf, sqrt
from typing import Annotated, Any, NamedTuple

from pydantic import Field

_Z_95 = 1.959964
_STUDENT_95 = (12.706, 4.303, 3.182, 2.776, 2.571)
"""By degrees of freedom, from 1. Beyond these, a series in 1/n is within 0.3%."""
_RESAMPLES = 1_000

Count = Annotated[int, Field(ge=0, le=10**12)]


class Interval(NamedTuple):
    """An estimate, and the range that holds the truth 19 times in 20."""

    value: float
    low: float
    high: float

    @property
    def is_bounded(self) -> bool:
        """False for the mean of a single match, which says nothing of how matches vary."""
        return self.high < inf


def normal_interval(value: float, error: float) -> Interval:
    """Around an estimate with this standard error."""
    return Interval(value, value - _Z_95 * error, value + _Z_95 * error)


def rate_interval(wins: float, games: float) -> Interval:
    """Wilson's interval for a rate, such as a win rate."""
    rate, spread = wins / games, _Z_95**2 / games
    centre = (rate + spread / 2) / (1 + spread)
    margin = _Z_95 * sqrt(rate * (1 - rate) / games + spread / games / 4) / (1 + spread)
    return Interval(
        rate, max(0.0, min(rate, centre - margin)), min(1.0, max(rate, centre + margin))
    )


def difference_interval(new: Interval, old: Interval) -> Interval:
    """Newcombe's, for two rates. If they share seeds, it errs on the wide side."""
    gain = new.value - old.value
    low = gain - hypot(new.value - new.low, old.high - old.value)
    return Interval(gain, low, gain + hypot(new.high - new.value, old.value - old.low))


@dataclass(frozen=True, slots=True)
class Score:
    """Pairs of matches on one seed, one played by a candidate and one by the incumbent."""

    pairs: Count = 0
    better: Count = 0
    """Pairs in which only the candidate won."""
    worse: Count = 0

    def __post_init__(self) -> None:
        if self.better + self.worse > self.pairs:
            raise ValueError("there are more results than pairs")

    @classmethod
    def of(cls, candidate_won: bool, incumbent_won: bool) -> "Score":
        return cls(1, int(candidate_won > incumbent_won), int(candidate_won < incumbent_won))

    def __add__(self, other: "Score") -> "Score":
        return Score(self.pairs + other.pairs, self.better + other.better, self.worse + other.worse)

    @property
    def error(self) -> float:
        """The gain's standard error, with half a pair added to each result (Agresti and Min)."""
        pairs = self.pairs + 2
        return sqrt(self.better + self.worse + 1 - (self.better - self.worse) ** 2 / pairs) / pairs

    @property
    def gain(self) -> Interval:
        """In win rate, from -1 to 1."""
        gain = normal_interval((self.better - self.worse) / max(self.pairs, 1), self.error)
        return Interval(gain.value, max(-1.0, gain.low), min(1.0, gain.high))


class Sums(NamedTuple):
    """Sums over matches, each with some hits in some trials. They add up alike in any order."""

    matches: int = 0
    hits: int = 0
    trials: int = 0
    hits_squared: int = 0
    hits_by_trials: int = 0
    trials_squared: int = 0

    def plus(self, other: "Sums") -> "Sums":
        return Sums(*map(int.__add__, self, other))

    def rate(self) -> Interval | None:
        """Seats of one match win and vote together, so they count for less than their number.

        This is Wilson's interval, for as many independent trials as would vary as much.
        """
        matches, hits, trials, hits_squared, hits_by_trials, trials_squared = self
        if not trials:
            return None
        scatter = (
            hits_squared * trials**2 - 2 * hits * trials * hits_by_trials + hits**2 * trials_squared
        )
        worth = hits * (trials - hits) * trials**2 / scatter if scatter else matches
        # A handful of matches that happen to agree is no ground for a narrow interval.
        worth = min(worth, trials, matches**2)
        return rate_interval(hits / trials * worth, worth)._replace(value=hits / trials)

    def mean(self, unit: float = 1) -> Interval | None:
        """Hits a match, with Student's interval."""
        if not (matches := self.matches):
            return None
        mean, margin = self.hits / matches * unit, inf
        if matches > 1:
            variance = (matches * self.hits_squared - self.hits**2) / (matches * (matches - 1))
            margin = _student(matches - 1) * sqrt(variance / matches) * unit
        return Interval(mean, max(0.0, mean - margin), mean + margin)


def _student(freedom: int) -> float:
    if freedom <= len(_STUDENT_95):
        return _STUDENT_95[freedom - 1]
    z = _Z_95
    return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)


def bootstrap_intervals(figures: Callable[[Any], Sequence[float]], games: int) -> list[Interval]:
    """From resampling whole games. `figures` is given an array of how often each game counts."""
    import numpy as np  # Slow to import, and the other formulas have no need of it.

    rng = np.random.default_rng(0)
    resamples = (np.bincount(rng.choice(games, games), None, games) for _ in range(_RESAMPLES))
    low, high = np.percentile(list(map(figures, resamples)), [2.5, 97.5], axis=0).tolist()
    return list(map(Interval, figures(np.ones(games, int)), low, high))
