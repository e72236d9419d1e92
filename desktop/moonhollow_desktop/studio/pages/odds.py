"""The Odds tab: each side's chance to win through the match, and the turning points."""

from collections.abc import Iterator
from functools import partial

from moonhollow.rules.events import DayBroke
from moonhollow.rules.seats import Side
from moonhollow_desktop import theme
from moonhollow_desktop.studio.analysis import StudioAnalysis
from moonhollow_desktop.studio.pages.page import PageRequests, TabPage, note
from moonhollow_desktop.studio.playhead import Playhead
from moonhollow_desktop.widgets.basics import Part, heading, hint
from moonhollow_desktop.widgets.chart import Axis, Chart, Point, Series
from moonhollow_desktop.widgets.controls import Link
from moonhollow_desktop.widgets.emblems import SIDE_COLOURS


class OddsPage(TabPage):
    def __init__(
        self, analysis: StudioAnalysis, playhead: Playhead, requests: PageRequests
    ) -> None:
        super().__init__(analysis, playhead, requests)
        timeline = analysis.timeline
        dawns = {
            p: str(e.day) for p in timeline.chapters if isinstance(e := timeline.event(p), DayBroke)
        }
        ticks = dict(sorted(({0: "", len(timeline) - 1: ""} | dawns).items()))
        across = Axis(self.words("studio.odds.day"), list(ticks), "{:.0f}", list(ticks.values()))
        self.chart = Chart(across, Axis(self.words("studio.odds.chance"), (0, 0.25, 0.5, 0.75, 1)))
        self.chart.setFixedHeight(260)
        self.chart.clicked.connect(lambda x: playhead.seek(round(x)))
        self.body.insertWidget(0, self.chart)
        self.chart.setHidden(bool(analysis.refusal))
        playhead.moved.connect(self._point)
        analysis.changed.connect(self.refresh)
        self._point()

    def subject(self) -> object:
        return self.analysis.odds

    def parts(self) -> Iterator[Part]:
        analysis, words = self.analysis, self.words
        self.chart.plot([self._series(side) for side in SIDE_COLOURS])
        if not analysis.odds:
            yield hint(analysis.refusal or words("studio.odds.waiting"))
            return
        yield heading(words("studio.odds.turns"), 14)
        for place, turn in analysis.turns:
            sentence = analysis.wording.turning_point(turn)
            link = Link(sentence, partial(self.reveal, place), theme.INK, 13)
            link.setObjectName(f"turn-{place}")
            yield note(hint(f"◆ {self.when_of_turn(turn)}"), link)
        if not analysis.turns:
            yield hint(words("studio.odds.no_turns"))
        yield hint(words("studio.odds.method", count=analysis.odds[0][1].playouts))

    def _series(self, side: Side) -> Series:
        odds = ((place, chance.of(side)) for place, chance in self.analysis.odds)
        points = [Point(place, each.value, (each.low, each.high)) for place, each in odds]
        return Series(
            self.words(f"studio.side.{side}"), SIDE_COLOURS[side], points, side is Side.WOLVES
        )

    def _point(self) -> None:
        self.chart.point_at(self.playhead.place)
