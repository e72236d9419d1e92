"""Asking each model seat for lessons: one request a seat, and no failure goes any further."""

from collections.abc import Callable, Iterator
from contextlib import aclosing, suppress
from dataclasses import dataclass, field

from moonhollow.analysis.review import Review
from moonhollow.analysis.wording import Wording
from moonhollow.background import Cancelled
from moonhollow.learning.hints import add_hints
from moonhollow.learning.lessons.as_plays import notation_for, parse_play
from moonhollow.learning.lessons.text_checks import is_general, lesson_id, near_duplicate, tidy
from moonhollow.learning.lessons.votes import LessonChange, vote
from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import Idea, MatchMoment
from moonhollow.learning.store.lessons import Lesson, LessonOrigin
from moonhollow.match.pauses import CapReached
from moonhollow.match.seating import seating_for
from moonhollow.match.spending import Caps, Spent
from moonhollow.players.llm.calls import Unusable
from moonhollow.players.llm.news import news
from moonhollow.players.llm.notation import TEXT, quoted, schema_of
from moonhollow.players.llm.parsing import json_object, json_text, prose
from moonhollow.players.llm.player import no_room, room_for
from moonhollow.players.plays import Origin
from moonhollow.players.spec import parse_player
from moonhollow.providers.chat import Message, Provider, Reply, Request
from moonhollow.providers.connect import connect
from moonhollow.providers.profiles import Profile
from moonhollow.records.entries import Consulted, MatchRecord, Seated
from moonhollow.records.model_settings import profile_for
from moonhollow.records.settings import Settings
from moonhollow.rules.events import MatchEnded
from moonhollow.rules.seats import Seat
from moonhollow.rules.views import seen_from
from moonhollow.text.catalogue import Words
from moonhollow.text.errors import InputError
from moonhollow.workers import run_until_cancelled

MAX_NEW_LESSONS = 2
PROMISE = 2.0
"""Of the hint from a lesson: about that of a rare move seen once."""

_NUMBERS = {"type": "array", "items": {"type": "integer"}}
_TEXTS = {"type": "array", "items": TEXT}
_SCHEMA = schema_of(lessons=_TEXTS, plays=_TEXTS, helpful=_NUMBERS, harmful=_NUMBERS)


class Reflection:
    """One model seat's look back at its match: the request, and what its reply does."""

    def __init__(self, record: MatchRecord, seat: Seat) -> None:
        self._record, self._seat = record, seat
        self._role = record.header.setup.roles[seat - 1]
        self._notes = seating_for(record.header, seat).skills.lessons_for(self._role)
        self._words = Words(record.header.language)
        self.hints: list[Idea] = []
        """Its lessons that are plays as well, once the reply has been taken."""

    def request(self, review: Review, max_tokens: int) -> Request:
        """Speeches go as their stances alone, so no player's words or name can reach a lesson."""
        words = self._words
        task = words("review.reflect.task", limit=MAX_NEW_LESSONS)
        task += "\n" + notation_for(self._role.side, words)
        story = "\n".join(self._story(review))
        return Request((Message("system", task), Message("user", story)), _SCHEMA, max_tokens)

    def take(self, reply: Reply, store: Store, match: str) -> list[LessonChange]:
        """Raises `Unusable`, with nothing changed, if there is no JSON object in the reply."""
        fields, source = json_object(json_text(reply)), MatchMoment(match)
        helpful, harmful = (self._cited(fields.get(key)) for key in ("helpful", "harmful"))
        texts = [tidy(prose(text)) for text in _listed(fields.get("lessons"))]
        stated = dict(zip(texts, _listed(fields.get("plays")), strict=False))
        general = [text for text in texts if is_general(text, self._record.header)]
        language, role = self._words.language, self._role
        with store.locked():
            changes = [
                vote(store, lesson, source, helpful=text in helpful)
                for lesson in store.lessons_for(role)
                if (text := lesson.text_in(language)) in helpful ^ harmful
            ]
            for text in general[:MAX_NEW_LESSONS]:
                lesson = near_duplicate(text, store.lessons_for(role)) or Lesson(
                    id=lesson_id(role, text),
                    role=role,
                    text={language: text},
                    origin=LessonOrigin.MODEL,
                )
                changes.append(vote(store, lesson, source, helpful=True))
                if play := parse_play(stated.get(text), role.side):
                    idea = Idea(role.side, (play,), Origin.MODEL, (source,), PROMISE, lesson.id)
                    self.hints += add_hints(store, [idea])
        return [change for change in changes if change]

    def _story(self, review: Review) -> Iterator[str]:
        words, record, seat = self._words, self._record, self._seat
        yield words("review.reflect.seen", seat=seat, role=words(f"roles.{self._role}.a_name"))
        seen = (e for e in seen_from(seat, record.events) if not isinstance(e, MatchEnded))
        yield from news(seen, words, in_brief=True)
        assert record.result is not None
        roles = {s: words(f"roles.{role}.name") for s, role in enumerate(record.result.roles, 1)}
        winner = words(f"game.winner.{record.result.winner}")
        yield words("review.reflect.truth", winner=winner, roles=quoted(roles))
        own = (verdict for verdict in review.verdicts if verdict.dilemma.decision.seat == seat)
        yield from map(Wording(record, words).verdict, own)
        yield words("review.reflect.notes", notes=quoted(dict(enumerate(self._notes, 1))))

    def _cited(self, numbers: object) -> set[str]:
        cited = {str(number).strip() for number in _listed(numbers)}
        return {note for number, note in enumerate(self._notes, 1) if str(number) in cited}


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


@dataclass(slots=True)
class ModelReplies:
    """What came of asking the models."""

    changes: list[LessonChange] = field(default_factory=list)
    hints: list[Idea] = field(default_factory=list)
    spent: Spent = field(default_factory=Spent)
    problems: list[InputError] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class LessonRequester:
    """Sends the requests for lessons."""

    settings: Settings
    """These alone say where a request goes. The match file never does."""
    connect: Callable[[Profile], Provider] = connect

    def ask(
        self,
        record: MatchRecord,
        match: str,
        review: Review,
        store: Store,
        cancelled: Callable[[], bool] = lambda: False,
    ) -> ModelReplies:
        """It runs an event loop of its own. Cancelling keeps what has been answered."""
        answers, entries = ModelReplies(), list(record.entries)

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
                answers.hints += reflection.hints

        if _model_seats(record) and store.asks_models.read():
            with suppress(Cancelled):
                run_until_cancelled(ask_all(), cancelled)
        return answers


def _model_seats(record: MatchRecord) -> dict[str, list[Seat]]:
    """By who played them at the end. Seats that bots took over are left out."""
    latest = {e.player: e.played_by for e in record.entries if isinstance(e, Seated)}
    seats: dict[str, list[Seat]] = {}
    for seat, occupant in enumerate(record.header.occupants, 1):
        if parse_player(player := latest.get(occupant.player, occupant.player)).is_model:
            seats.setdefault(player, []).append(seat)
    return seats
