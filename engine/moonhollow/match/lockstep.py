"""The runner for a table of friends: everyone is shown the same moment, by one public clock.

Unlike `MatchSession`, the match never runs ahead. Each secret decision has a slot, whose length
follows from what the table knows and which always runs out, however soon the answer comes or
whoever gives it. Programs' answers show on a beat, which hides how long they thought.
"""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from math import floor
from typing import NamedTuple

from moonhollow.background import THINKING, in_background
from moonhollow.match.clock import Clock, first_of
from moonhollow.match.dying_acts import DyingActs
from moonhollow.match.feed import Client, Closed, Feed, TimeUp
from moonhollow.match.hands import settled_hands
from moonhollow.match.pacing import SHOT_KINDS, may_bring_a_shot, seconds_on_stage, takes_the_stage
from moonhollow.match.seating import seat_players, seating_for, stand_in_skills, turn_for
from moonhollow.match.session import record_decision, wishes_of
from moonhollow.players.bot import Bot
from moonhollow.records.entries import Answered, Shown, Source
from moonhollow.records.recorder import Recorder
from moonhollow.records.settings import Pace
from moonhollow.rules import events as ev
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import HAND_KINDS, Act, Ask, AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.night import PACK, SECRET_KINDS
from moonhollow.rules.open_floor import Exchange
from moonhollow.rules.seats import Seat

CALL, HUSH, DYING, DEAL = "call", "hush", "dying", "deal"
"""What a timer may be for, besides a kind of ask. In the hush, those who woke close their eyes."""

_WAITS = ev.Public | ev.LoversMet
_TALK = ev.FloorOpened | ev.Spoke | ev.SteppedDown
_BEAT, _DEAL_SECONDS, _READ_ALREADY = 0.25, 12.0, 1.2
_HUSH_SHARE, _LEAST_SHARE = 1 / 7, 1 / 4
"""Of a call. With less than the second left, a wolf is not offered another word."""
_REMARK_SHARE = 1 / 3
"""Of a turn."""


@dataclass(frozen=True, slots=True)
class Timers:
    turn: float = 120
    """Seconds for a speech or a ballot."""
    call: float = 20
    """Seconds for a secret decision."""
    speed: float = 1
    """Divides the time for which each event is shown."""
    people_speak_aloud: bool = False


class Timer(NamedTuple):
    kind: str
    ends: float
    """On the match's clock."""
    seconds: float


