"""Scenery as pixmaps: the valley, the round table, and a glow of light."""

from functools import lru_cache

from PySide6.QtGui import QColor, QPixmap

from moonhollow_desktop.art import tabletop, valley
from moonhollow_desktop.art.painting import blank, haze, painting


def scenery(width: int, height: int, ratio: float, *, night: bool) -> QPixmap:
    """The valley at any aspect. Day and night share one composition, so they can cross-fade."""
    pixmap = blank(width, height, ratio)
    span = valley.HEIGHT * pixmap.width() / pixmap.height()
    with painting(pixmap, span, valley.HEIGHT) as painter:
        valley.paint(painter, span, valley.NIGHT if night else valley.DUSK)
    return pixmap


def round_table(width: int, height: int, ratio: float, *, night: bool) -> QPixmap:
    """The top fills the box but for its lowest tenth, which holds the edge and the shadow."""
    pixmap = blank(width, height, ratio)
    with painting(pixmap, tabletop.WIDTH, tabletop.HEIGHT) as painter:
        tabletop.paint(painter, night=night)
    return pixmap


@lru_cache(maxsize=32)
def glow(colour: str, size: int, ratio: float) -> QPixmap:
    pixmap = blank(size, size, ratio)
    with painting(pixmap, 2, 2) as painter:
        haze(painter, 1, 1, 1, 1, QColor(colour))
    return pixmap
