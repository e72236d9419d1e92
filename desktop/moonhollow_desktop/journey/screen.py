"""The journey: the evenings as a road of faces, and the chosen one's story and goals."""

from itertools import pairwise

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLayout, QWidget

from moonhollow.journey.evenings import EVENINGS, MAY_SKIP, PART, Evening, Journey
from moonhollow.showing.emblems import ROLE_COLOURS
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.art.cards import role_card
from moonhollow_desktop.art.figures import Expression
from moonhollow_desktop.art.portraits import portrait
from moonhollow_desktop.context import Context
from moonhollow_desktop.widgets.backdrop import Backdrop
from moonhollow_desktop.widgets.basics import (
    ENTER_KEYS,
    Button,
    Label,
    column,
    heading,
    hint,
    picture,
    prose,
    row,
)
from moonhollow_desktop.widgets.containers import FlowLayout, Scroller, card, framed, note, wrapped
from moonhollow_desktop.widgets.controls import Chip
from moonhollow_desktop.widgets.fields import exclusive
from moonhollow_desktop.widgets.stars import Stars, goal_lines, numbered_title
from moonhollow_desktop.widgets.tiles import Tile, face_tile

FACE = 58
ROAD_WIDTH = 450


class Road(QWidget):
    """One row for each part of the story."""

    chosen = Signal(object)

    def __init__(self, journey: Journey, first: Evening, words: Words, ratio: float) -> None:
        super().__init__()
        self._journey, self._words = journey, words
        evenings = list(EVENINGS.values())
        self.stops = {each: self._tile(each, ratio) for each in evenings}
        exclusive(self, list(self.stops.values()), lambda n: self.chosen.emit(evenings[n]))
        self.stops[first].setChecked(True)
        parts: list[QWidget | QLayout] = []
        for part, start in enumerate(range(0, len(evenings), PART)):
            parts.append(heading(words(f"journey.part.{part}"), 15))
            parts.append(wrapped(map(self._stop, evenings[start : start + PART]), PART, 4))
        self.setLayout(column(*parts, spacing=3))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for (_, before), (evening, after) in pairwise(self.stops.items()):
                if before.y() == after.y():
                    is_open = self._journey.is_open(evening)
                    colour = theme.tinted(theme.GOLD if is_open else theme.FAINT, 0.6)
                    style = Qt.PenStyle.SolidLine if is_open else Qt.PenStyle.DotLine
                    painter.setPen(QPen(colour, 2, style))
                    ends = (QPointF(each.geometry().center()) for each in (before, after))
                    painter.drawLine(*ends)

    def _tile(self, evening: Evening, ratio: float) -> Tile:
        words, is_open = self._words, self._journey.is_open(evening)
        name = numbered_title(evening, words)
        face = portrait(evening.host or "", FACE, ratio, out=not is_open)
        tile = face_tile(name, face, FACE, lambda: None)
        stars = words("evenings.stars", count=sum(self._journey.stars_of(evening)), most=3)
        tile.setAccessibleDescription(stars if is_open else words("evenings.shut"))
        return tile

    def _stop(self, evening: Evening) -> QLayout:
        number = Label(str(evening.number), theme.MUTED, 11)
        stars = Stars(self._journey.stars_of(evening), self._words, 14)
        under = row(None, number, stars, None, spacing=3)
        return column(row(None, self.stops[evening], None, spacing=0), under, spacing=0)


class JourneyScreen(Backdrop):
    wanted = Signal(object)
    """With the `Evening` to play."""

    def __init__(self, context: Context, journey: Journey, first: Evening | None = None) -> None:
        super().__init__(shade=0.5, dark_sky=True)
        self._journey = journey
        self._words = words = context.words
        self.evening = first or journey.next or [*EVENINGS.values()][-1]
        self.road = Road(journey, self.evening, words, self.devicePixelRatioF())
        self.road.chosen.connect(self._show)
        self._story = Scroller()
        self.sit = Button("", self._sit_down, "primary", pixels=16)
        road = card(Scroller(self.road), margin=(16, 10, 8, 10))
        road.setFixedWidth(ROAD_WIDTH)
        earned = journey.all_stars
        total = Label(words("evenings.stars", count=sum(earned), most=len(earned)), pixels=15)
        top = self.title_bar(words, "evenings.title", None, Stars([True], words, 20), total)
        story = card(self._story, self.sit, margin=18, grow=[1])
        self.centre(column(top, row(road, story, spacing=12, grow=[0, 1]), spacing=10), 1120, 640)
        self._show(self.evening)
        self.setFocusProxy(self.sit if self.sit.isEnabled() else self.road.stops[self.evening])

    def offer_again(self) -> None:
        """The table could not be laid."""
        self._show(self.evening)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.sit.click()
        else:
            super().keyPressEvent(event)

    def _sit_down(self) -> None:
        self.sit.setEnabled(False)
        self.sit.setText(self._words("evenings.laying"))
        self.wanted.emit(self.evening)

    def _show(self, evening: Evening) -> None:
        words, is_open = self._words, self._journey.is_open(evening)
        earned = self._journey.stars_of(evening)
        self.evening = evening
        parts: list[QWidget | QLayout] = [self._heading(evening)]
        if is_open:
            parts += [
                prose(evening.told("story", words), pixels=16),
                note(prose(evening.told("advice", words))),
            ]
        else:
            parts.append(hint(words("evenings.opens", number=evening.number - 1 - MAY_SKIP)))
        name = words(f"roles.{evening.role}.name")
        role = picture(role_card(evening.role, name, 84, self.devicePixelRatioF()), name)
        goals = column(None, goal_lines(evening, earned, words), None)
        parts.append(row(role, goals, spacing=16, grow=[0, 1]))
        self._story.refill(framed(column(*parts, None, spacing=12), margin=(0, 0, 6, 0)))
        key = "shut" if not is_open else "again" if any(earned) else "sit"
        self.sit.setText(words(f"evenings.{key}"))
        self.sit.setEnabled(is_open)

    def _heading(self, evening: Evening) -> QLayout:
        words, host = self._words, evening.host or ""
        face = portrait(host, 84, self.devicePixelRatioF(), expression=Expression.SPEAKING)
        facts = FlowLayout(
            Chip(words(f"roles.{evening.role}.name"), ROLE_COLOURS[evening.role]),
            Chip(words("evenings.seats", count=len(evening.board.roles))),
            Chip(words(f"evenings.against.{evening.level}")),
            Chip(words("evenings.position" if evening.begins else "evenings.deal")),
        )
        when = Label(words("evenings.evening", number=evening.number), theme.MUTED, 13)
        told = column(when, heading(evening.told("title", words), 24), facts, spacing=2)
        return row(picture(face, words(f"cast.name.{host}")), told, spacing=14, grow=[0, 1])
