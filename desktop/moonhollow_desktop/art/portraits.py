"""Characters' pictures, drawn or the user's own: round portraits and posters. None shows a role."""

from functools import lru_cache
from pathlib import Path
from random import Random

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPen, QPixmap

from moonhollow.caches import large_cache
from moonhollow.characters.looks import Look, look_of
from moonhollow.characters.roster import Roster
from moonhollow_desktop.art.figures import INK, Expression, draw_figure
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
    radial,
    vertical,
)

_FRAME = QRectF(0, 0, 100, 100)
_FIGURE = QRectF(2, 2, 95, 95)

_data_folder: Path | None = None
_CARD = QRectF(0, 0, 120, 160)
_POSTER_FIGURE = QRectF(-3, 9, 125, 125)
_MEDALLION = QRectF(12, 18, 96, 96)
_MOONLIGHT = "#fff4dc"


def use_characters_in(data_folder: Path | None) -> None:
    """Where `portrait` finds the user's characters. Call it again when any of them changes."""
    global _data_folder
    _data_folder = data_folder
    _likeness.cache_clear()


def portrait(
    character: str,
    size: int,
    ratio: float,
    *,
    out: bool = False,
    expression: Expression = Expression.CALM,
) -> QPixmap:
    """Any key has a face. `out` is short for `Expression.OUT`, which is also grey."""
    return framed_face(*_likeness(character), size, ratio, Expression.OUT if out else expression)


@lru_cache(maxsize=256)
def framed_face(
    look: Look,
    avatar: bytes | None,
    size: int,
    ratio: float,
    expression: Expression = Expression.CALM,
) -> QPixmap:
    pixmap = blank(size, size, ratio)
    with painting(pixmap, 100, 100) as painter:
        lit, dark = mixed(look.backdrop, _MOONLIGHT, 0.5), mixed(look.backdrop, NIGHT_BLUE, 0.55)
        painter.fillRect(_FRAME, radial(54, 38, 66, lit, look.backdrop, dark))
        disc(painter, 50, 44, 37, faded(_MOONLIGHT, 0.13))
        if not (avatar and _draw_picture(painter, _FRAME, avatar)):
            draw_figure(painter, _FIGURE, look, expression)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(faded(INK, 0.45), 2))
        painter.drawEllipse(_FRAME.adjusted(2.6, 2.6, -2.6, -2.6))
        painter.setPen(QPen(gilt(0, 100), 5))
        painter.drawEllipse(_FRAME)
    if expression is Expression.OUT:
        pixmap = _greyed(pixmap)
    _cut_round(pixmap)
    return pixmap


def _draw_picture(painter: QPainter, box: QRectF, picture: bytes) -> bool:
    """False if the picture is damaged."""
    image = QImage.fromData(picture)
    if image.isNull():
        return False
    # A painter samples only four pixels, which leaves a much smaller copy grainy.
    pixels = painter.deviceTransform().mapRect(box).size().toSize()
    smooth = Qt.TransformationMode.SmoothTransformation
    painter.drawImage(box, image.scaled(pixels, Qt.AspectRatioMode.IgnoreAspectRatio, smooth))
    return True


@lru_cache(maxsize=64)
def _likeness(key: str) -> tuple[Look, bytes | None]:
    character = Roster(_data_folder).find(key) if _data_folder else None
    return (character.look, character.avatar) if character else (look_of(key), None)


def _greyed(pixmap: QPixmap) -> QPixmap:
    grey = pixmap.toImage().convertToFormat(QImage.Format.Format_Grayscale8)
    result = QPixmap(pixmap)
    with painting(result, 100, 100) as painter:
        painter.drawImage(_FRAME, grey)
        painter.fillRect(_FRAME, faded(NIGHT_BLUE, 0.52))
    return result


def _cut_round(pixmap: QPixmap) -> None:
    """Erases the corners, since a clip path would leave a jagged edge."""
    corners = QPainterPath()
    corners.addRect(_FRAME.adjusted(-1, -1, 1, 1))
    corners.addEllipse(_FRAME)
    with painting(pixmap, 100, 100) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOut)
        painter.fillPath(corners, Qt.GlobalColor.black)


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
    """A tall card: the full art if there is any, or else the avatar or figure before the moon."""
    pixmap = blank(width, poster_height(width), ratio)
    with painting(pixmap, 120, 160) as painter:
        if not (art and _draw_picture(painter, _CARD, art)):
            _draw_night(painter, look)
            if avatar and _draw_picture(painter, _MEDALLION, avatar):
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.setPen(QPen(gilt(18, 114), 1.8))
                painter.drawEllipse(_MEDALLION)
            else:
                draw_figure(painter, _POSTER_FIGURE, look, expression)
        _frame_poster(painter, 12 * 120 / max(width, 150))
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


def _frame_poster(painter: QPainter, radius: float) -> None:
    edge = QPainterPath()
    edge.addRoundedRect(_CARD, radius, radius)
    painter.strokePath(edge, QPen(gilt(0, 160), radius / 4))
    edge.addRect(_CARD.adjusted(-2, -2, 2, 2))
    painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOut)
    painter.fillPath(edge, Qt.GlobalColor.black)