class Lockstep:
    """Open a feed for each person and agent, and for the onlookers, then `run`."""

    def __init__(self, recorder: Recorder, timers: Timers, changed: Callable[[], None]) -> None:
        """`changed` is called when the timer has. That depends on nothing secret."""
        self.header = header = recorder.header
        self.clock = Clock()
        self.timer: Timer | None = None
        self.minded: set[Seat] = set()
        """The seats that bots play at once, for people who have left."""
        self.offline: set[Seat] = set()
        """Those with no connection, for which a bot answers only when their time is up."""
        self._recorder, self._game, self._log = recorder, recorder.game, recorder.game.events
        self._timers, self._changed = timers, changed
        self._outsiders = {s for s, each in enumerate(header.occupants, 1) if each.spec.has_feed}
        """The people's and the agents' seats."""
        self._players = seat_players(header) | {
            seat: self._stand_in(seat) for seat in self._outsiders
        }
        self._feeds: list[Feed] = []
        self._seat_feeds: dict[Seat, Feed] = {}
        self._known = Knowledge(header.setup.board)
        self._dying = DyingActs(header.setup.board, self._outsiders)
        self._stirred, self._minding = asyncio.Event(), asyncio.Event()
        self._slot: Timer | None = None
        self._beat: float | None = None
        """When the beat began. None lets a person's move show at once."""
        self._moved_on: set[Seat | None] = set()
        self._lingering = self._interrupted = self._is_talk = False
        self._called: Role | None = None
        self._waited_for_tonight = 0
        """How many were waited for at nightfall. Who comes back in the night must not show."""
        notes = (e.count for e in recorder.entries if isinstance(e, Shown) and e.seat is None)
        self._shown = min(max(notes, default=0), len(self._log))
        for event in self._log[: self._shown]:
            if isinstance(event, ev.Public):
                while self._dying.must_come_before(event) and self._dying.time_is_up(event):
                    pass
                self._learn(event)

    def open_feed(self, seat: Seat | None, client: Client) -> Feed:
        feed = Feed(self._recorder, self.clock, seat, client, None, self._interrupt)
        feed.catch_up(self._shown)
        self._feeds.append(feed)
        if seat is not None:
            self._seat_feeds[seat] = feed
        return feed

    def interrupts(self, seat: Seat) -> tuple[Act, ...]:
        """Only amid the talk. After a death, the offer would tell that no shot is due."""
        return self._seat_feeds[seat].interrupts if self._is_talk else ()

    def last_taken(self, seat: Seat) -> int | None:
        """The number of the latest ask to which the seat's own answer is on record."""
        answers = (e for e in reversed(self._recorder.entries) if isinstance(e, Answered))
        own = (e for e in answers if e.seat == seat and e.source is Source.PLAYER)
        return next((each.number for each in own if each.kind not in HAND_KINDS), None)

    def mind(self, seats: set[Seat]) -> None:
        if seats != self.minded:
            self.minded, told, self._minding = seats, self._minding, asyncio.Event()
            told.set()
            self._stirred.set()

    def advance(self, seat: Seat | None = None) -> None:
        """What is on the stage goes once every living person has asked, or the host has."""
        self._moved_on.add(seat)
        self._stirred.set()

    def linger(self, lingering: bool) -> None:
        """Keep what is on the stage there past its time, as while it is read aloud."""
        self._lingering = lingering
        self._stirred.set()

    async def run(self) -> ev.MatchEnded:
        try:
            if self._called:
                self._open_call(self._called)
            while True:
                await self._show_news()
                if result := self._game.result:
                    return result
                await self._settle(self._game.pending)
        finally:
            self.timer = None
            for feed in self._feeds:
                feed.tell(Closed())

    # Showing.

    async def _show_news(self) -> None:
        """A public event is shown together with the secrets that follow it."""
        log = self._log
        while self._shown < len(log):
            if isinstance(event := log[self._shown], ev.Public):
                await self._make_way_for(event)
                self._learn(event)
            elif self._slot and self._tells_of_another(event):
                await self.clock.sleep_until(self._slot.ends)
            later = (i for i in range(self._shown + 1, len(log)) if isinstance(log[i], _WAITS))
            self._shown = next(later, len(log))
            if isinstance(event, ev.Public):
                self._recorder.note(Shown(self._shown))
            for feed in self._feeds:
                feed.catch_up(self._shown)
            if isinstance(event, ev.Public):
                await self._stage(event)

    def _tells_of_another(self, event: ev.Private) -> bool:
        """Whether its coming early or late would show how long a stranger took to decide."""
        called = self._called
        is_shared = called and called is not PACK and self._known.board.roles.count(called) > 1
        return bool(is_shared) or isinstance(event, ev.LoversMet)

    def _learn(self, event: ev.Public) -> None:
        self._known.learn(event)
        self._dying.learn(event)
        self._called = event.role if isinstance(event, ev.RoleCalled) else None
        self._is_talk = isinstance(event, _TALK) and not may_bring_a_shot(event)
        if isinstance(event, ev.NightFell):
            self._waited_for_tonight = len(self._waited_for)
        for feed in self._feeds if isinstance(event, ev.DayBroke) else ():
            feed.hand.is_away = feed.hand.has_passed = False  # These would tell who woke.

    async def _stage(self, event: ev.Public) -> None:
        self._slot, self._interrupted = None, False
        self._set_timer(None)
        if isinstance(event, ev.RoleCalled) and self._open_call(event.role):
            return
        if takes_the_stage(event, "public") and not isinstance(event, ev.MatchEnded):
            await self._hold(event)
        self._beat = self.clock.now

    async def _hold(self, event: ev.Public) -> None:
        seconds = seconds_on_stage(event, Pace.NORMAL, None, {}) / self._timers.speed
        if isinstance(event, ev.MatchBegan):
            seconds = _DEAL_SECONDS / self._timers.speed
            self._set_timer(self._timer_for(DEAL, seconds))
        elif isinstance(event, ev.Spoke) and event.seat in self._waited_for:
            seconds = min(seconds, _READ_ALREADY) if self._timers.people_speak_aloud else seconds
        end = self.clock.now + seconds
        self._moved_on = {event.seat} if isinstance(event, ev.Spoke) else set()

        def is_skipped() -> bool:
            people = self._waited_for.intersection(self.header.people)
            have_read = bool(people) and people <= self._moved_on
            return self._interrupted or None in self._moved_on or have_read

        await self.clock.sleep_until(self.clock.now + min(seconds, _READ_ALREADY / 2))
        await self._until(is_skipped, end)
        while self._lingering and not is_skipped():
            await self._until(lambda: is_skipped() or not self._lingering)

    async def _make_way_for(self, what: ev.Public | AskKind) -> None:
        """Let the secret decisions that may come before it have all their time."""
        if self._slot and self._slot.kind == CALL:
            await self._sit_out(self._slot)
        while self._dying.must_come_before(what):
            await self._sit_out(self._slot or self._open_dying_slot())
            if not self._dying.time_is_up(what):
                break
        if self._beat is not None and what not in SHOT_KINDS:
            beat = _BEAT / self._timers.speed
            beats = floor((self.clock.now - self._beat) / beat + 1e-6) + 1
            await self.clock.sleep_until(self._beat + beats * beat)

    async def _sit_out(self, slot: Timer) -> None:
        await self.clock.sleep_until(slot.ends)
        hush = self._timers.call * _HUSH_SHARE
        if slot.kind == CALL:
            self._set_timer(Timer(HUSH, slot.ends + hush, hush))
        await self.clock.sleep_until(slot.ends + hush)
        self._slot, self._beat = None, slot.ends + hush

    def _open_call(self, role: Role) -> bool:
        """Not if programs alone are left. The pack has time for a word from each, and its vote."""
        if not self._waited_for_tonight:
            return False
        talkers = min(self._waited_for_tonight, self._known.board.wolf_count) if role is PACK else 0
        self._slot = self._timer_for(CALL, (1 + talkers) * self._timers.call)
        self._set_timer(self._slot)
        return True

    def _open_dying_slot(self) -> Timer:
        self._slot = self._timer_for(DYING, max(1, len(self._dying.first_due)) * self._timers.call)
        self._set_timer(self._slot)
        return self._slot

    # Asking.

    async def _settle(self, asks: tuple[Ask, ...]) -> None:
        kind, self._interrupted = asks[0].kind, False
        if kind in SHOT_KINDS or kind not in SECRET_KINDS:
            await self._make_way_for(kind)
        if (
            kind in SHOT_KINDS
            and not self._slot
            and (self._dying.are_due or asks[0].seat in self._outsiders)
        ):
            self._open_dying_slot()
        if self._interrupted:
            return
        if kind in HAND_KINDS:
            await self._count_hands(asks)
            return
        deadline = self._deadline(asks)
        deciding = {ask: asyncio.create_task(self._decide(ask, deadline)) for ask in asks}
        try:
            while deciding and not self._interrupted:
                self._stirred.clear()
                await first_of(*deciding.values(), self._stirred.wait())
                for ask in [ask for ask, task in deciding.items() if task.done()]:
                    if not self._interrupted:
                        self._record(ask, deciding.pop(ask))
        finally:
            for task in deciding.values():
                task.cancel()
        for ask in deciding:
            self._release(ask)

    def _deadline(self, asks: tuple[Ask, ...]) -> float:
        kind, now = asks[0].kind, self.clock.now
        turn, call = self._timers.turn, self._timers.call
        if kind in SECRET_KINDS:
            last = self._slot.ends - call * (kind is AskKind.WOLF_TALK) if self._slot else now
            if kind is AskKind.WOLF_TALK and last - now < call * _LEAST_SHARE:
                return now
            return last if kind is AskKind.ATTACK else min(last, now + call)
        timer = self._timer_for(kind, turn * (_REMARK_SHARE if kind is AskKind.REMARK else 1))
        if any(ask.seat in self._outsiders - self.minded for ask in asks):
            self._set_timer(timer)
        return timer.ends

    async def _decide(self, ask: Ask, deadline: float) -> tuple[Answer, Source]:
        seat, seconds = ask.seat, deadline - self.clock.now
        if seat in self._outsiders - self.minded and seconds > 0:
            feed = self._seat_feeds[seat]
            reply = feed.put(ask, round(seconds, 1))
            try:
                while not (reply.done() or seat in self.minded or self.clock.now >= deadline):
                    await first_of(reply, self._minding.wait(), self.clock.sleep_until(deadline))
                if reply.done():
                    self._beat = self._beat if ask.kind in SECRET_KINDS else None
                    return reply.result(), Source.PLAYER
            finally:
                reply.cancel()
            feed.tell(TimeUp())
        if self._passes(ask):
            return Answer(ask.harmless), Source.TIMEOUT
        return await self._think(ask)

    def _passes(self, ask: Ask) -> bool:
        """Whether a seat whose time is up passes, or else a bot answers for it."""
        if ask.seat not in self._outsiders - self.minded:
            return False
        if ask.kind in SECRET_KINDS and not self._slot:  # They came back after night had fallen.
            return False
        # In one room a phone falls asleep while its person talks, and no bot may add to that.
        has_spoken = ask.takes_speech and self._timers.people_speak_aloud
        return has_spoken or ask.seat not in self.offline

    async def _think(self, ask: Ask) -> tuple[Answer, Source]:
        await self.clock.running()
        think = partial(self._players[ask.seat].decide, turn_for(self._game, ask))
        answer = await in_background(think, THINKING)
        return answer, Source.STAND_IN if ask.seat in self._outsiders else Source.PLAYER

    def _record(self, ask: Ask, decision: asyncio.Task[tuple[Answer, Source]]) -> None:
        record_decision(self._recorder, ask, decision)
        self._release(ask)

    def _release(self, ask: Ask) -> None:
        if feed := self._seat_feeds.get(ask.seat):
            feed.close_ask()

    async def _count_hands(self, asks: tuple[Ask, ...]) -> None:
        if self._beat is None:
            self._beat = self.clock.now
        programs = {
            ask: asyncio.create_task(self._think(ask))
            for ask in asks
            if ask.seat not in self._outsiders - self.minded
        }
        await asyncio.gather(*programs.values(), return_exceptions=True)
        if self._interrupted:
            return
        exchange = Exchange.of(self._game.view(asks[0].seat).events)
        pack = exchange.latest.audience if isinstance(exchange.latest, ev.WolfSpoke) else None
        hands = {seat: feed.hand for seat, feed in self._seat_feeds.items()}
        talkers = self._waited_for.intersection(self.header.people, pack or self._outsiders)
        wishes = wishes_of(programs)
        settled = settled_hands(asks, exchange, wishes, hands, {s: hands[s] for s in talkers})
        for ask in asks:
            if ask in settled:
                self._recorder.submit(ask, Answer(settled[ask]))
            else:
                self._record(ask, programs[ask])

    def _interrupt(self, seat: Seat, act: Act) -> None:
        self._recorder.interrupt(seat, act)
        self._interrupted, self._beat = True, None
        self._stirred.set()

    # The parts.

    @property
    def _waited_for(self) -> set[Seat]:
        """The people and agents who, as far as the table knows, are alive and there."""
        return self._outsiders.difference(self.minded, self._known.deaths)

    def _timer_for(self, kind: str, seconds: float) -> Timer:
        return Timer(kind, self.clock.now + seconds, seconds)

    def _set_timer(self, timer: Timer | None) -> None:
        if timer != self.timer:
            self.timer = timer
            self._changed()

    async def _until(self, is_so: Callable[[], bool], moment: float = float("inf")) -> None:
        while not is_so() and self.clock.now < moment:
            self._stirred.clear()
            await first_of(self._stirred.wait(), self.clock.sleep_until(moment))

    def _stand_in(self, seat: Seat) -> Bot:
        return Bot(replace(seating_for(self.header, seat), skills=stand_in_skills(self.header)))
