"""The window's one run. It goes on behind other screens, and is kept when the window closes."""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import replace
from pathlib import Path
from threading import Event
from typing import Any

from PySide6.QtCore import QObject, Signal

from moonhollow.arena.runs import Run, Standing
from moonhollow.arena.saving import RunFile
from moonhollow.learning.equipping import skills_for
from moonhollow.text.errors import InputError
from moonhollow.workers import cores, open_pool
from moonhollow_desktop.context import Context

GLANCE_SECONDS = 0.5
FILE_NAME = "window"


class RunController(QObject):
    changed = Signal()
    """Sent once a glance while matches are being played."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.standing: Standing | None = None
        self.is_playing = False
        self._context = context
        self._file: RunFile | None = None
        self._bookmark: int | None = None
        self._called_off = Event()
        self._turns = asyncio.Lock()
        context.before_closing.append(self._close)

    @classmethod
    def of(cls, context: Context) -> "RunController":
        return context.findChild(cls) or cls(context)

    async def recall(self) -> None:
        """Read the last run, unless it is at hand."""
        if self._file != (file := self._current_file()) and not self.is_playing:
            async with self._turns:
                self.standing = None
                with self._context.reporting():
                    self.standing = await asyncio.to_thread(file.read)
                self._file = file
            self.changed.emit()

    def start(self, run: Run) -> None:
        settings, store, file = self._context.settings, self._context.store, self._current_file()

        def prepare() -> Standing:
            skills = skills_for(run.players, run.contest.language, store)
            contest = replace(run.contest, skills=skills)
            standing = Standing(replace(run, contest=contest).checked(settings))
            file.write(standing)
            return standing

        self._begin(self._play(file, prepare))

    def carry_on(self) -> None:
        settings, standing = self._context.settings, self.standing
        if not (standing and self._file):
            return

        def prepare() -> Standing:
            if standing.run.checked(settings) != standing.run:
                raise InputError("arena_screen.changed")
            return standing

        self._begin(self._play(self._file, prepare))

    def stop(self) -> None:
        self._called_off.set()

    async def replay(self, match: int) -> Path | None:
        if self._file and self.standing:
            path = await asyncio.to_thread(self._file.replay, self.standing, match)
            self._bookmark = match
            return path
        return None

    def take_bookmark(self) -> int | None:
        """The match that was opened as the screen was last left."""
        match, self._bookmark = self._bookmark, None
        return match

    def _current_file(self) -> RunFile:
        return RunFile(self._context.settings.data_path, FILE_NAME)

    def _begin(self, work: Coroutine[Any, Any, None]) -> None:
        self.is_playing = True
        self._called_off.clear()
        self._context.spawn(work)
        self.changed.emit()

    async def _play(self, file: RunFile, prepare: Callable[[], Standing]) -> None:
        try:
            async with self._turns:
                self.standing, self._file = await asyncio.to_thread(prepare), file
                playing = asyncio.ensure_future(asyncio.to_thread(self._work, file, self.standing))
                while not playing.done():
                    self.changed.emit()
                    await asyncio.wait([playing], timeout=GLANCE_SECONDS)
                playing.result()
        finally:
            self.is_playing = False
            self.changed.emit()

    def _work(self, file: RunFile, standing: Standing) -> None:
        def note(now: Standing) -> None:
            self.standing = now

        # One match at a time keeps to each profile's limit on parallel calls.
        workers = 1 if standing.run.is_paid else standing.workers_wanted(cores())
        with open_pool(workers, polite=not standing.run.is_paid) as pool:
            file.play(standing, pool, note, self._called_off.is_set)

    async def _close(self) -> None:
        self.stop()
        async with self._turns:
            pass
