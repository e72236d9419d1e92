"""Works out advice off the event loop. A newer question replaces one not yet begun."""

import asyncio
from collections.abc import Awaitable, Callable

from PySide6.QtCore import QObject

from moonhollow.background import THINKING, in_background
from moonhollow.belief.advice import Advice
from moonhollow_desktop.context import Context


class Thinker(QObject):
    def __init__(
        self, context: Context, parent: QObject, deliver: Callable[[Advice], Awaitable[None]]
    ) -> None:
        super().__init__(parent)
        self._context = context
        self._deliver = deliver
        self._task: asyncio.Task[None] | None = None

    @property
    def is_thinking(self) -> bool:
        return self._task is not None and not self._task.done()

    def think(self, question: Callable[[], Advice]) -> None:
        async def answer() -> None:
            await self._deliver(await in_background(question, THINKING))

        self.stop()
        self._task = self._context.spawn(answer(), owner=self)

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
