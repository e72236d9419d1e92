"""Stars, filled where they are earned, and an evening's title and goals to go beside them."""

from collections.abc import Iterator, Sequence
from math import cos, pi, sin

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QLayout, QWidget

from moonhollow.journey.evenings import Evening
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.art.painting import gilt
from moonhollow_desktop.widgets.basics import column, prose, row

_CORNERS = [(0.2 if corner % 2 else 0.46, corner * pi / 5) for corner in range(10)]


class Stars(QWidget):
    def __init__(self, earned: Sequence[bool], words: Words, size: int = 16) -> None:
        super().__init__()
        self.earned, self._size = earned, size
        self.setFixedSize(size * len(earned), size)
        self.setAccessibleName(words("evenings.stars", count=sum(earned), most=len(earned)))

    def paintEvent(self, event: QPaintEvent) -> None:
        size = self._size
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, is_earned in enumerate(self.earned):
                centre = QPointF((place + 0.5) * size, 0.54 * size)
                corners = [centre + QPointF(sin(a), -cos(a)) * r * size for r, a in _CORNERS]
                painter.setPen(QPen(QColor(theme.GOLD if is_earned else theme.FAINT), 1))
                painter.setBrush(gilt(0, size) if is_earned else Qt.BrushStyle.NoBrush)
                painter.drawPolygon(QPolygonF(corners))


def numbered_title(evening: Evening, words: Words) -> str:
    return words("evenings.numbered", number=evening.number, title=evening.told("title", words))


def goal_lines(evening: Evening, earned: Sequence[bool], words: Words) -> QLayout:
    def lines() -> Iterator[QLayout]:
        for place, (goal, is_earned) in enumerate(zip(evening.goals, earned, strict=True)):
            key = "evenings.also" if place else "evenings.task"
            text = words(key, goal=words(f"journey.goal.{goal.__name__}"))
            yield row(Stars([is_earned], words, 20), prose(text, bold=not place), grow=[0, 1])

    return column(*lines(), spacing=4)
