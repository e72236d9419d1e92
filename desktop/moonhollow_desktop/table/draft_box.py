"""The box that a speech is typed in."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QInputMethodEvent, QKeyEvent, QMouseEvent

from moonhollow_desktop import theme
from moonhollow_desktop.widgets.basics import ENTER_KEYS
from moonhollow_desktop.widgets.fields import TextBox

PAUSE_IN_TYPING_MS = 200


class DraftBox(TextBox):
    entered = Signal()
    escaped = Signal()
    rested = Signal()
    """The text has changed, and the writer has paused."""
    digit_lent = Signal(int)
    number_entered = Signal()
    number_taken_back = Signal()

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__(name, placeholder)
        self.setFont(theme.body_font(15))
        self._lent: str | None = None
        """The digits that have gone to a question, or None while digits are only text."""
        pause = QTimer(self, singleShot=True, interval=PAUSE_IN_TYPING_MS)
        pause.timeout.connect(self.rested)
        self.textChanged.connect(pause.start)

    @property
    def has_lent_digits(self) -> bool:
        return bool(self._lent)

    def lend_digits(self, lending: bool) -> None:
        """For a question that opens in mid-draft: digits typed next are its answer.

        If words follow, they were part of the sentence after all, and go back into it.
        """
        self._lent = "" if lending else None

    def put(self, text: str) -> None:
        """With the cursor at its end, ready to go on."""
        self.setPlainText(text)
        self.moveCursor(self.textCursor().MoveOperation.End)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            (self.number_entered if self._lent else self.entered).emit()
        elif event.key() == Qt.Key.Key_Escape:
            self.escaped.emit()
        elif event.key() == Qt.Key.Key_Backspace and self._lent:
            self._lent = ""
            self.number_taken_back.emit()
        elif not self._lends(event.text()):
            super().keyPressEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if not self._lends(event.commitString() + event.preeditString()):
            super().inputMethodEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._lent = None
        super().mousePressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if event.reason() is not Qt.FocusReason.ActiveWindowFocusReason:
            self._lent = None
        super().focusOutEvent(event)

    def _lends(self, typed: str) -> bool:
        if self._lent is None or not typed:
            return False
        if typed.isdecimal():
            self._lent += typed
            for digit in typed:
                self.digit_lent.emit(int(digit))
            return True
        lent, self._lent = self._lent, None
        if lent:
            self.insertPlainText(lent)
            self.number_taken_back.emit()
        return False
