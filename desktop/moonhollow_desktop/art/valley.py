"""Paints the valley, back to front, on a canvas 900 units tall and as wide as asked."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QGradient, QPainter, QPixmap, QPolygonF

from moonhollow_desktop.art.painting import (
    NIGHT_BLUE,
    blank,
    disc,
    faded,
    haze,
    mixed,
    painting,
    pine,
    radial,
    vertical,
)

HEIGHT = 900

_Point = tuple[float, float]
_HORIZON = 235
_LAMPLIGHT = "#ffc86b"


@dataclass(frozen=True, slots=True, kw_only=True)
class Light:
    """The colours of the valley at one time of day."""

    sky: tuple[str, ...]
    """From the zenith down to the horizon."""
    orb: str
    halo: str
    cloud: str
    mist: str
    far: str
    near: str
    dark: float
    """How strongly stars, craters and fireflies show, from 0 to 1."""


DUSK = Light(
    sky=("#4b4478", "#8d5f88", "#d98a78", "#f7bd78", "#ffdf9e"),
    orb="#fff6d6",
    halo="#ffd488",
    cloud="#ffc9a0",
    mist="#eaa287",
    far="#a8708c",
    near="#271e3a",
    dark=0,
)
NIGHT = Light(
    sky=("#070b20", "#0d1636", "#172a56", "#25437a", "#386098"),
    orb="#f3f1df",
    halo="#9dbcff",
    cloud="#5877b4",
    mist="#4a6ca8",
    far="#203864",
    near="#0c1329",
    dark=1,
)


def scenery(width: int, height: int, ratio: float, *, night: bool) -> QPixmap:
    """The valley at any aspect. Day and night share one composition, so they can cross-fade."""
    pixmap, light = blank(width, height, ratio), NIGHT if night else DUSK
    span = HEIGHT * pixmap.width() / pixmap.height()
    with painting(pixmap, span, HEIGHT) as painter:
        _sky(painter, span, light)
        _mountains(painter, span, light)
        for layer, (level, tallest) in enumerate(((236, 26), (266, 42), (304, 62))):
            _wooded_hill(painter, span, light, level, tallest, (layer + 1) * 0.27)
        _village(painter, span, light)
        _foreground(painter, span, light)
    return pixmap


def _sky(painter: QPainter, width: float, light: Light) -> None:
    painter.fillRect(QRectF(-1, -1, width + 2, _HORIZON + 40), vertical(0, _HORIZON, *light.sky))
    lots = Random(1)
    for _ in range(int(width / 6 * light.dark)):
        x, y, size = lots.uniform(0, width), lots.uniform(0, 200), lots.random() ** 4
        disc(painter, x, y, 0.55 + size, faded("#e8eeff", (0.45 + size / 2) * (1 - y / 240)))

    x, y = max(70, width * 0.115), 88
    haze(painter, x, y, 250, 190, faded(light.halo, 0.5 - 0.22 * light.dark))
    haze(painter, x, y, 76, 76, faded(light.orb, 0.7 - 0.25 * light.dark))
    disc(painter, x, y, 36, radial(x - 8, y - 8, 54, light.orb, light.orb, light.halo))
    for dx, dy, radius in ((-13, -10, 18), (4, -16, 14), (14, 2, 15), (-17, 9, 12), (2, 20, 8)):
        haze(painter, x + dx, y + dy, radius, radius, faded("#8f9bb8", 0.36 * light.dark))

    lots = Random(8)
    for left in range(40, int(width) + 200, 230):
        y = lots.uniform(45, 140)
        for _ in range(4):
            x, length = left + lots.uniform(-80, 80), lots.uniform(80, 170)
            level = y + lots.uniform(-14, 14)
            haze(painter, x, level, length, length / 17, faded(light.cloud, 0.3))


def _mountains(painter: QPainter, width: float, light: Light) -> None:
    for seed, (level, mist) in enumerate(((196, 0.45), (220, 0))):
        lots, ridge = Random(seed), []
        for x in range(-12, int(width) + 24, 12):
            peaks = 62 * (1 - abs(math.sin(x / 135 + seed * 2.1))) * (0.7 + 0.3 * math.sin(x / 190))
            ridge.append((x, level - peaks - 9 * math.sin(x / 37 + seed) + lots.uniform(-2.5, 2.5)))
        summit = mixed(light.far, light.mist, mist)
        slope = vertical(level - 60, level + 50, summit, light.mist)
        _fill_below(painter, slope, ridge, level + 70)


def _wooded_hill(
    painter: QPainter, width: float, light: Light, level: float, tallest: float, nearness: float
) -> None:
    def ground(x: float) -> float:
        return level + 9 * math.sin(x / 170 + level) + 4 * math.sin(x / 61 + level)

    colour = mixed(light.far, light.near, nearness)
    lots = Random(level)
    painter.setBrush(colour)
    x = -10.0
    while x < width + 20:
        density = 0.72 + 0.28 * math.sin(x / 83 + level)
        height = tallest * density * lots.uniform(0.6, 1.1)
        painter.drawPolygon(pine(x, ground(x) + 4, height, lots))
        x += tallest * lots.uniform(0.14, 0.36)
    slope = vertical(level + 6, level + 46, colour, mixed(colour, light.mist, 0.42))
    _fill_below(painter, slope, _outline(ground, width), level + 70)


def _village(painter: QPainter, width: float, light: Light) -> None:
    def ground(x: float) -> float:
        return 352 - 26 * (2 * x / width - 1) ** 2 + 3 * math.sin(x / 90)

    meadow = mixed(light.near, light.far, 0.14)
    slope = vertical(330, HEIGHT, meadow, mixed(light.near, NIGHT_BLUE, 0.4), NIGHT_BLUE)
    _fill_below(painter, slope, _outline(ground, width), HEIGHT + 1)
    homes = ((0.085, 1.05), (0.165, 0.75), (0.27, 0.55), (0.72, 0.55), (0.815, 0.8), (0.91, 1.1))
    for place, size in homes:
        painter.save()
        painter.translate(width * place, ground(width * place) + 8 * size)
        size *= min(1, width / 900)
        painter.scale(size if place < 0.5 else -size, size)
        _cottage(painter, light)
        painter.restore()


def _cottage(painter: QPainter, light: Light) -> None:
    """A gabled, half-timbered house that stands on the origin."""
    wall, timber = mixed(light.near, light.mist, 0.24), QColor(light.near).darker(125)
    for puff in range(5):
        size = 6 + puff * 3.5
        smoke = faded(light.cloud, 0.3 - puff * 0.05)
        haze(painter, -30 + puff**2 * 1.6, -82 - puff * 11, size, size * 1.2, smoke)
    haze(painter, 4, 6, 85, 20, faded(_LAMPLIGHT, 0.1 + 0.1 * light.dark))
    painter.fillRect(QRectF(-48, -34, 46, 34), wall.darker(135))
    painter.fillRect(QRectF(-35, -76, 9, 20), timber)
    _shape(painter, wall, (-6, 0), (-6, -34), (18, -64), (42, -34), (42, 0))
    roof = (-55, -29), (-36, -67), (18, -70), (50, -31), (45, -28), (18, -60), (-7, -29)
    _shape(painter, timber, *roof)
    for beam in ((-6, -32, 48, 2), (-7, -32, 2.5, 32), (40, -32, 2.5, 32), (24, -22, 11, 22)):
        painter.fillRect(QRectF(*beam), timber)
    for x, y, half in ((8, -17, 5.5), (18, -42, 4), (-19, -17, 4.5), (-36, -17, 4.5)):
        haze(painter, x, y, 19, 19, faded(_LAMPLIGHT, 0.25 + 0.2 * light.dark))
        painter.fillRect(QRectF(x - half, y - half, 2 * half, 2 * half), QColor(_LAMPLIGHT))
        painter.fillRect(QRectF(x - 0.5, y - half, 1, 2 * half), timber)
        painter.fillRect(QRectF(x - half, y - 0.5, 2 * half, 1), timber)


def _foreground(painter: QPainter, width: float, light: Light) -> None:
    lots = Random(3)
    for place, level in ((0.12, 420), (0.86, 440), (0.5, 385)):
        haze(painter, width * place, level, 380, 34, faded(light.mist, 0.13))
    colour = mixed(light.near, "#070912", 0.55)
    painter.setBrush(vertical(300, 740, colour, colour, faded(colour, 0.8), faded(colour, 0)))
    for inset, foot, height in ((165, 780, 230), (85, 790, 370), (-6, 800, 590)):
        for x in (inset, width - inset):
            painter.drawPolygon(pine(x, foot, height * lots.uniform(0.9, 1.1), lots))
    for _ in range(int(width / 45 * light.dark)):
        x, y, size = lots.uniform(0, width), lots.uniform(370, 720), lots.uniform(0.6, 1.3)
        haze(painter, x, y, 8 * size, 8 * size, faded("#d8e88a", 0.2))
        disc(painter, x, y, size, faded("#f2f7b8", 0.75))


def _outline(ground: Callable[[float], float], width: float) -> list[_Point]:
    return [(x, ground(x)) for x in range(-20, int(width) + 40, 20)]


def _fill_below(painter: QPainter, fill: QGradient, ridge: Sequence[_Point], bottom: float) -> None:
    _shape(painter, fill, *ridge, (ridge[-1][0], bottom), (ridge[0][0], bottom))


def _shape(painter: QPainter, fill: QColor | QGradient, *corners: _Point) -> None:
    painter.setBrush(fill)
    painter.drawPolygon(QPolygonF([QPointF(x, y) for x, y in corners]))
