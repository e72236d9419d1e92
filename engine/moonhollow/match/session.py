"""The asynchronous runner: seats think in parallel, against the clock, while feeds follow.

It is the twin of `runner.play_on`, and the same answers give the same match. Each batch of asks is
put to all its seats at once, and each answer is recorded as it arrives. A program's seat answers
from its `Player`, a model's through `Models`, and a person's or an agent's through its `Feed`.

The match runs ahead of the feeds, with two exceptions. A seat is asked only when its own feed has
caught up. And at a break, nothing is recorded until whoever might act out of turn has caught up,
so that an interrupt never erases what the others have said.
"""

import asyncio
import logging
from collections import defaultdict, deque
from collections.abc import Mapping
from functools import partial
from statistics import median_high
from typing import TypeAlias

from moonhollow.background import in_background
from moonhollow.match.clock import NO_LIMITS, Clock, TimeLimits, first_of
from moonhollow.match.feed import Client, Feed, Reminded, TimeUp
from moonhollow.match.hands import settled_hands
from moonhollow.match.models import USUAL_CALL_SECONDS, Models
from moonhollow.match.pacing import SHOT_KINDS, NightDelay, may_bring_a_shot
from moonhollow.match.seating import seat_players, turn_for
from moonhollow.players.player import Player, Turn
from moonhollow.records.entries import Nudged, Source
from moonhollow.records.recorder import Recorder
from moonhollow.records.settings import Pace
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import HAND_KINDS, Act, Ask, AskKind
from moonhollow.rules.events import DayBroke, MatchEnded, WolfSpoke
from moonhollow.rules.night import NIGHT_KINDS, SECRET_KINDS
from moonhollow.rules.open_floor import Exchange
from moonhollow.rules.refusals import RuleError
from moonhollow.rules.seats import Seat
from moonhollow.text.errors import InputError

SPEECHES_AHEAD = 12
"""How far models and agents may run ahead of a feed, since whoever leaves pays for the rest."""
MOST_PADDING_SECONDS = 10.0
"""The most that is allowed for each secret decision that a person or an agent might be making."""

_Decision: TypeAlias = asyncio.Task[tuple[Answer, Source]]

logger = logging.getLogger(__name__)


