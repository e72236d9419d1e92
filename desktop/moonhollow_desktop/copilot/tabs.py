"""The Board and Copilot tabs."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget

from moonhollow.rules.seats import Seat
from moonhollow.showing.captions import Face
from moonhollow.showing.shown import ShownSoFar
from moonhollow_desktop.context import Context
from moonhollow_desktop.copilot.panel import CopilotPanel
from moonhollow_desktop.standings.panel import Standings


class CopilotTabs(QTabWidget):
    """The tabs beside the log, at the table and in the Advisor."""

    moment_wanted = Signal(int)
    """With the index of a shown event."""

    def __init__(self, context: Context, shown: ShownSoFar, faces: Mapping[Seat, Face]) -> None:
        super().__init__()
        self.standings = Standings(shown, faces)
        self.copilot = CopilotPanel(context, shown.narrator, shown.board, faces)
        self.tabBar().setAccessibleName(shown.words("table.tab.title"))
        self.setUsesScrollButtons(False)
        self.addTab(self.standings, shown.words("table.tab.board"))
        self.addTab(self.copilot, shown.words("table.tab.copilot"))
        self.standings.moment_wanted.connect(self.moment_wanted)
        self.copilot.moment_wanted.connect(self.moment_wanted)
