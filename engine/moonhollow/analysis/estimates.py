"""Estimates from play-outs: each has a rough answer early, which sharpens as more come in.

An estimate is a list of jobs, and the rounds of each that have been played. A round's result
depends only on its number, so the units may be played anywhere, in any order and on any day.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, zip_longest
from typing import Self

from moonhollow.analysis.comparing import Comparison, comparison_job
from moonhollow.analysis.decisions import Decision, bare, decisions
from moonhollow.analysis.dilemmas import alternatives
from moonhollow.analysis.jobs import Job, Round, sides_that_won
from moonhollow.analysis.odds import Odds, milestones
from moonhollow.records.entries import MatchRecord
from moonhollow.rules.answers import Move
from moonhollow.rules.seats import Seat

WHAT_IF_ROUNDS = 500
MOST_ALTERNATIVES = 3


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

    def __init__(
        self, jobs: Sequence[Job], played: Sequence[dict[int, Round]] = (), passes: int = 1
    ) -> None:
        """With `played` and `passes` it carries on from where it was left."""
        self.jobs, self.passes = jobs, 0
        self.played = list(played) or [{} for _ in jobs]
        """For each job, its rounds by number."""
        self.waiting: deque[tuple[int, Job]] = deque()
        """Units of the jobs in turn, each with its job's index."""
        self._asked = self._done = 0
        for _ in range(passes):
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
        unplayed = [(i, unit) for i, unit in units if not self.played[i].keys() >= {*unit.rounds}]
        self.waiting += unplayed
        self._asked += len(units)
        self._done += len(units) - len(unplayed)
        self.passes += 1

    def add(self, index: int, unit: Job, rounds: Sequence[Round]) -> None:
        self.played[index].update(zip(unit.rounds, rounds, strict=True))
        self._done += 1

    def _units(self, job: Job) -> list[Job]:
        rounds = range(self.passes * len(job.rounds), (self.passes + 1) * len(job.rounds))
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
        if not (self.played and all(self.played)):
            return []
        pairs, record = zip(self.jobs, self.played, strict=True), self.jobs[0].record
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
        return list(map(Comparison.of, self.jobs, map(dict.values, self.played)))
