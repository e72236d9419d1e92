"""Plays out the studio's estimates in worker processes, and saves them as they grow."""

import asyncio
from collections.abc import Callable, Iterable
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from moonhollow.analysis.estimates import Estimate
from moonhollow.analysis.saved import AnalysisFile
from moonhollow.background import in_background, start
from moonhollow.text.errors import InputError
from moonhollow.workers import cores, worker_pool
from moonhollow_desktop.context import Context

T = TypeVar("T")

REFRESH_MS = 500
SAVE_MS = 3000
_QUEUE = "analysis"


class Estimator(QObject):
    """Owns one match's estimates, by name, and the workers that play them out."""

    progressed = Signal()
    """At most once in `REFRESH_MS` while play-outs come in."""

    def __init__(self, context: Context, file: AnalysisFile, parent: QObject) -> None:
        super().__init__(parent)
        self.has_failed = False
        self.estimates: dict[str, Estimate] = {}
        self._file = file
        self._reading = in_background(file.read, _QUEUE)
        self._is_saved = True
        self._urgency: dict[str, bool] = {}
        """The estimates being worked on, each with whether it goes first."""
        self._wanted = asyncio.Event()
        self._refresh = QTimer(self, singleShot=True, interval=REFRESH_MS)
        self._refresh.timeout.connect(self.progressed)
        saving = QTimer(self, interval=SAVE_MS)
        saving.timeout.connect(self._save)
        saving.start()
        # One core is left to the window.
        workers = max(1, cores() - 1)
        lease = ExitStack()
        self._pool = lease.enter_context(worker_pool(workers))
        lease.callback(self._save)
        for _ in range(workers):
            context.spawn(self._feed_a_worker(), self).add_done_callback(lambda _: lease.close())

    async def start(self, name: str, plan: Callable[[], Estimate], *, urgent: bool = False) -> None:
        """Work on the estimate of this name. `plan` makes it, and any saved rounds count.

        An urgent one goes first. The others keep abreast, so each has a rough answer early.
        """
        played = await asyncio.shield(self._reading)
        if name not in self.estimates:
            self.estimates[name] = await in_background(plan, _QUEUE)
            self.estimates[name].resume(played)
        self._urgency[name] = urgent
        self._wake()

    def stop(self, name: str) -> None:
        self._urgency.pop(name, None)

    def deepen(self, estimates: Iterable[Estimate]) -> None:
        for estimate in estimates:
            estimate.deepen()
        self._wake()

    async def run(self, work: Callable[[], T]) -> T:
        try:
            return await asyncio.wrap_future(self._pool.submit(work))
        except BrokenExecutor:
            raise InputError("studio.worker_lost") from None

    def _wake(self) -> None:
        self._wanted.set()
        self.progressed.emit()

    def _save(self) -> None:
        if not self._is_saved:
            self._is_saved = True
            so_far = {key: dict(rounds) for key, rounds in self._reading.result().items()}
            start(partial(self._file.write, so_far), _QUEUE)

    def _next_estimate(self) -> Estimate | None:
        ranks = {self.estimates[name]: not urgent for name, urgent in self._urgency.items()}
        waiting = (estimate for estimate in ranks if estimate.waiting)
        return min(waiting, key=lambda estimate: (ranks[estimate], estimate.progress), default=None)

    async def _feed_a_worker(self) -> None:
        """The first of these to end takes the pool with it, and only its failure is told."""
        try:
            while True:
                if estimate := self._next_estimate():
                    index, unit = estimate.waiting.popleft()
                    estimate.add(index, unit, await self.run(unit.play))
                    self._is_saved = False
                    if not self._refresh.isActive():
                        self._refresh.start()
                else:
                    self._wanted.clear()
                    await self._wanted.wait()
        except Exception:
            if not self.has_failed:
                self.has_failed = True
                self.progressed.emit()
                raise
