"""A language model's own read of my seat's view, on request."""

from collections.abc import Awaitable, Callable

from PySide6.QtWidgets import QWidget

from moonhollow.text.catalogue import Words
from moonhollow_desktop.context import Context
from moonhollow_desktop.widgets.basics import column
from moonhollow_desktop.widgets.controls import AsyncButton
from moonhollow_desktop.widgets.reader import Reader


class SecondOpinion(QWidget):
    """A button that asks a model for its read, and its answer."""

    def __init__(
        self, context: Context, words: Words, consult: Callable[[], Awaitable[str]]
    ) -> None:
        super().__init__()
        self._consult = consult
        name = words("advice.second_opinion")
        self.ask = AsyncButton(context, name, words("advice.asking"), self._ask)
        self.answer = Reader(name, 13)
        self.answer.setFixedHeight(110)
        self.answer.hide()
        self.setLayout(column(self.ask, self.answer, spacing=4))

    async def _ask(self) -> None:
        opinion = await self._consult()
        self.answer.clear()
        self.answer.write(opinion)
        self.answer.verticalScrollBar().setValue(0)
        self.answer.show()
