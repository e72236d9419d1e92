"""The Board tab: where everyone stood at the playhead."""

from moonhollow_desktop.standings.panel import Standings
from moonhollow_desktop.studio.analysis import StudioAnalysis
from moonhollow_desktop.studio.playhead import Playhead
from moonhollow_desktop.studio.tabs import TabPage


class BoardPage(TabPage):
    def __init__(self, analysis: StudioAnalysis, playhead: Playhead) -> None:
        super().__init__(analysis, playhead)
        self.standings = Standings(playhead.shown, analysis.faces)
        self.standings.moment_wanted.connect(self._go_to)
        self.area.hide()
        self.body.addWidget(self.standings)

    def refresh(self) -> None:
        self.standings.follow(self.playhead.shown)

    def _go_to(self, moment: int) -> None:
        """`moment` counts the viewpoint's events, and the timeline counts all of them."""
        timeline, event = self.analysis.timeline, self.playhead.shown.events[moment]
        index = next(index for index, each in enumerate(timeline.events) if each is event)
        self.playhead.seek(timeline.place_at(index + 1))
