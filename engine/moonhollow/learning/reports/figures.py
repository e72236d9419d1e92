"""The store's figures: each side's strength by generation, and how generations differ."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from moonhollow.learning.repertoire import tactics_of, value_of, weights_of
from moonhollow.learning.store import Store
from moonhollow.learning.store.generations import Generation, Strength, Strengths
from moonhollow.players.plays import Play
from moonhollow.rules.seats import Side
from moonhollow.stats import Interval, difference_interval, rate_interval


@dataclass(frozen=True, slots=True)
class StrengthPoint:
    """One side's win rate against generation 0, in one generation."""

    generation: int
    games: int
    rate: Interval
    gain: Interval | None
    """Over generation 0 in the same seats, once that has been measured too."""
    is_outdated: bool
    """Whether it was measured with an earlier version of the bot."""


Curve = Mapping[Side, list[StrengthPoint]]


def curve(store: Store) -> Curve:
    """From generation 0 to the one in force. What is not yet measured is left out."""
    line, strengths = store.generations(store.current().line), store.strengths.read()
    points = {side: [point_of(each, side, strengths) for each in line] for side in Side}
    return {side: [point for point in points[side] if point] for side in Side}


def point_of(generation: Generation, side: Side, strengths: Strengths) -> StrengthPoint | None:
    since = generation.policy(side).since
    wins, first = (strengths.get(side, {}).get(number, Strength()) for number in (since, 0))
    if not wins.games:
        return None
    rate, gain = rate_interval(wins.wins, wins.games), None
    if since and first.games and first.release == wins.release:
        gain = difference_interval(rate, rate_interval(first.wins, first.games))
    return StrengthPoint(generation.number, wins.games, rate, gain, wins.is_outdated)


@dataclass(frozen=True, slots=True)
class ValueChange:
    """One tactic or tell, in two generations."""

    side: Side
    name: str
    before: float
    after: float


@dataclass(frozen=True, slots=True)
class PlayChange:
    """One play's weight in two generations. It is nothing where the play is not known."""

    side: Side
    play: Play
    before: float
    after: float


@dataclass(frozen=True, slots=True)
class Difference:
    """How two generations differ. Each list goes by side, the largest change first."""

    tactics: tuple[ValueChange, ...]
    tells: tuple[ValueChange, ...]
    plays: tuple[PlayChange, ...]


C = TypeVar("C", ValueChange, PlayChange)


def diff(before: Generation, after: Generation) -> Difference:
    tactics, tells, plays = [], [], []
    for side in Side:
        old, new = before.policy(side).playbook, after.policy(side).playbook
        tactics += [
            ValueChange(side, n, value_of(n, old), value_of(n, new)) for n in tactics_of(side)
        ]
        weights = weights_of(new.tells)
        tells += [ValueChange(side, n, w, weights[n]) for n, w in weights_of(old.tells).items()]
        was, now = ({play.name: play.weight for play in book.plays} for book in (old, new))
        either = {play.name: play for play in (*old.plays, *new.plays)}
        plays += [PlayChange(side, x, was.get(n, 0), now.get(n, 0)) for n, x in either.items()]
    return Difference(_largest_first(tactics), _largest_first(tells), _largest_first(plays))


def _largest_first(changes: list[C]) -> tuple[C, ...]:
    real = [change for change in changes if change.before != change.after]
    return tuple(sorted(real, key=lambda c: (c.side, -round(abs(c.after - c.before), 6))))
