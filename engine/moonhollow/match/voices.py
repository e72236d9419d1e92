"""The voiced seats of one match: a bot has decided what to say, and a model may word it.

Nothing here can hold the match up for long, or pause it. A speech gets one call, and if that fails
in any way the bot's own words are used.
"""

import asyncio
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from moonhollow.background import aside
from moonhollow.match.clock import first_of
from moonhollow.match.feed import Feed
from moonhollow.match.pauses import PauseHandler
from moonhollow.match.seating import seating_for, turn_for
from moonhollow.match.spending import Caps
from moonhollow.players.llm.calls import Called, Flaw, RequestInputs
from moonhollow.players.llm.hearing_back import Script
from moonhollow.players.llm.player import ROOM, room_for
from moonhollow.players.llm.prompt import digest
from moonhollow.players.llm.voice import voice_request
from moonhollow.players.player import Player, Turn
from moonhollow.players.spec import PlayerKind
from moonhollow.providers.chat import Fault, Provider, Reply, Request, ServiceError, Usage
from moonhollow.providers.connect import Connector
from moonhollow.providers.profiles import Profile
from moonhollow.providers.service import RetryPolicy
from moonhollow.records.entries import Answered, MatchRecord, Seated
from moonhollow.records.model_settings import profile_for
from moonhollow.records.recorder import Recorder
from moonhollow.records.settings import Settings
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.night import SECRET_KINDS
from moonhollow.rules.open_floor import Exchange
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Speech
from moonhollow.rules.views import seen_from
from moonhollow.text.catalogue import Words
from moonhollow.text.errors import InputError

LONGEST_WAIT_SECONDS = 3.0
"""How long a viewer who has read everything else is kept waiting."""
MISSES_IN_A_ROW = 10
"""After this many bad or late wordings, a model is not worth its calls."""
OUTAGES_IN_A_ROW = 3
_NO_RETRY = RetryPolicy(deadline=60, server_errors=1)


@dataclass(slots=True)
class _Voice:
    """One player's model, and how it has lately fared."""

    profile: Profile
    provider: Provider
    misses: int = 0
    outages: int = 0


class _Job(NamedTuple):
    """One speech to be worded."""

    player: str
    script: Script
    draft: RequestInputs
    request: Request


