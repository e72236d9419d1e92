"""Telling a habit from chance.

For each trait there are three accounts of the person: they play like the others, they have a way
of their own in some role, or they have one way whatever the role. Each account is a Dirichlet
prior, and a habit is one that has become more likely than not.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import exp, lgamma, log

from moonhollow.learning.habits.notes import Notes
from moonhollow.players.habits import STREAK, WAYS, Habits, Trait, habit_name
from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Seat

PRIOR = 0.05
"""The chance of any one habit, before any match."""
LEAST_TIMES = 3
MAX_WEIGHT = 5.0


@dataclass(frozen=True, slots=True)
class Habit:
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
    return sorted(sure, key=lambda habit: -habit.belief)


def as_told(notes: Notes, seat: Seat) -> Habits | None:
    """For the bots: these habits and nothing more, so the person can read all that they know."""
    weights, streaks = {}, []
    for habit in spot_habits(notes):
        trait, own = habit.trait, _rates(_prior(habit.counts))
        for role in [habit.role] if habit.role else Role:
            usual = _rates(_prior(notes.other_counts(trait, role)))
            for way, mine, theirs in zip(WAYS[trait], own, usual, strict=True):
                weight = log(habit.belief * mine / theirs + 1 - habit.belief)
                weights[habit_name(trait, way, role)] = round(min(weight, MAX_WEIGHT), 2)
        if habit.role:
            latest = [seen.ways.get(trait) for seen in notes.as_role(habit.role)[-STREAK:]]
            if latest == [habit.way] * STREAK:
                streaks.append(habit_name(trait, habit.way, habit.role))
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
