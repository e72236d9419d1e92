"""Role cards, laid out on a face 100 units wide and 140 tall."""

from random import Random

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen, QPixmap

from moonhollow.caches import large_cache
from moonhollow.rules.boards import Role
from moonhollow.showing.emblems import ROLE_COLOURS
from moonhollow_desktop.art.icons import draw_gilded
from moonhollow_desktop.art.painting import (
    GOLD,
    NIGHT_BLUE,
    blank,
    disc,
    faded,
    gilt,
    haze,
    mixed,
    painting,
    pine,
    radial,
    vertical,
)
from moonhollow_desktop.art.resources import TITLE_FONTS

_FACE = QRectF(1, 1, 98, 138)
_BACK_COLOUR = "#3a4688"
_DARK = "#0a0b16"


@large_cache(64)
def role_card(role: Role | None, title: str, width: int, ratio: float) -> QPixmap:
    """A card 1.4 times as tall as it is wide. With no role it shows its back."""
    pixmap = blank(width, round(width * 1.4), ratio)
    with painting(pixmap, 100, 140) as painter:
        outline = QPainterPath()
        outline.addRoundedRect(_FACE, 8, 8)
        painter.setClipPath(outline)
        if role is None:
            _back(painter, titled=bool(title))
        else:
            _front(painter, role)
        _title(painter, title)
        painter.setClipping(False)
        painter.strokePath(outline, QPen(gilt(0, 140), 2))
        _inner_frame(painter)
    return pixmap


def _front(painter: QPainter, role: Role) -> None:
    light = QColor(ROLE_COLOURS[role])
    deep = QColor.fromHsvF(light.hueF(), 0.74, 0.58)
    painter.fillRect(_FACE, radial(50, 58, 92, deep, mixed(deep, _DARK, 0.45), _DARK))
    _rays(painter, 52, light)
    lots = Random(role.value)
    for _ in range(26):
        star = faded("#fff4dc", lots.uniform(0.25, 0.8))
        disc(painter, lots.uniform(8, 92), lots.uniform(8, 84), lots.uniform(0.2, 0.55), star)
    haze(painter, 50, 98, 80, 30, faded(light, 0.6))
    for foot, darkness in ((104, 0.5), (111, 0.88)):
        painter.setBrush(mixed(deep, _DARK, darkness))
        for x in range(0, 105, 6):
            height = lots.uniform(9, 14) + (x - 50) ** 2 / 130
            painter.drawPolygon(pine(x + lots.uniform(-2, 2), foot, height, lots))
        painter.drawRect(QRectF(0, foot - 2, 100, 40))
    _medallion(painter, role.value, 52, deep)


def _back(painter: QPainter, *, titled: bool) -> None:
    painter.fillRect(_FACE, radial(50, 70, 88, _BACK_COLOUR, "#1d2348", NIGHT_BLUE))
    painter.setBrush(faded(GOLD, 0.3))
    for row in range(1, 14):
        for x in range(10 + row % 2 * 10, 95, 20):
            _spark(painter, x, row * 10, 2.4)
    _rays(painter, 70, QColor(GOLD))
    _medallion(painter, "logo", 70, QColor(_BACK_COLOUR))
    if titled:
        painter.fillRect(QRectF(0, 100, 100, 40), vertical(100, 114, faded(_DARK, 0), _DARK))


def _rays(painter: QPainter, y: float, colour: QColor) -> None:
    painter.setBrush(radial(50, y, 72, faded(colour, 0.42), faded(colour, 0)))
    for degrees in range(-4, 356, 18):
        painter.drawPie(QRectF(-22, y - 72, 144, 144), degrees * 16, 8 * 16)


def _medallion(painter: QPainter, name: str, y: float, colour: QColor) -> None:
    disc(painter, 50, y, 35, gilt(y - 35, y + 35))
    disc(painter, 50, y, 34, radial(50, y - 6, 42, colour, mixed(colour, _DARK, 0.8)))
    draw_gilded(painter, name, QRectF(25, y - 25, 50, 50))


def _title(painter: QPainter, title: str) -> None:
    """Set large and scaled down as outlines, so that any title fits at any size."""
    font = QFont(TITLE_FONTS)
    font.setBold(True)
    font.setPixelSize(100)
    letters = QPainterPath()
    letters.setFillRule(Qt.FillRule.WindingFill)  # The strokes of a glyph overlap.
    letters.addText(0, 0, font, title)
    width = max(1, QFontMetricsF(font).horizontalAdvance(title))
    scale = min(0.17, 80 / width)
    painter.save()
    painter.translate(50 - width * scale / 2, 121 + 36 * scale)
    painter.scale(scale, scale)
    painter.fillPath(letters, vertical(-80, 10, "#fff3cf", "#e6c374"))
    painter.restore()


def _inner_frame(painter: QPainter) -> None:
    frame = QPainterPath()
    frame.addRoundedRect(_FACE.adjusted(4, 4, -4, -4), 4.5, 4.5)
    painter.strokePath(frame, QPen(faded(GOLD, 0.55), 0.6))
    painter.setBrush(QColor(GOLD))
    for x, y in ((11, 11), (89, 11), (50, 5), (50, 135)):
        _spark(painter, x, y, 3.4)


def _spark(painter: QPainter, x: float, y: float, radius: float) -> None:
    """A four-pointed star."""
    star = QPainterPath(QPointF(x, y - radius))
    for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        star.quadTo(x, y, x + dx * radius, y + dy * radius)
    painter.drawPath(star)
