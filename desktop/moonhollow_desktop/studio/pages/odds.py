"""Each side's chance to win through the match, and the turning points."""

from collections.abc import Iterator
from functools import partial

from moonhollow.rules.events import DayBroke
from moonhollow.rules.seats import Side
from moonhollow_desktop import theme
from moonhollow_desktop.studio.findings import Findings
from moonhollow_desktop.studio.pages.page import TabPage, Wishes, note
from moonhollow_desktop.studio.playhead import Playhead
from moonhollow_desktop.widgets.basics import Part, heading, hint
from moonhollow_desktop.widgets.chart import Axis, Chart, Point, Series
from moonhollow_desktop.widgets.emblems import SIDE_COLOURS
from moonhollow_desktop.widgets.link import Link


class OddsPage(TabPage):
    def __init__(self, findings: Findings, playhead: Playhead, wishes: Wishes) -> None:
        super().__init__(findings, playhead, wishes)
        reel = findings.reel
        dawns = {p: str(e.day) for p in reel.chapters if isinstance(e := reel.event(p), DayBroke)}
        ticks = dict(sorted(({0: "", len(reel) - 1: ""} | dawns).items()))
        across = Axis(self.words("studio.odds.day"), list(ticks), "{:.0f}", list(ticks.values()))
        self.chart = Chart(across, Axis(self.words("studio.odds.chance"), (0, 0.25, 0.5, 0.75, 1)))
        self.chart.setFixedHeight(260)
        self.chart.clicked.connect(lambda x: playhead.seek(round(x)))
        self.body.insertWidget(0, self.chart)
        playhead.moved.connect(self._point)
        findings.changed.connect(self.refresh)
        self._point()

    def subject(self) -> object:
        return self.findings.chances

    def parts(self) -> Iterator[Part]:
        findings, words = self.findings, self.words
        self.chart.plot([self._series(side) for side in SIDE_COLOURS])
        if not findings.chances:
            yield hint(words("studio.odds.waiting"))
            return
        yield heading(words("studio.odds.turns"), 14)
        for place, turn in findings.turns:
            sentence = findings.wording.turning_point(turn)
            link = Link(sentence, partial(self.reveal, place), theme.INK, 13)
            link.setObjectName(f"turn-{place}")
            yield note(hint(f"◆ {self.when(place)}"), link)
        if not findings.turns:
            yield hint(words("studio.odds.no_turns"))
        yield hint(words("studio.odds.method", count=findings.chances[0][1].odds.playouts))

    def _series(self, side: Side) -> Series:
        odds = ((place, chance.of(side)) for place, chance in self.findings.chances)
        points = [Point(place, each.value, (each.low, each.high)) for place, each in odds]
        return Series(
            self.words(f"studio.side.{side}"), SIDE_COLOURS[side], points, side is Side.WOLVES
        )

    def _point(self) -> None:
        self.chart.point_at(self.playhead.place)
