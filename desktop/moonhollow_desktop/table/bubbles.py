"""Remarks and greetings as bubbles at their speakers' seats, with lines to those addressed."""

from collections.abc import Callable, Mapping, Sequence
from math import ceil

from PySide6.QtCore import QLineF, QObject, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPainterPath, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from moonhollow.rules.events import Spoke, WolfSpoke
from moonhollow.rules.seats import Seat
from moonhollow.showing.captions import replies_in
from moonhollow.talk.addressing import Address, addressed_by
from moonhollow.text.typed import printable
from moonhollow_desktop import theme
from moonhollow_desktop.table.effects import draw_arrow
from moonhollow_desktop.table.geometry import Floorplan, free_spot
from moonhollow_desktop.table.pages import PageContext, speech_chips, speech_text
from moonhollow_desktop.widgets.basics import Label, column, heading, prose, row
from moonhollow_desktop.widgets.containers import FlowLayout
from moonhollow_desktop.widgets.motion import Motion

MOST_BUBBLES = 3
MOST_LINES = 3
"""To the seats addressed."""
WIDTHS = (310, 370, 440, 480, 530, 590, 660)
LINGERING_SHAPES = ((250, 3), (180, 2), (200, 1), (130, 2))
"""Widths and lines, tried in turn."""
GREETING_WIDTHS = (270, 230, 320, 190, 400, 480)
ADDRESS_COLOURS = {
    Address.ASKED: theme.BLUE,
    Address.DISPUTED: theme.VIOLET,
    Address.ACCUSED: theme.RED,
    Address.TARGETED: theme.RED,
    Address.ANSWERED: theme.INK,
    Address.AGREED: theme.GREEN,
    Address.DEFENDED: theme.GREEN,
}


class Bubble(QWidget):
    """The words. Its outline is drawn on the table beneath, in one piece with its tail."""

    def __init__(self, table: QWidget, seat: Seat, told: str, context: PageContext) -> None:
        super().__init__(table)
        self.seat = seat
        self._advance = context.advance
        self.setAccessibleName(told)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton:
            self._advance()


class LatestBubble(Bubble):
    def __init__(
        self, table: QWidget, spoke: Spoke | WolfSpoke, context: PageContext, plan: Floorplan
    ) -> None:
        super().__init__(table, spoke.seat, context.shown.narrator.tell(spoke), context)
        self.spoke = spoke
        shown, scale = context.shown, plan.text_scale
        self.text = speech_text(spoke, shown, 16 * scale)
        replies = Label(replies_in(spoke.speech, shown.narrator, 1), theme.MUTED, 12 * plan.scale)
        replies.setMinimumWidth(1)
        self.next = context.next_button()
        self.next.setStyleSheet("QPushButton[kind] { padding: 0 2px; }")
        name = heading(shown.narrator.seat(spoke.seat), 17 * scale)
        self._top = row(name, replies, self.next, grow=[0, 1])
        self.chips = speech_chips(spoke.speech, shown.narrator, 4, 11 * plan.scale)
        self._chip_rows = FlowLayout(*self.chips, gap=4)
        self._layout = column(self._top, self.text, self._chip_rows, spacing=2, grow=[0, 1])
        self._layout.setContentsMargins(*(round(side * scale) for side in (13, 7, 11, 9)))
        self.text.setMinimumHeight(1)
        self.setLayout(self._layout)
        self.ensurePolished()

    def size_at(self, width: int) -> tuple[QSize, bool]:
        """With whether it then reads well: its heading whole, and its lines few."""
        margins = self._layout.contentsMargins()
        inner = width - margins.left() - margins.right()
        document = self.text.document().clone()
        document.setTextWidth(inner)
        text = ceil(document.size().height()) + 2
        rest = self._top.sizeHint().height() + self._chip_rows.heightForWidth(inner) + 4
        size = QSize(width, text + rest + margins.top() + margins.bottom())
        is_short = text < 4 * self.text.fontMetrics().lineSpacing()
        return size, is_short and self._top.sizeHint().width() <= inner


