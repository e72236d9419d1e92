"""Paints the round table: a circle of radius 500 seen at a slant."""

import math
from random import Random

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QGradient, QPainter, QPainterPath, QPen, QPixmap, QPolygonF

from moonhollow_desktop.art.painting import (
    GOLD,
    blank,
    disc,
    faded,
    haze,
    mixed,
    painting,
    radial,
    vertical,
)

WIDTH, HEIGHT = 1000, 1110

_RADIUS = 498
_PLANKS_RADIUS = 446
_PLANKS = 11
_GROOVE = "#1e0f08"


def round_table(width: int, height: int, ratio: float, *, night: bool) -> QPixmap:
    """The top fills the box but for its lowest tenth, which holds the edge and the shadow."""

    def lit(colour: str) -> QColor:
        return mixed(colour, "#111a36", 0.52) if night else QColor(colour)

    pixmap, light = blank(width, height, ratio), "#9db8ff" if night else "#ffcf8a"
    with painting(pixmap, WIDTH, HEIGHT) as painter:
        painter.translate(500, 500)
        _shadow_and_edge(painter, lit("#3a2012"))
        _planks(painter, lit("#6a4022"), lit("#83532c"))
        sheen = [faded(light, opacity) for opacity in (0.2, 0.17, 0.11, 0.03)]
        disc(painter, 0, 0, _PLANKS_RADIUS, radial(0, -20, 470, *sheen, faded("#120a10", 0.45)))
        _rim(painter, lit("#6d4324"), lit("#4a2a17"), lit(GOLD))
    return pixmap


def _shadow_and_edge(painter: QPainter, wood: QColor) -> None:
    # Only the part that shows below the top is worth painting.
    painter.save()
    painter.setClipRect(QRectF(-500, 0, WIDTH, HEIGHT))
    shadow = radial(0, 108, 500, faded("black", 0.6), faded("black", 0))
    shadow.setColorAt(0.86, faded("black", 0.6))
    disc(painter, 0, 108, 500, shadow)
    disc(painter, 0, 50, _RADIUS - 4, wood.darker(170))
    disc(painter, 0, 40, _RADIUS - 2, wood)
    painter.restore()


def _planks(painter: QPainter, dark: QColor, light: QColor) -> None:
    lots = Random(5)
    reach = _PLANKS_RADIUS + 10
    breadth = 2 * reach / _PLANKS
    top = QPainterPath()
    top.addEllipse(QPointF(), reach, reach)
    painter.save()
    painter.setClipPath(top)
    for plank in range(_PLANKS):
        y = plank * breadth - reach
        painter.fillRect(QRectF(-reach, y, 2 * reach, breadth), mixed(dark, light, lots.random()))
        _grain(painter, y, breadth, lots)
        painter.fillRect(QRectF(-reach, y - 1.5, 2 * reach, 3), faded(_GROOVE, 0.6))
        painter.fillRect(QRectF(-reach, y + 1.5, 2 * reach, 2), faded("#ffe2b0", 0.08))
    painter.restore()


def _grain(painter: QPainter, top: float, breadth: float, lots: Random) -> None:
    """Wavering lines that part around one knot."""
    knot_x, knot_y = lots.uniform(-400, 400), top + breadth * lots.uniform(0.35, 0.65)
    phase = lots.uniform(0, math.tau)
    for line in range(1, 10):
        y = top + breadth * (line + lots.uniform(-0.35, 0.35)) / 10
        parting = math.copysign(11, y - knot_y) * math.exp(-abs(y - knot_y) / 22)
        points = []
        for x in range(-456, 457, 19):
            waver = 2.5 * math.sin(x / 70 + phase + line * 0.45)
            points.append(QPointF(x, y + waver + parting * math.exp(-(((x - knot_x) / 42) ** 2))))
        # Hairlines are many times quicker to draw than wider strokes.
        painter.setPen(QPen(faded(_GROOVE, lots.uniform(0.1, 0.3)), 0))
        painter.drawPolyline(QPolygonF(points))
    painter.setPen(Qt.PenStyle.NoPen)
    haze(painter, knot_x, knot_y, 24, 11, faded(_GROOVE, 0.5))


def _rim(painter: QPainter, far: QColor, near: QColor, brass: QColor) -> None:
    _band(painter, _PLANKS_RADIUS - 3, _RADIUS, vertical(-500, 500, far, near))
    _band(painter, _PLANKS_RADIUS - 6, _PLANKS_RADIUS - 1, faded(_GROOVE, 0.7))
    _band(painter, _PLANKS_RADIUS, _PLANKS_RADIUS + 2.5, faded(brass, 0.75))
    _band(painter, _RADIUS - 3.5, _RADIUS, vertical(-500, 500, brass, brass.darker(150)))

    leaf = QPainterPath(QPointF(-13, -9))
    leaf.quadTo(8, -13, 13, 9)
    leaf.quadTo(-8, 13, -13, -9)
    for step in range(96):
        painter.save()
        painter.rotate(step * 360 / 96)
        painter.translate(0, (_PLANKS_RADIUS + _RADIUS) / 2 - 1)
        if step % 8:
            painter.fillPath(leaf.translated(0, 2), faded(brass, 0.22))
            painter.fillPath(leaf, near.darker(145))
        else:
            disc(painter, 0, 0, 8.5, faded(_GROOVE, 0.7))
            disc(painter, 0, 0, 6, brass)
        painter.restore()


def _band(painter: QPainter, inner: float, outer: float, fill: QColor | QGradient) -> None:
    ring = QPainterPath()
    ring.addEllipse(QPointF(), inner, inner)
    ring.addEllipse(QPointF(), outer, outer)
    painter.fillPath(ring, fill)
