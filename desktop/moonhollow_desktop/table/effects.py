"""What is drawn over the table: ballots as arrows, and an animation for some events."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPixmap, QPolygonF
from PySide6.QtWidgets import QWidget

from moonhollow.rules import events as ev
from moonhollow.rules.boards import Role
from moonhollow.rules.proofs import deaths_in
from moonhollow.rules.seats import Seat
from moonhollow.showing.captions import Face
from moonhollow.showing.emblems import icon_for
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.art.cards import role_card
from moonhollow_desktop.art.icons import icon
from moonhollow_desktop.art.portraits import portrait
from moonhollow_desktop.widgets.motion import Motion, draw_centred, draw_turning, part


@dataclass(frozen=True, slots=True)
class Scene:
    """Where the table's seats and centre are, for one frame of an effect."""

    spots: Mapping[Seat, QPointF]
    faces: Mapping[Seat, Face]
    centre: QPointF
    portrait: int
    ratio: float
    words: Words

    def card(self, role: Role | None) -> QPixmap:
        title = self.words(f"roles.{role}.name") if role else ""
        return role_card(role, title, round(self.portrait * 0.72), self.ratio)


Drawing: TypeAlias = Callable[[QPainter, Scene, float], None]
"""Paints one frame, given the progress from 0 to 1."""


class Effects(QWidget):
    """A transparent layer over the table. The next event cuts the current animation short."""

    def __init__(self, table: QWidget, scene: Callable[[], Scene]) -> None:
        super().__init__(table)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.motion = Motion(self, eased=False)
        self._scene = scene
        self._drawing: Drawing | None = None

    def play(self, event: ev.Event | None) -> None:
        self.motion.finish()
        milliseconds, self._drawing = _animation_for(event)
        self.setVisible(self._drawing is not None)
        if self._drawing:
            self.motion.glide(milliseconds)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._drawing:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self._drawing(painter, self._scene(), self.motion.value)


def _animation_for(event: ev.Event | None) -> tuple[int, Drawing | None]:
    match event:
        case ev.MatchBegan():
            return 1500, _deal
        case ev.SheriffElected():
            return 900, partial(_badge, None, event.seat)
        case ev.BadgePassed():
            return 1000, partial(_badge, event.seat, event.heir)
        case ev.Dawn() if event.dead:
            return 1200, partial(_deaths, event.dead, theme.BLUE)
        case ev.Exiled() | ev.SelfDestructed():
            return 1200, partial(_deaths, (event.seat,), theme.RED)
        case ev.Shot() | ev.Taken():
            return 1500, partial(_shot, event.seat, event.target)
        case ev.Duelled():
            [loser] = deaths_in(event)
            swords = partial(_send, event.seat, event.target, *icon_for(event))
            return 1900, partial(_death_after, swords, loser, theme.RED)
        case ev.Followed():
            grief = partial(_send, event.leader, event.seat, *icon_for(event))
            return 1600, partial(_death_after, grief, event.seat, theme.PINK)
        case ev.Bound(lovers=(one, other)) | ev.LoversMet(lovers=(one, other)):
            return 1600, partial(_bind, one, other)
        case ev.Lulled() | ev.Charmed():
            return 1300, partial(_send, event.seat, event.target, *icon_for(event))
        case ev.Pardoned() | ev.Challenged():
            return 1500, partial(_show_card, event.seat, event.role)
        case ev.Inspected():
            return 1500, partial(_show_card, event.target, event.role)
        case ev.MatchEnded():
            return 1800, partial(_unmask, event.roles)
    return 0, None


def _deal(painter: QPainter, scene: Scene, progress: float) -> None:
    for place, spot in enumerate(scene.spots.values()):
        start = 0.5 * place / len(scene.spots)
        if flown := part(progress, start, start + 0.25):
            painter.setOpacity(1 - part(progress, 0.8, 1))
            draw_centred(painter, scene.centre + (spot - scene.centre) * flown, scene.card(None))


def _badge(
    giver: Seat | None, heir: Seat | None, painter: QPainter, scene: Scene, progress: float
) -> None:
    """With no heir it rises to the middle of the table and is gone."""
    beside = QPointF(-0.48, 0.1) * scene.portrait
    start, end = (scene.spots[s] + beside if s else scene.centre for s in (giver, heir))
    flown = part(progress, 0, 0.9)
    height = 4 * flown * (1 - flown)
    at = start + (end - start) * flown - QPointF(0, scene.portrait * height)
    painter.setOpacity(1 - part(progress, 0.9 if heir else 0.4, 1))
    size = 0.3 + 0.7 * height
    draw_centred(painter, at, icon("badge", theme.GOLD, scene.portrait, scene.ratio), size, size)


