"""Estimates from play-outs: each has a rough answer early, which sharpens as more come in.

An estimate is a list of jobs, and the rounds of each that have been played. A round's result
depends only on its number, so the units may be played anywhere, in any order and on any day.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, zip_longest
from typing import Self, TypeAlias

from moonhollow.analysis.comparisons import Comparison, comparison_job
from moonhollow.analysis.decisions import Decision, bare, decisions
from moonhollow.analysis.dilemmas import alternatives
from moonhollow.analysis.jobs import Job, Round, sides_that_won
from moonhollow.analysis.odds import Odds, milestones
from moonhollow.records.entries import MatchRecord
from moonhollow.rules.answers import Move
from moonhollow.rules.seats import Seat

WHAT_IF_ROUNDS = 500
MOST_ALTERNATIVES = 3

PlayedRounds: TypeAlias = dict[str, dict[int, Round]]
"""By `Job.key`, and then by the round's number."""


@dataclass(frozen=True, slots=True)
class Depth:
    """How many play-outs one pass of an estimate takes."""

    odds: int
    """From each milestone."""
    choices: int
    """Of each move that is compared."""
    unit: int
    """That a worker is handed at a time."""


USUAL = Depth(odds=128, choices=64, unit=8)
LARGE_TABLE = Depth(odds=32, choices=16, unit=4)
"""For over nine seats, where a play-out costs several times as much."""


def depth_for(record: MatchRecord) -> Depth:
    return USUAL if len(record.header.occupants) <= 9 else LARGE_TABLE


class Estimate:
    """Jobs whose rounds come in a unit at a time."""

    def __init__(self, jobs: Sequence[Job]) -> None:
        self.jobs = jobs
        self.resume({})

    def resume(self, played: PlayedRounds) -> None:
        """Carry on from these rounds, as deep as they go. New rounds are added to them."""
        for job in self.jobs:
            played[job.key] = {
                n: won for n, won in played.get(job.key, {}).items() if job.fits(won)
            }
        self._played = [played[job.key] for job in self.jobs]
        self.waiting: deque[tuple[int, Job]] = deque()
        """Units of the jobs in turn, each with its job's index."""
        self._passes = self._asked = self._done = 0
        deepest = (n // len(job.rounds) for job in self.jobs for n in played[job.key])
        for _ in range(1 + max(deepest, default=0)):
            self.deepen()

    @property
    def progress(self) -> float:
        return self._done / self._asked if self._asked else 1.0

    def deepen(self) -> None:
        """Ask for as many rounds again as at first, on fresh luck."""
        if self.progress == 1:
            self._asked = self._done = 0
        by_job = [[(i, unit) for unit in self._units(job)] for i, job in enumerate(self.jobs)]
        units = list(filter(None, chain.from_iterable(zip_longest(*by_job))))
        unplayed = [(i, unit) for i, unit in units if not self._played[i].keys() >= {*unit.rounds}]
        self.waiting += unplayed
        self._asked += len(units)
        self._done += len(units) - len(unplayed)
        self._passes += 1

    def add(self, index: int, unit: Job, rounds: Sequence[Round]) -> None:
        self._played[index].update(zip(unit.rounds, rounds, strict=True))
        self._done += 1

    def _units(self, job: Job) -> list[Job]:
        rounds = range(self._passes * len(job.rounds), (self._passes + 1) * len(job.rounds))
        return replace(job, rounds=rounds).split(depth_for(job.record).unit)


class OddsEstimate(Estimate):
    """Each side's chance at every milestone, with the true deal."""

    @classmethod
    def of_match(cls, record: MatchRecord) -> Self:
        record, rounds = bare(record), range(depth_for(record).odds)
        return cls([Job(record, event, rounds) for event in milestones(record)])

    @property
    def odds(self) -> list[Odds]:
        """Then the result, if there is one. Empty until every milestone has some play-outs."""
        if not (self._played and all(self._played)):
            return []
        pairs, record = zip(self.jobs, self._played, strict=True), self.jobs[0].record
        odds = [Odds.from_rounds(job.event, rounds.values()) for job, rounds in pairs]
        if result := record.result:
            won = sides_that_won(result.roles, result.winners)
            odds.append(Odds.from_rounds(len(record.events), [won], is_final=True))
        return odds


class ChoiceEstimate(Estimate):
    """Decisions beside their alternatives."""

    @classmethod
    def of_seat(cls, record: MatchRecord, seat: Seat) -> Self:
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
    ) -> Self:
        rounds = WHAT_IF_ROUNDS
        return cls([comparison_job(record, decision, [instead], rounds, hindsight=hindsight)])

    @property
    def comparisons(self) -> list[Comparison]:
        return list(map(Comparison.of, self.jobs, map(dict.values, self._played)))
