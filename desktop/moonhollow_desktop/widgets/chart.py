"""Lines, bars and intervals in the house style, drawn by pyqtgraph."""

import html
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import starmap
from typing import Any, NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from moonhollow.rules.seats import Side
from moonhollow.stats import Interval
from moonhollow_desktop import theme
from moonhollow_desktop.widgets.basics import Label, column
from moonhollow_desktop.widgets.containers import FlowLayout, empty
from moonhollow_desktop.widgets.emblems import SIDE_COLOURS

QUARTERS = (0, 0.25, 0.5, 0.75, 1)
"""The ticks of an axis of chances."""
PALETTE = (theme.GOLD, theme.BLUE, theme.GREEN, theme.VIOLET, theme.RED)


class Point(NamedTuple):
    x: float
    y: float
    interval: tuple[float, float] | None = None

    @classmethod
    def of(cls, x: float, figure: Interval) -> "Point":
        return cls(x, figure.value, (figure.low, figure.high))


@dataclass(frozen=True, slots=True)
class Series:
    name: str
    colour: str
    points: Sequence[Point]
    dashed: bool = False
    """So that two series differ in more than colour."""
    dots: bool = True
    bars: bool = False
    """In place of the line."""


@dataclass(frozen=True, slots=True)
class Axis:
    title: str
    ticks: Sequence[float]
    """In order. The first and the last are its ends."""
    style: str = "{:.0%}"
    labels: Sequence[str] = ()
    """One for each tick, in place of its number."""

    @property
    def marks(self) -> list[tuple[float, str]]:
        return list(zip(self.ticks, self.labels or map(self.style.format, self.ticks), strict=True))


def side_series(side: Side, name: str, figures: Iterable[tuple[float, Interval]]) -> Series:
    """One side's line, with each figure at its place along the horizontal axis."""
    points = list(starmap(Point.of, figures))
    return Series(name, SIDE_COLOURS[side], points, dashed=side is Side.WOLVES)


class Chart(QWidget):
    clicked = Signal(float)
    """With the place along the horizontal axis."""

    def __init__(self, across: Axis, up: Axis) -> None:
        super().__init__()
        self._across, self._up = across, up
        self._canvas = pg.PlotWidget(background=None, enableMenu=False)
        self._canvas.setStyleSheet("background: transparent;")
        self._canvas.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._canvas.setMouseEnabled(False, False)
        self._canvas.hideButtons()
        self._canvas.showGrid(y=True, alpha=0.25)
        self._canvas.scene().sigMouseClicked.connect(self._click)
        self._cursor = pg.InfiniteLine(pen=theme.INK)
        self._cursor.hide()
        self._legend = FlowLayout(gap=12)
        self.setLayout(column(self._legend, self._canvas, spacing=2))
        self.setMinimumSize(260, 170)
        self.plot([])

    def plot(
        self, series: Sequence[Series], across: Axis | None = None, up: Axis | None = None
    ) -> None:
        self.series = series
        self._across, self._up = across or self._across, up or self._up
        self._canvas.clear()
        self._canvas.addItem(self._cursor)
        self._rule("bottom", self._across)
        self._rule("left", self._up)
        ends = [(axis.ticks[0], axis.ticks[-1]) for axis in (self._across, self._up)]
        self._canvas.setRange(xRange=ends[0], yRange=ends[1], padding=0.06)
        empty(self._legend)
        for each in series:
            self._draw(each)
            key = "■" if each.bars else "- -" if each.dashed else "—"
            self._legend.addWidget(Label(f"{key} {each.name}", each.colour, 12))
        self.setAccessibleName(f"{self._up.title} / {self._across.title}")
        self.setAccessibleDescription("\n".join(map(self._in_words, series)))

    def point_at(self, x: float) -> None:
        self._cursor.setValue(x)
        self._cursor.show()

    def _rule(self, edge: str, axis: Axis) -> None:
        item = self._canvas.getAxis(edge)
        item.enableAutoSIPrefix(False)
        item.setLabel(html.escape(axis.title))
        item.label.setFont(theme.body_font(12))
        item.setTickFont(theme.body_font(12))
        item.setPen(theme.FAINT)
        item.setTextPen(theme.MUTED)
        item.setTicks([axis.marks])

    def _draw(self, series: Series) -> None:
        xs, ys = [p.x for p in series.points], [p.y for p in series.points]
        width = 2 * self.devicePixelRatioF()  # These pens count in the screen's own pixels.
        if series.bars and xs:
            brush = theme.tinted(series.colour, 0.6)
            self._canvas.addItem(pg.BarGraphItem(x=xs, height=ys, width=0.36, brush=brush))
        else:
            style = Qt.PenStyle.DashLine if series.dashed else Qt.PenStyle.SolidLine
            pen = pg.mkPen(series.colour, width=width, style=style)
            dots = {"symbol": "o", "symbolSize": 6, "symbolBrush": series.colour, "symbolPen": None}
            self._canvas.plot(xs, ys, pen=pen, antialias=True, **(dots if series.dots else {}))
        if spans := [(p.x, p.y, *p.interval) for p in series.points if p.interval]:
            x, y, low, high = np.array(spans).T
            colour = theme.INK if series.bars else theme.tinted(series.colour, 0.5)
            pen = pg.mkPen(colour, width=width)
            self._canvas.addItem(pg.ErrorBarItem(x=x, y=y, top=high - y, bottom=y - low, pen=pen))

    def _in_words(self, series: Series) -> str:
        across, up = self._across.style, self._up.style
        points = (f"{across.format(point.x)}: {up.format(point.y)}" for point in series.points)
        return f"{series.name} ({', '.join(points)})"

    def _click(self, event: Any) -> None:
        self.clicked.emit(self._canvas.getViewBox().mapSceneToView(event.scenePos()).x())
