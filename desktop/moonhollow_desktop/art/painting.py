"""Brushes and a canvas shared by all the art."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from random import Random

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QGradient,
    QLinearGradient,
    QPainter,
    QPixmap,
    QPolygonF,
    QRadialGradient,
)

Colour = QColor | str

GOLD = "#d9b565"
NIGHT_BLUE = "#0f1220"


def blank(width: int, height: int, ratio: float) -> QPixmap:
    pixmap = QPixmap(max(1, round(width * ratio)), max(1, round(height * ratio)))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


@contextmanager
def painting(pixmap: QPixmap, width: float, height: float) -> Iterator[QPainter]:
    """A smooth painter with no pen, for which the pixmap measures `width` by `height`."""
    size = pixmap.deviceIndependentSize()
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.scale(size.width() / width, size.height() / height)
        yield painter


def faded(colour: Colour, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def mixed(start: Colour, end: Colour, share: float) -> QColor:
    """The colour `share` of the way from `start` to `end`."""
    a, b = QColor(start), QColor(end)
    return QColor.fromRgbF(
        a.redF() + (b.redF() - a.redF()) * share,
        a.greenF() + (b.greenF() - a.greenF()) * share,
        a.blueF() + (b.blueF() - a.blueF()) * share,
    )


def vertical(top: float, bottom: float, *colours: Colour) -> QGradient:
    return _spread(QLinearGradient(0, top, 0, bottom), colours)


def radial(x: float, y: float, radius: float, *colours: Colour) -> QGradient:
    return _spread(QRadialGradient(x, y, radius), colours)


def gilt(top: float, bottom: float) -> QGradient:
    """Gold lit from above."""
    return vertical(top, bottom, "#f7e3a8", GOLD, "#a9803a")


def disc(painter: QPainter, x: float, y: float, radius: float, fill: Colour | QGradient) -> None:
    painter.setBrush(QColor(fill) if isinstance(fill, str) else fill)
    painter.drawEllipse(QPointF(x, y), radius, radius)


def haze(painter: QPainter, x: float, y: float, rx: float, ry: float, colour: QColor) -> None:
    """An ellipse of `colour` that thins to nothing at its edge."""
    falloff = (faded(colour, colour.alphaF() * share) for share in (1, 0.8, 0.42, 0.13, 0))
    painter.save()
    painter.translate(x, y)
    painter.scale(rx, ry)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setBrush(radial(0, 0, 1, *falloff))
    painter.drawEllipse(QRectF(-1, -1, 2, 2))
    painter.restore()


def _spread(gradient: QGradient, colours: tuple[Colour, ...]) -> QGradient:
    for index, colour in enumerate(colours):
        gradient.setColorAt(index / (len(colours) - 1), QColor(colour))
    return gradient


def pine(x: float, foot: float, height: float, lots: Random) -> QPolygonF:
    """A ragged outline. Taller trees have more tiers of branches."""
    tiers = min(20, 3 + int(height / 18))
    spread = height * lots.uniform(0.2, 0.26)
    sides = []
    for side in (-1, 1):
        points = []
        for tier in range(1, tiers + 1):
            depth = (tier + lots.uniform(-0.2, 0.2)) / tiers
            reach = side * spread * depth * lots.uniform(0.85, 1.15)
            y = foot - height * (1 - 0.9 * depth)
            points += [QPointF(x + reach, y), QPointF(x + reach * 0.45, y - height * 0.12 / tiers)]
        sides.append([*points, QPointF(x + side * spread * 0.3, foot + height * 0.1)])
    return QPolygonF([QPointF(x, foot - height), *sides[0], *reversed(sides[1])])


@lru_cache(maxsize=32)
def glow(colour: str, size: int, ratio: float) -> QPixmap:
    pixmap = blank(size, size, ratio)
    with painting(pixmap, 2, 2) as painter:
        haze(painter, 1, 1, 1, 1, QColor(colour))
    return pixmap