class Voices:
    def __init__(
        self,
        recorder: Recorder,
        handler: PauseHandler,
        settings: Callable[[], Settings],
        caps: Caps,
        connect: Connector,
        queue: str | None,
    ) -> None:
        self._recorder, self._header = recorder, recorder.header
        self._handler, self._settings, self._caps = handler, settings, caps
        self._connect, self._queue = connect, queue
        occupants = enumerate(recorder.header.occupants, 1)
        self.seats = {s: o.player for s, o in occupants if o.spec.kind is PlayerKind.VOICE}
        self._voices: dict[str, _Voice] = {}
        self._stopped: set[str] = set()
        self._under_way: tuple[_Job, asyncio.Task[None]] | None = None
        self._guessing: asyncio.Task[None] | None = None

    async def word(self, turn: Turn, answer: Answer, feeds: Collection[Feed]) -> Answer:
        """The stances are always the bot's. A call that is in the record is not made again."""
        speech = answer.move
        if not isinstance(speech, Speech) or (feeds and all(feed.is_skipping for feed in feeds)):
            return answer
        if self._guessing:
            self._guessing.cancel()
        if (job := await self._job_for(turn, speech)) is None:
            return answer
        if not self._recorded(job):
            await first_of(self._begin(job), _kept_waiting(feeds))
            self._call_off()
        if (call := self._recorded(job)) is None:
            return answer
        self._count(job.player, is_a_miss=call.flaw is not None)
        if call.flaw:
            return answer
        return Answer(replace(speech, text=job.script.wording_in(call.reply)), answer.motive)

    def look_ahead(self, players: Mapping[Seat, Player], feeds: Collection[Feed]) -> None:
        """Hands are counted only once a remark has been read, so begin on the likely next one."""
        seated = [feed for feed in feeds if feed.is_playing]
        is_steered = any(feed.hand.is_up or feed.hand.has_moved_on for feed in seated)
        is_by_day = self._recorder.game.pending[0].kind is AskKind.HAND
        if seated and is_by_day and not is_steered and set(self.seats.values()) - self._stopped:
            if self._guessing:
                self._guessing.cancel()
            self._guessing = asyncio.create_task(self._guess(self._recorder.record, players))

    async def aclose(self) -> None:
        tasks = [task for task in (self._guessing, self._under_way and self._under_way[1]) if task]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        while self._voices:
            await self._voices.popitem()[1].provider.aclose()

    async def _guess(self, record: MatchRecord, players: Mapping[Seat, Player]) -> None:
        likely = await aside(partial(_next_remark, record, players), self._queue)
        if likely and (job := await self._job_for(*likely)) and not self._recorded(job):
            self._begin(job)

    async def _job_for(self, turn: Turn, speech: Speech) -> _Job | None:
        player = self.seats.get(turn.ask.seat)
        if not player or turn.ask.kind in SECRET_KINDS or not (voice := self._voice_of(player)):
            return None
        return await aside(partial(self._prepare, player, voice.profile, turn, speech), self._queue)

    def _prepare(self, player: str, profile: Profile, turn: Turn, speech: Speech) -> _Job | None:
        header, public = self._header, seen_from("public", turn.view.events)
        ask = replace(turn.ask, options=(None,), barred=())
        script = Script(speech, ask, public, header.names, header.language)
        if not script.can_be_checked:
            return None
        room = room_for(profile, 8 * ROOM * profile.thinking)
        bounded = profile.service.enforces_bounds
        draft = RequestInputs(ask, len(public), room, bounded=bounded, script=speech)
        request = voice_request(seating_for(header, ask.seat), public, draft)
        return _Job(player, script, draft, request)

    def _voice_of(self, player: str) -> _Voice | None:
        if player not in self._voices and player not in self._stopped:
            try:
                profile = profile_for(player, self._settings())
                self._voices[player] = _Voice(profile, self._connect(profile, _NO_RETRY))
            except InputError as reason:
                self._stop(player, reason)
            else:
                seated = Seated(player, player, profile.without_secrets())
                if seated not in self._recorder.entries:
                    self._recorder.note(seated)
        return None if player in self._stopped else self._voices[player]

    def _recorded(self, job: _Job) -> Called | None:
        calls = (entry for entry in reversed(self._recorder.entries) if isinstance(entry, Called))
        return next((call for call in calls if call.draft == job.draft), None)

    def _begin(self, job: _Job) -> asyncio.Task[None]:
        """Unless it has begun already. A call for a remark that was wrongly guessed gives way."""
        if not (self._under_way and self._under_way[0].draft == job.draft):
            self._call_off()
            self._under_way = job, asyncio.create_task(self._call(job))
        return self._under_way[1]

    def _call_off(self) -> None:
        """A service may charge for a prompt whose reply was not waited for."""
        if self._under_way is None:
            return
        (job, task), self._under_way = self._under_way, None
        if not task.cancel():
            task.result()  # It may have failed to save.
            return
        sent, prices = job.request.estimated_tokens, self._voices[job.player].profile.known_prices
        usage = Usage(sent, cost=prices.cost(sent, 0, 0) if prices else None)
        self._note(job, Reply("", usage=usage), Flaw.LATE)

    async def _call(self, job: _Job) -> None:
        voice = self._voices[job.player]
        try:
            self._caps.check(self._recorder.entries, voice.profile, self._settings())
            reply = await voice.provider.complete(job.request)
        except InputError as reason:
            voice.outages += 1
            may_pass = isinstance(reason, ServiceError) and reason.kind is Fault.OUTAGE
            if not may_pass or voice.outages == OUTAGES_IN_A_ROW:
                self._stop(job.player, reason)
            return
        voice.outages = 0
        # Half a surrogate pair would not go into the match file.
        reply = replace(reply, text=reply.text.encode(errors="replace").decode())
        self._note(job, reply, await aside(partial(job.script.flaw_in, reply), self._queue))

    def _note(self, job: _Job, reply: Reply, flaw: Flaw | None) -> None:
        profile = self._voices[job.player].profile.name
        self._recorder.note(Called(job.draft, profile, digest(job.request), reply, flaw))

    def _count(self, player: str, *, is_a_miss: bool) -> None:
        voice = self._voices[player]
        voice.misses = voice.misses + 1 if is_a_miss else 0
        if voice.misses == MISSES_IN_A_ROW:
            self._stop(player, InputError("llm.bad_voice", profile=voice.profile.name))

    def _stop(self, player: str, reason: InputError) -> None:
        if player not in self._stopped:
            self._stopped.add(player)
            words = Words(self._header.language)
            self._handler.voice_stopped(words("llm.voice_stopped", reason=reason.message(words)))


async def _kept_waiting(feeds: Collection[Feed]) -> None:
    """With nobody watching, only the service's own deadline counts."""
    if not feeds:
        await asyncio.Event().wait()
    for feed in feeds:
        await feed.caught_up()
    await asyncio.sleep(LONGEST_WAIT_SECONDS)


def _next_remark(record: MatchRecord, players: Mapping[Seat, Player]) -> tuple[Turn, Speech] | None:
    """If only those who have just been addressed speak up, besides the bots."""
    game, occupants = Recorder.restore(record).game, record.header.occupants
    addressed = Exchange.of(game.events).just_addressed
    for ask in game.pending:
        if occupants[ask.seat - 1].spec.is_bot:
            game.submit(ask, players[ask.seat].decide(turn_for(game, ask)))
        else:
            game.submit(ask, Answer(Act.RAISE_HAND if ask.seat in addressed else None))
    ask = game.pending[0]
    if ask.kind is not AskKind.REMARK or occupants[ask.seat - 1].spec.kind is not PlayerKind.VOICE:
        return None
    move = players[ask.seat].decide(turn := turn_for(game, ask)).move
    return (turn, move) if isinstance(move, Speech) else None


class Worded(NamedTuple):
    worded: int
    spoken: int


def speeches_worded(record: MatchRecord) -> Worded:
    """Of the voiced seats' public speeches, how many are in a model's words."""
    usable = {
        (c.draft.ask.seat, c.draft.ask.number, c.draft.script.stances)
        for c in record.calls
        if c.draft.script and not c.flaw
    }
    counts = Counter(
        (entry.seat, entry.number, entry.move.stances) in usable
        for entry in record.entries
        if isinstance(entry, Answered) and isinstance(entry.move, Speech)
        if entry.kind not in SECRET_KINDS
        if record.header.occupants[entry.seat - 1].spec.kind is PlayerKind.VOICE
    )
    return Worded(counts[True], counts.total())
