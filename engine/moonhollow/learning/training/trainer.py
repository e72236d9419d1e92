"""Training the store for some games or seconds, here or in the background, saving as it goes."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from math import inf
from threading import Event
from typing import Any

from filelock import FileLock, Timeout

from moonhollow import background
from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import Trial
from moonhollow.learning.training.opponent_pool import Ground
from moonhollow.learning.training.stages import (
    Measurement,
    TrainingStage,
    abandon,
    begin,
    move_on,
    training_in,
)
from moonhollow.rules.boards import DEFAULT_BOARD, Board
from moonhollow.workers import open_pool, results_of

SECONDS_AFTER_A_MATCH = 30.0
SAVE_EVERY = 120
"""Games. A kill loses no more than this."""


@dataclass(frozen=True, slots=True)
class TrainingReport:
    """What one run of training has done so far."""

    games: int = 0
    generation: int = 0
    trials: tuple[Trial, ...] = ()
    """Those that it finished."""
    stage: TrainingStage | None = None
    """What is under way, to be taken up by the next run."""


def train(
    store: Store,
    games: int,
    *,
    board: Board = DEFAULT_BOARD,
    seed: int = 0,
    executor: Executor | None = None,
    on_progress: Callable[[TrainingReport], None] = lambda _: None,
    cancelled: Callable[[], bool] = lambda: False,
) -> TrainingReport:
    """Play at most this many games. A stage under way is finished first, on its own board.

    The result follows from the store and the seed, however the work is shared or interrupted.
    """
    report = TrainingReport(generation=store.current().number)
    trainer = _Trainer(store, games, executor, on_progress, cancelled, report)
    with _turn_to_train(store, cancelled):
        while not cancelled() and trainer.play(*trainer.settle(board, seed)):
            pass
    return trainer.report


class BackgroundTraining:
    """Training on other processes, at the lowest priority. It starts at once, and never blocks."""

    def __init__(
        self, store: Store, *, games: int = sys.maxsize, seconds: float = inf, workers: int = 1
    ) -> None:
        self.games = games
        self.report = TrainingReport()
        """The latest. Read it from any thread."""
        self._seconds, self._began, self._cancelled = seconds, time.monotonic(), Event()
        self.finished = background.start(lambda: self._run(store, workers), "training")

    @property
    def progress(self) -> float:
        """From 0 to 1, towards whichever limit is nearer."""
        elapsed = time.monotonic() - self._began
        return min(1, max(elapsed / self._seconds, self.report.games / self.games))

    def cancel(self) -> None:
        """`finished` soon has its report, and what was played is saved."""
        self._cancelled.set()

    def _run(self, store: Store, workers: int) -> TrainingReport:
        def note(report: TrainingReport) -> None:
            self.report = report

        def is_over() -> bool:
            return self._cancelled.is_set() or time.monotonic() - self._began >= self._seconds

        with open_pool(workers, polite=True) as pool:
            note(
                train(
                    store, self.games, executor=pool.executor, on_progress=note, cancelled=is_over
                )
            )
        return self.report


@contextmanager
def _turn_to_train(store: Store, cancelled: Callable[[], bool]) -> Iterator[None]:
    """Two trainers at once would only play the same matches, so the second waits."""
    store.data_folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(store.data_folder / "training.lock")
    try:
        while not (lock.is_locked or cancelled()):
            with suppress(Timeout):
                lock.acquire(timeout=0.2)
        yield
    finally:
        lock.release()


@dataclass(slots=True)
class _Trainer:
    """One call of `train`."""

    store: Store
    budget: int
    executor: Executor | None
    on_progress: Callable[[TrainingReport], None]
    cancelled: Callable[[], bool]
    report: TrainingReport

    def settle(self, board: Board, seed: int) -> tuple[TrainingStage, Ground]:
        """Make every decision that is due, up to a stage with matches to play."""
        store = self.store
        with store.locked():
            training, trials = training_in(self.store).read(), store.history.read().count
            while True:
                stage, latest = training.stage, store.current()
                if stage is None:
                    training = begin(training, store, board, seed)
                elif stage.incumbent != latest.number:
                    training = abandon(training, stage, store)
                elif stage.step.tasks(ground := stage.ground(store, latest)):
                    break
                else:
                    training = move_on(training, stage, store, ground)
            training_in(self.store).write(training)
            finished = [t for t in store.history.read().trials if t.evidence.trial > trials]
        self._note(
            TrainingReport(
                self.report.games, latest.number, (*self.report.trials, *finished), stage
            )
        )
        return stage, ground

    def play(self, stage: TrainingStage, ground: Ground) -> bool:
        """Play on until it is time to save. False if the budget allows nothing more."""
        step = stage.step
        reached, played, cost = stage, 0, step.games_a_task
        try:
            while played < SAVE_EVERY and not self.cancelled():
                tasks: Sequence[Callable[[], Any]] = step.tasks(ground)
                if not (tasks := tasks[: (self.budget - self.report.games) // cost]):
                    break
                for result in results_of(tasks, self.executor, self.cancelled):
                    step = step.after(result)
                    reached, played = replace(stage, step=step), played + cost
                    self._note(replace(self.report, games=self.report.games + cost, stage=reached))
        finally:
            self._save(stage, reached, played)
        return played > 0

    def _save(self, stage: TrainingStage, reached: TrainingStage, games: int) -> None:
        """Unless a reset or an import has swept the stage away meanwhile."""
        with self.store.locked():
            training = training_in(self.store).read()
            if training.stage == stage:
                training_in(self.store).write(
                    replace(training, stage=reached, games=training.games + games)
                )
                if isinstance(reached.step, Measurement):
                    reached.step.publish(self.store, stage.side)

    def _note(self, report: TrainingReport) -> None:
        self.report = report
        self.on_progress(report)
