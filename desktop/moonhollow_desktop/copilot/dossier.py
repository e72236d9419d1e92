"""The Claims, Votes and Copilot tabs. Claims and votes are drawn only while they are in front."""

from collections.abc import Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTabWidget

from moonhollow.rules.seats import Seat
from moonhollow_desktop.context import Context
from moonhollow_desktop.copilot.claims import claims_page
from moonhollow_desktop.copilot.panel import CopilotPanel
from moonhollow_desktop.copilot.votes import votes_page
from moonhollow_desktop.table.shown import ShownSoFar
from moonhollow_desktop.widgets.basics import refill, scrolling
from moonhollow_desktop.widgets.faces import Face


class Dossier(QTabWidget):
    moment_wanted = Signal(int)
    """With the index of a shown event."""

    def __init__(self, context: Context, shown: ShownSoFar, faces: Mapping[Seat, Face]) -> None:
        super().__init__()
        self._shown = shown
        self.claims = scrolling()
        self.votes = scrolling()
        self.copilot = CopilotPanel(context, shown.narrator, shown.board, faces)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.tabBar().setAccessibleName(shown.words("table.tab.title"))
        self.setUsesScrollButtons(False)
        pages = {"claims": self.claims, "votes": self.votes, "copilot": self.copilot}
        for name, page in pages.items():
            self.addTab(page, shown.words(f"table.tab.{name}"))
        self.currentChanged.connect(lambda: self.follow(self._shown))
        self.copilot.moment_wanted.connect(self.moment_wanted)

    def follow(self, shown: ShownSoFar) -> None:
        self._shown = shown
        if self.currentWidget() is self.claims and shown.events:
            refill(self.claims, claims_page(shown.events, shown.narrator, self.moment_wanted.emit))
        elif self.currentWidget() is self.votes:
            refill(self.votes, votes_page(shown))
