"""A viewer's feed: one viewpoint's share of a match, as plain data, at that viewer's pace.

The match runs ahead, and each feed follows the log through its own `Lens`. It hands its client one
item at a time, and none of them holds a position in the log, since the gaps would betray secret
events. A seat is asked only once its feed has caught up, so the client has by then been given
the whole of its view. The window, the terminal and MCP are all clients, and see nothing else.
"""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import inf
from typing import Protocol, TypeAlias

from moonhollow.match.clock import Clock, first_of
from moonhollow.match.hands import Hand
from moonhollow.match.pacing import (
    SHOT_KINDS,
    NightDelay,
    may_bring_a_shot,
    seconds_on_stage,
    takes_the_stage,
)
from moonhollow.players.spec import AGENT
from moonhollow.records.entries import Advised, Guessed, Header, Shown, Watching
from moonhollow.records.recorder import Recorder
from moonhollow.records.settings import Pace
from moonhollow.rules.answers import Answer, check_answer
from moonhollow.rules.asks import Act, Ask, AskKind
from moonhollow.rules.events import (
    DayBroke,
    Decided,
    Departed,
    Event,
    NightFell,
    RoleCalled,
    Spoke,
)
from moonhollow.rules.refusals import Rule, RuleError
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Speech
from moonhollow.rules.views import Lens, Viewpoint


@dataclass(frozen=True, slots=True)
class Joined:
    """The feed has opened or changed its viewpoint. These events replace all earlier ones."""

    viewpoint: Viewpoint
    events: tuple[Event, ...]


@dataclass(frozen=True, slots=True)
class Happened:
    event: Event
    takes_the_stage: bool
    """Whether it stays until its time is up, or until `Feed.advance`."""


@dataclass(frozen=True, slots=True)
class Asked:
    ask: Ask
    seconds: float = inf
    """Until it is passed over."""


@dataclass(frozen=True, slots=True)
class Reminded:
    """The ask has been open for a long time."""


@dataclass(frozen=True, slots=True)
class TimeUp:
    """An answer that is given at once still counts."""


@dataclass(frozen=True, slots=True)
class Released:
    """The ask is over: its answer is recorded, or an interrupt has cut it short."""


@dataclass(frozen=True, slots=True)
class Waiting:
    """The feed has begun or ceased to wait for the match. It never says for whom."""

    is_waiting: bool


@dataclass(frozen=True, slots=True)
class OutOfTheMatch:
    """The viewer's seat has done its last act. A paced feed waits for `Feed.advance`."""


@dataclass(frozen=True, slots=True)
class Closed:
    """Nothing more will come, whether or not the match has ended."""


FeedItem: TypeAlias = (
    Joined | Happened | Asked | Reminded | TimeUp | Released | Waiting | OutOfTheMatch | Closed
)
Client: TypeAlias = Callable[[FeedItem], None]

REMARK_KINDS = (AskKind.REMARK, AskKind.WOLF_TALK)


class FeedSource(Protocol):
    """A match that is being run."""

    header: Header

    def open_feed(self, seat: Seat | None, client: Client) -> "Feed": ...


