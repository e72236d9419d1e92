"""The studio's log of all that the viewpoint saw. A click goes to that place."""

from bisect import bisect_right

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent, QShowEvent

from moonhollow.rules.events import Decided
from moonhollow.rules.views import Lens, Viewpoint
from moonhollow_desktop.shown import ShownSoFar
from moonhollow_desktop.studio.analysis import StudioAnalysis
from moonhollow_desktop.studio.playhead import Playhead
from moonhollow_desktop.table.log_panel import LogPanel


class ReplayLog(LogPanel):
    def __init__(self, analysis: StudioAnalysis, playhead: Playhead) -> None:
        super().__init__(analysis.words, follows=False)
        self._analysis, self._playhead = analysis, playhead
        self._written_for: Viewpoint | None = None
        self._moments: list[int] = []
        """For each event in the log, the count of the match's events with it."""
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        playhead.moved.connect(self._follow_playhead)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._follow_playhead()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if not self.textCursor().hasSelection():
            moment = self._moments[self.moment_under(event.position().toPoint())]
            self._playhead.seek(self._analysis.timeline.place_at(moment))

    def _follow_playhead(self) -> None:
        if not self.isVisible():
            return
        timeline, playhead = self._analysis.timeline, self._playhead
        if self._written_for != playhead.viewpoint:
            self._written_for = viewpoint = playhead.viewpoint
            lens = Lens(viewpoint)
            told = {n: e for n, e in enumerate(timeline.events, 1) if lens.admits(e)}
            told = {n: event for n, event in told.items() if not isinstance(event, Decided)}
            self._moments = list(told)
            names = playhead.shown.names
            self.rewrite(
                ShownSoFar(timeline.board, names, self._analysis.words, "god", told.values())
            )
        place = playhead.seen_place
        self.reveal(bisect_right(self._moments, timeline.moment(place)) - 1 if place else 0)
