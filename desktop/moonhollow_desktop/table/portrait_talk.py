"""A click on a portrait: that seat's record on the board, and what the person can say to it."""

from collections.abc import Sequence

from PySide6.QtCore import QObject

from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Stance
from moonhollow_desktop.saying.buttons import SeatActions
from moonhollow_desktop.table.composer import Composer
from moonhollow_desktop.table.round_table import RoundTable
from moonhollow_desktop.table.side_panel import SidePanel


class PortraitTalk(QObject):
    def __init__(
        self, table: RoundTable, side: SidePanel, actions: SeatActions, composer: Composer | None
    ) -> None:
        super().__init__(table)
        self._table, self._side, self._actions, self._composer = table, side, actions, composer
        self._tab_before = 0
        actions.chosen.connect(self._say)

    def look_into(self, seat: Seat) -> None:
        """A second click puts it all back as it was."""
        actions, composer, button = self._actions, self._composer, self._table.seats[seat]
        if actions.seat == seat:
            self._finish()
            return
        if not self._side.standings.record.isVisible():
            self._tab_before = self._side.tabs.currentIndex()
        self._side.show_board(seat)
        if composer and composer.isVisible():
            actions.open_at(seat, button.under_name, composer.offers.at_portrait(seat))
            actions.setAccessibleName(button.accessibleName())
            if not button.underMouse():
                actions.take_focus()

    def _say(self, stances: Sequence[Stance]) -> None:
        if self._composer:
            self._composer.say(stances)
        self._finish()

    def _finish(self) -> None:
        self._actions.put_away()
        if self._side.standings.record.isVisible():
            self._side.tabs.setCurrentIndex(self._tab_before)
            self._side.standings.show_seat(None)
