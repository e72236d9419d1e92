"""The base of the studio's tabs, and two that need the whole truth: Odds and Lies."""

from collections.abc import Iterable, Iterator
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QWidget

from moonhollow.analysis.lies import Lie
from moonhollow.analysis.odds import TurningPoint, chapter_of
from moonhollow.analysis.timeline import PlayedMove
from moonhollow.rules.events import DayBroke, Winner
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import StanceKind
from moonhollow_desktop import theme
from moonhollow_desktop.art.portraits import portrait
from moonhollow_desktop.studio.analysis import StudioAnalysis
from moonhollow_desktop.studio.playhead import Playhead
from moonhollow_desktop.widgets.basics import Label, Part, column, heading, hint, picture, row
from moonhollow_desktop.widgets.chart import QUARTERS, Axis, Chart, Point, Series
from moonhollow_desktop.widgets.containers import FlowLayout, Scroller, framed, note
from moonhollow_desktop.widgets.controls import Chip, Link
from moonhollow_desktop.widgets.emblems import WINNER_COLOURS

FACE = 30


class TabPage(QWidget):
    """One of the studio's tabs: a scrolling column, drawn only while it is in front."""

    what_if_wanted = Signal(object)
    replay_wanted = Signal(object)
    calls_wanted = Signal(object)
    """These three with a `PlayedMove`."""
    source_wanted = Signal(str)
    """With the name of the match that a play was learned from."""

    def __init__(self, analysis: StudioAnalysis, playhead: Playhead) -> None:
        super().__init__()
        self.analysis, self.playhead, self.words = analysis, playhead, analysis.words
        self.area = Scroller()
        self.body = column(self.area)
        self.setLayout(self.body)
        self._drawn: object = self
        playhead.moved.connect(self.refresh)
        analysis.changed.connect(self.refresh)

    def subject(self) -> object:
        """All that `parts` depends on and that may change. Nothing is drawn again until it does."""
        return None

    def parts(self) -> Iterable[Part]:
        raise NotImplementedError

    def refresh(self) -> None:
        if self.isVisible() and (subject := self.subject()) != self._drawn:
            self._drawn = subject
            self.area.refill(framed(column(*self.parts(), None, spacing=9), margin=(0, 0, 6, 0)))

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def reveal(self, place: int) -> None:
        """Go there, with a wider view if this one did not see it."""
        if place not in self.analysis.timeline.places(self.playhead.viewpoint):
            self.playhead.watch("god")
        self.playhead.seek(place)

    def link_to(self, place: int, subject: str) -> Link:
        """A title that says when it happened, and leads there."""
        when = self.analysis.narrator.tell(self.analysis.timeline.chapter_of(place))
        return Link(f"{when} · {subject}", partial(self.reveal, place), theme.INK, 14)

    def when_of_turn(self, turn: TurningPoint) -> str:
        return self.analysis.narrator.tell(chapter_of(self.analysis.timeline, turn))

    def decision_link(self, played: PlayedMove) -> Link:
        """What was done, by whom and when. It leads there."""
        text = self.analysis.wording.decision(self.analysis.decisions[played])
        link = Link(text, partial(self.reveal, played.place), theme.INK, 14)
        link.setObjectName(f"choice-{played.place}-{played.seat}")
        return link

    def retry_chips(self, played: PlayedMove) -> Iterator[Chip]:
        """An act out of turn answered no ask, so there is none to answer otherwise."""
        requests = {"studio.what_if.open": self.what_if_wanted} if played.ask_number else {}
        if self.analysis.can_fork:
            requests["studio.take_over.again"] = self.replay_wanted
        for key, request in requests.items() if played in self.analysis.decisions else ():
            chip = Chip(self.words(key), theme.BLUE, partial(request.emit, played), 11)
            chip.setObjectName(f"{key}-{played.place}-{played.seat}")
            yield chip

    def beside_face(self, seat: Seat, *parts: Part) -> QLayout:
        face = portrait(self.analysis.faces[seat].character, FACE, self.devicePixelRatioF())
        return row(column(picture(face), None), column(*parts, spacing=2), spacing=9, grow=[0, 1])


