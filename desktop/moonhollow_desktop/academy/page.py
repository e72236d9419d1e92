"""A page of the Academy, and what it may ask of the screen."""

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import ClassVar, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from moonhollow.learning.store import Store
from moonhollow_desktop.academy.learning_controller import LearningController
from moonhollow_desktop.academy.snapshot import Snapshot

T = TypeVar("T")


class Desk(QObject):
    """Reads and changes the store for one screen, and says when there is something new to show."""

    read = Signal(Snapshot)
    replay_wanted = Signal(Path, int)

    def __init__(self, screen: QWidget, tutor: LearningController) -> None:
        super().__init__(screen)
        self.screen = screen
        self.tutor = tutor
        self.context = tutor.context
        self.words = tutor.context.words

    def refresh(self) -> None:
        async def reread() -> None:
            self.read.emit(await self.tutor.registry.run(partial(Snapshot.of, self.words)))

        self.context.spawn(reread(), owner=self)

    def refresh_after(self, work: asyncio.Future[T]) -> None:
        """However it ends. Whoever started it tells of a failure."""

        async def wait() -> None:
            await asyncio.gather(asyncio.shield(work), return_exceptions=True)
            self.refresh()

        self.context.spawn(wait(), owner=self)

    def do(
        self,
        work: Callable[[Store], T],
        then: Callable[[T], str] | None = None,
        *,
        alone: bool = False,
    ) -> None:
        """`then` words the result for the user. A failure is told even if the screen has gone.

        Work done `alone` waits for training to stop, which would write over what it did.
        """

        async def run() -> None:
            if alone:
                await tutor.stand_down()
            result = await tutor.registry.run(work)
            if then:
                context.notice.emit(then(result))

        context, tutor = self.context, self.tutor
        self.refresh_after(context.spawn(run()))


class Page(QWidget):
    name: ClassVar[str]
    """Its table in the catalogue."""
    icon: ClassVar[str]

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.words = desk.words

    def present(self, snapshot: Snapshot) -> None:
        raise NotImplementedError
