"""Labels, buttons, rows and columns in the house style. Their text is never read as markup."""

import html
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Literal, TypeAlias, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QKeyEvent, QPixmap
from PySide6.QtWidgets import (
    QAbstractButton,
    QBoxLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from moonhollow.text.catalogue import Words
from moonhollow.text.errors import ToldError, explain
from moonhollow_desktop import theme

W = TypeVar("W", bound=QWidget)

ButtonKind: TypeAlias = Literal["plain", "primary", "danger", "quiet", "toggle"]
Part: TypeAlias = QWidget | QLayout | None
"""None is a stretch."""

ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Label(QLabel):
    def __init__(
        self,
        text: str = "",
        colour: str = theme.INK,
        pixels: float = 14,
        *,
        bold: bool = False,
        font: QFont | None = None,
        wrap: bool = False,
        centred: bool = False,
    ) -> None:
        super().__init__()
        self._usual_colour = colour
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(wrap)
        self.setFont(font or theme.body_font(pixels, bold=bold))
        self.say(text)
        if centred:
            self.setAlignment(Qt.AlignmentFlag.AlignCenter)

    def set_colour(self, colour: str) -> None:
        restyle(self, f"QLabel {{ color: {colour}; }}")

    def say(self, text: str = "", colour: str = "") -> None:
        """In the colour that it was made with, unless another is given."""
        self.setText(text)
        self.set_colour(colour or self._usual_colour)

    @contextmanager
    def showing_errors(self, words: Words) -> Iterator[None]:
        """Within this, bad input or a failing disk is told here, in red, and goes no further."""
        try:
            yield
        except (ToldError, OSError) as error:
            self.say(explain(error, words), theme.RED)


class Remark(Label):
    """A line of text that is there only while it has something to say."""

    def __init__(self, colour: str = theme.MUTED, pixels: float = 13) -> None:
        super().__init__("", colour, pixels, wrap=True)
        # Or one unbroken word would widen the whole page.
        self.setMinimumWidth(1)

    def say(self, text: str = "", colour: str = "") -> None:
        super().say(text, colour)
        self.setVisible(bool(text))


class Button(QPushButton):
    def __init__(
        self,
        text: str,
        on_click: Callable[[], object] | None = None,
        kind: ButtonKind = "plain",
        *,
        pixels: float = 14,
        checkable: bool = False,
    ) -> None:
        super().__init__()
        self.setText(text)
        self.setProperty("kind", kind)
        self.setFont(theme.body_font(pixels, bold=kind == "primary"))
        self.setCheckable(checkable)
        make_pressable(self, on_click)

    def setText(self, text: str) -> None:
        super().setText(literal(text))
        self.setAccessibleName(text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.click()
        else:
            super().keyPressEvent(event)


def make_pressable(button: QAbstractButton, on_click: Callable[[], object] | None) -> None:
    button.setCursor(Qt.CursorShape.PointingHandCursor)
    # A click must not take the focus, or Space would press it again instead of moving on.
    button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if on_click:
        button.clicked.connect(lambda: on_click())


def literal(text: str) -> str:
    """For buttons and menus, where "&" would mark a shortcut."""
    return text.replace("&", "&&")


def named(widget: W, name: str) -> W:
    widget.setAccessibleName(name)
    return widget


def restyle(widget: QWidget, style: str) -> None:
    """Qt would polish the widget again even for the same style."""
    if widget.styleSheet() != style:
        widget.setStyleSheet(style)


def as_tip(text: str) -> str:
    escaped = html.escape(text).replace("\n", "<br>")
    return f"<qt>{escaped}</qt>" if text else ""


def set_tip(widget: QWidget, text: str) -> None:
    widget.setToolTip(as_tip(text))


def heading(
    text: str, pixels: float = 18, colour: str = theme.GOLD, *, centred: bool = False
) -> Label:
    return Label(text, colour, font=theme.title_font(pixels), centred=centred)


def hint(text: str = "", *, centred: bool = False) -> Label:
    return Label(text, theme.MUTED, 13, wrap=True, centred=centred)


def prose(text: str, colour: str = theme.INK, pixels: float = 14, *, bold: bool = False) -> Label:
    label = Label(text, colour, pixels, bold=bold, wrap=True)
    # Or one unbroken word of a user's would widen the whole page.
    label.setMinimumWidth(1)
    return label


def picture(pixmap: QPixmap, name: str = "") -> QLabel:
    return named(QLabel(pixmap=pixmap, alignment=Qt.AlignmentFlag.AlignCenter), name)


def row(*parts: Part, spacing: int = 8, grow: Iterable[int] = ()) -> QBoxLayout:
    """`grow` gives the first parts their shares of the spare room."""
    return _filled(QHBoxLayout(), parts, spacing, grow)


def column(*parts: Part, spacing: int = 8, grow: Iterable[int] = ()) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing, grow)


def _filled(
    layout: QBoxLayout, parts: Iterable[Part], spacing: int, grow: Iterable[int]
) -> QBoxLayout:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    for place, share in enumerate(grow):
        if share:
            layout.setStretch(place, share)
    return layout
