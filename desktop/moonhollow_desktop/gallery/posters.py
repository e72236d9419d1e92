"""A character as a tall card, laid out 120 units wide and 160 tall."""

from random import Random

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen, QPixmap

from moonhollow.caches import large_cache
from moonhollow.characters.looks import Look
from moonhollow_desktop.art.figures import Expression, draw_figure
from moonhollow_desktop.art.painting import (
    NIGHT_BLUE,
    blank,
    disc,
    faded,
    gilt,
    haze,
    mixed,
    painting,
    pine,
    vertical,
)
from moonhollow_desktop.art.portraits import draw_picture

_CARD = QRectF(0, 0, 120, 160)
_FIGURE = QRectF(-3, 9, 125, 125)
_MEDALLION = QRectF(12, 18, 96, 96)
_MOONLIGHT = "#fff4dc"


def poster_height(width: int) -> int:
    return width * 4 // 3


@large_cache(48)
def poster(
    look: Look,
    avatar: bytes | None,
    art: bytes | None,
    width: int,
    ratio: float,
    expression: Expression = Expression.CALM,
) -> QPixmap:
    """The full art if there is any, or else the avatar or the drawn figure before the moon."""
    pixmap = blank(width, poster_height(width), ratio)
    with painting(pixmap, 120, 160) as painter:
        if not (art and draw_picture(painter, _CARD, art)):
            _draw_night(painter, look)
            if avatar and draw_picture(painter, _MEDALLION, avatar):
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.setPen(QPen(gilt(18, 114), 1.8))
                painter.drawEllipse(_MEDALLION)
            else:
                draw_figure(painter, _FIGURE, look, expression)
        _frame(painter, 12 * 120 / max(width, 150))
    return pixmap


def _draw_night(painter: QPainter, look: Look) -> None:
    hue, rng = look.backdrop, Random(look.backdrop)
    sky = (mixed(hue, NIGHT_BLUE, 0.62), hue, mixed(hue, _MOONLIGHT, 0.25))
    painter.fillRect(_CARD, vertical(0, 150, *sky))
    for _ in range(26):
        star = faded(_MOONLIGHT, rng.uniform(0.25, 0.8))
        disc(painter, rng.uniform(4, 116), rng.uniform(4, 80), rng.uniform(0.2, 0.55), star)
    haze(painter, 60, 62, 74, 74, faded(_MOONLIGHT, 0.4))
    disc(painter, 60, 62, 47, faded(mixed(hue, _MOONLIGHT, 0.62), 0.75))
    for ground, darkness in ((128, 0.35), (146, 0.62)):
        colour = mixed(hue, NIGHT_BLUE, darkness)
        painter.fillRect(QRectF(0, ground - 3, 120, 40), colour)
        painter.setBrush(colour)
        for x in range(0, 126, 9):
            height = rng.uniform(14, 22) + abs(x - 60) * 0.3
            painter.drawPolygon(pine(x + rng.uniform(-2, 2), ground, height, rng))


def _frame(painter: QPainter, radius: float) -> None:
    edge = QPainterPath()
    edge.addRoundedRect(_CARD, radius, radius)
    painter.strokePath(edge, QPen(gilt(0, 160), radius / 4))
    edge.addRect(_CARD.adjusted(-2, -2, 2, 2))
    painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOut)
    painter.fillPath(edge, Qt.GlobalColor.black)
