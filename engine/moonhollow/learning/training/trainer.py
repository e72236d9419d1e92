"""Training the store for some games or seconds, here or in the background, saving as it goes."""

import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass, field, replace
from math import inf
from typing import Any

from filelock import FileLock, Timeout

from moonhollow import background
from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import Trial
from moonhollow.learning.training.candidate import Measurement
from moonhollow.learning.training.opponent_pool import OpponentPool
from moonhollow.learning.training.stages import TrainingStage, abandon, begin, move_on, training_in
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


@dataclass(slots=True)
class Trainer:
    """One run of training, which ends at its limit of games or seconds, or when it is cancelled.

    It settles what is due, plays the step under way until it is time to save, and goes round again.
    The result follows from the store and the seed, however the work is shared or interrupted.
    """

    store: Store
    games: int = sys.maxsize
    seconds: float = inf
    on_progress: Callable[[TrainingReport], None] = lambda _: None
    report: TrainingReport = field(default_factory=TrainingReport)
    """The latest. Read it from any thread."""
    _began: float = field(default_factory=time.monotonic)
    _is_cancelled: bool = False

    @property
    def progress(self) -> float:
        """From 0 to 1, towards whichever limit is nearer."""
        elapsed = time.monotonic() - self._began
        return min(1, max(elapsed / self.seconds, self.report.games / max(self.games, 1)))

    def cancel(self) -> None:
        """`run` soon returns, and what was played is saved."""
        self._is_cancelled = True

    def run(
        self, executor: Executor | None = None, board: Board = DEFAULT_BOARD, seed: int = 0
    ) -> TrainingReport:
        """A stage under way is finished first, on its own board."""
        self.report = TrainingReport(generation=self.store.current().number)
        self.store.data_folder.mkdir(parents=True, exist_ok=True)
        # Two trainers at once would only play the same matches, so the second waits.
        lock = FileLock(self.store.data_folder / "training.lock", timeout=0.2)
        while not self._is_over():
            with suppress(Timeout), lock:
                while not self._is_over() and self._play(*self._settle(board, seed), executor):
                    pass
                break
        return self.report

    def _is_over(self) -> bool:
        return self._is_cancelled or time.monotonic() - self._began >= self.seconds

    def _settle(self, board: Board, seed: int) -> tuple[TrainingStage, OpponentPool]:
        """Make every decision that is due, up to a stage with matches to play."""
        store, saved = self.store, training_in(self.store)
        with store.locked():
            training, count = saved.read(), store.history.read().count
            while True:
                stage, latest = training.stage, store.current()
                if stage is None:
                    training = begin(training, store, board, seed)
                elif stage.incumbent != latest.number:
                    training = abandon(training, stage, store)
                elif stage.step.tasks(pool := stage.pool(store, latest)):
                    break
                else:
                    training = move_on(training, stage, store, pool)
            saved.write(training)
            finished = [t for t in store.history.read().trials if t.evidence.trial > count]
        self._note(generation=latest.number, trials=(*self.report.trials, *finished), stage=stage)
        return stage, pool

    def _play(self, stage: TrainingStage, pool: OpponentPool, executor: Executor | None) -> bool:
        """Play on until it is time to save. False if the limit of games allows nothing more."""
        step = stage.step
        reached, played, cost = stage, 0, step.games_a_task
        try:
            while played < SAVE_EVERY and not self._is_over():
                tasks: Sequence[Callable[[], Any]] = step.tasks(pool)
                if not (tasks := tasks[: (self.games - self.report.games) // cost]):
                    break
                for result in results_of(tasks, executor, self._is_over):
                    step = step.after(result)
                    reached, played = replace(stage, step=step), played + cost
                    self._note(games=self.report.games + cost, stage=reached)
        finally:
            self._save(stage, reached, played)
        return played > 0

    def _save(self, stage: TrainingStage, reached: TrainingStage, games: int) -> None:
        """Unless a reset or an import has swept the stage away meanwhile."""
        saved = training_in(self.store)
        with self.store.locked():
            if (training := saved.read()).stage == stage:
                saved.write(replace(training, stage=reached, games=training.games + games))
                if isinstance(reached.step, Measurement):
                    reached.step.publish(self.store, stage.side)

    def _note(self, **changes: Any) -> None:
        self.report = replace(self.report, **changes)
        self.on_progress(self.report)


class BackgroundTraining(Trainer):
    """A trainer on other processes, at the lowest priority. It starts at once, and never blocks."""

    def __init__(
        self, store: Store, *, games: int = sys.maxsize, seconds: float = inf, workers: int = 1
    ) -> None:
        def run() -> TrainingReport:
            with open_pool(workers, polite=True) as pool:
                return self.run(pool.executor)

        super().__init__(store, games, seconds)
        self.finished = background.start(run, "training")


def train(
    store: Store, games: int, *, board: Board = DEFAULT_BOARD, seed: int = 0
) -> TrainingReport:
    """Play at most this many games, in this process."""
    return Trainer(store, games).run(None, board, seed)