class LingeringBubble(Bubble):
    """An earlier remark, cut to its first lines."""

    def __init__(
        self, table: QWidget, spoke: Spoke | WolfSpoke, context: PageContext, plan: Floorplan
    ) -> None:
        super().__init__(table, spoke.seat, context.shown.narrator.tell(spoke), context)
        self.spoke = spoke
        scale = plan.scale
        self._words = " ".join(printable(context.shown.narrator.speech(spoke))[:400].split())
        self._text = prose("", theme.MUTED, max(12, 13 * plan.text_scale))
        name = heading(context.shown.narrator.seat(spoke.seat), 12 * scale, theme.MUTED)
        self._layout = column(name, self._text, spacing=0)
        self._layout.setContentsMargins(*(round(side * scale) for side in (10, 5, 8, 6)))
        self.setLayout(self._layout)

    def cut_to(self, width: int, lines: int) -> QSize:
        room = round((width - 22) * (1 + 0.8 * (lines - 1)))  # Wrapping wastes the ends of lines.
        metrics = self._text.fontMetrics()
        self._text.setText(metrics.elidedText(self._words, Qt.TextElideMode.ElideRight, room))
        self._layout.invalidate()
        return QSize(width, self._layout.heightForWidth(width))


class GreetingBubble(Bubble):
    """Words from outside the match. They have no chips, since they assert nothing."""

    def __init__(
        self, table: QWidget, seat: Seat, text: str, context: PageContext, plan: Floorplan
    ) -> None:
        name, scale = context.faces[seat].name, plan.text_scale
        super().__init__(table, seat, f"{name}: {text}", context)
        self.text = prose(text, pixels=15 * scale)
        self._layout = column(heading(name, 14 * scale), self.text, spacing=0)
        self._layout.setContentsMargins(*(round(side * scale) for side in (12, 6, 10, 8)))
        self.setLayout(self._layout)

    def size_at(self, width: int) -> QSize:
        return QSize(width, self._layout.heightForWidth(width))