def _deaths(
    dead: tuple[Seat, ...], colour: str, painter: QPainter, scene: Scene, progress: float
) -> None:
    """The living face drains away from over the grey one, and a ring spreads."""
    for seat in dead:
        spot, spread = scene.spots[seat], part(progress, 0, 0.7)
        painter.setOpacity(1 - part(progress, 0.1, 1))
        living = portrait(scene.faces[seat].character, scene.portrait, scene.ratio)
        draw_centred(painter, spot, living)
        if spread:
            painter.setPen(QPen(theme.tinted(colour, 1 - spread), 6))
            radius = scene.portrait * (0.5 + 0.6 * spread)
            painter.drawEllipse(spot, radius, radius)


def _shot(hunter: Seat, target: Seat, painter: QPainter, scene: Scene, progress: float) -> None:
    _deaths((target,), theme.RED, painter, scene, max(0.0, progress - 0.25) / 0.75)
    line = QLineF(scene.spots[hunter], scene.spots[target])
    tail, head = part(progress, 0.12, 0.4), part(progress, 0, 0.25)
    if head > tail:
        painter.setOpacity(1)
        for colour, alpha, width in ((theme.GOLD, 0.4, 11), ("white", 1.0, 3)):
            painter.setPen(QPen(theme.tinted(colour, alpha), width, c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(line.pointAt(tail), line.pointAt(head))


def _death_after(
    blow: Drawing, seat: Seat, colour: str, painter: QPainter, scene: Scene, progress: float
) -> None:
    _deaths((seat,), colour, painter, scene, max(0.0, progress - 0.4) / 0.6)
    blow(painter, scene, min(1.0, progress / 0.6))


def _bind(one: Seat, other: Seat, painter: QPainter, scene: Scene, progress: float) -> None:
    for start, end in ((one, other), (other, one)):
        _send(start, end, "heart", theme.PINK, painter, scene, progress)


def _send(
    giver: Seat,
    target: Seat,
    name: str,
    colour: str,
    painter: QPainter,
    scene: Scene,
    progress: float,
) -> None:
    """An icon flies from one seat to another, swells there and is gone."""
    start, end = scene.spots[giver], scene.spots[target]
    landed = part(progress, 0.65, 1)
    painter.setOpacity(1 - landed)
    at, size = start + (end - start) * part(progress, 0, 0.65), 0.6 + 0.5 * landed
    draw_centred(painter, at, icon(name, colour, scene.portrait, scene.ratio), size, size)


def _show_card(seat: Seat, role: Role, painter: QPainter, scene: Scene, progress: float) -> None:
    painter.setOpacity(part(progress, 0, 0.1) - part(progress, 0.85, 1))
    turn = part(progress, 0.1, 0.5)
    draw_turning(painter, scene.spots[seat], scene.card(None), scene.card(role), turn)


def _unmask(roles: tuple[Role, ...], painter: QPainter, scene: Scene, progress: float) -> None:
    """The cards turn over round the table, and stay."""
    painter.setOpacity(part(progress, 0, 0.1))
    for seat, role in enumerate(roles, 1):
        start = 0.1 + 0.6 * (seat - 1) / len(roles)
        at = scene.spots[seat] - QPointF(0, scene.portrait * 0.08)
        turn = part(progress, start, start + 0.3)
        draw_turning(painter, at, scene.card(None), scene.card(role), turn)


STEPS = 48


def draw_arrow(
    painter: QPainter,
    ends: QLineF,
    centre: QPointF,
    clearance: float,
    colour: str,
    width: float,
    progress: float,
) -> None:
    """A curve bowed towards the table's centre, which stops `clearance` short of its target."""
    bend = ends.center() * 0.45 + centre * 0.55
    # As complex numbers, since each sum of Qt's points is a slow call.
    start, middle, end = (complex(at.x(), at.y()) for at in (ends.p1(), bend, ends.p2()))
    points = [
        start * (1 - t) ** 2 + middle * (2 * t * (1 - t)) + end * t**2
        for t in (step / STEPS for step in range(STEPS + 1))
    ]
    points = [point for point in points if abs(point - end) > clearance]
    curve = [QPointF(at.real, at.imag) for at in points[: round(len(points) * progress)]]
    if len(curve) < 3:
        return
    head = [curve[-1]]
    for angle in (26, -26):
        barb = QLineF(curve[-1], curve[-3])
        barb.setLength(7 + width * 2.6)
        barb.setAngle(barb.angle() + angle)
        head.append(barb.p2())
    for ink, extra in ((theme.tinted(theme.NIGHT, 0.6), 3), (QColor(colour), 0)):
        pen = QPen(ink, width + extra, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.setPen(pen)
        painter.setBrush(ink)
        painter.drawPolyline(QPolygonF(curve[:-1]))
        painter.drawPolygon(QPolygonF(head))
