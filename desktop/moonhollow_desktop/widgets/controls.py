"""Small controls: a progress bar, a link, a button for slow work, and a slot for a redrawn part."""

from collections.abc import Awaitable, Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from moonhollow_desktop import theme
from moonhollow_desktop.context import Context
from moonhollow_desktop.widgets.basics import (
    ENTER_KEYS,
    Button,
    ButtonKind,
    Label,
    column,
    empty,
    keeping_focus,
)

_STEPS = 1000


class Meter(QProgressBar):
    """A thin bar of progress."""

    def __init__(self, name: str) -> None:
        super().__init__(maximum=_STEPS, textVisible=False)
        self.setAccessibleName(name)

    def fill(self, share: float | None) -> None:
        """None hides it."""
        self.setVisible(share is not None)
        self.setMaximum(_STEPS)
        self.setValue(round(_STEPS * (share or 0)))

    def spin(self) -> None:
        """For work of unknown length."""
        self.setMaximum(0)
        self.show()


class Link(Label):
    """A line of text that wraps, and can be clicked or pressed."""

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


class AsyncButton(Button):
    """A button that starts slow work, and cannot be pressed again until it is done."""

    def __init__(
        self,
        context: Context,
        text: str,
        busy_text: str,
        work: Callable[[], Awaitable[object]],
        kind: ButtonKind = "plain",
    ) -> None:
        async def run() -> None:
            self.setEnabled(False)
            self.setText(busy_text)
            try:
                await work()
            except Exception as error:
                context.report(error)
            self.setEnabled(True)
            self.setText(text)

        super().__init__(text, lambda: context.spawn(run(), owner=self), kind)


class Slot(QWidget):
    """A part of a page that is built afresh only when what it shows has changed."""

    def __init__(self) -> None:
        super().__init__()
        self._subject: object = object()
        self._layout = column()
        self.setLayout(self._layout)

    def draw(self, subject: object, build: Callable[[], QWidget]) -> None:
        if subject != self._subject:
            self._subject = subject
            with keeping_focus(self):
                empty(self._layout)
                self._layout.addWidget(content := build())
                content.show()
