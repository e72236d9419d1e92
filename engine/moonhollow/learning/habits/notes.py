"""The table's notes: what the person did in each role lately, and what everyone else does."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated

from pydantic import Field

from moonhollow.learning.store.evidence import MatchName, Name
from moonhollow.players.habits import GOOD, WAYS, WOLF, Conduct, Trait, habit_name
from moonhollow.records.entries import MatchRecord
from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Seat
from moonhollow.stats import Count

REMEMBERED = 12
"""Matches in each role. A habit that is dropped is soon forgotten."""
MOST_OTHERS = 400
"""Past this a trait's counts are halved, so they follow the table as it changes."""


@dataclass(frozen=True, slots=True)
class Sighting:
    match: MatchName
    role: Role
    ways: Mapping[Trait, Name]


@dataclass(frozen=True, slots=True)
class Notes:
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
        return [self.others.get(habit_name(trait, way, role), 0) for way in WAYS[trait]]

    def with_match(self, record: MatchRecord, match: str) -> "Notes":
        """The same notes, unless it is a new, finished match in which the person played blind."""
        header, person = record.header, record.header.user_seat
        is_new = all(sighting.match != match for sighting in self.sightings)
        was_blind = not (header.seed_chosen or header.parent)
        if not (self.is_on and is_new and was_blind and record.result and person):
            return self
        roles = dict(enumerate(header.setup.roles, 1))
        role = roles.pop(person)
        others = Counter(self.others)
        for seat, other in roles.items():
            others.update(habit_name(t, way, other) for t, way in _ways(record, seat).items())
        forgotten = self.as_role(role)[: -(REMEMBERED - 1)]
        kept = (sighting for sighting in self.sightings if sighting not in forgotten)
        sightings = (*kept, Sighting(match, role, _ways(record, person)))
        return replace(self, sightings=sightings, others=_bounded(others))


def _ways(record: MatchRecord, seat: Seat) -> dict[Trait, str]:
    conduct, roles = Conduct(seat), record.header.setup.roles
    for event in record.events:
        conduct.learn(event)
    return {
        trait: str(way) if isinstance(way, str) else _side_of(roles[way - 1])
        for trait, way in conduct.shown.items()
    }


def _side_of(role: Role) -> str:
    return WOLF if role is Role.WEREWOLF else GOOD


def _bounded(counts: Counter[str]) -> dict[str, int]:
    kept: dict[str, int] = {}
    for trait, ways in WAYS.items():
        for role in Role:
            names = [habit_name(trait, way, role) for way in ways]
            divisor = 2 if sum(counts[name] for name in names) > MOST_OTHERS else 1
            kept |= {name: count for name in names if (count := counts[name] // divisor)}
    return kept
