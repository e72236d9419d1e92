"""Round portraits: a drawn face or a picture, framed. None depends on a role."""

from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPen, QPixmap

from moonhollow.characters.looks import Look, look_of
from moonhollow.characters.roster import Roster
from moonhollow_desktop.art.figures import INK, Expression, draw_figure
from moonhollow_desktop.art.painting import (
    NIGHT_BLUE,
    blank,
    disc,
    faded,
    gilt,
    mixed,
    painting,
    radial,
)

_FRAME = QRectF(0, 0, 100, 100)
_FIGURE = QRectF(2, 2, 95, 95)

_data_folder: Path | None = None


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
        lit, dark = mixed(look.backdrop, "#fff4dc", 0.5), mixed(look.backdrop, NIGHT_BLUE, 0.55)
        painter.fillRect(_FRAME, radial(54, 38, 66, lit, look.backdrop, dark))
        disc(painter, 50, 44, 37, faded("#fff4dc", 0.13))
        if not (avatar and draw_picture(painter, _FRAME, avatar)):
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


def draw_picture(painter: QPainter, box: QRectF, picture: bytes) -> bool:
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
