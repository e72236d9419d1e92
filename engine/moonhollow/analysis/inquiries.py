"""Questions put to play-outs. Each has a rough answer early, which sharpens as more come in."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from itertools import chain, zip_longest

from moonhollow.analysis.chances import MILESTONES, Chance, Odds, milestones
from moonhollow.analysis.comparing import Comparison, comparison_job
from moonhollow.analysis.decisions import Decision, bare, decisions
from moonhollow.analysis.dilemmas import alternatives
from moonhollow.analysis.jobs import Job, Round
from moonhollow.analysis.timeline import Reel
from moonhollow.records.entries import MatchRecord
from moonhollow.rules.answers import Move
from moonhollow.rules.seats import Seat

WHAT_IF_ROUNDS = 500
MOST_ALTERNATIVES = 3
LEAST_ROUNDS = 12
CLEAR_ERRORS = 2.6
"""A 99% interval. A match has some thirty comparisons, so at 95% luck would often be blamed."""


@dataclass(frozen=True, slots=True)
class Depth:
    odds: int
    """Play-outs from each milestone."""
    choices: int
    """Play-outs of each move that is compared."""
    unit: int
    """Play-outs that a worker is handed at a time."""


USUAL = Depth(odds=128, choices=64, unit=8)
LARGE_TABLE = Depth(odds=32, choices=16, unit=4)
"""A play-out for twelve costs over ten times one for nine."""


def depth_for(record: MatchRecord) -> Depth:
    return USUAL if len(record.header.occupants) <= 9 else LARGE_TABLE


class Inquiry:
    """Its units may be played anywhere and in any order, and end in the same answer."""

    def __init__(self, jobs: Sequence[Job]) -> None:
        self.jobs = jobs
        self.waiting: deque[tuple[int, Job]] = deque()
        """Units of the jobs in turn, each with its job's index."""
        self._rounds: list[list[Round]] = [[] for _ in jobs]
        self._passes = self._asked = self._done = 0
        self.deepen()

    @property
    def progress(self) -> float:
        return self._done / self._asked if self._asked else 1.0

    @property
    def is_done(self) -> bool:
        return self._done == self._asked

    def deepen(self) -> None:
        """Ask for as many rounds again as at first, on fresh luck."""
        if self.is_done:
            self._asked = self._done = 0
        by_job = [[(i, unit) for unit in self._units(job)] for i, job in enumerate(self.jobs)]
        units = list(filter(None, chain.from_iterable(zip_longest(*by_job))))
        self.waiting += units
        self._passes, self._asked = self._passes + 1, self._asked + len(units)

    def add(self, index: int, rounds: Sequence[Round]) -> None:
        self._rounds[index] += rounds
        self._done += 1

    def _units(self, job: Job) -> list[Job]:
        count, size = len(job.rounds), max(1, depth_for(job.record).unit // len(job.moves))
        rounds = range(self._passes * count, (self._passes + 1) * count)
        return [
            replace(job, rounds=rounds[start : start + size]) for start in range(0, count, size)
        ]


class OddsInquiry(Inquiry):
    """Each side's chance at every milestone, with the true deal."""

    def __init__(self, record: MatchRecord) -> None:
        record, rounds = bare(record), range(depth_for(record).odds)
        super().__init__([Job(record, event, rounds) for event in milestones(record)])
        self._record = record

    @property
    def chances(self) -> list[Chance]:
        """None until every milestone has some play-outs."""
        if not (self._rounds and all(self._rounds)):
            return []
        chances = [
            Chance(job.event, Odds.of(winner for (winner,) in rounds))
            for job, rounds in zip(self.jobs, self._rounds, strict=True)
        ]
        if result := self._record.result:
            chances.append(Chance(len(self._record.events), Odds.of([result.winner]), True))
        return chances


def place_of(reel: Reel, chance: Chance) -> int:
    """That of the exile, shot or dawn that it follows: the next ask may be some way after."""
    latest = reel.place_at(chance.event)
    if chance.is_final:
        return latest
    return next((p for p in range(latest, 0, -1) if isinstance(reel.event(p), MILESTONES)), 0)


class ChoiceInquiry(Inquiry):
    """Decisions beside their alternatives."""

    @classmethod
    def of_seat(cls, record: MatchRecord, seat: Seat) -> "ChoiceInquiry":
        """Each that the seat made itself and could have made otherwise, on what it knew then."""
        rounds = depth_for(record).choices
        return cls(
            [
                comparison_job(record, decision, others, rounds, hindsight=False)
                for decision in decisions(record)
                if decision.seat == seat and decision.was_chosen
                if (others := alternatives(record, decision, MOST_ALTERNATIVES))
            ]
        )

    @classmethod
    def what_if(
        cls, record: MatchRecord, decision: Decision, instead: Move, *, hindsight: bool
    ) -> "ChoiceInquiry":
        rounds = WHAT_IF_ROUNDS
        return cls([comparison_job(record, decision, [instead], rounds, hindsight=hindsight)])

    @property
    def comparisons(self) -> list[Comparison]:
        return list(map(Comparison.of, self.jobs, self._rounds))


class Grade(StrEnum):
    MISTAKE = auto()
    """An alternative was clearly better."""
    GOOD = auto()
    """None was, and one was clearly worse."""
    CLOSE = auto()
    UNKNOWN = auto()


def grade(comparison: Comparison) -> Grade:
    if comparison.made.score.pairs < LEAST_ROUNDS:
        return Grade.UNKNOWN
    scores = (option.score for option in comparison.alternatives)
    gains = [s.gain.value for s in scores if abs(s.gain.value) > CLEAR_ERRORS * s.error]
    if not gains:
        return Grade.CLOSE
    return Grade.MISTAKE if max(gains) > 0 else Grade.GOOD
