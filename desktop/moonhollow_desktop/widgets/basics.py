"""Labels, buttons and layouts in the house style. Text given to them is never read as markup."""

import html
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Generic, Literal, Self, TypeAlias, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QKeyEvent, QPixmap, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFormLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QSpinBox,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from moonhollow_desktop import theme

T = TypeVar("T")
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
        font: QFont | None = None,
        *,
        wrap: bool = False,
        centred: bool = False,
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setWordWrap(wrap)
        self.setFont(font or theme.body_font())
        self.set_colour(colour)
        if centred:
            self.setAlignment(Qt.AlignmentFlag.AlignCenter)

    def set_colour(self, colour: str) -> None:
        restyle(self, f"QLabel {{ color: {colour}; }}")


class Button(QPushButton):
    def __init__(
        self, text: str, on_click: Callable[[], object] | None = None, kind: ButtonKind = "plain"
    ) -> None:
        super().__init__()
        self.setText(text)
        self.setProperty("kind", kind)
        self.setFont(theme.body_font(bold=kind == "primary"))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        # A click must not take the focus, or Space would press it again instead of moving on.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        if on_click:
            self.clicked.connect(lambda: on_click())

    def setText(self, text: str) -> None:
        super().setText(literal(text))
        self.setAccessibleName(text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.click()
        else:
            super().keyPressEvent(event)


class DropDown(QComboBox, Generic[T]):
    """A drop-down of Python values."""

    def __init__(self, name: str, options: Iterable[tuple[T, str]] = ()) -> None:
        super().__init__()
        self._values: list[T] = []
        self.setAccessibleName(name)
        self.setMaxVisibleItems(16)
        self.offer(options)

    @property
    def value(self) -> T:
        return self._values[self.currentIndex()]

    def choose(self, value: T) -> None:
        self.setCurrentIndex(self._values.index(value))

    def bound(self, value: T, changed: Callable[[T], object]) -> Self:
        """Start at this value, and pass on each one that is chosen afterwards."""
        self.choose(value)
        self.currentIndexChanged.connect(lambda: changed(self.value))
        return self

    def prefer(self, value: T) -> None:
        """Choose it if it is on offer."""
        if value in self._values:
            self.choose(value)

    def offer(self, options: Iterable[tuple[T, str]]) -> None:
        """Replace the options, keeping the current one if it is still among them."""
        kept = [self.value] if self._values else []
        listed = list(options)
        self.blockSignals(True)
        self.clear()
        self._values = [value for value, _ in listed]
        self.addItems([text for _, text in listed])
        if kept and kept[0] in self._values:
            self.choose(kept[0])
        self.blockSignals(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling a page must not change what passes under the pointer."""
        event.ignore()


class Number(QSpinBox):
    """A spin box that the wheel leaves alone."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        """As for a `DropDown`."""
        event.ignore()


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


def set_tip(widget: QWidget, text: str) -> None:
    escaped = html.escape(text).replace("\n", "<br>")
    widget.setToolTip(f"<qt>{escaped}</qt>" if text else "")


def heading(text: str, pixels: float = 18) -> Label:
    return Label(text, theme.GOLD, theme.title_font(pixels))


def hint(text: str = "", *, centred: bool = False) -> Label:
    return Label(text, theme.MUTED, theme.body_font(13), wrap=True, centred=centred)


def prose(text: str, colour: str = theme.INK, pixels: float = 14, *, bold: bool = False) -> Label:
    label = Label(text, colour, theme.body_font(pixels, bold=bold), wrap=True)
    # Or one unbroken word of a user's would widen the whole page.
    label.setMinimumWidth(1)
    return label


def picture(pixmap: QPixmap, name: str = "") -> QLabel:
    label = QLabel()
    label.setPixmap(pixmap)
    label.setAccessibleName(name)
    label.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return label


def row(*parts: Part, spacing: int = 8, grow: Iterable[int] = ()) -> QBoxLayout:
    """`grow` gives the first parts their shares of the spare room."""
    return _filled(QHBoxLayout(), parts, spacing, grow)


def column(*parts: Part, spacing: int = 8, grow: Iterable[int] = ()) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing, grow)


def tabs(name: str, pages: Iterable[tuple[str, QWidget]]) -> QTabWidget:
    widget = QTabWidget()
    widget.tabBar().setAccessibleName(name)
    for title, page in pages:
        widget.addTab(page, title)
    return widget


def form(*fields: QWidget) -> QFormLayout:
    """Each field beside its accessible name."""
    layout = QFormLayout()
    layout.setSpacing(10)
    for field in fields:
        label = Label(field.accessibleName(), theme.MUTED)
        label.setMinimumHeight(min(field.sizeHint().height(), field.maximumHeight()))
        layout.addRow(label, field)
    return layout


def framed(layout: QLayout, kind: str = "", margin: int = 0) -> QFrame:
    frame = QFrame()
    frame.setProperty("kind", kind)
    layout.setContentsMargins(margin, margin, margin, margin)
    frame.setLayout(layout)
    return frame


def scrolling(content: QWidget | None = None) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    if content:
        area.setWidget(content)
    return area


def refill(area: QScrollArea, content: QWidget) -> None:
    """Swap what an area shows, keeping the reader's place."""
    place = area.verticalScrollBar().value()
    with keeping_focus(area):
        if old := area.takeWidget():
            old.deleteLater()
        area.setWidget(content)
        content.show()
        area.verticalScrollBar().setValue(place)


@contextmanager
def keeping_focus(holder: QWidget) -> Iterator[None]:
    """If the widget with the focus is replaced meanwhile, one of the same name takes it."""
    focus = holder.window().focusWidget()
    name = focus.objectName() if focus and holder.isAncestorOf(focus) else ""
    yield
    for twin in holder.findChildren(QWidget, name) if name else ():
        if twin.isVisible():
            twin.setFocus()


def pop_up(menu: QMenu, anchor: QWidget) -> None:
    """Above the anchor, and without blocking."""
    corner = anchor.mapToGlobal(anchor.rect().topLeft())
    corner.setY(corner.y() - menu.sizeHint().height() - 4)
    menu.popup(corner)


def empty(layout: QLayout) -> None:
    while item := layout.itemAt(0):
        if widget := item.widget():
            layout.removeWidget(widget)  # `takeAt` would never free the item.
            widget.hide()
            widget.deleteLater()
        else:
            layout.takeAt(0)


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
