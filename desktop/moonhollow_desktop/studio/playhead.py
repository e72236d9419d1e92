"""Where the viewer is in a match, through whose eyes, and whether it is playing."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, QTimer, Signal

from moonhollow.analysis.timeline import Reel
from moonhollow.records.settings import Pace
from moonhollow.rules.events import Event
from moonhollow.rules.views import Viewpoint
from moonhollow.text.catalogue import Words
from moonhollow_desktop.table.pacing import seconds_on_stage
from moonhollow_desktop.table.shown import ShownSoFar


class Playhead(QObject):
    moved = Signal()
    viewpoint_changed = Signal()
    """Just before `moved`."""
    playing_changed = Signal(bool)

    def __init__(self, reel: Reel, words: Words, pace: Pace, place: int) -> None:
        super().__init__()
        self._reel, self._words = reel, words
        self._pace = Pace.NORMAL if pace is Pace.MANUAL else pace
        self._speed = 1.0
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(lambda: self.step(1))
        self.is_playing = False
        self.viewpoint = reel.viewpoints[0]
        self.place = place
        self.shown = self._shown()

    @property
    def seen_place(self) -> int:
        """The latest that the viewpoint saw, which is the one on the stage."""
        return self._reel.latest(self.viewpoint, self.place)

    @property
    def on_stage(self) -> Event:
        return self._reel.event(self.seen_place)

    @property
    def is_frozen(self) -> bool:
        return self._reel.is_frozen(self.viewpoint, self.place)

    def seek(self, place: int) -> None:
        self.place = max(0, min(place, len(self._reel) - 1))
        self.shown = self._shown()
        self._wind()
        self.moved.emit()

    def step(self, direction: int) -> None:
        self._go_among(self._reel.places(self.viewpoint), direction)

    def skip_chapter(self, direction: int) -> None:
        self._go_among([0, *self._reel.chapters, len(self._reel) - 1], direction)

    def watch(self, viewpoint: Viewpoint) -> None:
        if viewpoint in self._reel.viewpoints and viewpoint != self.viewpoint:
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
        self._wind()

    def set_speed(self, speed: float) -> None:
        self._speed = speed
        self._wind()

    @property
    def _is_at_end(self) -> bool:
        return self.place >= self._reel.places(self.viewpoint)[-1]

    def _go_among(self, places: Iterable[int], direction: int) -> None:
        if direction > 0:
            self.seek(min((p for p in places if p > self.place), default=self.place))
        else:
            here = self.place if self.is_frozen else self.seen_place
            self.seek(max((p for p in places if p < here), default=0))

    def _wind(self) -> None:
        self._timer.stop()
        if self.is_playing and self._is_at_end:
            self.play(False)
        elif self.is_playing:
            seconds = seconds_on_stage(self.on_stage, self.shown, self._pace, None)
            self._timer.start(round(1000 * seconds / self._speed))

    def _shown(self) -> ShownSoFar:
        reel, viewpoint = self._reel, self.viewpoint
        events = reel.seen(viewpoint, self.place)
        return ShownSoFar(reel.board, reel.record.header.names, self._words, viewpoint, events)
