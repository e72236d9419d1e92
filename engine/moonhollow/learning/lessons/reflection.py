"""One model seat's look back at its match: the request, and what its reply does to the lessons."""

from collections.abc import Iterator

from moonhollow.analysis.review import Review
from moonhollow.analysis.wording import Wording
from moonhollow.learning.lessons.counting import Change, vote
from moonhollow.learning.lessons.vetting import is_general, lesson_id, near_duplicate, tidy
from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import Source
from moonhollow.learning.store.lessons import Lesson, Origin
from moonhollow.match.seating import seating_for
from moonhollow.players.llm.news import news
from moonhollow.players.llm.notation import TEXT, quoted, schema_of
from moonhollow.players.llm.parsing import json_object, json_text, prose
from moonhollow.providers.chat import Message, Reply, Request
from moonhollow.records.entries import MatchRecord
from moonhollow.rules.events import MatchEnded
from moonhollow.rules.seats import Seat
from moonhollow.rules.views import seen_from
from moonhollow.text.catalogue import Words

MAX_NEW_LESSONS = 2

_NUMBERS = {"type": "array", "items": {"type": "integer"}}
_SCHEMA = schema_of(lessons={"type": "array", "items": TEXT}, helpful=_NUMBERS, harmful=_NUMBERS)


class Reflection:
    def __init__(self, record: MatchRecord, seat: Seat) -> None:
        self._record, self._seat = record, seat
        self._role = record.header.setup.roles[seat - 1]
        self._notes = seating_for(record.header, seat).skills.lessons_for(self._role)
        self._words = Words(record.header.language)

    def request(self, review: Review, max_tokens: int) -> Request:
        """Speeches go as their stances alone, so no player's words or name can reach a lesson."""
        words = self._words
        task = words("review.reflect.task", limit=MAX_NEW_LESSONS)
        story = "\n".join(self._story(review))
        return Request((Message("system", task), Message("user", story)), _SCHEMA, max_tokens)

    def take(self, reply: Reply, store: Store, match: str) -> list[Change]:
        """Raises `Unusable`, with nothing changed, if there is no JSON object in the reply."""
        fields, source = json_object(json_text(reply)), Source(match)
        helpful, harmful = (self._cited(fields.get(key)) for key in ("helpful", "harmful"))
        texts = (tidy(prose(text)) for text in _listed(fields.get("lessons")))
        general = [text for text in texts if is_general(text, self._record.header)]
        language, role = self._words.language, self._role
        with store.locked():
            changes = [
                vote(store, lesson, source, helpful=text in helpful)
                for lesson in store.lessons(role)
                if (text := lesson.text_in(language)) in helpful ^ harmful
            ]
            for text in general[:MAX_NEW_LESSONS]:
                lesson = near_duplicate(text, store.lessons(role)) or Lesson(
                    id=lesson_id(role, text), role=role, text={language: text}, origin=Origin.MODEL
                )
                changes.append(vote(store, lesson, source, helpful=True))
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
