"""The cast's banter on the Game over screen."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from moonhollow.background import THINKING
from moonhollow.characters.banter import banter
from moonhollow.characters.memories import CastLine, Feeling
from moonhollow.records.entries import MatchRecord
from moonhollow.showing.captions import faces_of
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.art.figures import Expression
from moonhollow_desktop.art.portraits import portrait
from moonhollow_desktop.context import Context
from moonhollow_desktop.widgets.basics import Label, column, picture, prose, row
from moonhollow_desktop.widgets.containers import Scroller, framed, wrapped

STRIP = QSize(1000, 110)
ONE_COLUMN_BELOW = 640
"""In width."""
LARGE_FROM = 170
"""In height."""


class Banter(Scroller):
    """Two lines abreast, so that a reply stands beside what it answers. It grows with its room."""

    def __init__(self, context: Context, record: MatchRecord, words: Words) -> None:
        super().__init__()
        self.title = words("memories.banter.title")
        self.lines: list[CastLine] = []
        self._words, self._person = words, record.header.user_seat
        self._faces = faces_of(record.header.occupants, words)
        self._shape: tuple[int, bool] | None = None
        self.setAccessibleName(self.title)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # To scroll, when the text is large.
        context.run_blocking(partial(banter, record, words), self._take, self, THINKING)

    def sizeHint(self) -> QSize:
        return STRIP

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def _take(self, lines: list[CastLine]) -> None:
        # Exchanges come first, where each has a row to itself.
        self.lines = sorted(lines, key=lambda line: line.to == self._person)
        self._arrange()

    def _arrange(self) -> None:
        shape = 1 if self.width() < ONE_COLUMN_BELOW else 2, self.height() >= LARGE_FROM
        if self.lines and shape != self._shape:
            self._shape = columns, is_large = shape
            cells = (self._cell(line, is_large=is_large) for line in self.lines)
            table = wrapped(cells, columns, 14 if is_large else 4, grow=[1] * columns)
            table.setHorizontalSpacing(18)
            self.refill(framed(column(None, table, None, spacing=0)))

    def _cell(self, line: CastLine, *, is_large: bool) -> QWidget:
        words, face = self._words, self._faces[line.seat]
        is_sore = line.memory is not None and line.memory.feeling is Feeling.GRUDGE
        expression = Expression.ACCUSING if is_sore else Expression.SPEAKING
        size, ratio = 60 if is_large else 44, self.devicePixelRatioF()
        likeness = picture(portrait(face.character, size, ratio, expression=expression), face.name)
        key = "to_you" if line.to == self._person else "to_another"
        who = words(f"memories.banter.{key}", name=face.name, other=self._faces[line.to].name)
        said = column(
            None,
            Label(who, theme.GOLD, 13 if is_large else 11, bold=True),
            prose(line.text, pixels=15 if is_large else 13),
            None,
            spacing=0,
        )
        return framed(row(likeness, said, spacing=10, grow=[0, 1]))
