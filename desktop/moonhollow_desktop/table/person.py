"""The person at the keyboard: a player whose answer is an awaited future."""

import asyncio
from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from moonhollow.players.player import Turn
from moonhollow.rules.answers import Answer, Move
from moonhollow.rules.asks import Ask
from moonhollow.rules.speech import Speech


class Person(QObject):
    asked = Signal(object)
    released = Signal()
    """The ask was answered, ran out of time or was interrupted."""

    def __init__(self) -> None:
        super().__init__()
        self.ask: Ask | None = None
        self.take_draft: Callable[[], Speech | None] = lambda: None
        """Called when their time to speak runs out."""
        self._reply: asyncio.Future[Answer] | None = None

    async def decide(self, turn: Turn) -> Answer:
        self._reply = asyncio.get_running_loop().create_future()
        self.ask = turn.ask
        self.asked.emit(turn.ask)
        try:
            return await self._reply
        finally:
            self.ask = None
            self.released.emit()

    def is_deciding(self, ask: Ask | None) -> bool:
        return self.ask is ask and self._reply is not None and not self._reply.done()

    def answer(self, move: Move) -> None:
        """A second click on the same question does nothing."""
        if self._reply and not self._reply.done():
            self._reply.set_result(Answer(move))