class MatchSession:
    """Open a feed for each person and agent, and for any onlookers, then `run`."""

    def __init__(
        self,
        recorder: Recorder,
        players: Mapping[Seat, Player] | None = None,
        *,
        limits: TimeLimits = NO_LIMITS,
        models: Models | None = None,
        queue: str | None = None,
    ) -> None:
        """With a `queue`, players think in the background and the event loop stays free."""
        self.header = recorder.header
        self.limits = limits
        self.clock = Clock()
        self._recorder = recorder
        self._game = recorder.game
        if players is None:
            players = seat_players(self.header) if self._game.pending else {}
        self._players = players
        self._models = models or Models(recorder)
        self._queue = queue
        self._feeds: list[Feed] = []
        self._seat_feeds: dict[Seat, Feed] = {}
        self._interrupted = asyncio.Event()
        self._deciding: dict[Ask, _Decision] = {}
        self._choice_seconds: defaultdict[Seat, deque[float]] = defaultdict(lambda: deque(maxlen=5))
        """How long each person's and agent's latest public choices took."""
        self._night: NightDelay
        self._padded = len(self._game.events)
        """How many events have had their secret decisions allowed for."""
        self._not_before = 0.0

    def open_feed(self, seat: Seat | None, client: Client, pace: Pace | None = None) -> Feed:
        """With no pace, each event is passed on as soon as it may be."""
        feed = Feed(self._recorder, self.clock, seat, client, pace, self._interrupt)
        self._feeds.append(feed)
        if seat is not None:
            self._seat_feeds[seat] = feed
        return feed

    async def run(self) -> MatchEnded:
        """Until the match has ended, and every feed has shown that."""
        filled = {*self._players, *self._models.seats, *self._seat_feeds}
        if self._game.pending and (empty := set(self.header.names) - filled):
            raise InputError("errors.empty_seat", seat=min(empty))
        is_armed = any(role.spec.dying or role.spec.day for role in self.header.setup.board.roles)
        has_company = [feed for feed in self._feeds if self._seat_feeds.keys() - {feed.seat}]
        self._night = NightDelay(self._game.events, only_models_are_slow=not has_company)
        for feed in self._feeds:
            if self._models.seats or feed in has_company:
                feed.night_delay = self._night
            if is_armed and feed in has_company:
                feed.shot_seconds = self._decision_seconds
        self._wake_feeds()
        try:
            async with asyncio.TaskGroup() as group:
                playing = group.create_task(self._play())
                for feed in self._feeds:
                    group.create_task(feed.run())
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None
        return playing.result()

    async def _play(self) -> MatchEnded:
        try:
            while not (result := self._game.result):
                await self._wait_out_secrets()
                asks = self._game.pending
                await (self._count_hands if asks[0].kind in HAND_KINDS else self._settle)(asks)
            return result
        finally:
            for task in self._deciding.values():
                task.cancel()
            await asyncio.gather(*self._deciding.values(), return_exceptions=True)
            await self._models.aclose()

    async def _wait_out_secrets(self) -> None:
        """A shared table waits as its feeds do, or the time that it saved would show later on."""
        if not any(self._seat_feeds.keys() - {feed.seat} for feed in self._feeds):
            return
        log, is_armed = self._game.events, any(feed.shot_seconds for feed in self._feeds)
        for place in range(self._padded, len(log)):
            if isinstance(log[place], DayBroke):
                release = self._night.release_from(place, viewer_is_asked=False)
                self._not_before = max(self._not_before, release.time if release else 0)
            elif is_armed and may_bring_a_shot(log[place]):
                self._not_before = max(self._not_before, self.clock.now) + self._decision_seconds()
        self._padded = len(log)
        if self._not_before > self.clock.now and self._game.pending[0].kind not in SHOT_KINDS:
            await self.clock.sleep_until(self._not_before)

    async def _settle(self, asks: tuple[Ask, ...]) -> None:
        """Until every ask of the batch is answered, or an interrupt has made the rest stale."""
        self._interrupted.clear()
        if asks[0].kind in NIGHT_KINDS and not self._night.has_night_begun:
            await self._begin_night()
        for ask in (*asks, *self._models.asks_ahead()):
            if ask.seat not in self._seat_feeds:
                self._start(ask)
        for feed in self._feeds_that_hold_a_break():
            await first_of(feed.caught_up(), self._interrupted.wait())
        waiting = {ask: self._start(ask) for ask in asks}
        while waiting and not self._interrupted.is_set():
            for ask in [ask for ask, task in waiting.items() if task.done()]:
                self._record(ask, waiting.pop(ask))
                self._finish(ask)
            if waiting:
                await first_of(*waiting.values(), self._interrupted.wait())
        for ask in waiting:
            self._finish(ask)

    async def _count_hands(self, asks: tuple[Ask, ...]) -> None:
        """Those who might cut in are given the time to hear the last remark out."""
        self._interrupted.clear()
        feeds = {ask.seat: feed for ask in asks if (feed := self._seat_feeds.get(ask.seat))}
        programs = {ask: self._start(ask) for ask in asks if ask.seat not in feeds}
        self._models.voices.look_ahead(self._players, self._feeds)
        for feed in {*feeds.values(), *self._feeds_that_hold_a_break()}:
            await first_of(feed.caught_up(), self._interrupted.wait())
        if programs:
            await asyncio.wait(programs.values())
        if not self._interrupted.is_set():
            self._record_hands(asks, programs)
        for ask in programs:
            del self._deciding[ask]
        self._wake_feeds()

    def _record_hands(self, asks: tuple[Ask, ...], programs: Mapping[Ask, _Decision]) -> None:
        exchange = Exchange.of(self._game.view(asks[0].seat).events)
        pack = exchange.latest.audience if isinstance(exchange.latest, WolfSpoke) else None
        people = {
            seat: self._seat_feeds[seat].hand
            for seat in self.header.people
            if self._seat_feeds[seat].is_playing and (pack is None or seat in pack)
        }
        # At a shared table the pack has no last call, or the wait would tell who its members are.
        has_last_call = pack is None or len(self._seat_feeds) == 1
        wishes = wishes_of(programs)
        hands = {seat: feed.hand for seat, feed in self._seat_feeds.items()}
        settled = settled_hands(asks, exchange, wishes, hands, people, has_last_call=has_last_call)
        for ask in sorted(asks, key=lambda ask: ask not in programs):
            if ask in settled:
                self._recorder.submit(ask, Answer(settled[ask]))
            else:
                self._record(ask, programs[ask])

    async def _begin_night(self) -> None:
        """A shared table begins together, or a slow reader with a night role would show."""
        if len(self._seat_feeds) > 1:
            for feed in self._seat_feeds.values():
                if feed.is_playing:
                    await feed.at_rest()
        self._night.begin_night(self.clock.now, self._decision_seconds())
        self._wake_feeds()

    def _decision_seconds(self) -> float:
        """What the slowest seat that some viewer waits for usually takes."""
        watched = [s for s in self._seat_feeds if any(feed.seat != s for feed in self._feeds)]
        usual = [median_high(self._choice_seconds[s] or [USUAL_CALL_SECONDS]) for s in watched]
        return max(self._models.call_seconds(), min(max(usual, default=0), MOST_PADDING_SECONDS))

    def _feeds_that_hold_a_break(self) -> list[Feed]:
        """At a shared table it is everyone's, or the wait would tell the others who is a wolf."""
        feeds = self._seat_feeds
        if len(feeds) > 1:
            return [feed for feed in feeds.values() if self._game.is_at_a_break and feed.is_playing]
        return [feed for seat, feed in feeds.items() if self._game.interrupts(seat)]

    def _interrupt(self, seat: Seat, act: Act) -> None:
        self._recorder.interrupt(seat, act)
        self._interrupted.set()
        self._wake_feeds()

    def _start(self, ask: Ask) -> _Decision:
        if ask not in self._deciding:
            decide = self._ask_model if ask.seat in self._models.seats else self._ask_in_time
            if ask.seat in self._models.voices.seats:
                decide = self._ask_voiced_bot
            self._deciding[ask] = asyncio.create_task(decide(turn_for(self._game, ask)))
        return self._deciding[ask]

    def _record(self, ask: Ask, decision: _Decision) -> None:
        error = decision.exception()
        if ask.seat in self._models.seats and isinstance(error, InputError | OSError):
            raise error
        record_decision(self._recorder, ask, decision)

    def _finish(self, ask: Ask) -> None:
        self._deciding.pop(ask).cancel()
        if feed := self._seat_feeds.get(ask.seat):
            feed.close_ask()
        self._wake_feeds()

    def _wake_feeds(self) -> None:
        self._night.note_time(self.clock.now)
        for feed in self._feeds:
            feed.wake()

    async def _ask_model(self, turn: Turn) -> tuple[Answer, Source]:
        """A model is never passed over, since that would hide an outage. Its calls time out."""
        await self._let_feeds_follow(turn.ask)
        return await self._models.decide(turn)

    async def _ask_voiced_bot(self, turn: Turn) -> tuple[Answer, Source]:
        await self._let_feeds_follow(turn.ask)
        answer, source = await self._ask_in_time(turn)
        return await self._models.voices.word(turn, answer, self._feeds), source

    async def _let_feeds_follow(self, ask: Ask) -> None:
        for feed in self._feeds if ask.kind is AskKind.SPEAK else ():
            while feed.speeches_behind > SPEECHES_AHEAD:
                await first_of(feed.caught_up(), asyncio.sleep(1))

    async def _ask_in_time(self, turn: Turn) -> tuple[Answer, Source]:
        ask, limits = turn.ask, self.limits
        if feed := self._seat_feeds.get(ask.seat):
            if ask.seat not in self.header.people:
                await self._let_feeds_follow(ask)
                await self.clock.running()
            await feed.caught_up()
            if ask.seat in self.header.people and not limits.bind_people:
                limits = NO_LIMITS
            reply = feed.put(ask, limits.skip)
        elif self._queue:
            reply = in_background(partial(self._players[ask.seat].decide, turn), self._queue)
        else:
            return self._players[ask.seat].decide(turn), Source.PLAYER
        start = self.clock.now
        try:
            await first_of(reply, self.clock.sleep_until(start + limits.nudge))
            if not reply.done():
                self._recorder.note(Nudged(ask.seat, ask.number))
                if feed:
                    feed.tell(Reminded())
                await first_of(reply, self.clock.sleep_until(start + limits.skip))
            if feed and not reply.done():
                feed.tell(TimeUp())
            if not reply.done():
                return Answer(ask.harmless), Source.TIMEOUT
            if feed and not (ask.takes_speech or ask.kind in SECRET_KINDS):
                self._choice_seconds[ask.seat].append(self.clock.now - start)
            return reply.result(), Source.PLAYER
        finally:
            reply.cancel()


def wishes_of(decisions: Mapping[Ask, _Decision]) -> dict[Seat, bool]:
    """Which programs want the floor. One that raised does not."""
    return {a.seat: not x.exception() and bool(x.result()[0].move) for a, x in decisions.items()}


def record_decision(recorder: Recorder, ask: Ask, decision: _Decision) -> None:
    if error := decision.exception():
        fall_back(recorder, ask, error)
    else:
        try:
            recorder.submit(ask, *decision.result())
        except RuleError as refusal:
            fall_back(recorder, ask, refusal)


def fall_back(recorder: Recorder, ask: Ask, error: BaseException) -> None:
    """A player that raises, or answers illegally, loses that one move."""
    logger.warning("Seat %d failed to answer %s: %r", ask.seat, ask.kind, error)
    recorder.submit(ask, Answer(ask.harmless), Source.FALLBACK)
