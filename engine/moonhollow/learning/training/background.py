"""Training behind the window: the matches are played in other processes, at the lowest priority."""

import sys
import time
from concurrent.futures import Future, ThreadPoolExecutor
from math import inf
from threading import Event

from moonhollow.learning.store import Store
from moonhollow.learning.training.trainer import Report, train
from moonhollow.rules.boards import DEFAULT_BOARD, Board
from moonhollow.workers import open_pool

AFTER_A_MATCH = 30.0
"""Seconds."""


class Rehearsal:
    """It starts at once, and ends at its limit of games or seconds. Nothing here blocks."""

    def __init__(
        self,
        store: Store,
        *,
        games: int = sys.maxsize,
        seconds: float = inf,
        workers: int = 1,
        board: Board = DEFAULT_BOARD,
        seed: int = 0,
    ) -> None:
        self.report = Report()
        """The latest. Read it from any thread."""
        self._deadline = time.monotonic() + seconds
        self._cancelled = Event()
        thread = ThreadPoolExecutor(1, "rehearsal")
        self.finished: Future[Report] = thread.submit(self._run, store, games, workers, board, seed)
        thread.shutdown(wait=False)

    @classmethod
    def after_a_match(cls, store: Store) -> "Rehearsal":
        return cls(store, seconds=AFTER_A_MATCH)

    def cancel(self) -> None:
        """`finished` soon has its report, and what was played is saved."""
        self._cancelled.set()

    def _run(self, store: Store, games: int, workers: int, board: Board, seed: int) -> Report:
        with open_pool(workers, polite=True) as pool:
            self.report = train(
                store,
                games,
                board=board,
                seed=seed,
                executor=pool.executor,
                on_progress=self._take,
                cancelled=self._is_over,
            )
        return self.report

    def _take(self, report: Report) -> None:
        self.report = report

    def _is_over(self) -> bool:
        return self._cancelled.is_set() or time.monotonic() >= self._deadline
