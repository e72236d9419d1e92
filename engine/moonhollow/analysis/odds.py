"""The odds: each side's chance through a match, were bots to play on with the true deal."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import pairwise

from moonhollow.analysis.decisions import decisions
from moonhollow.analysis.jobs import Round
from moonhollow.analysis.timeline import Timeline
from moonhollow.records.entries import MatchRecord
from moonhollow.rules import events as ev
from moonhollow.rules.seats import Side
from moonhollow.stats import Interval, difference_interval, rate_interval

MILESTONES = (
    *(ev.DayBroke, ev.SheriffElected, ev.BadgeLost),
    *(ev.Exiled, ev.NobodyExiled, ev.Shot, ev.SelfDestructed),
)
"""A night's deaths are settled when day breaks, though an election may come before the news."""
LEAST_SWING = 0.15


def win_rate(wins: int, playouts: int) -> Interval:
    return rate_interval(wins, playouts) if playouts else Interval(0.5, 0.0, 1.0)


@dataclass(frozen=True, slots=True)
class Odds:
    """How the play-outs from one moment of a match ended."""

    event: int
    """How many of the match's events had happened."""
    wins: tuple[int, ...]
    """In the order of `Side`."""
    playouts: int
    is_final: bool = False
    """Whether it is the match's own result, which is certain."""

    @classmethod
    def from_rounds(cls, event: int, rounds: Collection[Round], is_final: bool = False) -> "Odds":
        return cls(event, tuple(map(sum, zip(*rounds, strict=True))), len(rounds), is_final)

    def of(self, side: Side) -> Interval:
        wins = self.wins[list(Side).index(side)]
        return Interval(wins, wins, wins) if self.is_final else win_rate(wins, self.playouts)


@dataclass(frozen=True, slots=True)
class TurningPoint:
    """A swing in the odds from one milestone to the next."""

    before: Odds
    after: Odds

    @property
    def gainer(self) -> Side:
        return max(Side, key=self.swing)

    def swing(self, side: Side) -> float:
        return self.after.of(side).value - self.before.of(side).value

    @property
    def is_clear(self) -> bool:
        """Whether the swing's own 95% interval leaves out zero."""
        return difference_interval(self.after.of(self.gainer), self.before.of(self.gainer)).low > 0


def milestones(record: MatchRecord) -> list[int]:
    """The first ask of the match, and the first after each night, election, exile and shot."""
    events = record.events
    asked = sorted({decision.event for decision in decisions(record)})
    return asked[:1] + [
        now
        for last, now in pairwise(asked)
        if any(isinstance(event, MILESTONES) for event in events[last:now])
    ]


def turning_points(odds: Sequence[Odds]) -> list[TurningPoint]:
    """The large swings that the play-outs' luck does not explain, in order."""
    points = (TurningPoint(before, after) for before, after in pairwise(odds))
    return [p for p in points if p.is_clear and p.swing(p.gainer) >= LEAST_SWING]


def place_of(timeline: Timeline, odds: Odds) -> int:
    """That of the exile, shot or dawn that the odds follow: the next ask may be some way after."""
    latest = timeline.place_at(odds.event)
    if odds.is_final:
        return latest
    return next((p for p in range(latest, 0, -1) if isinstance(timeline.event(p), MILESTONES)), 0)


def chapter_of(timeline: Timeline, point: TurningPoint) -> ev.Event:
    """The night or day of the last move in the swing. A night's outcome shows only at daybreak."""
    events = enumerate(timeline.events[: point.after.event])
    last_move = max((index for index, e in events if isinstance(e, ev.Decided)), default=0)
    return timeline.chapter_of(timeline.place_at(last_move))
