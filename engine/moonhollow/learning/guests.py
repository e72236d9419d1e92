"""The habits of guests who have agreed to be remembered. A guest is known by name."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TypeAlias

from moonhollow.learning.habits import HabitBook, Notes, habits_for_bots
from moonhollow.learning.store import Store
from moonhollow.players.skills import Skills
from moonhollow.records.documents import Format
from moonhollow.records.entries import Header, MatchRecord
from moonhollow.rules.seats import Seat
from moonhollow.text.typed import folded

MOST_GUESTS = 40

_Book: TypeAlias = Mapping[str, Notes]
"""The guest who played last comes last."""
_GUESTS = Format[_Book]("guests", _Book)


class GuestBook:
    """Like the user's own notes, it is neither written nor used while habits are off."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._book = store.document("personal/guests", _GUESTS, {})

    @property
    def names(self) -> list[str]:
        return list(self._book.read())

    def equip(self, header: Header, seats: Iterable[Seat]) -> Header:
        """With what the bots have on the guests in these seats."""
        book = self._book.read() if HabitBook(self._store).is_on else {}
        known = {seat: book.get(folded(header.names[seat])) for seat in sorted(seats)}
        found = (habits_for_bots(notes, seat) for seat, notes in known.items() if notes)
        habits = tuple(filter(None, found))
        bots = {each.player for each in header.occupants if each.spec.is_bot and habits}
        told = {
            bot: replace(header.skills.get(bot, Skills()), guests_habits=habits) for bot in bots
        }
        return replace(header, skills={**header.skills, **told})

    def learn(self, record: MatchRecord, match: str, seats: Iterable[Seat]) -> None:
        def noted(old: _Book) -> _Book:
            book = dict(old)
            for seat in seats:
                name = folded(record.header.names[seat])
                book[name] = book.pop(name, Notes()).with_match(record, match, seat)
            return dict([*book.items()][-MOST_GUESTS:])

        if HabitBook(self._store).is_on:
            self._book.update(noted)

    def forget(self, names: Iterable[str]) -> None:
        if gone := {*map(folded, names)}.intersection(self.names):
            self._book.update(lambda book: {n: x for n, x in book.items() if n not in gone})
            self._book.delete_damaged_copies()

    def wipe(self) -> None:
        self._book.write({})
        self._book.delete_damaged_copies()
