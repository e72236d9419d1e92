"""Each side's chance to win through a match, were bots to play on with the true deal."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import hypot

from moonhollow.analysis.decisions import bare, decisions
from moonhollow.analysis.jobs import HERE, Job, Runner
from moonhollow.records.entries import MatchRecord
from moonhollow.rules import events as ev
from moonhollow.rules.seats import Side
from moonhollow.stats import Interval, wilson_interval

MILESTONES = (
    *(ev.DayBroke, ev.SheriffElected, ev.BadgeLost),
    *(ev.Exiled, ev.NobodyExiled, ev.Shot, ev.SelfDestructed),
)
"""A night's deaths are settled when day breaks, though an election may come before the news."""
LEAST_SWING = 0.15


@dataclass(frozen=True, slots=True)
class Odds:
    """How some play-outs ended."""

    village: int
    wolves: int
    playouts: int

    @classmethod
    def of(cls, winners: Iterable[ev.Winner]) -> "Odds":
        found = list(winners)
        return cls(found.count(ev.Winner.VILLAGE), found.count(ev.Winner.WOLVES), len(found))

    def chance(self, side: Side) -> Interval:
        if not self.playouts:
            return Interval(0.5, 0.0, 1.0)
        wins = self.village if side is Side.VILLAGE else self.wolves
        return Interval(wins / self.playouts, *wilson_interval(wins, self.playouts))


@dataclass(frozen=True, slots=True)
class Chance:
    event: int
    """How many of the match's events had happened."""
    odds: Odds
    is_final: bool = False

    def of(self, side: Side) -> Interval:
        chance = self.odds.chance(side)
        return Interval(chance.value, chance.value, chance.value) if self.is_final else chance


@dataclass(frozen=True, slots=True)
class TurningPoint:
    before: Chance
    after: Chance

    @property
    def gainer(self) -> Side:
        return max(Side, key=self.swing)

    def swing(self, side: Side) -> float:
        return self.after.of(side).value - self.before.of(side).value

    @property
    def is_clear(self) -> bool:
        """Whether the swing's own 95% interval leaves out zero (Newcombe)."""
        before, after = self.before.of(self.gainer), self.after.of(self.gainer)
        return self.swing(self.gainer) > hypot(after.value - after.low, before.high - before.value)


def milestones(record: MatchRecord) -> list[int]:
    """The first ask of the match, and the first after each night, election, exile and shot."""
    events = record.events
    asked = sorted({decision.event for decision in decisions(record)})
    return asked[:1] + [
        now
        for last, now in pairwise(asked)
        if any(isinstance(event, MILESTONES) for event in events[last:now])
    ]


def win_chances(
    record: MatchRecord,
    playouts: int = 100,
    *,
    events: Sequence[int] | None = None,
    seed: int = 0,
    runner: Runner = HERE,
) -> list[Chance]:
    """At each milestone, or at these events; then the result, if the match has one."""
    record = bare(record)
    events = milestones(record) if events is None else events
    results = runner.run([Job(record, event, range(playouts), seed) for event in events])
    chances = [
        Chance(event, Odds.of(winner for (winner,) in rounds))
        for event, rounds in zip(events, results, strict=True)
    ]
    if result := record.result:
        chances.append(Chance(len(record.events), Odds.of([result.winner]), is_final=True))
    return chances


def turning_points(chances: Sequence[Chance]) -> list[TurningPoint]:
    """The large swings that the play-outs' luck does not explain, in order."""
    points = (TurningPoint(before, after) for before, after in pairwise(chances))
    return [p for p in points if p.is_clear and p.swing(p.gainer) >= LEAST_SWING]
