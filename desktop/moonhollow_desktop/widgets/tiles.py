"""Tiles: pictures that can be pressed."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPixmap

from moonhollow_desktop import theme
from moonhollow_desktop.art.painting import vertical
from moonhollow_desktop.widgets.basics import Button, set_tip
from moonhollow_desktop.widgets.controls import draw_elided, draw_pill, pill_width

HALO = 4
"""Room for the ring that shows focus or choice."""


class Tile(Button):
    """A picture that can be pressed."""

    def __init__(
        self, name: str, width: int, height: int, on_click: Callable[[], object], radius: float = 12
    ) -> None:
        super().__init__("", on_click)
        self.picture: QPixmap | None = None
        self._radius = radius
        self.setAccessibleName(name)
        self.setFixedSize(width + 2 * HALO, height + 2 * HALO)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def show_picture(self, picture: QPixmap) -> None:
        self.picture = picture
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        face = QRectF(self.rect()).adjusted(HALO, HALO, -HALO, -HALO)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            self._draw(painter, face)
            if self.hasFocus() or self.isChecked() or self.underMouse():
                ring = "white" if self.hasFocus() else theme.GOLD
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.setPen(QPen(QColor(ring), 2.5 if self.isChecked() else 1.5))
                radius = self._radius + 2.5
                painter.drawRoundedRect(face.adjusted(-2.5, -2.5, 2.5, 2.5), radius, radius)

    def _draw(self, painter: QPainter, face: QRectF) -> None:
        if self.picture:
            painter.drawPixmap(HALO, HALO, self.picture)
        else:
            painter.setBrush(QColor(theme.RAISED))
            painter.drawRoundedRect(face, self._radius, self._radius)


def face_tile(name: str, face: QPixmap, size: int, on_click: Callable[[], object]) -> Tile:
    tile = Tile(name, size, size, on_click, size / 2)
    tile.show_picture(face)
    set_tip(tile, name)
    return tile


class Swatch(Tile):
    def __init__(self, name: str, colour: str, on_click: Callable[[], object]) -> None:
        super().__init__(name, 22, 22, on_click, radius=11)
        self.colour = colour
        self.setCheckable(True)

    def _draw(self, painter: QPainter, face: QRectF) -> None:
        painter.setPen(QColor(theme.FAINT))
        painter.setBrush(QColor(self.colour))
        painter.drawEllipse(face)


class NamedTile(Tile):
    """A poster with a name across its foot, and perhaps a tag at its head."""

    def __init__(
        self, name: str, title: str, width: int, height: int, on_click: Callable[[], object]
    ) -> None:
        super().__init__(name, width, height, on_click)
        self._title = title
        self.set_tag("")

    def set_tag(self, tag: str) -> None:
        self._tag = tag
        self.setAccessibleDescription(" · ".join(filter(None, (self._title, tag))))
        self.update()

    def _draw(self, painter: QPainter, face: QRectF) -> None:
        super()._draw(painter, face)
        plate = face.adjusted(1.5, face.height() - 70, -1.5, -1.5)
        shades = (theme.tinted(theme.NIGHT, alpha) for alpha in (0, 0.8, 0.93, 0.96))
        painter.setBrush(vertical(plate.top(), plate.bottom(), *shades))
        painter.drawRoundedRect(plate, 10.5, 10.5)
        lines = (
            (self.accessibleName(), theme.title_font(17), theme.INK, 34),
            (self._title, theme.body_font(12), theme.GOLD, 15),
        )
        for text, font, colour, height in lines:
            painter.setFont(font)
            box = QRectF(face.left() + 6, face.bottom() - height - 15, face.width() - 12, 30)
            draw_elided(painter, box, text, colour, Qt.AlignmentFlag.AlignCenter)
        if self._tag:
            font = theme.body_font(11, bold=True)
            box = QRectF(face.left() + 7, face.top() + 7, pill_width(self._tag, font), 21)
            draw_pill(painter, box, self._tag, theme.GOLD, font)
