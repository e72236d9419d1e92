"""The window's one arena run. It goes on behind other screens, and outlasts the window."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path
from threading import Event

from PySide6.QtCore import QObject, Signal

from moonhollow.arena.run_file import RunFile
from moonhollow.arena.runs import Run, RunProgress
from moonhollow.background import in_background
from moonhollow.learning.equipping import skills_for
from moonhollow.text.errors import InputError
from moonhollow.workers import cores, open_pool
from moonhollow_desktop.context import Context

POLL_SECONDS = 0.5
FILE_NAME = "window"


class RunController(QObject):
    """Starts, stops and saves the run, away from the window's thread."""

    changed = Signal()
    """Sent twice a second while matches are being played."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.progress: RunProgress | None = None
        self.is_playing = False
        self._context = context
        self._file: RunFile | None = None
        self._bookmark: int | None = None
        self._cancelled = Event()
        self._turns = asyncio.Lock()
        context.before_closing.append(self._close)

    @classmethod
    def of(cls, context: Context) -> "RunController":
        return context.findChild(cls) or cls(context)

    async def recall(self) -> None:
        """Read the last run, unless it is at hand."""
        if self._file != (file := self._current_file()) and not self.is_playing:
            async with self._turns:
                self.progress = None
                with self._context.reporting():
                    self.progress = await in_background(file.read)
                self._file = file
            self.changed.emit()

    def start(self, run: Run) -> None:
        settings, store, file = self._context.settings, self._context.store, self._current_file()

        def prepare() -> RunProgress:
            skills = skills_for(run.players, run.contest.language, store)
            progress = RunProgress(run.with_skills(skills).checked(settings))
            file.write(progress)
            return progress

        self._begin(file, prepare)

    def carry_on(self) -> None:
        settings, progress = self._context.settings, self.progress
        if not (progress and self._file):
            return

        def prepare() -> RunProgress:
            if progress.run.checked(settings) != progress.run:
                raise InputError("arena.errors.run_changed")
            return progress

        self._begin(self._file, prepare)

    def stop(self) -> None:
        self._cancelled.set()

    async def replay(self, match: int) -> Path | None:
        if self._file and self.progress:
            path = await in_background(partial(self._file.replay, self.progress, match))
            self._bookmark = match
            return path
        return None

    def take_bookmark(self) -> int | None:
        """The match that was opened as the screen was last left."""
        match, self._bookmark = self._bookmark, None
        return match

    def _current_file(self) -> RunFile:
        return RunFile(self._context.settings.data_path, FILE_NAME)

    def _begin(self, file: RunFile, prepare: Callable[[], RunProgress]) -> None:
        self.is_playing = True
        self._cancelled.clear()
        self._context.spawn(self._play(file, prepare))
        self.changed.emit()

    async def _play(self, file: RunFile, prepare: Callable[[], RunProgress]) -> None:
        try:
            async with self._turns:
                self.progress, self._file = await in_background(prepare), file
                playing = in_background(partial(self._work, file, self.progress))
                while not playing.done():
                    self.changed.emit()
                    await asyncio.wait([playing], timeout=POLL_SECONDS)
                playing.result()
        finally:
            self.is_playing = False
            self.changed.emit()

    def _work(self, file: RunFile, progress: RunProgress) -> None:
        def note(now: RunProgress) -> None:
            self.progress = now

        # One match at a time keeps to each profile's limit on parallel calls.
        workers = 1 if progress.run.uses_real_model else min(cores(), progress.batches_left)
        with open_pool(workers, polite=not progress.run.uses_real_model) as pool:
            file.play(progress, pool, note, self._cancelled.is_set)

    async def _close(self) -> None:
        self.stop()
        async with self._turns:
            pass
