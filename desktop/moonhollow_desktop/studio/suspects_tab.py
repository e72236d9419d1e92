"""The Suspects tab: suspicion on each seat through the match, a lane a seat."""

from collections.abc import Iterator

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from moonhollow.copilot.moves import percent
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.seats import Seat
from moonhollow.showing.emblems import ROLE_COLOURS, chance_colour
from moonhollow_desktop import theme
from moonhollow_desktop.art.icons import icon
from moonhollow_desktop.art.portraits import portrait
from moonhollow_desktop.studio.analysis import StudioAnalysis
from moonhollow_desktop.studio.playhead import Playhead
from moonhollow_desktop.studio.tabs import FACE, TabPage
from moonhollow_desktop.widgets.basics import Part, hint

LEFT = FACE + 9


class SuspectsPage(TabPage):
    def subject(self) -> object:
        return self.playhead.viewpoint

    def parts(self) -> Iterator[Part]:
        analysis, playhead = self.analysis, self.playhead
        whose = "own" if analysis.timeline.is_own_belief(playhead.viewpoint) else "onlooker"
        viewer = analysis.narrator.seat(playhead.shown.seat)
        yield hint(self.words(f"studio.suspects.{whose}", seat=viewer))
        yield from (Lane(analysis, playhead, seat) for seat in analysis.timeline.board.seats)


class Lane(QWidget):
    """One seat's suspicion, as a curve along the match."""

    def __init__(self, analysis: StudioAnalysis, playhead: Playhead, seat: Seat) -> None:
        super().__init__()
        self._analysis, self._playhead, self._seat = analysis, playhead, seat
        timeline = analysis.timeline
        self._last, self._chapters = max(1, len(timeline) - 1), timeline.chapters
        knowledge = Knowledge(timeline.board)
        self._died = len(timeline)
        for place in timeline.places(playhead.viewpoint):
            knowledge.learn(timeline.event(place))
            if seat in knowledge.deaths:
                self._died = place
                break
        self.setFont(theme.body_font(12))
        self.setFixedHeight(self.fontMetrics().height() + 32)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName(analysis.narrator.seat(seat))
        playhead.moved.connect(self._refresh)
        analysis.changed.connect(self._refresh)
        self._refresh()

    @property
    def curve(self) -> dict[int, float]:
        """By place, for as long as the seat lived."""
        suspicion = self._analysis.suspicion(self._playhead.viewpoint)
        return {place: each[self._seat] for place, each in suspicion.items() if place <= self._died}

    def mousePressEvent(self, event: QMouseEvent) -> None:
        share = (event.position().x() - LEFT) / (self.width() - LEFT)
        self._playhead.seek(round(self._last * share))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        analysis, shown, ratio = self._analysis, self._playhead.shown, self.devicePixelRatioF()
        role, title = shown.knowledge.roles.get(self._seat), self.accessibleName()
        if role:
            title += " · " + analysis.words(f"roles.{role}.name")
        words = QRectF(LEFT, 0, self.width() - LEFT, self.fontMetrics().height())
        character, is_out = analysis.faces[self._seat].character, self._playhead.place >= self._died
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
            is_wolf = self._seat in shown.knowledge.wolves
            self._draw_curve(painter, track, theme.RED if is_wolf else theme.BLUE)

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
