"""Training the store for a number of games, saving as it goes."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any

from filelock import FileLock, Timeout

from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import Trial
from moonhollow.learning.training.measuring import Measuring
from moonhollow.learning.training.opponent_pool import Ground
from moonhollow.learning.training.stages import Stage, abandon, begin, move_on, training_in
from moonhollow.rules.boards import DEFAULT_BOARD, Board
from moonhollow.workers import results_of

SAVE_EVERY = 120
"""Games. A kill loses no more than this."""


@dataclass(frozen=True, slots=True)
class Report:
    """Of one spell of training, so far."""

    games: int = 0
    generation: int = 0
    trials: tuple[Trial, ...] = ()
    """Those that it finished."""
    stage: Stage | None = None
    """What is under way, to be taken up by the next spell."""


def train(
    store: Store,
    games: int,
    *,
    board: Board = DEFAULT_BOARD,
    seed: int = 0,
    executor: Executor | None = None,
    on_progress: Callable[[Report], None] = lambda _: None,
    cancelled: Callable[[], bool] = lambda: False,
) -> Report:
    """Play at most this many games. A stage under way is finished first, on its own board.

    The result follows from the store and the seed, however the work is shared or interrupted.
    """
    trainer = _Trainer(store, games, executor, on_progress, cancelled)
    with _turn_to_train(store, cancelled):
        while not cancelled() and trainer.play(*trainer.settle(board, seed)):
            pass
    return trainer.report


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


class _Trainer:
    def __init__(
        self,
        store: Store,
        games: int,
        executor: Executor | None,
        on_progress: Callable[[Report], None],
        cancelled: Callable[[], bool],
    ) -> None:
        self.report = Report(generation=store.current().number)
        self._store = store
        self._saved = training_in(store)
        self._budget = games
        self._executor = executor
        self._on_progress = on_progress
        self._cancelled = cancelled

    def settle(self, board: Board, seed: int) -> tuple[Stage, Ground]:
        """Make every decision that is due, up to a stage with matches to play."""
        store = self._store
        with store.locked():
            training, trials = self._saved.read(), store.history.read().count
            while True:
                stage, latest = training.stage, store.current()
                if stage is None:
                    training = begin(training, store, board, seed)
                elif stage.incumbent != latest.number:
                    training = abandon(training, stage, store)
                elif stage.drill.tasks(ground := stage.ground(store, latest)):
                    break
                else:
                    training = move_on(training, stage, store, ground)
            self._saved.write(training)
            finished = [t for t in store.history.read().trials if t.evidence.trial > trials]
        self._tell(
            Report(self.report.games, latest.number, (*self.report.trials, *finished), stage)
        )
        return stage, ground

    def play(self, stage: Stage, ground: Ground) -> bool:
        """Play on until it is time to save. False if the budget allows nothing more."""
        drill = stage.drill
        reached, played, cost = stage, 0, drill.games_a_task
        try:
            while played < SAVE_EVERY and not self._cancelled():
                tasks: Sequence[Callable[[], Any]] = drill.tasks(ground)
                if not (tasks := tasks[: (self._budget - self.report.games) // cost]):
                    break
                for result in results_of(tasks, self._executor, self._cancelled):
                    drill = drill.after(result)
                    reached, played = replace(stage, drill=drill), played + cost
                    self._tell(replace(self.report, games=self.report.games + cost, stage=reached))
        finally:
            self._save(stage, reached, played)
        return played > 0

    def _save(self, stage: Stage, reached: Stage, games: int) -> None:
        """Unless a reset or an import has swept the stage away meanwhile."""
        with self._store.locked():
            training = self._saved.read()
            if training.stage == stage:
                self._saved.write(replace(training, stage=reached, games=training.games + games))
                if isinstance(reached.drill, Measuring):
                    reached.drill.publish(self._store, stage.side)

    def _tell(self, report: Report) -> None:
        self.report = report
        self._on_progress(report)
