"""Suspicion on each seat through the match, a lane a seat."""

from collections.abc import Iterator

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from moonhollow.analysis.suspicion import is_own_belief
from moonhollow.belief.moves import percent
from moonhollow.rules.boards import Role
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.seats import Seat
from moonhollow_desktop import theme
from moonhollow_desktop.art.cards import ROLE_COLOURS
from moonhollow_desktop.art.icons import icon
from moonhollow_desktop.art.portraits import portrait
from moonhollow_desktop.copilot.suspects import chance_colour
from moonhollow_desktop.studio.findings import Findings
from moonhollow_desktop.studio.pages.page import FACE, TabPage, Wishes
from moonhollow_desktop.studio.playhead import Playhead
from moonhollow_desktop.widgets.basics import Part, hint

LEFT = FACE + 9


class SuspectsPage(TabPage):
    def __init__(self, findings: Findings, playhead: Playhead, wishes: Wishes) -> None:
        super().__init__(findings, playhead, wishes)
        playhead.viewpoint_changed.connect(self.refresh)

    def subject(self) -> object:
        return self.playhead.viewpoint

    def parts(self) -> Iterator[Part]:
        findings, playhead = self.findings, self.playhead
        whose = "own" if is_own_belief(findings.reel, playhead.viewpoint) else "onlooker"
        yield hint(
            self.words(f"studio.suspects.{whose}", seat=findings.narrator.seat(playhead.shown.seat))
        )
        yield from (Lane(findings, playhead, seat) for seat in findings.reel.board.seats)


class Lane(QWidget):
    def __init__(self, findings: Findings, playhead: Playhead, seat: Seat) -> None:
        super().__init__()
        self._findings, self._playhead, self._seat = findings, playhead, seat
        reel = findings.reel
        self._last, self._chapters = max(1, len(reel) - 1), reel.chapters
        knowledge = Knowledge(reel.board)
        self._died = len(reel)
        for place in reel.places(playhead.viewpoint):
            knowledge.learn(reel.event(place))
            if seat in knowledge.deaths:
                self._died = place
                break
        self.setFont(theme.body_font(12))
        self.setFixedHeight(self.fontMetrics().height() + 32)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName(findings.narrator.seat(seat))
        playhead.moved.connect(self._refresh)
        findings.changed.connect(self._refresh)
        self._refresh()

    @property
    def curve(self) -> dict[int, float]:
        """By place, for as long as the seat lived."""
        suspicion = self._findings.suspicion(self._playhead.viewpoint)
        return {place: each[self._seat] for place, each in suspicion.items() if place <= self._died}

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._playhead.seek(
            round(self._last * (event.position().x() - LEFT) / (self.width() - LEFT))
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        findings, shown, ratio = self._findings, self._playhead.shown, self.devicePixelRatioF()
        role, title = shown.knowledge.roles.get(self._seat), self.accessibleName()
        if role:
            title += " · " + findings.words(f"roles.{role}.name")
        words = QRectF(LEFT, 0, self.width() - LEFT, self.fontMetrics().height())
        character, is_out = findings.faces[self._seat].character, self._playhead.place >= self._died
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            face = portrait(character, FACE, ratio, out=is_out)
            painter.drawPixmap(0, self.height() - FACE - 4, face)
            painter.setPen(QColor(ROLE_COLOURS[role] if role else theme.INK))
            painter.drawText(words.adjusted(0, 0, -40, 0), Qt.TextFlag.TextSingleLine, title)
            if (now := self._now()) is not None:
                painter.setPen(QColor(chance_colour(now)))
                painter.drawText(words, Qt.AlignmentFlag.AlignRight, percent(now))
            track = QRectF(LEFT, words.bottom() + 1, words.width(), 30)
            self._draw_curve(painter, track, theme.RED if role is Role.WEREWOLF else theme.BLUE)

    def _draw_curve(self, painter: QPainter, track: QRectF, colour: str) -> None:
        def at(place: int, chance: float) -> QPointF:
            across = track.width() * place / self._last
            return QPointF(track.left() + across, track.bottom() - chance * track.height())

        painter.fillRect(track, QColor(theme.RAISED))
        painter.setPen(QPen(QColor(theme.PANEL), 1))
        painter.drawLines([QLineF(at(place, 0), at(place, 1)) for place in self._chapters])
        if curve := self.curve:
            line = [at(place, chance) for place, chance in curve.items()]
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.tinted(colour, 0.3))
            painter.drawPolygon(QPolygonF([*line, at(max(curve), 0), at(0, 0)]))
            painter.setPen(QPen(QColor(colour), 1.3))
            painter.drawPolyline(QPolygonF(line))
        if self._died <= self._last:
            grave = icon("grave", theme.MUTED, 13, self.devicePixelRatioF())
            corner = at(self._died, 0) + QPointF(2, -14)
            painter.drawPixmap(QPointF(min(corner.x(), track.right() - 13), corner.y()), grave)
        painter.setPen(QPen(QColor(theme.GOLD), 1.5))
        painter.drawLine(QLineF(at(self._playhead.place, 0), at(self._playhead.place, 1)))

    def _now(self) -> float | None:
        return self.curve.get(self._playhead.seen_place)

    def _refresh(self) -> None:
        now = self._now()
        self.setAccessibleDescription("" if now is None else percent(now))
        self.update()
