"""Play-outs in small units that pickle, and running them here or in worker processes."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from itertools import islice
from typing import TypeAlias

from moonhollow.analysis.decisions import Decision, decisions, steps_before, view_at
from moonhollow.analysis.playouts import Opening, play_out
from moonhollow.analysis.resample import Imagination
from moonhollow.background import Cancelled
from moonhollow.records.entries import MatchRecord
from moonhollow.rules.answers import Move
from moonhollow.rules.asks import AskKind
from moonhollow.rules.events import Winner
from moonhollow.rules.lots import derive
from moonhollow.rules.seats import Seat
from moonhollow.workers import results_of

UNIT = 16
"""Play-outs in a unit: a fraction of a second."""

Round: TypeAlias = tuple[Winner, ...]
"""Who won after each of a job's moves, on one luck."""


@dataclass(frozen=True, slots=True)
class Job:
    record: MatchRecord
    event: int
    rounds: range
    seed: int = 0
    decision: Decision | None = None
    moves: tuple[Move, ...] = (None,)
    """To be tried in the decision's place."""
    hindsight: bool = True
    """On the true deal, or else on deals drawn from the deciding seat's belief."""

    def split(self) -> list["Job"]:
        size = max(1, UNIT // len(self.moves))
        starts = range(0, len(self.rounds), size)
        return [replace(self, rounds=self.rounds[start : start + size]) for start in starts]

    def play(self) -> list[Round]:
        """A round depends on the seed and its own number, so on no way of splitting the job."""
        header, others = self.record.header, self._simultaneous()
        return [
            tuple(play_out(header, opening, luck, others | self._first(m)) for m in self.moves)
            for opening, luck in self._openings()
        ]

    def _openings(self) -> Iterator[tuple[Opening, int]]:
        record, decision = self.record, self.decision
        lucks = [derive(self.seed, f"round/{number}") for number in self.rounds]
        if self.hindsight or decision is None:
            truth = Opening(record.header.setup, steps_before(record, self.event))
            return ((truth, luck) for luck in lucks)
        imagination = Imagination(record.header, view_at(record, decision), decision.ask)
        return ((opening, luck) for luck in lucks if (opening := imagination.opening(luck)))

    def _simultaneous(self) -> dict[Seat, Move]:
        """With hindsight, the other ballots are those that were really cast."""
        if self.decision is None or not self.hindsight:
            return {}
        return {d.seat: d.move for d in decisions(self.record) if d.event == self.event}

    def _first(self, move: Move) -> dict[Seat, Move]:
        if self.decision is None:
            return {}
        # The pack attacks as one: a single changed ballot would be outvoted.
        if self.decision.kind is AskKind.ATTACK:
            return dict.fromkeys(self.record.header.setup.board.seats, move)
        return {self.decision.seat: move}


@dataclass(frozen=True, slots=True)
class Runner:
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


HERE = Runner()