class Bubbles(QObject):
    """The latest remark in full, and those before it for as long as there is room."""

    def __init__(self, table: QWidget, face_of: Callable[[Seat], QPointF]) -> None:
        super().__init__(table)
        self.latest: LatestBubble | None = None
        self.lingering: list[LingeringBubble] = []
        """The most recent first."""
        self.greetings: list[GreetingBubble] = []
        self._table, self._face_of = table, face_of
        self._flight = Motion(table)
        self._prompt: QRect | None = None

    @property
    def addressed(self) -> Mapping[Seat, Address]:
        addressed = addressed_by(self.latest.spoke) if self.latest else {}
        return dict([*addressed.items()][:MOST_LINES])

    def show(
        self,
        remarks: Sequence[Spoke | WolfSpoke],
        context: PageContext,
        plan: Floorplan,
        *,
        is_new: bool,
    ) -> None:
        """`is_new` says that the last of them is being made now. `arrange` must follow."""
        self.clear()
        if remarks:
            *earlier, last = remarks[-MOST_BUBBLES:]
            self.latest = LatestBubble(self._table, last, context, plan)
            self.latest.next.setVisible(is_new)
            self.lingering = [LingeringBubble(self._table, e, context, plan) for e in earlier[::-1]]
            if is_new:
                self.latest.text.type_out()
                self._flight.glide(500)

    def greet(self, lines: Mapping[Seat, str], context: PageContext, plan: Floorplan) -> None:
        """All at once. `arrange` must follow."""
        self.clear()
        self.greetings = [
            GreetingBubble(self._table, seat, text, context, plan) for seat, text in lines.items()
        ]

    def clear(self) -> None:
        for bubble in filter(None, (self.latest, *self.lingering, *self.greetings)):
            bubble.hide()
            bubble.deleteLater()
        self.latest, self.lingering, self.greetings = None, [], []

    def arrange(self, plan: Floorplan, prompt: QRect | None) -> None:
        """`prompt` is the person's, if it is on the stage."""
        self._prompt = prompt
        taken = [prompt] if prompt else []
        self._place_greetings(plan, taken)
        if not self.latest:
            return
        self.latest.setGeometry(self._place_latest(self.latest, plan, taken))
        self.latest.show()
        taken.append(self.latest.geometry())
        lines = (QLineF(taken[-1].center(), self._face_of(seat)) for seat in self.addressed)
        on_lines = [
            QRect(line.pointAt(step / 12).toPoint(), QSize(1, 1))
            for line in lines
            for step in range(12)
        ]
        for bubble in self.lingering:
            face = self._face_of(bubble.seat)
            spots = (
                free_spot(plan, bubble.cut_to(round(width * plan.scale), rows), face, avoided)
                for avoided in ([*taken, *on_lines], taken)
                for width, rows in LINGERING_SHAPES
            )
            near = (s for s in spots if s and _gap(s, face) < 150 * plan.scale + plan.portrait)
            if spot := next(near, None):
                bubble.setGeometry(spot)
                taken.append(spot)
            bubble.setVisible(spot is not None)

    def draw(self, painter: QPainter, plan: Floorplan) -> None:
        for greeting in self.greetings:
            if not greeting.isHidden():
                self._outline(painter, greeting, plan, QColor(theme.NIGHT), theme.MUTED)
        if not self.latest:
            return
        start = QPointF(self.latest.geometry().center())
        for seat, address in self.addressed.items():
            ends = QLineF(start, self._face_of(seat))
            clearance, colour = plan.clearance(ends.p2()), ADDRESS_COLOURS[address]
            if self._prompt and ends.p2() == plan.face(0):
                ends, clearance = QLineF(start, _nearest(QRectF(self._prompt), start)), 3
            bend, width = ends.center(), 2.4 * plan.scale
            draw_arrow(painter, ends, bend, clearance, colour, width, self._flight.value)
        for age, bubble in reversed([*enumerate(self.lingering)]):
            if not bubble.isHidden():
                fill = theme.tinted(theme.PANEL, 0.96 - 0.1 * age)
                self._outline(painter, bubble, plan, fill, theme.LINE)
        edge = theme.RED if isinstance(self.latest.spoke, WolfSpoke) else theme.GOLD
        self._outline(painter, self.latest, plan, QColor(theme.NIGHT), edge)

    def _place_greetings(self, plan: Floorplan, taken: Sequence[QRect]) -> None:
        """At the width that seats the most of them. Any that then has no room is hidden."""

        def spots_at(width: int) -> list[QRect | None]:
            spots: list[QRect | None] = []
            for bubble in self.greetings:
                size, face = (
                    bubble.size_at(round(width * plan.text_scale)),
                    self._face_of(bubble.seat),
                )
                spots.append(free_spot(plan, size, face, [*taken, *filter(None, spots)]))
            return spots

        def flaws(spots: Sequence[QRect | None]) -> tuple[int, int]:
            """How many are left out, and how many tails would run under another bubble."""
            placed = [
                (s, self._face_of(b.seat)) for s, b in zip(spots, self.greetings, strict=True) if s
            ]
            tails = [QLineF(_nearest(QRectF(spot), face), face) for spot, face in placed]
            crossings = sum(
                any(spot.contains(tail.pointAt(step / 12).toPoint()) for step in range(2, 12))
                for tail in tails
                for spot, _ in placed
            )
            return len(spots) - len(placed), crossings

        best = min(map(spots_at, GREETING_WIDTHS), key=flaws)
        for bubble, spot in zip(self.greetings, best, strict=True):
            if spot:
                bubble.setGeometry(spot)
            bubble.setVisible(spot is not None)

    def _place_latest(self, bubble: LatestBubble, plan: Floorplan, taken: list[QRect]) -> QRect:
        """As narrow as reads well. Short of room, it drops its chips, and at last it scrolls."""
        face = self._face_of(bubble.seat)
        for has_chips in (True, False):
            for chip in bubble.chips:
                chip.setVisible(has_chips)
            for width in WIDTHS:
                size, reads_well = bubble.size_at(round(width * plan.text_scale))
                is_wide_enough = reads_well or width >= WIDTHS[2]
                if is_wide_enough and (spot := free_spot(plan, size, face, taken)):
                    return spot
        room = QRect(plan.stage)
        if taken:
            room.setBottom(taken[0].top() - 6)
        room.setHeight(min(room.height(), bubble.size_at(room.width())[0].height()))
        return room

    def _outline(
        self, painter: QPainter, bubble: Bubble, plan: Floorplan, fill: QColor, edge: str
    ) -> None:
        box, radius = QRectF(bubble.geometry()), 13 * plan.scale
        body = QPainterPath()
        body.addRoundedRect(box, radius, radius)
        face = self._face_of(bubble.seat)
        root = _nearest(box.adjusted(radius, radius, -radius, -radius), face)
        reach = QLineF(root, face)
        reach.setLength(reach.length() - plan.portrait / 2 - 2)
        across = reach.normalVector()
        across.setLength(radius * 0.9)
        side = across.p2() - root
        tail = QPainterPath()
        tail.addPolygon(QPolygonF([root + side, reach.p2(), root - side, root + side]))
        painter.setPen(QPen(QColor(edge), 1.2))
        painter.setBrush(fill)
        # A tail that ran under the latest bubble would seem to be that one's.
        in_front = self.latest if self.latest is not bubble else None
        is_covered = in_front and tail.intersects(QRectF(in_front.geometry()))
        painter.drawPath(body if is_covered else body.united(tail))


def _nearest(box: QRectF, to: QPointF) -> QPointF:
    x, y = min(max(to.x(), box.left()), box.right()), min(max(to.y(), box.top()), box.bottom())
    return QPointF(x, y)


def _gap(box: QRect, face: QPointF) -> float:
    return QLineF(_nearest(QRectF(box), face), face).length()
