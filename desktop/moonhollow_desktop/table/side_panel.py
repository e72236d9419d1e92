"""Beside the table: the log, the board, the copilot, a model's second opinion, and the tips."""

from collections.abc import Awaitable, Callable, Mapping

from PySide6.QtWidgets import QWidget

from moonhollow.belief.tells import tells_for
from moonhollow.rules.asks import Ask
from moonhollow.rules.seats import Seat
from moonhollow.showing.captions import Face
from moonhollow.showing.shown import ShownSoFar
from moonhollow.text.catalogue import Words
from moonhollow_desktop.context import Context
from moonhollow_desktop.copilot.tabs import CopilotTabs
from moonhollow_desktop.table.advice_request import AdviceRequest
from moonhollow_desktop.table.client import TableClient
from moonhollow_desktop.table.log_panel import LogPanel
from moonhollow_desktop.table.tips import Tips
from moonhollow_desktop.widgets.basics import Remark, column, set_tip
from moonhollow_desktop.widgets.containers import Panel, framed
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


class SidePanel(Panel):
    def __init__(
        self, context: Context, shown: ShownSoFar, faces: Mapping[Seat, Face], client: TableClient
    ) -> None:
        super().__init__()
        words = shown.words
        self._context = context
        self._models = client.models
        self._shown = shown
        self._ask: Ask | None = None
        self.tips = Tips(context, words, playing=shown.seat == client.seat is not None)
        self.log = LogPanel(words)
        self.tabs = CopilotTabs(context, shown, faces)
        self.tabs.insertTab(0, self.log, words("table.tab.log"))
        self.tabs.setCurrentIndex(0)
        self.standings, self.copilot = self.tabs.standings, self.tabs.copilot
        self.request = AdviceRequest(context, words)
        self.second_opinion = SecondOpinion(context, words, self._ask_model)
        self.copilot.head_with(framed(column(self.request, self.second_opinion)))
        self.bill = Remark(pixels=12)
        set_tip(self.bill, words("table.models.why_by_day"))
        self._parts = column(self.tabs, self.tips, self.bill)
        self.hold(self._parts, "panel", (14, 0, 8, 10))

        self.request.changed.connect(self._consult_copilot)
        self.tabs.moment_wanted.connect(self.reveal)

    def follow(self, shown: ShownSoFar, ask: Ask | None) -> None:
        if shown is self._shown:
            self.log.follow(shown)
        else:
            self.log.rewrite(shown)
            self.copilot.rest("")
        self._shown, self._ask = shown, ask
        self.standings.follow(shown)
        self.request.follow(shown.knowledge)
        self.bill.say(self._models.bill)
        self._consult_copilot()

    def head_with(self, widget: QWidget) -> None:
        self._parts.insertWidget(0, widget)

    def reveal(self, moment: int) -> None:
        self.tabs.setCurrentWidget(self.log)
        self.log.reveal(moment)

    def show_board(self, seat: Seat | None) -> None:
        """With one seat's record, or else with everyone."""
        self.standings.show_seat(seat)
        self.tabs.setCurrentWidget(self.standings)

    def toggle_board(self) -> None:
        if self.standings.overview.isVisible():
            self.tabs.setCurrentWidget(self.log)
        else:
            self.show_board(None)

    def toggle_advice(self) -> None:
        """Advice that is open behind another tab comes to the front, and is not put away."""
        if self.tabs.currentWidget() is self.copilot or not self.request.is_made:
            self.request.toggle()
        self.tabs.setCurrentWidget(self.copilot if self.request.is_made else self.log)

    async def _ask_model(self) -> str:
        view = self._shown.view
        return await self._models.assistant.second_opinion(view, self._ask) if view else ""

    def _consult_copilot(self) -> None:
        shown, settings = self._shown, self._context.settings
        is_offered = settings.second_opinion and shown.view is not None
        self.second_opinion.setVisible(is_offered)
        self.request.setVisible(shown.view is not None)
        if shown.view is None:
            self.copilot.rest(shown.words("advice.no_seat"))
        elif not self.request.is_made:
            self.copilot.rest(shown.words("advice.unasked"))
        elif shown.knowledge.day and not shown.knowledge.result:
            self.copilot.consider(shown.view, tells_for(shown.view), self._ask)
        else:
            self.copilot.rest("")
