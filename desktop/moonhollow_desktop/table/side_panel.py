"""Beside the table: the log, the board, the copilot, a model's second opinion, and the tips."""

from collections.abc import Awaitable, Callable, Mapping

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from moonhollow.belief.tells import tells_for
from moonhollow.rules import events as ev
from moonhollow.rules.asks import Ask, AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Seat
from moonhollow.showing.captions import Face
from moonhollow.showing.shown import ShownSoFar
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.context import Context
from moonhollow_desktop.copilot.tabs import CopilotTabs
from moonhollow_desktop.table.advice_request import AdviceRequest
from moonhollow_desktop.table.client import TableClient
from moonhollow_desktop.table.log_panel import LogPanel
from moonhollow_desktop.widgets.basics import Button, Label, Remark, column, row, set_tip
from moonhollow_desktop.widgets.containers import Panel, framed
from moonhollow_desktop.widgets.controls import AsyncButton
from moonhollow_desktop.widgets.reader import Reader

READING_MS = 12_000
"""After this long a tip gives way to the next, so that the tips keep up with the match."""

_PLAYING: dict[type[ev.Event], str] = {
    ev.RoleDealt: "card",
    ev.RoleCalled: "space",
    ev.DayBroke: "copilot",
    ev.FloorOpened: "draft",
    ev.Spoke: "stances",
    ev.Dawn: "portrait",
    ev.BallotCounted: "mark",
}
_WATCHING: dict[type[ev.Event], str] = {ev.NightFell: "viewpoint", ev.Spoke: "stances"}
_ROLE = "role."
"""Before a role's name, it is the tip on how to play that role."""


class Tips(Panel):
    """A first match explains itself. Each tip shows once, when it becomes useful."""

    def __init__(self, context: Context, words: Words, *, playing: bool) -> None:
        super().__init__()
        self._context = context
        self._words = words
        self._occasions = _PLAYING if playing else _WATCHING
        self._queue: list[str] = []
        self._role: Role | None = None
        self.reading = QTimer(self, singleShot=True, interval=READING_MS)
        self.reading.timeout.connect(self._keep_up)
        self.text = Label(pixels=13, wrap=True)
        self.got_it = Button(words("tips.got_it"), self._dismiss, "quiet")
        title = Label(words("tips.title"), theme.GOLD, 13, bold=True)
        layout = column(row(title, None, self.got_it), self.text, spacing=0)
        self.hold(layout, "note", (12, 4, 6, 10))
        self.hide()

    def consider(self, event: ev.Event) -> None:
        tip = self._occasions.get(type(event))
        if tip == "draft" and isinstance(event, ev.FloorOpened) and event.kind is AskKind.REMARK:
            tip = "floor"
        if tip:
            self._offer(tip)
        if tip == "card" and isinstance(event, ev.RoleDealt):
            self._role = event.role
        elif isinstance(event, ev.NightFell) and self._role:
            self._offer(_ROLE + self._role)

    def _offer(self, tip: str) -> None:
        if tip in self._context.settings.tips_seen or tip in self._queue:
            return
        if tip == "floor":  # It would be over before its tip came round.
            self._queue[:1] = [tip]
        else:
            self._queue.append(tip)
        if self._queue[0] == tip:
            self._show_first()
        elif not self.reading.isActive():
            self._keep_up()

    def _keep_up(self) -> None:
        if len(self._queue) > 1:
            self._dismiss()

    def _dismiss(self) -> None:
        del self._queue[:1]
        self._show_first()

    def _show_first(self) -> None:
        if self._queue:
            seen = self._context.settings.tips_seen
            if self._queue[0] not in seen:
                self._context.change_settings(tips_seen=seen | {self._queue[0]})
            _, is_advice, role = self._queue[0].partition(_ROLE)
            key = f"roles.{role}.advice" if is_advice else f"tips.{self._queue[0]}"
            self.text.setText(self._words(key))
            self.reading.start()
        self.setVisible(bool(self._queue))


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
        self.hold(column(self.tabs, self.tips, self.bill), "panel", (14, 0, 8, 10))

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
