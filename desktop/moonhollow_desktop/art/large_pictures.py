"""The valley and the table, painted in the background at each new size, since that is slow."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from PySide6.QtCore import QObject, QRect, Signal
from PySide6.QtGui import QPainter, QPixmap

from moonhollow.background import start
from moonhollow_desktop.art.tabletop import round_table
from moonhollow_desktop.art.valley import scenery

_Size = tuple[int, int, float]
"""Width, height and device pixel ratio."""

SIZES_KEPT = 2
"""One for the menus and one for a match."""
QUEUE = "painting"


class LargePicture(QObject):
    painted = Signal()
    """A new size is ready, and whoever showed a stretched one should draw again."""

    def __init__(self, paint: Callable[[int, int, float], QPixmap]) -> None:
        super().__init__()
        self._paint = paint
        self._ready: dict[_Size, QPixmap] = {}
        """The most recently used comes last."""
        self._order: tuple[_Size, Future[QPixmap]] | None = None

    def prepare(self, box: QRect, ratio: float) -> None:
        """Have it painted ahead of need. While the window is dragged, most sizes are skipped."""
        if self._order and self._order[1].done():
            self._collect()
        size = box.width(), box.height(), ratio
        if size not in self._ready and not self._order:
            self._order = size, start(partial(self._paint, *size), QUEUE)
            self._order[1].add_done_callback(lambda _: self.painted.emit())

    def draw(self, painter: QPainter, box: QRect, ratio: float) -> None:
        """Until this size is ready, the last one is stretched. The very first is waited for."""
        self.prepare(box, ratio)
        if not self._ready:
            self._collect()
        size = box.width(), box.height(), ratio
        if size in self._ready:
            self._ready[size] = self._ready.pop(size)
            painter.drawPixmap(box.topLeft(), self._ready[size])
        else:
            self.prepare(box, ratio)
            painter.drawPixmap(box, next(reversed(self._ready.values())))

    def _collect(self) -> None:
        if self._order:
            (size, picture), self._order = self._order, None
            self._ready[size] = picture.result()
            if len(self._ready) > SIZES_KEPT:
                del self._ready[next(iter(self._ready))]


VALLEY = {night: LargePicture(partial(scenery, night=night)) for night in (False, True)}
"""By whether it is night."""
TABLE = {night: LargePicture(partial(round_table, night=night)) for night in (False, True)}


def prepare_all(window: QRect, ratio: float) -> None:
    """So that a first match has something to stretch."""
    for night in (False, True):
        VALLEY[night].prepare(window, ratio)
        TABLE[night].prepare(QRect(0, 0, window.width() * 3 // 5, window.height() * 3 // 5), ratio)
