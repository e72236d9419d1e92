"""Boards as cards to choose from, each with its roles and a line on what it is like."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from moonhollow.rules.boards import BOARDS, Board, Role
from moonhollow.showing.captions import board_key, board_label
from moonhollow.showing.emblems import ROLE_COLOURS
from moonhollow.talk.narration import Narrator
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.widgets.basics import (
    ENTER_KEYS,
    Label,
    column,
    make_pressable,
    prose,
    row,
    set_tip,
)
from moonhollow_desktop.widgets.containers import FlowLayout, framed
from moonhollow_desktop.widgets.emblems import emblem

ICON = 19


class BoardCard(QAbstractButton):
    def __init__(self, board: Board, words: Words) -> None:
        super().__init__()
        self.board = board
        name = board_label(words, board.name, len(board.roles))
        deck = Narrator(words, {}).deck(board)
        about = words(f"boards.{board_key(board.name)}.about") if board.name in BOARDS else deck
        roles = FlowLayout(*(self._cards(role) for role in dict.fromkeys(board.roles)), gap=2)
        title, line = prose(name, theme.GOLD, bold=True), prose(about, theme.MUTED, 12)
        layout = column(title, roles, line, None, spacing=4)
        layout.setContentsMargins(11, 8, 8, 8)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCheckable(True)
        self.setAccessibleName(name)
        self.setAccessibleDescription(f"{about} {deck}")
        set_tip(self, deck)
        make_pressable(self, None)

    def nextCheckState(self) -> None:
        """A click never puts a card back. The picker checks the one that is chosen."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        is_lit = self.isChecked() or self.underMouse()
        edge = "white" if self.hasFocus() else theme.GOLD if is_lit else theme.LINE
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(edge), 2 if self.isChecked() else 1))
            painter.setBrush(QColor(theme.LINE if self.isChecked() else theme.RAISED))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 10, 10)

    def _cards(self, role: Role) -> QWidget:
        count, colour = self.board.roles.count(role), ROLE_COLOURS[role]
        number = [Label(str(count), colour, 12, bold=True)] if count > 1 else []
        return framed(row(emblem(self, role, colour, ICON), *number, spacing=1))
