"""The person's habits: taking notes on each match, and telling a habit from chance.

For each trait there are three accounts of the person: they play like the others, they have a way
of their own in some role, or they have one way whatever the role. Each account is a Dirichlet
prior, and a habit is one that has become more likely than not. Roles that learn together, as all
wolves do, count as one.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import exp, lgamma, log
from typing import Annotated

from pydantic import Field

from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import MatchName, Name
from moonhollow.players.habits import (
    GOOD,
    NOTHING,
    STREAK,
    WAYS,
    WOLF,
    Conduct,
    Habits,
    Trait,
    describe_way,
    habit_name,
)
from moonhollow.players.plays import Origin
from moonhollow.players.skills import learns_with
from moonhollow.records.documents import Format
from moonhollow.records.entries import MatchRecord
from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Seat
from moonhollow.stats import Count
from moonhollow.text.catalogue import Words

REMEMBERED = 12
"""Matches in each role. A habit that is dropped is soon forgotten."""
MOST_OTHERS = 400
"""Past this a trait's counts are halved, so they follow the table as it changes."""
OF_THE_PACK: Mapping[Trait, Mapping[str, int]] = {
    Trait.FIRST_NIGHT: {"attacked": 2, NOTHING: 18},
    Trait.VICTIM: {WOLF: 3, GOOD: 15},
}
"""What a pack decides together, and what 20 other wolves would be seen to do. A person who is
always a wolf never meets another pack to be compared with."""


@dataclass(frozen=True, slots=True)
class Sighting:
    """Which way the person went on each trait, in one match."""

    match: MatchName
    role: Role
    ways: Mapping[Trait, Name]


@dataclass(frozen=True, slots=True)
class Notes:
    """What the person did in each role lately, and what everyone else does."""

    is_on: bool = True
    sightings: Annotated[tuple[Sighting, ...], Field(max_length=REMEMBERED * len(Role))] = ()
    """Of the person, oldest first."""
    others: Mapping[Name, Count] = field(default_factory=dict)
    """By `habit_name`: how often the other seats of those matches went each way."""

    def as_role(self, role: Role) -> list[Sighting]:
        return [sighting for sighting in self.sightings if sighting.role is role]

    def own_counts(self, trait: Trait, role: Role) -> list[int]:
        """In the order of `WAYS`."""
        ways = [sighting.ways.get(trait) for sighting in self.as_role(role)]
        return [ways.count(way) for way in WAYS[trait]]

    def other_counts(self, trait: Trait, role: Role) -> list[int]:
        usual = OF_THE_PACK.get(trait, {}) if role.is_wolf else {}
        seen = (self.others.get(habit_name(trait, way, role), 0) for way in WAYS[trait])
        return [count + usual.get(way, 0) for way, count in zip(WAYS[trait], seen, strict=True)]

    def with_match(self, record: MatchRecord, match: str, guest: Seat | None = None) -> "Notes":
        """The same notes, unless it is a new, finished match in which the person played blind.

        They are on the user, or else on a guest. No other person's conduct goes into them.
        """
        header, person = record.header, guest or record.header.user_seat
        is_new = all(sighting.match != match for sighting in self.sightings)
        was_blind = not (header.seed_chosen or header.parent or header.evening)
        if not (self.is_on and is_new and was_blind and record.result and person):
            return self
        if record.had_a_stand_in(person):
            return self
        roles = dict(enumerate(map(learns_with, header.setup.roles), 1))
        role = roles[person]
        roles = {seat: each for seat, each in roles.items() if seat not in header.people}
        others = Counter(self.others)
        for seat, other in roles.items():
            # The person's packmates attacked whom the person did, so they are no comparison.
            shared = OF_THE_PACK if role.is_wolf and other.is_wolf else ()
            ways = _ways(record, seat).items()
            others.update(habit_name(t, way, other) for t, way in ways if t not in shared)
        forgotten = self.as_role(role)[: -(REMEMBERED - 1)]
        kept = (sighting for sighting in self.sightings if sighting not in forgotten)
        sightings = (*kept, Sighting(match, role, _ways(record, person)))
        return replace(self, sightings=sightings, others=_bounded(others))


def _ways(record: MatchRecord, seat: Seat) -> dict[Trait, str]:
    conduct, roles = Conduct(seat), record.header.setup.roles
    for event in record.events:
        conduct.learn(event)
    return {
        trait: str(way) if isinstance(way, str) else WOLF if roles[way - 1].is_wolf else GOOD
        for trait, way in conduct.shown.items()
    }


