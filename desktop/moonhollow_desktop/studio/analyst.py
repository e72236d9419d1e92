"""Plays out inquiries in worker processes."""

import asyncio
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from moonhollow.analysis.inquiries import Inquiry
from moonhollow.text.errors import InputError
from moonhollow.workers import cores, worker_pool
from moonhollow_desktop.context import Context

T = TypeVar("T")

GLANCE_MS = 500


class Analyst(QObject):
    progressed = Signal()
    """At most once a glance."""

    def __init__(self, context: Context, parent: QObject) -> None:
        super().__init__(parent)
        self.has_failed = False
        self._inquiries: dict[Inquiry, bool] = {}
        """Each with whether it is urgent."""
        self._wanted = asyncio.Event()
        self._glance = QTimer(self, singleShot=True, interval=GLANCE_MS)
        self._glance.timeout.connect(self.progressed)
        # One core is left to the window.
        self._workers = max(1, cores() - 1)
        lease = ExitStack()
        self._pool = lease.enter_context(worker_pool(self._workers))
        context.spawn(self._serve(), owner=self).add_done_callback(lambda _: lease.close())

    async def run(self, work: Callable[[], T]) -> T:
        try:
            outcome = asyncio.wrap_future(self._pool.submit(work))
            # The pool's tasks are never cancelled, so one may fail after its caller has gone.
            outcome.add_done_callback(asyncio.Future.exception)
            await asyncio.wait([outcome])
            return outcome.result()
        except BrokenExecutor:
            raise InputError("studio.worker_lost") from None

    def pursue(self, inquiry: Inquiry, *, urgent: bool = False) -> None:
        """An urgent one goes first. The others keep abreast, so each has a rough answer early."""
        self._inquiries[inquiry] = urgent
        self._wanted.set()
        self.progressed.emit()

    def drop(self, inquiry: Inquiry | None) -> None:
        if inquiry:
            self._inquiries.pop(inquiry, None)

    def _next_inquiry(self) -> Inquiry | None:
        waiting = (inquiry for inquiry in self._inquiries if inquiry.waiting)
        return min(waiting, key=lambda i: (not self._inquiries[i], i.progress), default=None)

    async def _serve(self) -> None:
        try:
            async with asyncio.TaskGroup() as group:
                for _ in range(self._workers):
                    self._ends_with_me(group.create_task(self._feed_a_worker()))
        except ExceptionGroup as failures:
            self.has_failed = True
            self.progressed.emit()
            raise failures.exceptions[0] from None

    def _ends_with_me(self, feeder: asyncio.Task[None]) -> None:
        """The group's cancellation comes a turn too late for a result that has just arrived."""
        self.destroyed.connect(lambda: feeder.cancel())

    async def _feed_a_worker(self) -> None:
        while True:
            if inquiry := self._next_inquiry():
                index, unit = inquiry.waiting.popleft()
                inquiry.add(index, await self.run(unit.play))
                if not self._glance.isActive():
                    self._glance.start()
            else:
                self._wanted.clear()
                await self._wanted.wait()
