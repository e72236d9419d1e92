"""Widgets and layouts that hold others: frames, grids, forms, tabs and scroll areas."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Self, TypeAlias

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import (
    QFormLayout,
    QFrame,
    QGridLayout,
    QLayout,
    QLayoutItem,
    QScrollArea,
    QTabWidget,
    QWidget,
)

from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.widgets.basics import Label, Part, column

Margins: TypeAlias = int | tuple[int, int, int, int]
"""The same all round, or left, top, right and bottom."""


class Panel(QFrame):
    """A frame whose look is one of the kinds in `theme`."""

    def hold(self, layout: QLayout, kind: str = "", margin: Margins = 0) -> Self:
        self.setProperty("kind", kind)
        layout.setContentsMargins(*((margin,) * 4 if isinstance(margin, int) else margin))
        self.setLayout(layout)
        return self


def framed(layout: QLayout, kind: str = "", margin: Margins = 0) -> Panel:
    return Panel().hold(layout, kind, margin)


def card(*parts: Part, margin: Margins = 16, spacing: int = 10, grow: Iterable[int] = ()) -> Panel:
    """A column on a card, which lies straight on the backdrop."""
    return framed(column(*parts, spacing=spacing, grow=grow), "card", margin)


def note(*parts: Part, spacing: int = 4) -> Panel:
    """A column that is picked out from the text around it."""
    return framed(column(*parts, spacing=spacing), "note", 10)


class Scroller(QScrollArea):
    """An area that scrolls up and down."""

    def __init__(self, content: QWidget | None = None) -> None:
        super().__init__(widgetResizable=True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        if content:
            self.setWidget(content)

    @property
    def bar_width(self) -> int:
        return self.verticalScrollBar().sizeHint().width()

    def refill(self, content: QWidget) -> None:
        """Swap what it shows, keeping the reader's place."""
        place = self.verticalScrollBar().value()
        with keeping_focus(self):
            if old := self.takeWidget():
                old.deleteLater()
            self.setWidget(content)
            content.show()
            self.verticalScrollBar().setValue(place)


def grid(
    lines: Iterable[Iterable[QWidget | QLayout]],
    across: int = -1,
    down: int = -1,
    grow: Iterable[int] = (),
) -> QGridLayout:
    """`across` and `down` are the gaps, and `grow` the columns' shares of the spare room."""
    layout = QGridLayout()
    layout.setHorizontalSpacing(across)
    layout.setVerticalSpacing(down)
    for line, cells in enumerate(lines):
        for place, cell in enumerate(cells):
            if isinstance(cell, QLayout):
                layout.addLayout(cell, line, place)
            else:
                layout.addWidget(cell, line, place)
    for place, share in enumerate(grow):
        layout.setColumnStretch(place, share)
    return layout


def wrapped(
    cells: Iterable[QWidget | QLayout], columns: int, gap: int = -1, grow: Iterable[int] = ()
) -> QGridLayout:
    """A grid that is filled a line at a time."""
    listed = list(cells)
    lines = (listed[start : start + columns] for start in range(0, len(listed), columns))
    return grid(lines, gap, gap, grow)


def tabs(words: Words, name: str, prefix: str, pages: Mapping[str, QWidget]) -> QTabWidget:
    """`name` is a key of the catalogue, and so is each page's key after `prefix`."""
    widget = QTabWidget()
    widget.tabBar().setAccessibleName(words(name))
    for key, page in pages.items():
        widget.addTab(page, words(prefix + key))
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


@contextmanager
def keeping_focus(holder: QWidget) -> Iterator[None]:
    """If the widget with the focus is replaced meanwhile, one of the same name takes it."""
    focus = holder.window().focusWidget()
    name = focus.objectName() if focus and holder.isAncestorOf(focus) else ""
    yield
    for twin in holder.findChildren(QWidget, name) if name else ():
        if twin.isVisible():
            twin.setFocus()


def empty(layout: QLayout) -> None:
    while item := layout.itemAt(0):
        if widget := item.widget():
            layout.removeWidget(widget)  # `takeAt` would never free the item.
            widget.hide()
            widget.deleteLater()
        else:
            layout.takeAt(0)


class Slot(QWidget):
    """A part of a page that is built afresh only when what it shows has changed."""

    def __init__(self) -> None:
        super().__init__()
        self._subject: object = object()
        self._layout = column()
        self.setLayout(self._layout)

    def draw(self, subject: object, build: Callable[[], QLayout]) -> None:
        if subject != self._subject:
            self._subject = subject
            with keeping_focus(self):
                empty(self._layout)
                self._layout.addWidget(content := framed(build()))
                content.show()


class FlowLayout(QLayout):
    """A layout that wraps like text. Qt ships none."""

    def __init__(self, *widgets: QWidget, gap: int = 5, centred: bool = False) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._gap = gap
        self._centred = centred
        self.setContentsMargins(0, 0, 0, 0)
        for widget in widgets:
            self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation.Horizontal

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        heights = [self._height(line) + self._gap for line in self._lines(width)]
        return max(0, sum(heights) - self._gap)

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def minimumSize(self) -> QSize:
        return QSize(0, self._height(self._items))

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        y = rect.y()
        for line in self._lines(rect.width()):
            x = rect.x() + (max(0, rect.width() - self._width(line)) // 2 if self._centred else 0)
            height = self._height(line)
            for item in line:
                size = item.sizeHint().boundedTo(QSize(rect.width(), height))
                item.setGeometry(QRect(x, y + (height - size.height()) // 2, *size.toTuple()))
                x += size.width() + self._gap
            y += height + self._gap

    def _lines(self, width: int) -> list[list[QLayoutItem]]:
        lines: list[list[QLayoutItem]] = []
        for item in (item for item in self._items if not item.isEmpty()):
            if lines and self._width([*lines[-1], item]) <= width:
                lines[-1].append(item)
            else:
                lines.append([item])
        return lines

    def _width(self, line: list[QLayoutItem]) -> int:
        return sum(item.sizeHint().width() + self._gap for item in line) - self._gap

    @staticmethod
    def _height(line: list[QLayoutItem]) -> int:
        return max((item.sizeHint().height() for item in line), default=0)