def _bounded(counts: Counter[str]) -> dict[str, int]:
    kept: dict[str, int] = {}
    for trait, ways in WAYS.items():
        for role in Role:
            names = [habit_name(trait, way, role) for way in ways]
            divisor = 2 if sum(counts[name] for name in names) > MOST_OTHERS else 1
            kept |= {name: count for name in names if (count := counts[name] // divisor)}
    return kept


PRIOR = 0.05
"""The chance of any one habit, before any match."""
LEAST_TIMES = 3
MAX_WEIGHT = 5.0


@dataclass(frozen=True, slots=True)
class Habit:
    """A trait in which the person differs from the other seats."""

    trait: Trait
    role: Role | None
    """None if it is the same in every role."""
    counts: tuple[int, ...]
    """The person's, in the order of `WAYS`."""
    usual: tuple[float, ...]
    """The others' rates."""
    belief: float

    @property
    def way(self) -> str:
        """The way that the person most overdoes."""
        excess = [n - sum(self.counts) * p for n, p in zip(self.counts, self.usual, strict=True)]
        return WAYS[self.trait][excess.index(max(excess))]

    @property
    def times(self) -> int:
        return self.counts[WAYS[self.trait].index(self.way)]

    @property
    def usual_rate(self) -> float:
        return self.usual[WAYS[self.trait].index(self.way)]


def spot_habits(notes: Notes) -> list[Habit]:
    """The surest first."""
    found = (habit for trait in Trait for habit in _accounts(notes, trait))
    sure = (habit for habit in found if habit.belief > 0.5 and habit.times >= LEAST_TIMES)
    # Only a wolf has a say in who is attacked.
    sure = (h for h in sure if h.trait not in OF_THE_PACK or (h.role and h.role.is_wolf))
    return sorted(sure, key=lambda habit: -habit.belief)


def habits_for_bots(notes: Notes, seat: Seat) -> Habits | None:
    """These habits and nothing more, so the person can read all that they know."""
    weights, streaks = {}, []
    for habit in spot_habits(notes):
        trait, own = habit.trait, _rates(_prior(habit.counts))
        for role in (each for each in Role if habit.role in (None, learns_with(each))):
            usual = _rates(_prior(notes.other_counts(trait, learns_with(role))))
            for way, mine, theirs in zip(WAYS[trait], own, usual, strict=True):
                weight = log(habit.belief * mine / theirs + 1 - habit.belief)
                weights[habit_name(trait, way, role)] = round(min(weight, MAX_WEIGHT), 2)
            latest = [seen.ways.get(trait) for seen in notes.as_role(learns_with(role))[-STREAK:]]
            if habit.role and latest == [habit.way] * STREAK:
                streaks.append(habit_name(trait, habit.way, role))
    return Habits(seat, weights, tuple(streaks)) if weights else None


def _accounts(notes: Notes, trait: Trait) -> Iterator[Habit]:
    blank = _prior([0] * len(WAYS[trait]))
    own = {role: notes.own_counts(trait, role) for role in Role}
    others = {role: _prior(notes.other_counts(trait, role)) for role in Role}
    in_roles, by_role = [], 1 - PRIOR
    for role, counts in own.items():
        peculiar = PRIOR * _likelihood(counts, blank)
        either = peculiar + (1 - PRIOR) * _likelihood(counts, others[role])
        in_roles.append(Habit(trait, role, tuple(counts), _rates(others[role]), peculiar / either))
        by_role *= either
    pooled = tuple(map(sum, zip(*own.values(), strict=True)))
    throughout = PRIOR * _likelihood(pooled, blank)
    if sum(map(any, own.values())) > 1 and throughout > by_role:
        expected = ([sum(own[role]) * rate for rate in _rates(others[role])] for role in Role)
        usual = _rates([sum(each) for each in zip(*expected, strict=True)])
        yield Habit(trait, None, pooled, usual, throughout / (throughout + by_role))
    else:
        yield from in_roles


def _prior(counts: Sequence[int]) -> list[float]:
    """With one match more, spread evenly."""
    return [count + 1 / len(counts) for count in counts]


def _rates(counts: Sequence[float]) -> tuple[float, ...]:
    return tuple(count / sum(counts) for count in counts)


def _likelihood(counts: Sequence[int], prior: Sequence[float]) -> float:
    """Of a sequence with these counts, under a Dirichlet prior."""
    each = sum(lgamma(a + n) - lgamma(a) for a, n in zip(prior, counts, strict=True))
    return exp(each + lgamma(sum(prior)) - lgamma(sum(prior) + sum(counts)))


_NOTES = Format[Notes]("habits", Notes)


class HabitBook:
    """The notes on the person, kept in the store's personal part."""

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
            (choices := self._store.samples(Origin.PERSON)).write({})
            self._notes.delete_damaged_copies()
            choices.delete_damaged_copies()

    def habits(self) -> list[Habit]:
        return spot_habits(self._notes.read())

    def matches_with(self, habit: Habit) -> list[str]:
        """Those in which the person showed it, oldest first."""
        seen = (each for each in self._notes.read().sightings if habit.role in (None, each.role))
        return [each.match for each in seen if each.ways.get(habit.trait) == habit.way]

    def learn(self, record: MatchRecord, match: str) -> list[Habit]:
        """Take note of a match, if it counts. Gives the habits that it brought to light."""
        with self._store.locked():
            known = {(habit.trait, habit.way, habit.role) for habit in self.habits()}
            self._notes.update(lambda notes: notes.with_match(record, match))
            return [h for h in self.habits() if (h.trait, h.way, h.role) not in known]

    def for_bots(self, seat: Seat) -> Habits | None:
        """It is given the person's seat alone, so it cannot betray their role."""
        notes = self._notes.read()
        return habits_for_bots(notes, seat) if notes.is_on else None

    def describe(self, words: Words) -> list[str]:
        """All that the table has on the person, after a line on how things stand."""
        habits, matches = self.habits(), self.matches
        state = "off" if not self.is_on else "some" if habits else "none" if matches else "new"
        return [
            words(f"habits.state.{state}", matches=matches),
            *(describe_habit(h, words) for h in habits),
        ]


def describe_habit(habit: Habit, words: Words) -> str:
    return words(
        "habits.in_role" if habit.role else "habits.in_any_role",
        role=habit.role and words(f"roles.{habit.role}.a_name"),
        did=describe_way(habit.trait, habit.way, words),
        times=habit.times,
        chances=sum(habit.counts),
        usual=f"{habit.usual_rate:.0%}",
    )
