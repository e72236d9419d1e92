"""The notes on the person, kept in the store's personal part."""

from dataclasses import replace

from moonhollow.learning.habits.notes import Notes
from moonhollow.learning.habits.spotting import Habit, as_told, spot_habits
from moonhollow.learning.store import Store
from moonhollow.learning.store.files import Format
from moonhollow.players.habits import Habits
from moonhollow.records.entries import MatchRecord
from moonhollow.rules.seats import Seat
from moonhollow.text.catalogue import Words

_NOTES = Format[Notes]("habits", Notes)


class HabitBook:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._notes = store.document("personal/habits", _NOTES, Notes())

    @property
    def is_on(self) -> bool:
        return self._notes.read().is_on

    @property
    def matches(self) -> int:
        """How many the table remembers."""
        return len(self._notes.read().sightings)

    def switch(self, on: bool) -> None:
        """While it is off nothing is noted and nothing is used. The notes are kept."""
        self._notes.update(lambda notes: replace(notes, is_on=on))

    def wipe(self) -> None:
        with self._store.locked():
            self._notes.update(lambda notes: Notes(notes.is_on))
            path = self._notes.path
            for damaged_copy in path.parent.glob(f"{path.stem}.*.damaged-*"):
                damaged_copy.unlink()

    def habits(self) -> list[Habit]:
        return spot_habits(self._notes.read())

    def learn(self, record: MatchRecord, match: str) -> list[Habit]:
        """Take note of a match, if it counts. Gives the habits that it brought to light."""
        with self._store.locked():
            known = {(habit.trait, habit.way, habit.role) for habit in self.habits()}
            self._notes.update(lambda notes: notes.with_match(record, match))
            return [h for h in self.habits() if (h.trait, h.way, h.role) not in known]

    def for_bots(self, seat: Seat) -> Habits | None:
        """It is given the person's seat alone, so it cannot betray their role."""
        notes = self._notes.read()
        return as_told(notes, seat) if notes.is_on else None

    def describe(self, words: Words) -> list[str]:
        """All that the table has on the person, after a line on how things stand."""
        habits, matches = self.habits(), self.matches
        state = "off" if not self.is_on else "some" if habits else "none" if matches else "new"
        return [words(f"habits.state.{state}", matches=matches), *(told(h, words) for h in habits)]


def told(habit: Habit, words: Words) -> str:
    return words(
        "habits.in_role" if habit.role else "habits.in_any_role",
        role=habit.role and words(f"roles.{habit.role}.a_name"),
        did=words(f"habits.did.{habit.trait}.{habit.way}"),
        times=habit.times,
        chances=sum(habit.counts),
        usual=f"{habit.usual_rate:.0%}",
    )
