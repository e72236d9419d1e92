"""The model seats of one match: their calls, failures and costs, each recorded as it happens."""

import asyncio
import time
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from statistics import median_high
from typing import TypeVar

from moonhollow.background import aside
from moonhollow.match.pauses import BotsTakeOver, CapReached, ChangeModel, PauseHandler, Unattended
from moonhollow.match.seating import NO_SKILLS, model_seats, seating_for
from moonhollow.match.spending import Caps
from moonhollow.match.voices import Voices
from moonhollow.players.bot import Bot
from moonhollow.players.llm.calls import Called
from moonhollow.players.llm.hand import hand_for
from moonhollow.players.llm.player import ModelPlayer, no_room
from moonhollow.players.player import Turn
from moonhollow.players.spec import BOT
from moonhollow.providers.chat import ContextOverflow, Provider, Reply, Request
from moonhollow.providers.connect import Connector, connect
from moonhollow.providers.profiles import MOCK, Profile
from moonhollow.records.entries import Seated, Source
from moonhollow.records.model_settings import profile_for
from moonhollow.records.recorder import Recorder
from moonhollow.records.settings import Settings, load_settings
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import HAND_KINDS, Ask, AskKind
from moonhollow.rules.events import RoleCalled
from moonhollow.rules.night import NIGHT_KINDS, SECRET_KINDS
from moonhollow.rules.seats import Seat
from moonhollow.text.errors import InputError

T = TypeVar("T")

FALLBACKS_BEFORE_TELLING = 3
USUAL_CALL_SECONDS = 2.0


@dataclass(frozen=True, slots=True)
class _Line:
    profile: Profile
    provider: Provider
    slots: asyncio.Semaphore


