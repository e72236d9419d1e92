"""A generation: each side's tactics and tells at one moment. Once written it never changes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Generic, TypeVar

from pydantic import Field

from moonhollow.belief.tells import MAX_WEIGHT
from moonhollow.learning.store.evidence import Evidence, Fraction, Name, Sources
from moonhollow.players.skills import Playbook, Skills
from moonhollow.rules.seats import Side
from moonhollow.stats import Count

T = TypeVar("T")
Number = Annotated[int, Field(ge=0, lt=10**9)]
Weights = Annotated[
    Mapping[Name, Annotated[float, Field(ge=-MAX_WEIGHT, le=MAX_WEIGHT)]], Field(max_length=5000)
]


@dataclass(frozen=True)
class Learned(Generic[T]):
    value: T
    evidence: Evidence
    """Of the whole candidate that it was part of."""
    sources: Sources = ()


@dataclass(frozen=True, slots=True)
class Craft:
    """What one side has learned since generation 0."""

    since: Number = 0
    """The generation in which this side last changed."""
    tactics: Annotated[Mapping[Name, Learned[Fraction]], Field(max_length=200)] = field(
        default_factory=dict
    )
    tells: Learned[Weights] | None = None
    """They are fitted together, so they share their evidence."""

    @property
    def playbook(self) -> Playbook:
        tactics = {name: learned.value for name, learned in self.tactics.items()}
        return Playbook(tactics, self.tells.value if self.tells else {})


@dataclass(frozen=True, slots=True)
class Generation:
    number: Number = 0
    ancestors: tuple[Number, ...] = ()
    """From generation 0 to its parent."""
    village: Craft = field(default_factory=Craft)
    wolves: Craft = field(default_factory=Craft)

    def craft(self, side: Side) -> Craft:
        return self.village if side is Side.VILLAGE else self.wolves

    @property
    def line(self) -> tuple[int, ...]:
        return (*self.ancestors, self.number)

    @property
    def skills(self) -> Skills:
        changed = [side for side in Side if self.craft(side).since]
        return Skills(self.number, playbooks={side: self.craft(side).playbook for side in changed})


@dataclass(frozen=True, slots=True)
class Wins:
    games: Count = 0
    wins: Count = 0

    def __post_init__(self) -> None:
        if self.wins > self.games:
            raise ValueError("there are more wins than games")

    def __add__(self, other: "Wins") -> "Wins":
        return Wins(self.games + other.games, self.wins + other.wins)

    @property
    def rate(self) -> float:
        return self.wins / max(self.games, 1)


Strengths = Mapping[Side, Mapping[Number, Wins]]
"""How each side's craft, by its `since`, has fared against generation 0 on unseen seeds."""
