"""The playhead: where the viewer is in a match, through whose eyes, and whether it plays."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, QTimer, Signal

from moonhollow.analysis.timeline import Timeline
from moonhollow.match.pacing import seconds_on_stage
from moonhollow.records.settings import Pace
from moonhollow.rules.events import Event
from moonhollow.rules.views import Viewpoint
from moonhollow.showing.shown import ShownSoFar
from moonhollow.text.catalogue import Words


class Playhead(QObject):
    moved = Signal()
    viewpoint_changed = Signal()
    """Just before `moved`."""
    playing_changed = Signal(bool)

    def __init__(self, timeline: Timeline, words: Words, pace: Pace, place: int) -> None:
        super().__init__()
        self._timeline, self._words = timeline, words
        self._pace = Pace.NORMAL if pace is Pace.MANUAL else pace
        self._speed = 1.0
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(lambda: self.step(1))
        self.is_playing = False
        self.viewpoint = timeline.viewpoints[0]
        self.place = place
        self.shown = self._shown()

    @property
    def seen_place(self) -> int:
        """The latest that the viewpoint saw, which is the one on the stage."""
        return self._timeline.latest(self.viewpoint, self.place)

    @property
    def on_stage(self) -> Event:
        return self._timeline.event(self.seen_place)

    @property
    def is_frozen(self) -> bool:
        return self._timeline.is_frozen(self.viewpoint, self.place)

    def seek(self, place: int) -> None:
        self.place = max(0, min(place, len(self._timeline) - 1))
        self.shown = self._shown()
        self._schedule_step()
        self.moved.emit()

    def step(self, direction: int) -> None:
        self._go_among(self._timeline.places(self.viewpoint), direction)

    def skip_chapter(self, direction: int) -> None:
        self._go_among([0, *self._timeline.chapters, len(self._timeline) - 1], direction)

    def watch(self, viewpoint: Viewpoint) -> None:
        if viewpoint in self._timeline.viewpoints and viewpoint != self.viewpoint:
            self.viewpoint = viewpoint
            self.shown = self._shown()
            self.viewpoint_changed.emit()
            self.seek(self.place)

    def play(self, playing: bool) -> None:
        """From the end, it starts again."""
        self.is_playing = playing
        self.playing_changed.emit(playing)
        if playing and self._is_at_end:
            self.seek(0)
        self._schedule_step()

    def set_speed(self, speed: float) -> None:
        self._speed = speed
        self._schedule_step()

    @property
    def _is_at_end(self) -> bool:
        return self.place >= self._timeline.places(self.viewpoint)[-1]

    def _go_among(self, places: Iterable[int], direction: int) -> None:
        if direction > 0:
            self.seek(min((p for p in places if p > self.place), default=self.place))
        else:
            here = self.place if self.is_frozen else self.seen_place
            self.seek(max((p for p in places if p < here), default=0))

    def _schedule_step(self) -> None:
        self._timer.stop()
        if self.is_playing and self._is_at_end:
            self.play(False)
        elif self.is_playing:
            seconds = seconds_on_stage(self.on_stage, self._pace, None, self.shown.motives)
            self._timer.start(round(1000 * seconds / self._speed))

    def _shown(self) -> ShownSoFar:
        timeline, viewpoint = self._timeline, self.viewpoint
        events = timeline.seen(viewpoint, self.place)
        return ShownSoFar(
            timeline.board, timeline.record.header.names, self._words, viewpoint, events
        )
