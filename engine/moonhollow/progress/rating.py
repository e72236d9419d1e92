"""The person's rating on each side. It is worked out afresh from the ledger, by OpenSkill."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import log, sqrt

from openskill.models import BradleyTerryFull

from moonhollow.players.skills import Level
from moonhollow.progress.ledger import Counted
from moonhollow.progress.par import Topic
from moonhollow.rules.seats import Side

CLUB = 1500
LEVELS: Mapping[Level, int] = {Level.NOVICE: 1360, Level.CLUB: CLUB, Level.MASTER: 1590}
"""Where the bots come out: see `benchmarks/rating.py`."""
SCALE = 400 / log(10)
"""As in chess, 400 points more are odds of ten to one."""
FIRST_DOUBT = 50
DRIFT = 2.5
"""How far skill may move from one comparison to the next, so that old matches fade."""
RESULT_GAMES = 2
"""What a result counts for. A choice may be six, one against each club player."""
SETTLED_AFTER = 5
"""Matches on a side."""
RECENT = 30
"""The matches that the coach goes by."""

# OpenSkill's usual gamma keeps the doubt high, for games in which each result says more.
_MODEL = BradleyTerryFull(CLUB, FIRST_DOUBT, SCALE / sqrt(2), tau=DRIFT, gamma=lambda *_: 1)


@dataclass(frozen=True, slots=True)
class Step:
    """One match's effect on the rating of its side."""

    match: str
    side: Side
    rating: float
    by_topic: Mapping[Topic, float]
    by_result: float

    @property
    def change(self) -> float:
        return sum(self.by_topic.values()) + self.by_result


@dataclass(frozen=True, slots=True)
class Ratings:
    steps: Sequence[Step]
    """The earliest first."""

    @classmethod
    def of(cls, ledger: Mapping[str, Counted]) -> "Ratings":
        return cls(list(_steps(ledger)))

    def on(self, side: Side) -> list[Step]:
        return [step for step in self.steps if step.side is side]

    def latest(self, side: Side) -> float | None:
        return next((step.rating for step in reversed(self.on(side))), None)

    def is_settled(self, side: Side) -> bool:
        return len(self.on(side)) >= SETTLED_AFTER

    @property
    def overall(self) -> float | None:
        """Each side counts as often as it has been played."""
        latest = {step.side: step.rating for step in self.steps}
        return sum(latest[s.side] for s in self.steps) / len(self.steps) if self.steps else None

    def step_of(self, match: str) -> Step | None:
        return next((step for step in self.steps if step.match == match), None)

    def recent_points(self) -> dict[Topic, float]:
        """Won or lost in each topic that has come up, the worst first."""
        points = Counter[Topic]()
        for step in self.steps[-RECENT:]:
            points.update(step.by_topic)
        return dict(sorted(points.items(), key=lambda each: each[1]))


def nearest_level(rating: float) -> Level:
    return min(LEVELS, key=lambda level: abs(LEVELS[level] - rating))


def _steps(ledger: Mapping[str, Counted]) -> Iterator[Step]:
    ratings = {side: _MODEL.rating() for side in Side}

    def play(side: Side, rival: float, *, won: bool) -> float:
        before = ratings[side]
        mu, teams = before.mu, [[before], [_MODEL.rating(rival, 1)]]
        [[ratings[side]], _] = _MODEL.rate(teams, ranks=[0, 1] if won else [1, 0])
        return ratings[side].mu - mu

    for name, match in sorted(ledger.items(), key=lambda each: (each[1].time, each[0])):
        if not match.is_rated:
            continue
        side, by_topic, by_result = match.side, {}, 0.0
        for topic, (ahead, behind) in sorted(match.scores.items()):
            outcomes = _interleaved(ahead, behind)
            by_topic[topic] = sum(play(side, CLUB, won=won) for won in outcomes)
        if match.par is not None:  # Against a rival whom a club player would beat that often.
            rival = CLUB - SCALE * log(match.par / (1 - match.par))
            by_result = sum(play(side, rival, won=match.won) for _ in range(RESULT_GAMES))
        yield Step(name, side, ratings[side].mu, by_topic, by_result)


def _interleaved(wins: int, losses: int) -> list[bool]:
    """Spread evenly, since the last of a run would count for more."""
    places = [((n + 0.5) / wins, True) for n in range(wins)]
    places += [((n + 0.5) / losses, False) for n in range(losses)]
    return [won for _, won in sorted(places)]
