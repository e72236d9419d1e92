"""Sheets: a question or a page laid over a screen. None blocks: listen to `closed`."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.widgets.basics import Button, ButtonKind, Part, column, heading, prose, row
from moonhollow_desktop.widgets.containers import Scroller, framed

MARGIN = 22


class _Body(Scroller):
    """A sheet's content, as tall as it needs. It scrolls only in a window too low for that."""

    def __init__(self, content: QWidget, width: int) -> None:
        super().__init__(content)
        self._content, self._width = content, width

    def sizeHint(self) -> QSize:
        # Or a scroll bar, once shown, would wrap the text further and so make itself needed.
        height = self._content.heightForWidth(self._width - self.bar_width)
        return QSize(self._width, height if height > 0 else self._content.sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() is QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().viewportEvent(event)


class Sheet(QWidget):
    closed = Signal()
    needs_an_answer = False
    holds_typing = False
    """If so a click outside does not close it, since a stray one would throw the words away."""

    def __init__(
        self, screen: QWidget, title: str, body: Part, buttons: list[Button], width: int = 440
    ) -> None:
        """Any of the buttons closes it, as do Escape and a click outside if it needs no answer."""
        super().__init__(screen)
        self.setAccessibleName(title)
        self.buttons = buttons
        self.first_focus: QWidget = buttons[-1]
        for button in buttons:
            button.clicked.connect(self.dismiss)
        self._body = _Body(framed(column(body)), width - 2 * (MARGIN + 1))
        content = column(heading(title, 22), self._body, row(None, *buttons), spacing=14)
        self._card = framed(content, "stage", MARGIN)
        self._card.setFixedWidth(width)
        layout = column(None, row(None, self._card, None), None)
        layout.setContentsMargins(20, 20, 20, 20)
        self.setLayout(layout)
        self._screen = screen

    def open(self, focus: QWidget | None = None) -> None:
        self._screen.installEventFilter(self)
        self.setGeometry(self._screen.rect())
        self.show()
        (focus or self.first_focus).setFocus()

    def dismiss(self) -> None:
        if self.isVisible():
            self._screen.setFocus()
            self.hide()
            self.closed.emit()
            self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.Resize:
            self.setGeometry(self._screen.rect())
        return False

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab goes round the sheet, not the screen beneath it."""
        stops = [
            child
            for child in self.findChildren(QWidget)
            if child.isVisible()
            and child.isEnabled()
            and child.focusPolicy().value & Qt.FocusPolicy.TabFocus.value
        ]
        here = next((place for place, stop in enumerate(stops) if stop.hasFocus()), 0)
        stop = stops[(here + (1 if forward else -1)) % len(stops)]
        stop.setFocus()
        self._body.ensureWidgetVisible(stop)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and not self.needs_an_answer:
            self.dismiss()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        is_inside = self._card.geometry().contains(event.position().toPoint())
        if not (is_inside or self.needs_an_answer or self.holds_typing):
            self.dismiss()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.tinted("black", 0.55))


class Confirmation(Sheet):
    """A yes-or-no sheet, with a title, a body and a yes under the key. Enter alone says no."""

    def __init__(
        self,
        screen: QWidget,
        words: Words,
        key: str,
        then: Callable[[], object],
        kind: ButtonKind = "danger",
        **values: object,
    ) -> None:
        title, body, yes = (words(f"{key}.{part}", **values) for part in ("title", "body", "yes"))
        buttons = [Button(words("app.cancel")), Button(yes, then, kind)]
        super().__init__(screen, title, prose(body), buttons, 540)
        self.first_focus = buttons[0]


def reading_sheet(screen: QWidget, words: Words, title: str, body: Part, width: int) -> Sheet:
    """A sheet that asks nothing, and has only Close."""
    return Sheet(screen, title, body, [Button(words("app.close"), kind="primary")], width)
