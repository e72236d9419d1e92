"""Learning behind the window: reviews, rehearsals and training, whichever screen is showing."""

import asyncio
import multiprocessing
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from threading import Event
from typing import Any

from PySide6.QtCore import QObject, Signal

from moonhollow.learning.training.background import AFTER_A_MATCH, Rehearsal
from moonhollow.workers import cores
from moonhollow_desktop.academy.registry import Registry
from moonhollow_desktop.academy.study import (
    Phase,
    Study,
    backlog,
    put_on_backlog,
    take_off_backlog,
)
from moonhollow_desktop.context import Context

GLANCE_SECONDS = 0.25
GRACE_SECONDS = 0.3
"""For saving what was played, when the window closes."""
MAX_WORKERS = 8


class LearningController(QObject):
    changed = Signal()
    """Something has moved on. It is sent a few times a second while there is work."""

    def __init__(self, context: Context, rehearsal_seconds: float = AFTER_A_MATCH) -> None:
        super().__init__()
        self.context = context
        self.registry = Registry(context)
        self.studies: dict[str, Study] = {}
        self.training: Rehearsal | None = None
        """The latest that the user asked for, finished or not."""
        self.training_games = 0
        self._rehearsal_seconds = rehearsal_seconds
        self._rehearsal: Rehearsal | None = None
        self._reviewer = ThreadPoolExecutor(1, "review")
        self._under_way: set[Future[Any]] = set()
        self._studying: asyncio.Task[None] | None = None
        self._closed = Event()

    @property
    def is_training(self) -> bool:
        return self.training is not None and not self.training.finished.done()

    @property
    def busy_with(self) -> Study | None:
        return next(iter(self._in(Phase.REVIEWING) + self._in(Phase.REHEARSING)), None)

    def study(self, match_name: str) -> None:
        """Review a finished match that is in the library, and then rehearse. It returns at once."""
        if match_name not in self.studies:
            store = self.context.store
            self.registry.post(partial(put_on_backlog, match_name), store)
            self._queue(Study(match_name, store))

    async def catch_up(self) -> None:
        """Take up the reviews that were cut short when the window last closed."""
        store = self.context.store
        for match in await self.registry.run(backlog, store):
            if match not in self.studies:
                self._queue(Study(match, store))

    def train(self, games: int) -> None:
        """It takes over from a rehearsal, and goes on after the Academy is left."""
        if self.is_training:
            return
        self._stop_rehearsing()
        store, workers = self.context.store, min(MAX_WORKERS, cores() - 1)
        self.training = training = Rehearsal(store, games=games, workers=max(1, workers))
        self.training_games = games

        async def follow() -> None:
            try:
                await self._follow(training.finished)
            finally:
                self.registry.tell_damage(store)

        self.context.spawn(follow())
        self.changed.emit()

    def stop_training(self) -> None:
        if self.training:
            self.training.cancel()

    async def stand_down(self) -> None:
        """Stop training and rehearsing, and wait until they have saved what they played."""
        for each in filter(None, (self.training, self._rehearsal)):
            each.cancel()
            await asyncio.to_thread(wait, [each.finished])

    async def close(self) -> None:
        """Call it before the context is closed."""
        self._closed.set()
        self._stop_rehearsing()
        self.stop_training()
        if not self._under_way:
            return
        await asyncio.to_thread(wait, list(self._under_way), GRACE_SECONDS)
        # At idle priority a worker may be long in finishing its task, and Python would wait.
        for worker in multiprocessing.active_children():
            worker.terminate()

    def _in(self, phase: Phase) -> list[Study]:
        return [study for study in self.studies.values() if study.phase is phase]

    def _queue(self, study: Study) -> None:
        # Only the latest is on show, and its rehearsal serves for all.
        for earlier in self._in(Phase.DONE) + self._in(Phase.REVIEWED):
            del self.studies[earlier.match]
        self.studies[study.match] = study
        self._stop_rehearsing()
        if self._studying is None or self._studying.done():
            self._studying = self.context.spawn(self._work_through())

    def _stop_rehearsing(self) -> None:
        if self._rehearsal:
            self._rehearsal.cancel()

    async def _work_through(self) -> None:
        """Reviews come first, since a rehearsal can be taken up where it was left."""
        while not self._closed.is_set():
            if studies := self._in(Phase.WAITING)[:1]:
                work = self._review(studies[0])
            elif studies := self._in(Phase.REVIEWED):
                work = self._rehearse(studies)
            else:
                return
            try:
                await work
            except Exception as error:
                self.context.report(error)
                for study in studies:
                    study.phase, study.problem = Phase.DONE, error
            self.registry.tell_damage(studies[0].store)
            self.changed.emit()

    async def _review(self, study: Study) -> None:
        """One that fails stays on the backlog, to be tried when the window next opens."""
        study.phase = Phase.REVIEWING
        await self._follow(self._reviewer.submit(study.review, self.context.settings, self._closed))
        if study.learned:
            self.registry.post(partial(take_off_backlog, study.match), study.store)
            study.phase = Phase.REVIEWED if study.learned.is_new else Phase.DONE

    async def _rehearse(self, studies: list[Study]) -> None:
        if not self.is_training:
            seconds, start = self._rehearsal_seconds, time.monotonic()
            self._rehearsal = rehearsal = Rehearsal(studies[-1].store, seconds=seconds)

            def note() -> None:
                for study in studies:
                    study.phase, study.report = Phase.REHEARSING, rehearsal.report
                    study.progress = min(1, (time.monotonic() - start) / seconds)

            await self._follow(rehearsal.finished, note)
        for study in studies:
            study.phase = Phase.DONE

    async def _follow(self, work: Future[Any], note: Callable[[], None] = lambda: None) -> None:
        """Tell of its progress until it ends, and raise what it raised."""
        self._under_way.add(work)
        while True:
            is_over = work.done()
            note()
            self.changed.emit()
            if is_over:
                break
            await asyncio.sleep(GLANCE_SECONDS)
        self._under_way.discard(work)
        if not self._closed.is_set():
            work.result()