class Models:
    def __init__(
        self,
        recorder: Recorder,
        handler: PauseHandler | None = None,
        settings: Callable[[], Settings] = load_settings,
        queue: str | None = None,
        connect: Connector = connect,
    ) -> None:
        """With no handler, what would pause the match is raised. A queue keeps the loop free."""
        header = recorder.header
        self.seats = model_seats(header)
        self._recorder = recorder
        self._handler = handler or Unattended()
        self._load_settings = settings
        self._queue = queue
        self._connect = connect
        self._settings: Settings | None = None
        self._calls: dict[Seat, list[Called]] = {seat: [] for seat in self.seats}
        # Models count as bots here, so that they keep their chatter among themselves as short.
        seatings = (seating_for(header, seat, prose=False) for seat in self.seats)
        self._hands = {s.seat: Bot(replace(s, bots=s.bots.union(self.seats))) for s in seatings}
        players = [header.occupants[seat - 1].player for seat in self.seats]
        self._seated = {player: Seated(player, player, None) for player in players}
        for entry in recorder.entries:
            if isinstance(entry, Called) and not entry.draft.script:
                self._calls.setdefault(entry.draft.ask.seat, []).append(entry)
            elif isinstance(entry, Seated) and entry.player in self._seated:
                self._seated[entry.player] = entry
        self._lines: dict[str, _Line] = {}
        self._providers: list[Provider] = []
        self._pause: asyncio.Task[None] | None = None
        self._remedies = 0
        self._caps = Caps()
        self.voices = Voices(recorder, self._handler, settings, self._caps, connect, queue)
        self._is_watched = handler is not None or any(o.spec.has_feed for o in header.occupants)
        self._fallbacks: Counter[str] = Counter()
        self._seconds: deque[float] = deque(maxlen=9)

    def call_seconds(self) -> float:
        """How long a call has lately taken."""
        if all(seated.played_by in (BOT, MOCK.name) for seated in self._seated.values()):
            return 0
        return median_high(self._seconds or [USUAL_CALL_SECONDS])

    def asks_ahead(self) -> list[Ask]:
        """Tonight's later asks that can be put now, as their seats will learn nothing till then."""
        game = self._recorder.game
        if not self.seats or game.pending[0].kind not in NIGHT_KINDS:
            return []
        if game.pending[0].kind is AskKind.BIND:  # Anyone may be about to learn of a lover.
            return []
        copy = Recorder.restore(self._recorder.record).game
        ahead = []
        while (asks := copy.pending) and asks[0].kind in NIGHT_KINDS:
            for ask in asks:
                news = copy.view(ask.seat).events[len(game.view(ask.seat).events) :]
                if ask.seat in self.seats and all(isinstance(event, RoleCalled) for event in news):
                    ahead.append(ask)
            for ask in asks:
                copy.submit(ask, Answer(ask.harmless))
        return ahead

    async def decide(self, turn: Turn) -> tuple[Answer, Source]:
        """Calls already in the record are never made again."""
        header, seat = self._recorder.header, turn.ask.seat
        seating, player = seating_for(header, seat), header.occupants[seat - 1].player
        if turn.ask.kind in HAND_KINDS:  # A model is called only when it has the floor.
            return await self._aside(partial(hand_for, turn, self._hands[seat])), Source.PLAYER
        model = ModelPlayer(seating, self._calls[seat])
        while (answer := await self._aside(partial(model.answer, turn))) is None:
            if self._pause:
                await asyncio.shield(self._pause)
            played_by, remedies = self._seated[player].played_by, self._remedies
            if played_by == BOT or model.has_failed(turn):
                source = Source.STAND_IN if played_by == BOT else self._fall_back(turn)
                bot = Bot(replace(seating, skills=header.skills.get(BOT, NO_SKILLS)))
                return await self._aside(partial(bot.decide, turn)), source
            try:
                await self._call(model, turn, self._line_for(player))
            except InputError as reason:
                # Calls that fail together share one pause.
                if remedies == self._remedies and not self._pause:
                    self._pause = asyncio.create_task(self._put_right(reason, played_by))
        return answer, Source.PLAYER

    async def aclose(self) -> None:
        await self.voices.aclose()
        if self._pause:
            self._pause.cancel()
            await asyncio.gather(self._pause, return_exceptions=True)
        while self._providers:
            await self._providers.pop().aclose()

    async def _call(self, model: ModelPlayer, turn: Turn, line: _Line) -> None:
        draft, request = await self._aside(partial(model.prepare, turn, line.profile))
        async with line.slots:
            if self._pause or line not in self._lines.values():
                return
            # A pause at night would tell that a model has a night role.
            if not (self._is_watched and turn.ask.kind in SECRET_KINDS):
                self._caps.check(self._recorder.entries, line.profile, self._current_settings())
            reply = await self._send(request, line.provider)
        call = model.judge(turn, draft, request, line.profile, reply)
        self._calls[turn.ask.seat].append(call)
        self._recorder.note(call)
        if model.is_out_of_room(call, turn):
            raise no_room(line.profile)

    async def _send(self, request: Request, provider: Provider) -> Reply | None:
        start = time.monotonic()
        try:
            reply = await provider.complete(request)
        except ContextOverflow:
            return None
        self._seconds.append(time.monotonic() - start)
        return reply

    def _line_for(self, player: str) -> _Line:
        played_by = self._seated[player].played_by
        if played_by not in self._lines:
            profile = profile_for(played_by, self._current_settings())
            line = next((line for line in self._lines.values() if line.profile == profile), None)
            if line is None:
                self._providers.append(self._connect(profile))
                line = _Line(profile, self._providers[-1], asyncio.Semaphore(profile.parallel))
            self._lines[played_by] = line
        line = self._lines[played_by]
        self._seat(Seated(player, played_by, line.profile.without_secrets()))
        return line

    def _seat(self, seated: Seated) -> None:
        if self._seated[seated.player] != seated:
            self._seated[seated.player] = seated
            self._recorder.note(seated)

    def _current_settings(self) -> Settings:
        self._settings = self._settings or self._load_settings()
        return self._settings

    async def _put_right(self, reason: InputError, failed: str) -> None:
        remedy = await self._handler.paused(reason)
        is_for_all = isinstance(reason, CapReached) and reason.profile is None
        for seated in list(self._seated.values()):
            if seated.played_by == failed or (is_for_all and seated.played_by != BOT):
                if isinstance(remedy, ChangeModel):
                    self._seat(Seated(seated.player, remedy.player, None))
                elif isinstance(remedy, BotsTakeOver):
                    self._seat(Seated(seated.player, BOT, None))
        self._settings, self._lines = None, {}
        if isinstance(reason, CapReached):
            self._caps.allow_as_much_again(self._recorder.entries, reason)
        self._remedies += 1
        self._pause = None

    def _fall_back(self, turn: Turn) -> Source:
        if turn.ask.kind not in SECRET_KINDS:
            profile = self._calls[turn.ask.seat][-1].profile
            self._fallbacks[profile] += 1
            if self._fallbacks[profile] == FALLBACKS_BEFORE_TELLING:
                self._handler.struggling(profile)
        return Source.FALLBACK

    async def _aside(self, work: Callable[[], T]) -> T:
        return await aside(work, self._queue)
