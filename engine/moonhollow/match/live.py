"""The asynchronous driver: players think in parallel, against the clock, before an audience."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from math import inf
from typing import Any, Protocol

from moonhollow.match.clock import Clock
from moonhollow.match.models import Models
from moonhollow.match.night import Curtain, asks_ahead
from moonhollow.match.seating import turn_for
from moonhollow.players.player import AsyncPlayer, Player, Turn
from moonhollow.records.entries import Nudged, Shown, Source
from moonhollow.records.recorder import Recorder
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import Act, Ask, AskKind
from moonhollow.rules.events import MatchEnded, Spoke
from moonhollow.rules.refusals import RuleError
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Speech
from moonhollow.text.errors import InputError

SPEECHES_AHEAD = 12
"""How far models may run ahead of the show, since whoever leaves early has paid for the rest."""

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class TimeLimits:
    nudge: float = 60
    skip: float = 180
    bind_person: bool = True


class Audience(Protocol):
    """Shows the log at its own pace, while the match runs ahead."""

    def log_grew(self) -> None: ...

    async def caught_up(self) -> None:
        """Wait until all that has happened has been shown."""

    def nudged(self, ask: Ask) -> None: ...

    def skipped(self, ask: Ask) -> None: ...


class _Nobody:
    def log_grew(self) -> None: ...

    async def caught_up(self) -> None: ...

    def nudged(self, ask: Ask) -> None: ...

    def skipped(self, ask: Ask) -> None: ...


@dataclass(frozen=True, slots=True)
class InBackground:
    """A synchronous player, kept off the event loop."""

    player: Player
    executor: Executor

    async def decide(self, turn: Turn) -> Answer:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self.executor, self.player.decide, turn)


class LiveMatch:
    def __init__(
        self,
        recorder: Recorder,
        players: Mapping[Seat, AsyncPlayer],
        audience: Audience,
        clock: Clock,
        limits: TimeLimits,
        models: Models | None = None,
        curtain: Curtain | None = None,
        take_draft: Callable[[], Speech | None] = lambda: None,
    ) -> None:
        """`players` fills the seats that `models` does not.

        `take_draft` gives what the person has written, to be said if their time to speak runs out.
        """
        self._take_draft = take_draft
        self._recorder = recorder
        self._game = recorder.game
        self._person = recorder.header.user_seat
        self._players = players
        self._audience = audience
        self._clock = clock
        self._limits = limits
        self._models = models or Models(recorder)
        self._curtain = curtain
        self._interrupt = asyncio.Event()
        self._deciding: dict[Ask, asyncio.Task[tuple[Answer, Source]]] = {}

    @classmethod
    def unwatched(
        cls, recorder: Recorder, players: Mapping[Seat, AsyncPlayer], models: Models | None = None
    ) -> "LiveMatch":
        """With no show to wait for, and no time limits."""
        return cls(recorder, players, _Nobody(), Clock(), TimeLimits(inf, inf), models)

    async def run(self) -> MatchEnded:
        try:
            while True:
                if self._curtain and await self._curtain.rise_if_due():
                    self._audience.log_grew()
                if result := self._game.result:
                    return result
                await self._settle(self._game.pending)
        finally:
            for task in self._deciding.values():
                task.cancel()
            await asyncio.gather(*self._deciding.values(), return_exceptions=True)
            await self._models.aclose()

    @property
    def person_may_self_destruct(self) -> bool:
        return self._person is not None and bool(self._game.interrupts(self._person))

    def self_destruct(self) -> None:
        """The person's interrupt. Whatever the others had ready for this moment is dropped."""
        if self._person is not None:
            self._recorder.interrupt(self._person, Act.SELF_DESTRUCT)
            self._interrupt.set()
            self._audience.log_grew()

    async def _settle(self, asks: Sequence[Ask]) -> None:
        self._interrupt.clear()
        waiting = {ask: self._start(ask) for ask in asks}
        for ask in asks_ahead(self._recorder, self._models.seats):
            self._start(ask)
        if self.person_may_self_destruct:
            await first_of(self._audience.caught_up(), self._interrupt.wait())
        while waiting and not self._interrupt.is_set():
            for ask in [ask for ask, task in waiting.items() if task.done()]:
                del waiting[ask]
                self._commit(ask, self._deciding.pop(ask))
            if waiting:
                await first_of(*waiting.values(), self._interrupt.wait())
        for ask in waiting:
            self._deciding.pop(ask).cancel()

    def _start(self, ask: Ask) -> asyncio.Task[tuple[Answer, Source]]:
        if ask not in self._deciding:
            answer = self._ask_model if ask.seat in self._models.seats else self._answer_in_time
            self._deciding[ask] = asyncio.create_task(answer(turn_for(self._game, ask)))
        return self._deciding[ask]

    def _commit(self, ask: Ask, task: asyncio.Task[tuple[Answer, Source]]) -> None:
        if error := task.exception():
            if ask.seat in self._models.seats and isinstance(error, InputError | OSError):
                raise error
            fall_back(self._recorder, ask, error)
        else:
            try:
                self._recorder.submit(ask, *task.result())
            except RuleError as refusal:
                fall_back(self._recorder, ask, refusal)
        self._audience.log_grew()

    async def _ask_model(self, turn: Turn) -> tuple[Answer, Source]:
        """With no skip clock, which would paper over an outage. Each call has its own deadline."""
        if turn.ask.kind is AskKind.SPEAK and self._is_far_ahead:
            caught_up = asyncio.ensure_future(self._audience.caught_up())
            try:
                while self._is_far_ahead and not caught_up.done():
                    await asyncio.wait([caught_up], timeout=1)
            finally:
                caught_up.cancel()
        return await self._models.decide(turn)

    @property
    def _is_far_ahead(self) -> bool:
        entries = reversed(self._recorder.entries)
        shown = next((entry.count for entry in entries if isinstance(entry, Shown)), 0)
        return sum(isinstance(e, Spoke) for e in self._game.events[shown:]) > SPEECHES_AHEAD

    async def _answer_in_time(self, turn: Turn) -> tuple[Answer, Source]:
        ask = turn.ask
        is_person = ask.seat == self._person
        if is_person:
            await self._audience.caught_up()
        deciding = asyncio.create_task(self._players[ask.seat].decide(turn))
        try:
            if self._limits.bind_person or not is_person:
                start = self._clock.now
                await first_of(deciding, self._clock.sleep_until(start + self._limits.nudge))
                if not deciding.done():
                    self._recorder.note(Nudged(ask.seat, ask.number))
                    self._audience.nudged(ask)
                    await first_of(deciding, self._clock.sleep_until(start + self._limits.skip))
                if not deciding.done():
                    if is_person and ask.takes_speech and (draft := self._take_draft()):
                        return Answer(draft), Source.PLAYER
                    self._audience.skipped(ask)
                    return Answer(ask.harmless), Source.TIMEOUT
            return await deciding, Source.PLAYER
        finally:
            deciding.cancel()


def fall_back(recorder: Recorder, ask: Ask, error: BaseException) -> None:
    logger.warning("Seat %d failed to answer %s: %r", ask.seat, ask.kind, error)
    recorder.submit(ask, Answer(ask.harmless), Source.FALLBACK)


async def first_of(*awaitables: Awaitable[Any]) -> None:
    """Wait for any one. Tasks passed in run on; bare coroutines are cancelled."""
    futures = [asyncio.ensure_future(awaitable) for awaitable in awaitables]
    try:
        await asyncio.wait(futures, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for future in futures:
            if future not in awaitables:
                future.cancel()
