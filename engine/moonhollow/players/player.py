"""The Player protocol: a turn in, an answer out."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Protocol, TypeAlias

from moonhollow.players.cast import Personality
from moonhollow.players.skills import Skills
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import Ask
from moonhollow.rules.seats import Seat
from moonhollow.rules.views import View
from moonhollow.text.catalogue import Language


@dataclass(unsafe_hash=True)
class Turn:
    """All that a player gets for one decision."""

    ask: Ask
    view: View
    luck: int = 0
    """Fixed by the match, the seat and the ask, so a resumed player decides the same."""

    @cached_property
    def rng(self) -> Random:
        return Random(self.luck)


@dataclass(frozen=True, slots=True)
class Seating:
    """What a player is told on sitting down. None of it depends on the deal."""

    seat: Seat
    personality: Personality
    names: Mapping[Seat, str]
    language: Language
    luck: int
    """Fixed for this seat in this match, for leanings that last from one turn to the next."""
    prose: bool = True
    """False when nobody will read the match. Stances and moves must be the same either way."""
    skills: Skills = field(default_factory=Skills)
    character: str | None = None
    bots: frozenset[Seat] = frozenset()
    """The seats of the built-in bots, which everyone at the table can tell from the rest."""
    people: frozenset[Seat] = frozenset()
    """The seats of people, and of the models and agents that play as people do."""


class Player(Protocol):
    def decide(self, turn: Turn) -> Answer:
        """The answer must follow from the seating and the turn: no player state is saved."""


PlayerFactory: TypeAlias = Callable[[Seating], Player]
