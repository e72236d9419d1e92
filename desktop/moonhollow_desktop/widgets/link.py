"""A line of text that wraps, and can be clicked or pressed."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from moonhollow_desktop import theme
from moonhollow_desktop.widgets.basics import ENTER_KEYS, Label


class Link(Label):
    def __init__(
        self, text: str, follow: Callable[[], object], colour: str = theme.MUTED, pixels: float = 12
    ) -> None:
        super().__init__(text, font=theme.body_font(pixels), wrap=True)
        self._follow = follow
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setStyleSheet(
            f"QLabel {{ color: {colour}; }} QLabel:hover, QLabel:focus {{ color: {theme.GOLD}; }}"
        )

    def setText(self, text: str) -> None:
        super().setText(text)
        self.setAccessibleName(text)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._follow()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self._follow()
        else:
            super().keyPressEvent(event)
