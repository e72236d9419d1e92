"""Asking each model seat for lessons: one request a seat, and no failure goes any further."""

import asyncio
from collections.abc import Callable
from contextlib import aclosing, suppress
from dataclasses import dataclass, field

from moonhollow.analysis.review import Review
from moonhollow.learning.lessons.counting import Change
from moonhollow.learning.lessons.reflection import Reflection
from moonhollow.learning.store import Store
from moonhollow.learning.store.files import Document, Format
from moonhollow.match.bill import Spent
from moonhollow.match.caps import Caps
from moonhollow.match.pauses import CapReached
from moonhollow.players.llm.calls import Unusable
from moonhollow.players.llm.player import no_room, room_for
from moonhollow.players.spec import parse_player
from moonhollow.providers.chat import Provider
from moonhollow.providers.connect import connect
from moonhollow.providers.profiles import Profile
from moonhollow.records.entries import Consulted, MatchRecord, Seated
from moonhollow.records.model_settings import profile_for
from moonhollow.records.settings import Settings
from moonhollow.rules.seats import Seat
from moonhollow.text.errors import InputError

POLL_SECONDS = 0.1

_SWITCH = Format[bool]("model-lessons", bool)


def model_lessons_switch(store: Store) -> Document[bool]:
    """Whether model seats are asked for lessons. It is on until the user turns it off."""
    return store.document("personal/model-lessons", _SWITCH, True)


@dataclass(slots=True)
class Answers:
    changes: list[Change] = field(default_factory=list)
    spent: Spent = field(default_factory=Spent)
    problems: list[InputError] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Asking:
    settings: Settings
    """They alone say where a request goes. The match file never does."""
    connect: Callable[[Profile], Provider] = connect

    def ask(
        self,
        record: MatchRecord,
        match: str,
        review: Review,
        store: Store,
        cancelled: Callable[[], bool] = lambda: False,
    ) -> Answers:
        """It runs an event loop of its own. Cancelling keeps what has been answered."""
        answers, entries = Answers(), list(record.entries)

        async def ask_all() -> None:
            for player, seats in _model_seats(record).items():
                try:
                    profile = profile_for(player, self.settings)
                    async with aclosing(self.connect(profile)) as provider:
                        for seat in seats:
                            await ask_one(Reflection(record, seat), profile, provider)
                except InputError as error:
                    answers.problems.append(error)

        async def ask_one(reflection: Reflection, profile: Profile, provider: Provider) -> None:
            try:
                Caps().check(entries, profile, self.settings)
            except CapReached:
                raise InputError("review.errors.cap") from None
            request = reflection.request(review, room_for(profile))
            size = request.estimated_tokens + request.max_tokens
            if size > (profile.context_limit or size):
                raise no_room(profile)
            reply = await provider.complete(request)
            answers.spent += Spent.of(reply.usage)
            entries.append(Consulted(profile.name, reply.usage))
            with suppress(Unusable):
                answers.changes += reflection.take(reply, store, match)

        async def until_cancelled() -> None:
            task = asyncio.create_task(ask_all())
            while not task.done() and not cancelled():
                await asyncio.wait([task], timeout=POLL_SECONDS)
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task

        if _model_seats(record) and model_lessons_switch(store).read():
            asyncio.run(until_cancelled())
        return answers


def _model_seats(record: MatchRecord) -> dict[str, list[Seat]]:
    """By who played them at the end. Seats that bots took over are left out."""
    latest = {e.player: e.played_by for e in record.entries if isinstance(e, Seated)}
    seats: dict[str, list[Seat]] = {}
    for seat, occupant in enumerate(record.header.occupants, 1):
        if parse_player(player := latest.get(occupant.player, occupant.player)).is_model:
            seats.setdefault(player, []).append(seat)
    return seats
