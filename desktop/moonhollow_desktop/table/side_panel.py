"""Beside the table: the log, the dossier and the tips."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QFrame

from moonhollow.belief.tells import tells_for
from moonhollow.rules.asks import Ask
from moonhollow.rules.seats import Seat
from moonhollow_desktop import theme
from moonhollow_desktop.context import Context
from moonhollow_desktop.copilot.second_opinion import SecondOpinion
from moonhollow_desktop.copilot.tabs import CopilotTabs
from moonhollow_desktop.shown import ShownSoFar
from moonhollow_desktop.table.log_panel import LogPanel
from moonhollow_desktop.table.models import TableModels
from moonhollow_desktop.table.tips import Tips
from moonhollow_desktop.widgets.basics import Label, column, framed, set_tip
from moonhollow_desktop.widgets.faces import Face


class SidePanel(QFrame):
    def __init__(
        self,
        context: Context,
        shown: ShownSoFar,
        faces: Mapping[Seat, Face],
        tips: Tips,
        models: TableModels,
    ) -> None:
        super().__init__()
        words = shown.words
        self._context = context
        self._models = models
        self._shown = shown
        self._ask: Ask | None = None
        self.log = LogPanel(words)
        self.tabs = CopilotTabs(context, shown, faces)
        self.tabs.insertTab(0, self.log, words("table.tab.log"))
        self.tabs.setCurrentIndex(0)
        self.copilot = self.tabs.copilot
        self.switch = QCheckBox(words("advice.switch"))
        self.switch.setChecked(context.settings.copilot)
        self.switch.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.second_opinion = SecondOpinion(context, words, self._ask_model)
        self.copilot.head_with(framed(column(self.switch, self.second_opinion)))
        self.bill = Label(colour=theme.MUTED, font=theme.body_font(12), wrap=True)
        set_tip(self.bill, words("table.models.why_by_day"))
        layout = column(self.tabs, tips, self.bill)
        layout.setContentsMargins(14, 0, 8, 10)
        self.setLayout(layout)
        self.setProperty("kind", "panel")

        self.switch.toggled.connect(self._switch_copilot)
        self.tabs.moment_wanted.connect(self.reveal)

    def follow(self, shown: ShownSoFar, ask: Ask | None) -> None:
        if shown is self._shown:
            self.log.follow(shown)
        else:
            self.log.rewrite(shown)
            self.copilot.rest("")
        self._shown, self._ask = shown, ask
        self.tabs.follow(shown)
        self.bill.setText(self._models.bill)
        self.bill.setVisible(bool(self.bill.text()))
        self._consult_copilot()

    def reveal(self, moment: int) -> None:
        self.tabs.setCurrentWidget(self.log)
        self.log.reveal(moment)

    def _switch_copilot(self, on: bool) -> None:
        self._context.change_settings(copilot=on)
        self._consult_copilot()

    async def _ask_model(self) -> str:
        view = self._shown.view
        return await self._models.assistant.second_opinion(view, self._ask) if view else ""

    def _consult_copilot(self) -> None:
        shown, settings = self._shown, self._context.settings
        self.second_opinion.setVisible(
            bool(settings.copilot and settings.second_opinion and shown.view)
        )
        if not self.switch.isChecked():
            self.copilot.rest(shown.words("advice.off"))
        elif shown.view is None:
            self.copilot.rest(shown.words("advice.no_seat"))
        elif shown.knowledge.day and not shown.knowledge.result:
            self.copilot.consider(shown.view, tells_for(shown.view), self._ask)
        else:
            self.copilot.rest("")