class OddsPage(TabPage):
    """Each side's chance to win through the match, and the turning points."""

    def __init__(self, analysis: StudioAnalysis, playhead: Playhead) -> None:
        super().__init__(analysis, playhead)
        timeline = analysis.timeline
        dawns = {
            p: str(e.day) for p in timeline.chapters if isinstance(e := timeline.event(p), DayBroke)
        }
        ticks = dict(sorted(({0: "", len(timeline) - 1: ""} | dawns).items()))
        across = Axis(self.words("studio.odds.day"), list(ticks), "{:.0f}", list(ticks.values()))
        self.chart = Chart(across, Axis(self.words("studio.odds.chance"), QUARTERS))
        self.chart.setFixedHeight(260)
        self.chart.clicked.connect(lambda x: playhead.seek(round(x)))
        self.body.insertWidget(0, self.chart)
        sides = analysis.odds[0][1].sides if analysis.odds else ()
        self.chart.plot([self._series(side) for side in sides])
        self.chart.setHidden(not analysis.odds)
        playhead.moved.connect(self._point)
        self._point()

    def parts(self) -> Iterator[Part]:
        analysis, words = self.analysis, self.words
        if not analysis.odds:
            yield hint(analysis.refusal)
            return
        yield heading(words("studio.odds.turns"), 14)
        for place, turn in analysis.turns:
            sentence = analysis.wording.turning_point(turn)
            link = Link(sentence, partial(self.reveal, place), theme.INK, 13)
            link.setObjectName(f"turn-{place}")
            yield note(hint(f"◆ {self.when_of_turn(turn)}"), link)
        if not analysis.turns:
            yield hint(words("studio.odds.no_turns"))
        yield hint(words("studio.odds.method"))

    def _series(self, side: Winner) -> Series:
        points = [Point(place, odds.of(side)) for place, odds in self.analysis.odds]
        name = self.words(f"studio.side.{side}")
        return Series(name, WINNER_COLOURS[side], points, dashed=side is Winner.WOLVES)

    def _point(self) -> None:
        self.chart.point_at(self.playhead.place)


class LiesPage(TabPage):
    """Every lie, with the truth and those who believed it."""

    def parts(self) -> Iterator[Part]:
        lies = [lie for lie in self.analysis.lies if lie.is_new]
        yield hint(self.words("studio.lie.method" if lies else "studio.lie.none"))
        if self.analysis.record.header.source:
            yield hint(self.words("studio.lie.heard"))
        for lie in lies:
            link = self.link_to(lie.place, self.analysis.narrator.seat(lie.liar))
            yield note(self.beside_face(lie.liar, link, *lie_parts(self, lie)))


def lie_parts(page: TabPage, lie: Lie) -> Iterator[Part]:
    words, narrator = page.words, page.analysis.narrator
    yield FlowLayout(*(Chip(narrator.stance(stance), theme.RED) for stance in lie.stances), gap=4)
    role = page.analysis.timeline.roles[lie.liar]
    is_posing = any(stance.kind is StanceKind.CLAIM for stance in lie.stances)
    key = "studio.lie.truth" if is_posing else "studio.lie.false_report"
    truth = words(key, seat=narrator.seat(lie.liar), a_role=words(f"roles.{role}.a_name"))
    yield Label(truth, pixels=13, wrap=True)
    for believer in lie.believers:
        text = words(f"studio.lie.{believer.sign}", seat=narrator.seat(believer.seat))
        yield Link(text, partial(page.reveal, believer.place), theme.BLUE)
    if not lie.believers:
        yield Label(words("studio.lie.nobody"), theme.MUTED, 12, wrap=True)
