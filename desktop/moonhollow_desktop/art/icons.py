"""One-colour icons, named after the files in assets/icons."""

from functools import lru_cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QGradient, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from moonhollow_desktop.art.painting import NIGHT_BLUE, blank, gilt, painting, vertical
from moonhollow_desktop.art.resources import read_resource


@lru_cache(maxsize=256)
def icon(name: str, colour: str, size: int, ratio: float) -> QPixmap:
    return _stencil(name, QColor(colour), size, ratio)


def app_icon() -> QIcon:
    result = QIcon()
    for size in (16, 32, 48, 64, 128, 256):
        pixmap = blank(size, size, 1)
        with painting(pixmap, 100, 100) as painter:
            painter.setBrush(vertical(0, 100, "#2c3566", NIGHT_BLUE))
            painter.drawRoundedRect(QRectF(2, 2, 96, 96), 22, 22)
            draw_gilded(painter, "logo", QRectF(12, 12, 76, 76))
        result.addPixmap(pixmap)
    return result


def draw_gilded(painter: QPainter, name: str, box: QRectF) -> None:
    """Draws an icon in gold leaf over its shadow, on whole device pixels to keep it sharp."""
    pixels = painter.deviceTransform().mapRect(box).toRect()
    ratio = painter.device().devicePixelRatio()
    painter.save()
    painter.resetTransform()
    painter.scale(1 / ratio, 1 / ratio)
    shadow = _stencil(name, QColor(0, 0, 0, 130), pixels.width(), 1)
    painter.drawPixmap(pixels.x(), pixels.y() + pixels.height() // 36, shadow)
    painter.drawPixmap(pixels.topLeft(), _stencil(name, gilt(0.3, 1.3), pixels.width(), 1))
    painter.restore()


def _stencil(name: str, fill: QColor | QGradient, size: int, ratio: float) -> QPixmap:
    pixmap = blank(size, size, ratio)
    with painting(pixmap, 1, 1) as painter:
        QSvgRenderer(read_resource(f"icons/{name}.svg").encode()).render(
            painter, QRectF(0, 0, 1, 1)
        )
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(QRectF(0, 0, 1, 1), fill)
    return pixmap
