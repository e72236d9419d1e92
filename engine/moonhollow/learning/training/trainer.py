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
from moonhollow.learning.mining import mine_imported
from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import Trial
from moonhollow.learning.store.generations import this_release
from moonhollow.learning.training.candidate import GateTest, Measurement
from moonhollow.learning.training.opponent_pool import OpponentPool
from moonhollow.learning.training.stages import TrainingStage, abandon, begin, move_on, training_in
from moonhollow.rules.boards import DEFAULT_BOARD, Board
from moonhollow.workers import is_on_battery, open_pool, results_of

GAMES_A_MATCH = 1000
"""What each finished match earns. They are played when there is time, however long that takes."""
MOST_OWED = 5 * GAMES_A_MATCH
SAVE_EVERY = 120
"""Games. A kill loses this many at most, or one round more."""

_POLL_SECONDS = 0.2


@dataclass(frozen=True, slots=True)
class TrainingReport:
    """What one run of training has done so far."""

    games: int = 0
    generation: int = 0
    trials: tuple[Trial, ...] = ()
    """Those that it finished."""
    stage: TrainingStage | None = None
    """What is under way, to be taken up by the next run."""
    is_paused: bool = False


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
    must_wait: Callable[[], bool] = lambda: False
    """While this says so, nothing is played."""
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
        lock = FileLock(self.store.data_folder / "training.lock", timeout=_POLL_SECONDS)
        while not self._is_over():
            if (is_paused := self.must_wait()) != self.report.is_paused:
                self._note(is_paused=is_paused)
            if is_paused:
                time.sleep(_POLL_SECONDS)
                continue
            with suppress(Timeout), lock:
                mine_imported(self.store, executor, self._is_over)
                while not (self._is_over() or self.must_wait()):
                    if not self._play(*self._settle(board, seed), executor):
                        return self.report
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
                if training.release != this_release():
                    training = training.afresh()
                elif stage is None:
                    training = begin(training, store, board, seed)
                elif stage.incumbent != latest.number:
                    training = abandon(training, stage, store)
                elif stage.step.tasks(pool := training.pool(stage, store, latest)):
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
        reached, played, cost = stage, 0, step.most_games_a_task
        try:
            while played < SAVE_EVERY and not self._is_over():
                tasks: Sequence[Callable[[], Any]] = step.tasks(pool)
                if not (tasks := tasks[: (self.games - self.report.games) // cost]):
                    break
                for result in results_of(tasks, executor, self._is_over):
                    step = step.after(result)
                    reached, played = replace(stage, step=step), played + result.games
                    self._note(games=self.report.games + result.games, stage=reached)
        finally:
            self._save(stage, reached, played)
        return played > 0

    def _save(self, stage: TrainingStage, reached: TrainingStage, games: int) -> None:
        """Unless a reset or an import has swept the stage away meanwhile."""
        saved = training_in(self.store)
        with self.store.locked():
            if (training := saved.read()).stage == stage:
                total, owed = training.games + games, max(0, training.owed - games)
                saved.write(replace(training, stage=reached, games=total, owed=owed))
                if isinstance(reached.step, Measurement):
                    reached.step.publish(self.store, stage.side)

    def _note(self, **changes: Any) -> None:
        self.report = replace(self.report, **changes)
        self.on_progress(self.report)


class BackgroundTraining(Trainer):
    """A trainer on other processes, at low priority. It starts at once, and never blocks.

    Without `games` it plays those that are owed. Those are unasked for, so pause on battery.
    """

    def __init__(self, store: Store, *, games: int | None = None, workers: int = 1) -> None:
        def run() -> TrainingReport:
            if games is None:
                self.games, self.must_wait = training_in(store).read().owed, is_on_battery
            if self.games < GateTest.most_games_a_task:
                return self.report
            with open_pool(workers, polite=True) as pool:
                return self.run(pool.executor)

        super().__init__(store, games or GAMES_A_MATCH)
        self.finished = background.start(run, "training")


def is_owed_training(store: Store) -> bool:
    return training_in(store).read().owed >= GateTest.most_games_a_task


def earn_training(store: Store) -> None:
    """For a match that has been learned from."""
    training_in(store).update(
        lambda old: replace(old, owed=min(MOST_OWED, old.owed + GAMES_A_MATCH))
    )


def train(
    store: Store, games: int, *, board: Board = DEFAULT_BOARD, seed: int = 0
) -> TrainingReport:
    """Play at most this many games, in this process."""
    return Trainer(store, games).run(None, board, seed)
