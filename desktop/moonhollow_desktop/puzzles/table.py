"""A puzzle's table: the seats with their marks, and the stage between them."""

from collections.abc import Collection, Mapping
from functools import partial

from PySide6.QtCore import QPointF, QRect, QSize, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from moonhollow.rules.seats import Seat
from moonhollow.showing.captions import Face
from moonhollow.showing.seat_look import Tag, seat_look_for
from moonhollow.showing.shown import ShownSoFar
from moonhollow_desktop import theme
from moonhollow_desktop.art.large_pictures import TABLE
from moonhollow_desktop.art.painting import glow
from moonhollow_desktop.table.geometry import Floorplan, plan_floor
from moonhollow_desktop.table.seat import SeatButton

NARROWEST = 636
"""Any less leaves no room for the stage between the seats."""
SLIM_STAGE = QSize(340, 240)


def _stage_box(plan: Floorplan) -> QRect:
    """At a small table the corner seats leave a wide stage too low, so it may be slimmer."""
    slim = QRect(plan.table.center(), SLIM_STAGE)
    slim.moveCenter(plan.stage.center())
    while any(slim.intersects(seat) for seat in plan.seats) and slim.height() > 0:
        slim.adjust(0, 2, 0, -2)
    return slim if slim.height() > plan.stage.height() + 20 else plan.stage


class PuzzleTable(QWidget):
    seat_clicked = Signal(int)
    seat_right_clicked = Signal(int)

    def __init__(
        self, faces: Mapping[Seat, Face], shown: ShownSoFar, me: Seat, stage: QWidget
    ) -> None:
        super().__init__()
        self._words, self._me, self._stage = shown.words, me, stage
        self._plan = plan_floor(QSize(1080, 700), len(faces))
        self.seats = {seat: SeatButton(self, face, self._plan) for seat, face in faces.items()}
        for seat, button in self.seats.items():
            button.look = seat_look_for(
                seat, shown, is_me=seat == me, ballot=None, wolf_chance=None, is_tables_view=False
            )
            button.clicked.connect(lambda _=False, seat=seat: self.seat_clicked.emit(seat))
            button.mark_wanted.connect(partial(self.seat_right_clicked.emit, seat))
        stage.setParent(self)
        self.setMinimumWidth(NARROWEST)
        TABLE[True].painted.connect(self._repaint)

    def show_marks(
        self, marks: Mapping[Seat, bool], supposed: Mapping[Seat, bool], lit: Collection[Seat]
    ) -> None:
        """True marks a wolf."""
        words = self._words
        for seat, button in self.seats.items():
            button.address = None
            if (is_wolf := marks.get(seat, supposed.get(seat))) is not None:
                side, colour = ("wolf", theme.RED) if is_wolf else ("good", theme.GREEN)
                if seat not in marks:
                    side, colour = f"if_{side}", theme.VIOLET
                button.address = Tag(words(f"puzzles.mark.{side}"), colour)
            button.is_speaking = seat in lit
            button.refresh()
            mark = button.address.text if button.address else words("puzzles.mark.none")
            told = [mark, *[words("puzzles.mark.lit")] * (seat in lit)]
            button.setAccessibleDescription("; ".join([*told, button.accessibleDescription()]))
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._plan = plan_floor(self.size(), len(self.seats))
        for seat, button in self.seats.items():
            button.place(self._plan, self._place_of(seat))
        self._stage.setGeometry(_stage_box(self._plan))

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio, halo = self.devicePixelRatioF(), round(self._plan.portrait * 2.1)
        with QPainter(self) as painter:
            TABLE[True].draw(painter, self._plan.table, ratio)
            for seat, button in self.seats.items():
                if button.is_speaking:
                    corner = self._plan.face(self._place_of(seat)) - QPointF(halo / 2, halo / 2)
                    painter.drawPixmap(corner, glow("#ffdf94", halo, ratio))

    def _place_of(self, seat: Seat) -> int:
        return (seat - self._me) % len(self.seats)

    def _repaint(self) -> None:
        self.update()
