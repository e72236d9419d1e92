"""The store's figures: each side's strength by generation, and how generations differ."""

from collections.abc import Mapping
from dataclasses import dataclass

from moonhollow.learning.repertoire import tactics_of, value_of, weights_of
from moonhollow.learning.store import Store
from moonhollow.learning.store.generations import Generation, Strength, Strengths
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
class Difference:
    """How two generations differ. Each list goes by side, the largest change first."""

    tactics: tuple[ValueChange, ...]
    tells: tuple[ValueChange, ...]


def diff(before: Generation, after: Generation) -> Difference:
    tactics, tells = [], []
    for side in Side:
        old, new = before.policy(side).playbook, after.policy(side).playbook
        tactics += [
            ValueChange(side, n, value_of(n, old), value_of(n, new)) for n in tactics_of(side)
        ]
        weights = weights_of(new.tells)
        tells += [ValueChange(side, n, w, weights[n]) for n, w in weights_of(old.tells).items()]
    return Difference(_largest_first(tactics), _largest_first(tells))


def drift(store: Store, side: Side) -> dict[str, dict[int, float]]:
    """Each of a side's tactics by generation, from 0 to the one in force."""
    line = store.generations(store.current().line)
    playbooks = {each.number: each.policy(side).playbook for each in line}
    return {
        name: {number: value_of(name, playbook) for number, playbook in playbooks.items()}
        for name in tactics_of(side)
    }


def _largest_first(changes: list[ValueChange]) -> tuple[ValueChange, ...]:
    real = [change for change in changes if change.before != change.after]
    return tuple(sorted(real, key=lambda c: (c.side, -round(abs(c.after - c.before), 6))))
