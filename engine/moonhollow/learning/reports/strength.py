"""The learning curve: each side's win rate against generation 0, by generation."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import hypot

from moonhollow.learning.store import Store
from moonhollow.learning.store.generations import Generation, Strengths, Wins
from moonhollow.rules.seats import Side
from moonhollow.stats import Interval, wilson_interval


@dataclass(frozen=True, slots=True)
class Point:
    generation: int
    games: int
    rate: Interval
    gain: Interval | None
    """Over generation 0 in the same seats, once that has been measured too."""


Curve = Mapping[Side, list[Point]]


def curve(store: Store) -> Curve:
    """From generation 0 to the one in force. What is not yet measured is left out."""
    line, strengths = store.generations(store.current().line), store.strengths.read()
    points = {side: [point_of(each, side, strengths) for each in line] for side in Side}
    return {side: [point for point in points[side] if point] for side in Side}


def point_of(generation: Generation, side: Side, strengths: Strengths) -> Point | None:
    since = generation.craft(side).since
    wins, first = (strengths.get(side, {}).get(number, Wins()) for number in (since, 0))
    if not wins.games:
        return None
    gain = gain_over(wins, first) if since and first.games else None
    return Point(generation.number, wins.games, rate_of(wins), gain)


def rate_of(wins: Wins) -> Interval:
    return Interval(wins.rate, *wilson_interval(wins.wins, wins.games))


def gain_over(wins: Wins, baseline: Wins) -> Interval:
    """Newcombe's interval. It ignores that the two share seeds, so it errs on the wide side."""
    new, old = rate_of(wins), rate_of(baseline)
    gain = new.value - old.value
    low = gain - hypot(new.value - new.low, old.high - old.value)
    return Interval(gain, low, gain + hypot(new.high - new.value, old.value - old.low))
