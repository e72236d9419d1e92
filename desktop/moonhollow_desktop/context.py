"""What every screen may use: the settings, the words, and one way to run background work."""

import asyncio
import traceback
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import QLocale, QObject, Signal

from moonhollow.background import in_background
from moonhollow.files import settings_folder, write_atomically
from moonhollow.records.settings import Settings, save_changes
from moonhollow.rules.refusals import RuleError
from moonhollow.text.catalogue import Language, Words
from moonhollow.text.errors import InputError, explain
from moonhollow_desktop.sound.audio import Audio
from moonhollow_desktop.theme import allow_motion, set_text_size

if TYPE_CHECKING:
    from moonhollow.learning.store import Store
    from moonhollow.progress.file import ProgressFile
    from moonhollow.records.library import Library

T = TypeVar("T")

CATALOGUES = ("moonhollow_desktop.text", "moonhollow.text")


def words_in(language: Language) -> Words:
    return Words(language, CATALOGUES)


class Context(QObject):
    notice = Signal(str)
    """Something to tell the user, wherever they are."""
    failed = Signal(str)
    """The same, of an error that is the program's fault."""
    data_moved = Signal()

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.audio = Audio()
        self.audio.failed.connect(lambda key: self.notice.emit(self.words(key)))
        self.before_closing: list[Callable[[], Awaitable[None]]] = []
        self._tasks: set[asyncio.Task[Any]] = set()

    @property
    def words(self) -> Words:
        is_chinese = QLocale.system().language() is QLocale.Language.Chinese
        return words_in(self.settings.language or (Language.ZH if is_chinese else Language.EN))

    @property
    def library(self) -> "Library":
        from moonhollow.records.library import Library  # Home should not wait for the rules.

        return Library(self.settings.data_path)

    @property
    def store(self) -> "Store":
        from moonhollow.learning.store import Store  # Home should not wait for numpy.

        return Store(self.settings.data_path)

    @property
    def progress(self) -> "ProgressFile":
        from moonhollow.progress.file import ProgressFile  # Nor for the file's checks.

        return ProgressFile(self.settings.data_path)

    def apply_look(self) -> None:
        set_text_size(self.settings.text_percent)
        allow_motion(not self.settings.reduce_motion)

    def change_settings(self, **changes: object) -> None:
        self.settings = Settings.model_validate(dict(self.settings) | changes)
        self.apply_look()
        if changes.keys() & {"sounds", "music", "volume", "voices"}:
            self.spawn(self.audio.apply_settings(self.settings))
        if "data_folder" in changes:
            self.data_moved.emit()
        with self.reporting():
            save_changes(self.settings, changes)

    def spawn(self, work: Coroutine[Any, Any, T], owner: QObject | None = None) -> asyncio.Task[T]:
        """Run a coroutine, for as long as its owner lasts. If it fails, the user is told."""
        task = asyncio.get_running_loop().create_task(work)
        if owner:
            link = owner.destroyed.connect(lambda: task.cancel())
            task.add_done_callback(lambda _: QObject.disconnect(link))
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def run_blocking(
        self,
        work: Callable[[], T],
        then: Callable[[T], object] = lambda _: None,
        owner: QObject | None = None,
        queue: str | None = None,
    ) -> None:
        """`spawn` for work that needs another thread. `then` takes its result on this one."""

        async def run() -> None:
            then(await in_background(work, queue))

        self.spawn(run(), owner)

    def report(self, error: BaseException) -> None:
        if isinstance(error, InputError | RuleError | OSError):
            self.notice.emit(explain(error, self.words))
        else:
            lines = [self.words("app.unexpected", reason=type(error).__name__)]
            with suppress(OSError):
                lines.append(self.words("app.logged", path=log_error(error)))
            self.failed.emit("\n\n".join(lines))

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Within this, bad input or a failing disk is told to the user and goes no further."""
        try:
            yield
        except (InputError, OSError) as error:
            self.report(error)

    async def close(self) -> None:
        self.audio.close()
        while self.before_closing:
            await self.before_closing.pop()()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self.report(error)


class LatestTask:
    """Runs one coroutine at a time for an owner. Starting another cancels the one before."""

    def __init__(self, context: Context, owner: QObject) -> None:
        self._context, self._owner = context, owner
        self.task: asyncio.Task[None] | None = None
        """The latest, finished or not, unless it was cancelled."""

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        self.cancel()
        self.task = self._context.spawn(work, self._owner)

    @property
    def is_running(self) -> bool:
        return self.task is not None and not self.task.done()

    def cancel(self) -> None:
        if self.task:
            self.task.cancel()
        self.task = None


_KEPT_BYTES = 200_000


def log_error(error: BaseException) -> Path:
    """Each exception's type and stack. Its message is left out, since it could quote a key."""
    chain: list[BaseException] = []
    cause: BaseException | None = error
    while cause and cause not in chain:
        chain.append(cause)
        cause = cause.__cause__ or cause.__context__
    stacks = [f"{type(e).__name__}\n{''.join(traceback.format_tb(e.__traceback__))}" for e in chain]
    entry = f"\n{datetime.now():%Y-%m-%d %H:%M:%S}\n" + "caused by ".join(stacks)
    path = settings_folder() / "errors.log"
    earlier = path.read_bytes() if path.exists() else b""
    write_atomically(path, (earlier + entry.encode(errors="replace"))[-_KEPT_BYTES:])
    return path
