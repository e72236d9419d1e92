"""The stage: the panel in the middle of the table, which holds one page at a time."""

from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QFont, QMouseEvent
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from moonhollow_desktop.widgets.basics import column
from moonhollow_desktop.widgets.containers import empty

PADDING = 14
SHRINKS = (1.0, 0.9, 0.8)


class Page(QWidget):
    """Built at scale 1; the stage enlarges its text on a large screen."""

    width_wanted = 400
    fills_stage = False
    is_prompt = False
    """It is one line, which stands by the viewer's seat and leaves the table to the bubbles."""
    scrolls = False
    """It can do with less height than it asks for."""

    def hold(self, layout: QLayout, name: str) -> None:
        self.setLayout(layout)
        self.setAccessibleName(name)

    def fit_width(self, width: float) -> None:
        """A chance to drop what does not fit in this width, given at scale 1."""


class Stage(QFrame):
    clicked = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.page: Page | None = None
        self._room = QRect()
        self._scale = 1.0
        self._lowest = 0
        self._layout = column()
        self._layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setProperty("kind", "stage")
        self.setLayout(self._layout)
        self.hide()

    def show_page(self, page: Page | None) -> None:
        empty(self._layout)
        self.page = page
        if page:
            self._layout.addWidget(page)
            page.show()
            self.refit()
        self.setVisible(page is not None)

    def fit(self, room: QRect, scale: float, lowest: int) -> None:
        """`lowest` is where a prompt's foot goes."""
        self._room, self._scale, self._lowest = room, scale, lowest
        self.refit()

    def refit(self) -> None:
        """A page that would cover the seats is set smaller, as large text in a low window is."""
        if self.page is None:
            return
        room = self._room
        for shrink in SHRINKS:
            size = self._set_at(self.page, self._scale * shrink)
            if size.height() <= room.height() + PADDING:
                break
        box = QRect(QPoint(), size)
        box.moveCenter(room.center())
        if self.page.is_prompt:
            box.moveBottom(self._lowest)
        self.setGeometry(box)

    def _set_at(self, page: Page, scale: float) -> QSize:
        room, padding = self._room, round(PADDING * scale)
        self._layout.setContentsMargins(padding + 4, padding, padding + 4, padding - 3)
        if page.is_prompt:
            self._layout.setContentsMargins(padding, 3, padding // 2, 3)
        page.fit_width(room.width() / scale)
        _scale_text(page, scale)
        self._layout.invalidate()
        if page.fills_stage:
            least = self._layout.minimumHeightForWidth(room.width())
            return QSize(room.width(), max(room.height(), least))
        wanted = max(round(page.width_wanted * self._scale), self._layout.minimumSize().width())
        width = min(room.width(), wanted)
        height = self.heightForWidth(width)
        height = height if height > 0 else self.sizeHint().height()
        return QSize(width, min(height, room.height()) if page.scrolls else height)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton:
            self.clicked.emit()


def _scale_text(page: Page, scale: float) -> None:
    if scale == (page.property("scale") or 1.0):
        return
    page.setProperty("scale", scale)
    for widget in page.findChildren(QWidget):
        if widget.testAttribute(Qt.WidgetAttribute.WA_SetFont):
            font = QFont(widget.font())
            pixels = widget.property("pixels") or font.pixelSize()
            widget.setProperty("pixels", pixels)
            font.setPixelSize(round(pixels * scale))
            widget.setFont(font)
