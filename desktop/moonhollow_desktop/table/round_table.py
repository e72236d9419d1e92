"""The round table: the village behind it, the seats around it and the stage upon it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QSize, QVariantAnimation, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from moonhollow.rules.events import BallotCounted, Event, Spoke, WolfSpoke
from moonhollow.rules.seats import Seat
from moonhollow.showing.captions import Face
from moonhollow.showing.emblems import seats_lit_by
from moonhollow.showing.seat_look import SeatLook, Tag
from moonhollow.showing.shown import ShownSoFar
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.art.figures import Expression
from moonhollow_desktop.art.large_pictures import TABLE, VALLEY
from moonhollow_desktop.art.painting import glow
from moonhollow_desktop.table.bubbles import ADDRESS_COLOURS, Bubbles
from moonhollow_desktop.table.effects import Effects, Scene, draw_arrow
from moonhollow_desktop.table.geometry import plan_floor
from moonhollow_desktop.table.greetings_page import GreetingsPage
from moonhollow_desktop.table.pages import PageContext, expression_in, page_for
from moonhollow_desktop.table.seat import SeatButton
from moonhollow_desktop.table.stage import Page, Stage
from moonhollow_desktop.widgets.basics import row
from moonhollow_desktop.widgets.motion import Motion


class RoundTable(QWidget):
    seat_clicked = Signal(int)
    mark_wanted = Signal(int)

    def __init__(self, faces: Mapping[Seat, Face], bottom_seat: Seat, words: Words) -> None:
        super().__init__()
        self._words = words
        self._faces = faces
        self._plan = plan_floor(QSize(1080, 700), len(faces))
        self.seats = {seat: SeatButton(self, face, self._plan) for seat, face in faces.items()}
        for seat, button in self.seats.items():
            button.clicked.connect(lambda _=False, seat=seat: self.seat_clicked.emit(seat))
            button.mark_wanted.connect(partial(self.mark_wanted.emit, seat))
        self.stage = Stage(self)
        self.bubbles = Bubbles(self, self._face)
        self._redraw_bubbles: Callable[[], None] = self.bubbles.clear
        self._bottom_seat = bottom_seat
        self._ballot: BallotCounted | None = None
        self._darkness = Motion(self)
        self._flight = Motion(self)
        self.effects = Effects(self, self._scene)
        for picture in (*VALLEY.values(), *TABLE.values()):
            picture.painted.connect(self._repaint)

    @property
    def is_animating(self) -> bool:
        motions = self.findChildren(Motion)
        return any(motion.state() is QVariantAnimation.State.Running for motion in motions)

    @property
    def is_low(self) -> bool:
        return self._plan.is_low

    @property
    def stage_has_focus(self) -> bool:
        focus = self.window().focusWidget()
        parts = filter(None, (self.stage, self.bubbles.latest))
        return focus is not None and any(part.isAncestorOf(focus) for part in parts)

    def seat_at_bottom(self, seat: Seat) -> None:
        self._bottom_seat = seat
        self._arrange()

    def set_looks(self, look_of: Callable[[Seat], SeatLook]) -> None:
        for seat, button in self.seats.items():
            button.look = look_of(seat)
            button.refresh()

    def set_night(self, night: bool) -> None:
        if self._darkness.endValue() != float(night):
            self._darkness.glide(900, self._darkness.value, float(night))

    def stage_event(self, event: Event | None, shown: ShownSoFar) -> None:
        """Put its page on the stage, and act it out. None clears the stage."""
        is_remark = shown.is_remark(event)
        has_page = event is not None and not is_remark
        self.stage.show_page(page_for(event, self._context(shown)) if event and has_page else None)
        self.show_remarks(shown.remarks if is_remark else (), shown, is_new=is_remark)
        self.spotlight(seats_lit_by(event) if event else (), event)

    def show_remarks(
        self, remarks: Sequence[Spoke | WolfSpoke], shown: ShownSoFar, *, is_new: bool = False
    ) -> None:
        """As bubbles, with the last in front. `is_new` says that it is being made now."""

        def redraw() -> None:
            self.bubbles.show(remarks, self._context(shown), self._plan, is_new=is_new)

        self._redraw_bubbles = redraw
        redraw()
        self._arrange_bubbles()
        addressed = self.bubbles.addressed
        for seat, button in self.seats.items():
            button.address = None
            if address := addressed.get(seat):
                text = self._words(f"table.address.{address}")
                button.address = Tag(text, ADDRESS_COLOURS[address])
        self.update()

    def show_greetings(self, lines: Mapping[Seat, str], shown: ShownSoFar) -> None:
        """Until the next event: as bubbles if all have room, and otherwise on the stage."""
        context = self._context(shown)
        prompt = Page()
        prompt.is_prompt, prompt.width_wanted = True, 0
        prompt.hold(row(context.next_button()), self._words("table.next"))
        self.stage.show_page(prompt)
        self._redraw_bubbles = lambda: self.bubbles.greet(lines, context, self._plan)
        self._redraw_bubbles()
        self._arrange_bubbles()
        if any(bubble.isHidden() for bubble in self.bubbles.greetings):
            self.show_remarks((), shown)
            self.stage.show_page(GreetingsPage(lines, context))
        for seat, button in self.seats.items():
            button.is_speaking = seat in lines
            button.expression = Expression.SPEAKING if seat in lines else Expression.CALM
        self.update()

    def spotlight(self, seats: Sequence[Seat], event: Event | None = None) -> None:
        """Light these seats, and act out the event."""
        for seat, button in self.seats.items():
            button.is_speaking = seat in seats
            button.expression = expression_in(event, seat)
        self._ballot = event if isinstance(event, BallotCounted) else None
        if self._ballot:
            self._flight.glide(600)
        self.effects.play(event)
        self.update()

    def offer_picks(
        self, why_not: Callable[[Seat], str] | None, picked: Collection[Seat] = ()
    ) -> None:
        for seat, button in self.seats.items():
            button.why_not = why_not(seat) if why_not else None
            button.is_picked = seat in picked
            button.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
        self._repaint()

    def paintEvent(self, event: QPaintEvent) -> None:
        ratio, darkness = self.devicePixelRatioF(), self._darkness.value
        layers = [(False, 1.0)] * (darkness < 1) + [(True, darkness)] * (darkness > 0)
        with QPainter(self) as painter:
            for night, opacity in layers:
                painter.setOpacity(opacity)
                VALLEY[night].draw(painter, self.rect(), ratio)
                TABLE[night].draw(painter, self._plan.table, ratio)
            painter.setOpacity(1)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            halo = round(self._plan.portrait * 2.1)
            for seat, button in self.seats.items():
                if button.is_speaking:
                    corner = self._face(seat) - QPointF(halo / 2, halo / 2)
                    painter.drawPixmap(corner, glow("#ffdf94", halo, ratio))
            if self._ballot:
                self._draw_ballot(painter, self._ballot)
            self.bubbles.draw(painter, self._plan)

    def _repaint(self) -> None:
        """The light that is showing is painted first, and the other ahead of dusk or dawn."""
        if self.isVisible():
            is_night, ratio = self._darkness.value > 0, self.devicePixelRatioF()
            for night in (is_night, not is_night):
                VALLEY[night].prepare(self.rect(), ratio)
                TABLE[night].prepare(self._plan.table, ratio)
            self.update()

    def _draw_ballot(self, painter: QPainter, ballot: BallotCounted) -> None:
        plan = self._plan
        for voter, target in ballot.votes:
            if target is not None and target != voter:
                ends = QLineF(self._face(voter), self._face(target))
                clearance = plan.clearance(ends.p2())
                colour = theme.GOLD if target in ballot.leaders else theme.INK
                centre, progress = QPointF(plan.table.center()), self._flight.value
                draw_arrow(painter, ends, centre, clearance, colour, 2.4 * plan.scale, progress)

    def _arrange(self) -> None:
        scale, self._plan = self._plan.text_scale, plan_floor(self.size(), len(self.seats))
        for seat, button in self.seats.items():
            button.place(self._plan, self._place_of(seat))
        self.effects.setGeometry(self.rect())
        self.stage.fit(self._plan.stage, self._plan.scale, self._plan.seats[0].top() - 4)
        if scale != self._plan.text_scale:
            self._redraw_bubbles()
        self._arrange_bubbles()
        self.update()

    def _arrange_bubbles(self) -> None:
        self.bubbles.arrange(self._plan, self.stage.geometry() if self.stage.page else None)

    def _context(self, shown: ShownSoFar) -> PageContext:
        return PageContext(shown, self._faces, self.devicePixelRatioF(), self.stage.clicked.emit)

    def _place_of(self, seat: Seat) -> int:
        return (seat - self._bottom_seat) % len(self.seats)

    def _face(self, seat: Seat) -> QPointF:
        return self._plan.face(self._place_of(seat))

    def _scene(self) -> Scene:
        plan, ratio = self._plan, self.devicePixelRatioF()
        spots = {seat: self._face(seat) for seat in self.seats}
        centre = QPointF(plan.stage.center())
        return Scene(spots, self._faces, centre, plan.portrait, ratio, self._words)