class Feed:
    """A `FeedSource` makes one. With no seat it is an onlooker's."""

    def __init__(
        self,
        recorder: Recorder,
        clock: Clock,
        seat: Seat | None,
        client: Client,
        pace: Pace | None,
        interrupt: Callable[[Seat, Act], None],
    ) -> None:
        self.seat = seat
        self.ask: Ask | None = None
        self.night_delay: NightDelay | None = None
        self.shot_seconds: Callable[[], float] | None = None
        """How long to wait after any death, so that one who holds fire is not noticed."""
        self.hand = Hand()
        self.shown = 0
        """How many of the log's events it has gone past. Never tell a client."""
        self._recorder = recorder
        self._game = recorder.game
        self._log = recorder.game.events
        self._clock = clock
        self._client = client
        self._pace = pace
        self._interrupt = interrupt
        self._speed = 1.0
        self._motives: dict[Seat, str] = {}
        self._reply: asyncio.Future[Answer] | None = None
        self._skipping = self._advanced = self._lingering = False
        self._night_released = 0
        self._stirred, self._grew = asyncio.Event(), asyncio.Event()
        self._idle, self._at_rest = asyncio.Event(), asyncio.Event()
        # An agent that comes back is told the match from the start, so its place is not kept.
        self._keeps_place = seat is None or recorder.header.occupants[seat - 1].player != AGENT
        viewpoint: Viewpoint = seat or "public"
        for entry in recorder.entries:
            if isinstance(entry, Shown) and entry.seat == seat:
                self.shown = max(0, min(entry.count, len(self._log)))
            elif isinstance(entry, Watching) and entry.seat == seat:
                viewpoint = entry.viewpoint
        self._noted = self.shown
        self._join(viewpoint)

    # What a client may do.

    def answer(self, ask: Ask, answer: Answer) -> None:
        """An illegal, stale or doubled answer raises `RuleError` and changes nothing."""
        if self._reply is None or not self.awaits(ask):
            raise RuleError(Rule.NOT_ASKED)
        check_answer(ask, answer, self._game.setup.board)
        self.hand.has_passed &= not isinstance(answer.move, Speech)
        self.hand.is_away = False
        self._reply.set_result(answer)

    def awaits(self, ask: Ask | None) -> bool:
        return self.ask == ask and self._reply is not None and not self._reply.done()

    @property
    def interrupts(self) -> tuple[Act, ...]:
        """What the seat may do out of turn, in answer to what the viewer is looking at."""
        is_choosing = self.ask is not None and not self.ask.takes_speech
        if self.seat is None or is_choosing or not self._is_up_to_date:
            return ()
        return self._game.interrupts(self.seat)

    def interrupt(self, act: Act) -> None:
        """Does nothing if the moment has passed."""
        if self.seat and act in self.interrupts:
            self._interrupt(self.seat, act)
            self.advance()

    def move_on(self) -> None:
        """Be offered this open floor no more. A remark that is being asked for is passed."""
        self.hand.move_on()
        if (ask := self.ask) and self.awaits(ask) and ask.kind in REMARK_KINDS:
            self.answer(ask, Answer(None))

    def advance(self) -> None:
        self._advanced = True
        self._stirred.set()

    def linger(self, lingering: bool) -> None:
        """Keep what is on the stage there past its time, as while it is read aloud."""
        self._lingering = lingering
        self._stirred.set()

    def set_speed(self, speed: float) -> None:
        self._speed = speed
        self._stirred.set()

    def skip_to_end(self) -> None:
        self._check_not_playing()
        self._skipping = True
        self._grew.set()
        self.advance()

    def watch(self, viewpoint: Viewpoint) -> None:
        self._check_not_playing()
        self._recorder.note(Watching(viewpoint, self.seat))
        self._join(viewpoint)
        self._grew.set()

    def note_advice(self) -> None:
        """The viewer is being shown the copilot's, so the user's next choices are not rated."""
        day = sum(isinstance(event, NightFell) for event in self._log[: self.shown])
        noted = (entry.day for entry in self._recorder.entries if isinstance(entry, Advised))
        if self.seat and self.seat == self._recorder.header.user_seat and day not in noted:
            self._recorder.note(Advised(day, self.shown))

    def guess(self, seats: Iterable[Seat]) -> None:
        """At the pack, by the user once they are out."""
        self._recorder.note(Guessed(tuple(sorted(seats)), self.shown))

    # What the session does.

    async def run(self) -> None:
        """Until the end of the match has been shown."""
        try:
            while not (self._is_up_to_date and self._game.result):
                if self._is_up_to_date or self._skipping:
                    self.shown = len(self._log)
                    self._idle.set()
                    if not self._game.result:
                        await self._wait()
                elif not await self._sit_out_night():
                    self.shown += 1
                    await self._show(self._log[self.shown - 1])
        finally:
            self._client(Closed())

    def catch_up(self, count: int) -> None:
        """In place of `run`, for a table that sets one pace for all: show the log this far."""
        while self.shown < count:
            self.shown += 1
            if self._lens.admits(event := self._log[self.shown - 1]):
                self._hand_over(event)

    def wake(self) -> None:
        """The log or the pending asks have changed."""
        if not self._is_up_to_date:
            self._idle.clear()
            self._at_rest.clear()
            self._grew.set()

    async def at_rest(self) -> None:
        """Until it can show no more for now: it has caught up, or is held at the night's calls."""
        await self._at_rest.wait()

    async def caught_up(self) -> None:
        await self._idle.wait()

    @property
    def is_playing(self) -> bool:
        """Whether it has a seat that may still be asked something."""
        gone = (event.seat for event in self._log if isinstance(event, Departed))
        return self.seat is not None and self.seat not in gone

    @property
    def is_skipping(self) -> bool:
        return self._skipping

    @property
    def speeches_behind(self) -> int:
        return sum(isinstance(event, Spoke) for event in self._log[self.shown :])

    def put(self, ask: Ask, seconds: float) -> asyncio.Future[Answer]:
        self.ask, self._reply = ask, asyncio.get_running_loop().create_future()
        self.hand.is_up &= ask.kind not in REMARK_KINDS
        self.hand.has_passed = ask.kind in REMARK_KINDS
        self._client(Asked(ask, seconds))
        return self._reply

    def tell(self, item: Reminded | TimeUp | Closed) -> None:
        self.hand.is_away = isinstance(item, TimeUp)
        self._client(item)

    def close_ask(self) -> None:
        if self.ask:
            self.ask = self._reply = None
            self._client(Released())

    @property
    def _is_up_to_date(self) -> bool:
        return self.shown == len(self._log)

    def _check_not_playing(self) -> None:
        if self.is_playing:
            raise RuleError(Rule.NOT_AN_OPTION)

    def _join(self, viewpoint: Viewpoint) -> None:
        self._lens = Lens(viewpoint, stays=True)
        self._client(Joined(viewpoint, self._lens.let_through(self._log[: self.shown])))

    async def _sit_out_night(self) -> bool:
        """Whether the next event was held back. If so, this has waited for a while."""
        delay, place = self.night_delay, self.shown
        is_held = isinstance(self._log[place], RoleCalled | DayBroke)
        if not (delay and is_held) or place < self._night_released or self._lens.viewpoint == "god":
            return False
        if release := delay.release_from(place, viewer_is_asked=self._pending is not None):
            self._night_released = release.end
        await self._wait(release.time if release else None)
        return True

    @property
    def _pending(self) -> Ask | None:
        return next((ask for ask in self._game.pending if ask.seat == self.seat), None)

    async def _wait(self, until: float | None = None) -> None:
        """For a change in the match or, if it is given, for a time on the clock."""
        if until is not None and until <= self._clock.now:
            return
        if self._pace is None:
            self._note_place()
        if until is None:
            self._at_rest.set()
        self._grew.clear()
        self._client(Waiting(True))
        await (self._grew.wait() if until is None else self._clock.sleep_until(until))
        self._client(Waiting(False))

    async def _show(self, event: Event) -> None:
        if not self._lens.admits(event):
            return
        if isinstance(event, Decided):
            self._motives[event.seat] = event.motive
        self._advanced, start = False, self._clock.now
        is_staged = self._hand_over(event)
        is_out = isinstance(event, Departed) and event.seat == self.seat == self._lens.viewpoint
        if is_out:
            self._client(OutOfTheMatch())
        if self._pace and (is_out or is_staged):
            seconds = seconds_on_stage(event, self._pace, self.seat, self._motives)
            await self._hold(inf if is_out else seconds)
            self._note_place()
        if self.shot_seconds and may_bring_a_shot(event):
            is_shooter = (ask := self._pending) and ask.kind in SHOT_KINDS
            if not is_shooter:
                await self._wait(start + self.shot_seconds())

    def _hand_over(self, event: Event) -> bool:
        """Whether it takes the stage."""
        is_staged = takes_the_stage(event, self._lens.viewpoint)
        if isinstance(event, NightFell | DayBroke):
            self.hand.begin_afresh()
        self._client(Happened(event, is_staged))
        return is_staged

    async def _hold(self, seconds: float) -> None:
        start = self._clock.now
        while not self._advanced:
            end = inf if self._lingering else start + seconds / self._speed
            if self._clock.now >= end:
                return
            self._stirred.clear()
            await first_of(self._stirred.wait(), self._clock.sleep_until(end))

    def _note_place(self) -> None:
        if self._keeps_place and self._noted != self.shown:
            self._noted = self.shown
            self._recorder.note(Shown(self.shown, self.seat))
