"""A screen with the village behind it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLayout, QWidget

from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.art.large_pictures import VALLEY
from moonhollow_desktop.art.painting import vertical
from moonhollow_desktop.widgets.basics import Button, Part, column, heading, row
from moonhollow_desktop.widgets.containers import framed

MARGIN_ABOVE = 18


class Backdrop(QWidget):
    back = Signal()
    """The user wants to leave."""

    def __init__(self, *, night: bool = True, shade: float = 0.35, dark_sky: bool = False) -> None:
        """A dark sky keeps the moon from shining through a title."""
        super().__init__()
        self._valley = VALLEY[night]
        self._valley.painted.connect(self._repaint)
        self._shade = shade
        self._dark_sky = dark_sky

    def centre(self, content: QLayout, width: int, height: int = 900) -> None:
        """Hold the content in the middle, no larger than this."""
        holder = framed(content)
        holder.setMaximumSize(width, height)
        across = row(None, holder, None, spacing=0, grow=[0, 100])
        layout = column(None, across, None, spacing=0, grow=[0, 100])
        layout.setContentsMargins(24, MARGIN_ABOVE, 24, MARGIN_ABOVE)
        self.setLayout(layout)

    def title_bar(self, words: Words, title: str, *tools: Part, spacing: int = 8) -> QLayout:
        back = Button(words("app.back"), self.leave)
        return row(heading(words(title), 30), *tools, back, spacing=spacing)

    def leave(self) -> None:
        """Back or Escape was pressed."""
        self.back.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._valley.draw(painter, self.rect(), self.devicePixelRatioF())
            painter.fillRect(self.rect(), theme.tinted(theme.NIGHT, self._shade))
            if self._dark_sky:
                sky = self.height() // 3
                shades = (theme.tinted(theme.NIGHT, alpha) for alpha in (1, 1, 0.95, 0))
                painter.fillRect(0, 0, self.width(), sky, vertical(0, sky, *shades))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.leave()
        else:
            super().keyPressEvent(event)

    def _repaint(self) -> None:
        self.update()
