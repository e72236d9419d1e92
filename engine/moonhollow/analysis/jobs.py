"""Play-out jobs, split into units that pickle, and running them here or in worker processes."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from itertools import islice
from typing import TypeAlias

from moonhollow.analysis.decisions import Decision, decisions, steps_before, view_at
from moonhollow.analysis.playouts import Opening, play_out
from moonhollow.analysis.resample import Resampler
from moonhollow.background import Cancelled
from moonhollow.records.entries import MatchRecord
from moonhollow.rules.answers import Move
from moonhollow.rules.asks import AskKind
from moonhollow.rules.lots import derive
from moonhollow.rules.seats import Seat
from moonhollow.workers import results_of

UNIT = 16
"""Play-outs in a unit: a fraction of a second."""

Round: TypeAlias = tuple[bool, ...]
"""One luck's result: whether the deciding seat won after each move.

Empty if no deal could be made to fit what the seat had seen.
"""


@dataclass(frozen=True, slots=True)
class Job:
    """Rounds of play-outs from one decision of a match."""

    record: MatchRecord
    decision: Decision
    moves: tuple[Move, ...]
    """To be tried in the decision's place."""
    rounds: range
    seed: int
    hindsight: bool
    """On the true deal, or else on deals drawn from the deciding seat's belief."""

    def split(self, playouts: int = UNIT) -> list["Job"]:
        size = max(1, playouts // len(self.moves))
        starts = range(0, len(self.rounds), size)
        return [replace(self, rounds=self.rounds[start : start + size]) for start in starts]

    def play(self) -> list[Round]:
        """A round depends on the seed and its own number, so on no way of splitting the job."""
        opening_for, others = self._openings(), self._simultaneous()

        def play_round(luck: int) -> Round:
            if (opening := opening_for(luck)) is None:
                return ()
            header = self.record.header
            ends = [play_out(header, opening, luck, others | self._first(m)) for m in self.moves]
            return tuple(self.decision.seat in winners for winners in ends)

        return [play_round(derive(self.seed, f"round/{number}")) for number in self.rounds]

    def _openings(self) -> Callable[[int], Opening | None]:
        record, decision = self.record, self.decision
        if self.hindsight:
            truth = Opening(record.header.setup, steps_before(record, decision.event))
            return lambda luck: truth
        return Resampler(record.header, view_at(record, decision), decision.ask).opening

    def _simultaneous(self) -> dict[Seat, Move]:
        """With hindsight, the other ballots are those that were really cast."""
        if not self.hindsight:
            return {}
        return {d.seat: d.move for d in decisions(self.record) if d.event == self.decision.event}

    def _first(self, move: Move) -> dict[Seat, Move]:
        # The pack attacks as one: a single changed ballot would be outvoted.
        if self.decision.kind is AskKind.ATTACK:
            return dict.fromkeys(self.record.header.setup.board.seats, move)
        return {self.decision.seat: move}


@dataclass(frozen=True, slots=True)
class JobRunner:
    """Plays jobs to their end, in this process or on an executor."""

    executor: Executor | None = None
    on_progress: Callable[[int, int], None] = lambda done, total: None
    """Told of the units done, and of their number."""
    cancelled: Callable[[], bool] = lambda: False

    def run(self, jobs: Sequence[Job]) -> list[list[Round]]:
        """Each job's rounds, the same wherever they are played. May raise `Cancelled`."""
        parts = [job.split() for job in jobs]
        units = [unit for part in parts for unit in part]
        played = []
        for rounds in results_of((unit.play for unit in units), self.executor, self.cancelled):
            played.append(rounds)
            self.on_progress(len(played), len(units))
        if len(played) < len(units):
            raise Cancelled
        results = iter(played)
        return [[each for unit in islice(results, len(part)) for each in unit] for part in parts]


IN_PROCESS = JobRunner()
