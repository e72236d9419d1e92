"""Shows the log one event at a time, at a reader's pace, while the match runs ahead."""

import asyncio
from math import inf

from PySide6.QtCore import QObject, Signal

from moonhollow.match.clock import Clock
from moonhollow.match.live import first_of
from moonhollow.match.night import Curtain
from moonhollow.records.entries import Shown, Watching
from moonhollow.records.recorder import Recorder
from moonhollow.records.settings import Pace
from moonhollow.rules.asks import Ask
from moonhollow.rules.events import Departed, Event
from moonhollow.rules.views import Viewpoint
from moonhollow.text.catalogue import Words
from moonhollow_desktop.table.pacing import seconds_on_stage, takes_the_stage
from moonhollow_desktop.table.shown import ShownSoFar


class Presenter(QObject):
    """The match's `Audience`."""

    added = Signal(object)
    """An event has joined `shown`."""
    staged = Signal(object)
    """An event has the stage, until its time is up or `advance` is called."""
    waiting_changed = Signal(bool)
    """Whether the show is waiting for the match."""
    viewpoint_changed = Signal()
    person_died = Signal()
    """The show waits for `advance` or `skip_to_end`."""
    person_nudged = Signal()
    person_skipped = Signal()

    def __init__(
        self, recorder: Recorder, words: Words, clock: Clock, curtain: Curtain, pace: Pace
    ) -> None:
        super().__init__()
        self._recorder = recorder
        self._log = recorder.game.events
        self._person = recorder.header.user_seat
        self._words = words
        self._clock = clock
        self._curtain = curtain
        self._pace = pace
        self._speed = 1.0
        self._cursor = 0
        self._skipping = False
        self._advanced = False
        self._lingering = False
        self._stirred = asyncio.Event()
        self._grew = asyncio.Event()
        self._idle = asyncio.Event()
        viewpoint: Viewpoint = self._person or "public"
        for entry in recorder.entries:
            if isinstance(entry, Shown):
                self._cursor = max(0, min(entry.count, len(self._log)))
            elif isinstance(entry, Watching):
                viewpoint = entry.viewpoint
        self.shown = self._seen_from(viewpoint)

    @property
    def is_up_to_date(self) -> bool:
        """Whether nothing has happened since what is on the stage."""
        return self._cursor == len(self._log)

    async def run(self) -> None:
        while not (self.is_up_to_date and self._recorder.game.result):
            if self.is_up_to_date or self._skipping:
                self._cursor = len(self._log)
                self._idle.set()
                if not self._recorder.game.result:
                    await self._wait_for_more()
            elif self._cursor >= self._curtain.showable and self.shown.viewpoint != "god":
                await self._wait_for_more()
            else:
                self._cursor += 1
                await self._show(self._log[self._cursor - 1])

    def advance(self) -> None:
        self._advanced = True
        self._stirred.set()

    def linger(self, lingering: bool) -> None:
        """Keep what is on the stage there past its time, as while it is read aloud."""
        self._lingering = lingering
        self._stirred.set()

    def skip_to_end(self) -> None:
        self._skipping = True
        self._grew.set()
        self.advance()

    def set_speed(self, speed: float) -> None:
        self._speed = speed
        self._stirred.set()

    def watch(self, viewpoint: Viewpoint) -> None:
        self._recorder.note(Watching(viewpoint))
        self.shown = self._seen_from(viewpoint)
        self._grew.set()
        self.viewpoint_changed.emit()

    def log_grew(self) -> None:
        if not self.is_up_to_date:
            self._idle.clear()
            self._grew.set()

    async def caught_up(self) -> None:
        await self._idle.wait()

    def nudged(self, ask: Ask) -> None:
        if ask.seat == self._person:
            self.person_nudged.emit()

    def skipped(self, ask: Ask) -> None:
        if ask.seat == self._person:
            self.person_skipped.emit()

    async def _wait_for_more(self) -> None:
        self._grew.clear()
        self.waiting_changed.emit(True)
        await self._grew.wait()
        self.waiting_changed.emit(False)

    async def _show(self, event: Event) -> None:
        if not self.shown.offer(event):
            return
        self._advanced = False
        self.added.emit(event)
        if isinstance(event, Departed) and event.seat == self._person == self.shown.seat:
            self.person_died.emit()
            await self._hold(inf)
        elif takes_the_stage(event, self.shown):
            self.staged.emit(event)
            await self._hold(seconds_on_stage(event, self.shown, self._pace, self._person))
        else:
            return
        self._recorder.note(Shown(self._cursor))

    async def _hold(self, seconds: float) -> None:
        start = self._clock.now
        while not self._advanced:
            end = inf if self._lingering else start + seconds / self._speed
            if self._clock.now >= end:
                return
            self._stirred.clear()
            await first_of(self._stirred.wait(), self._clock.sleep_until(end))

    def _seen_from(self, viewpoint: Viewpoint) -> ShownSoFar:
        header = self._recorder.header
        log = self._log[: self._cursor]
        board, among_bots = header.setup.board, header.is_among_bots
        return ShownSoFar(board, header.names, self._words, viewpoint, log, among_bots=among_bots)
