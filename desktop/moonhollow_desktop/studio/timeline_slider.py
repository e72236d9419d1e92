"""The studio's slider: the match's nights and days, its odds, and marks worth a look."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QAbstractSlider

from moonhollow.analysis.judging import that_mattered
from moonhollow.rules import events as ev
from moonhollow.rules.proofs import deaths_in
from moonhollow.rules.seats import Side
from moonhollow.showing.captions import shortened
from moonhollow.showing.emblems import icon_for
from moonhollow_desktop import theme
from moonhollow_desktop.art.icons import icon
from moonhollow_desktop.studio.analysis import StudioAnalysis
from moonhollow_desktop.studio.playhead import Playhead
from moonhollow_desktop.widgets.basics import set_tip
from moonhollow_desktop.widgets.emblems import SIDE_COLOURS
from moonhollow_desktop.widgets.judgements import GRADE_LOOKS

HEIGHT, TITLES, MARKS, INSET = 96, 17, 20, 9
MARK = 14
LONGEST_TIP = 140


@dataclass(frozen=True, slots=True)
class TimelineMark:
    """An icon or a sign under the slider."""

    place: int
    colour: str
    icon: str = ""
    sign: str = ""
    """In place of an icon."""


class TimelineSlider(QAbstractSlider):
    def __init__(self, analysis: StudioAnalysis, playhead: Playhead) -> None:
        super().__init__(orientation=Qt.Orientation.Horizontal, maximum=len(analysis.timeline) - 1)
        self._analysis, self._playhead, self._timeline = analysis, playhead, analysis.timeline
        self.setAccessibleName(analysis.words("studio.timeline"))
        self.setFixedHeight(HEIGHT)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setValue(playhead.place)
        self.valueChanged.connect(self._follow_slider)
        playhead.moved.connect(self._follow_playhead)
        analysis.changed.connect(self.update)

    @property
    def marks(self) -> list[TimelineMark]:
        """Those that need the whole truth are for the view of everything alone."""
        analysis, viewpoint = self._analysis, self._playhead.viewpoint
        marks = [
            TimelineMark(place, theme.INK, name)
            for place in self._timeline.places(viewpoint)
            if (name := _icon_for(self._timeline.event(place)))
        ]
        if viewpoint == "god":
            lies = (lie for lie in analysis.lies if lie.is_new)
            marks += [TimelineMark(lie.place, theme.RED, "hidden") for lie in lies]
        for each in that_mattered(analysis.judged or ()):
            if viewpoint in ("god", each.played.seat):
                sign, colour = GRADE_LOOKS[each.grade]
                marks.append(TimelineMark(each.played.place, colour, sign=sign))
        return marks

    def x_of(self, place: float) -> float:
        return INSET + (self.width() - 2 * INSET) * place / max(1, self.maximum())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setValue(self._place_under(event.position()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        place = self._place_under(event.position())
        if event.buttons():
            self.setValue(place)
        seen = self._timeline.event(self._timeline.latest(self._playhead.viewpoint, place))
        set_tip(self, shortened(self._analysis.narrator.tell(seen), LONGEST_TIP))

    def paintEvent(self, event: QPaintEvent) -> None:
        track = QRectF(INSET, TITLES, self.width() - 2 * INSET, HEIGHT - TITLES - MARKS)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(track, QColor(theme.PANEL))
            self._draw_chapters(painter, track)
            if self._playhead.viewpoint == "god" and self._analysis.odds:
                self._draw_odds(painter, track)
            else:
                self._draw_places(painter, track)
            self._draw_marks(painter, track)
            x = self.x_of(self.value())
            painter.setPen(QPen(QColor(theme.GOLD), 2))
            painter.drawLine(QLineF(x, track.top(), x, track.bottom()))
            painter.setBrush(QColor(theme.GOLD))
            painter.drawEllipse(QPointF(x, track.top()), 3.5, 3.5)

    def _draw_chapters(self, painter: QPainter, track: QRectF) -> None:
        painter.setFont(theme.body_font(11))
        for start, end in pairwise([*self._timeline.chapters, self.maximum()]):
            event, left = self._timeline.event(start), self.x_of(start)
            is_night, width = isinstance(event, ev.NightFell), self.x_of(end) - left
            if not is_night:
                painter.fillRect(QRectF(left, TITLES, width, track.height()), QColor(theme.RAISED))
            title = self._analysis.narrator.tell(event)
            painter.setPen(QColor(theme.BLUE if is_night else theme.GOLD))
            if painter.fontMetrics().horizontalAdvance(title) + 4 <= width:
                painter.drawText(QPointF(left + 1, TITLES - 5), title)
            elif width > 12:
                name, colour = ("moon", theme.BLUE) if is_night else ("sun", theme.GOLD)
                emblem = icon(name, colour, 11, self.devicePixelRatioF())
                painter.drawPixmap(QPointF(left, 2), emblem)

    def _draw_places(self, painter: QPainter, track: QRectF) -> None:
        """A stroke for each thing that the viewpoint saw: tall for a speech, violet if secret."""
        strokes: defaultdict[tuple[str, float], list[QLineF]] = defaultdict(list)
        middle, now = track.center().y(), self.value()
        for place in self._timeline.places(self._playhead.viewpoint):
            event, x = self._timeline.event(place), self.x_of(place)
            reach = 13 if isinstance(event, ev.Spoke | ev.WolfSpoke) else 4
            colour = theme.VIOLET if isinstance(event, ev.Private) else theme.MUTED
            stroke = QLineF(x, middle - reach, x, middle + reach)
            strokes[colour, 0.9 if place <= now else 0.35].append(stroke)
        for tint, lines in strokes.items():
            painter.setPen(QPen(theme.tinted(*tint), 2))
            painter.drawLines(lines)

    def _draw_odds(self, painter: QPainter, track: QRectF) -> None:
        """The line climbs as the village gains."""

        def at(place: int, chance: float) -> QPointF:
            return QPointF(self.x_of(place), track.bottom() - chance * track.height())

        analysis, middle = self._analysis, track.height() / 2
        halves = {
            Side.VILLAGE: track.adjusted(0, 0, 0, -middle),
            Side.WOLVES: track.adjusted(0, middle, 0, 0),
        }
        odds = analysis.odds
        line = [at(place, each.village) for place, each in odds]
        painter.setPen(Qt.PenStyle.NoPen)
        lead = QPolygonF([*line, at(odds[-1][0], 0.5), at(odds[0][0], 0.5)])
        for side, half in halves.items():
            painter.setClipRect(half)
            painter.setBrush(theme.tinted(SIDE_COLOURS[side], 0.35))
            painter.drawPolygon(lead)
        painter.setClipping(False)
        painter.setPen(QPen(theme.tinted(theme.INK, 0.25), 1, Qt.PenStyle.DotLine))
        painter.drawLine(QLineF(at(0, 0.5), at(self.maximum(), 0.5)))
        painter.setPen(QPen(QColor(theme.INK), 1.6))
        painter.drawPolyline(QPolygonF(line))
        corners = {
            Side.VILLAGE: Qt.AlignmentFlag.AlignTop,
            Side.WOLVES: Qt.AlignmentFlag.AlignBottom,
        }
        for side, corner in corners.items():
            name = analysis.words(f"studio.odds.ahead.{side}")
            box = painter.boundingRect(track.adjusted(12, 1, 0, -1), corner, name)
            painter.fillRect(box.adjusted(-3, 0, 3, 0), theme.tinted(theme.NIGHT, 0.75))
            painter.setPen(QColor(SIDE_COLOURS[side]))
            painter.drawText(box, corner, name)
        painter.setPen(QPen(QColor(theme.NIGHT), 1.5))
        painter.setBrush(QColor(theme.GOLD))
        for place, turn in analysis.turns:
            centre = at(place, turn.after.village)
            tips = ((0, -7), (7, 0), (0, 7), (-7, 0))
            painter.drawPolygon(QPolygonF([centre + QPointF(*tip) for tip in tips]))

    def _draw_marks(self, painter: QPainter, track: QRectF) -> None:
        painter.setFont(theme.body_font(13, bold=True))
        for mark in self.marks:
            box = QRectF(self.x_of(mark.place) - MARK / 2, track.bottom() + 5, MARK, MARK)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(mark.colour if mark.sign else theme.NIGHT))
            painter.drawEllipse(box)
            if mark.sign:
                painter.setPen(QColor(theme.NIGHT))
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, mark.sign)
            else:
                emblem = icon(mark.icon, mark.colour, MARK, self.devicePixelRatioF())
                painter.drawPixmap(box.topLeft(), emblem)

    def _place_under(self, point: QPointF) -> int:
        """Among the marks, it is the nearest one's."""
        near = [m.place for m in self.marks if abs(self.x_of(m.place) - point.x()) <= MARK / 2]
        places = near if near and point.y() > HEIGHT - MARKS else range(len(self._timeline))
        return min(places, key=lambda place: abs(self.x_of(place) - point.x()))

    def _follow_slider(self, place: int) -> None:
        if place != self._playhead.place:
            self._playhead.seek(place)

    def _follow_playhead(self) -> None:
        self.setValue(self._playhead.place)
        self.update()


def _icon_for(event: ev.Event) -> str:
    is_marked = deaths_in(event) or isinstance(event, ev.SheriffElected | ev.Pardoned)
    return icon_for(event)[0] if is_marked else ""
