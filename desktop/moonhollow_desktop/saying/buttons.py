"""Buttons that open the menus of things to say: beside the draft, and at a portrait."""

from collections.abc import Mapping

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QLayout, QWidget

from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Stance
from moonhollow.showing.stance_choices import Options
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.saying.menus import menu_of
from moonhollow_desktop.widgets.basics import row
from moonhollow_desktop.widgets.containers import FlowLayout, Panel, empty
from moonhollow_desktop.widgets.controls import Chip

_COLOURS = {"accuse": theme.RED, "defend": theme.GREEN, "agree": theme.BLUE, "reply": theme.GOLD}


class SayButtons(Panel):
    """A chip for each menu."""

    chosen = Signal(object)
    """With the stances."""
    choosing = Signal(bool)
    """A menu has opened or closed."""

    def __init__(self, words: Words, pixels: float = 12) -> None:
        super().__init__()
        self.chips: dict[str, Chip] = {}
        self._words, self._pixels = words, pixels
        self._menus: Mapping[str, Options] = {}
        self._row = self._lay_out()

    def offer(self, menus: Mapping[str, Options]) -> None:
        self._menus = menus
        if list(menus) != list(self.chips):
            empty(self._row)
            self.chips = {name: self._chip(name) for name in menus}
            for chip in self.chips.values():
                self._row.addWidget(chip)
                chip.show()

    def _lay_out(self) -> QLayout:
        self.setLayout(flow := FlowLayout(gap=4))
        return flow

    def _chip(self, name: str) -> Chip:
        text, colour = self._words(f"saying.menu.{name}"), _COLOURS.get(name, theme.INK)
        return Chip(text, colour, lambda: self._open(name), self._pixels, opens_menu=True)

    def _open(self, name: str) -> None:
        menu = menu_of(self, self._menus[name], self._choose)
        menu.aboutToHide.connect(lambda: self.choosing.emit(False))
        self.choosing.emit(True)
        menu.open_beside(self.chips[name])

    def _choose(self, stances: tuple[Stance, ...]) -> None:
        self.chosen.emit(stances)


class SeatActions(SayButtons):
    """Ask, Accuse, Defend and Agree, afloat at a portrait. The match goes on meanwhile."""

    closed = Signal()

    def __init__(self, table: QWidget, words: Words) -> None:
        super().__init__(words, 13)
        self.seat: Seat | None = None
        self.setParent(table)
        self.hide()

    def open_at(self, seat: Seat, under: QPoint, menus: Mapping[str, Options]) -> None:
        self.seat = seat
        self.offer(menus)
        self._row.invalidate()
        size, room = self.sizeHint(), (self.parentWidget() or self).size()
        left = max(2, min(under.x() - size.width() // 2, room.width() - size.width() - 2))
        self.setGeometry(QRect(QPoint(left, min(under.y(), room.height() - size.height())), size))
        self.show()
        self.raise_()

    def take_focus(self) -> None:
        next(iter(self.chips.values())).setFocus()

    def put_away(self) -> None:
        if self.seat:
            self.seat = None
            self.closed.emit()
            self.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.put_away()
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click between two chips is not a click on the table."""

    def _lay_out(self) -> QLayout:
        self.hold(chips := row(spacing=4), "note", 4)
        return chips
