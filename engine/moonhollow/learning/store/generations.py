"""A generation: what each side has learned, at one moment. Once written it never changes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Annotated, Generic, Self, TypeVar

from pydantic import Field

from moonhollow.belief.tells import MAX_WEIGHT
from moonhollow.learning.store.evidence import (
    MAX_PLAYS,
    Fraction,
    Idea,
    Name,
    Sources,
    TrialEvidence,
)
from moonhollow.players.plays import Origin, Play
from moonhollow.players.skills import Playbook, Skills
from moonhollow.rules.seats import Side
from moonhollow.stats import Count

T = TypeVar("T")
Number = Annotated[int, Field(ge=0, lt=10**9)]
Weights = Annotated[
    Mapping[Name, Annotated[float, Field(ge=-MAX_WEIGHT, le=MAX_WEIGHT)]], Field(max_length=5000)
]


@dataclass(frozen=True)
class LearnedValue(Generic[T]):
    """A value that training found, with why it is believed."""

    value: T
    evidence: TrialEvidence
    """Of the whole candidate that it was part of."""
    sources: Sources = ()


@dataclass(frozen=True, slots=True)
class LearnedIdea:
    """An idea that passed the gate. Later ones may have changed the weights of its plays."""

    idea: Idea
    evidence: TrialEvidence
    """Of the whole candidate that it was part of."""


@dataclass(frozen=True, slots=True)
class SidePolicy:
    """What one side has learned since generation 0."""

    since: Number = 0
    """The generation in which this side last changed."""
    tactics: Annotated[Mapping[Name, LearnedValue[Fraction]], Field(max_length=200)] = field(
        default_factory=dict
    )
    tells: LearnedValue[Weights] | None = None
    """Like the tactics, these were learned by an earlier release."""
    ideas: Annotated[tuple[LearnedIdea, ...], Field(max_length=MAX_PLAYS)] = ()
    """The oldest first. No play is in two of them."""
    trial_seed: int | None = None
    """Of the trial that last changed it."""

    def __post_init__(self) -> None:
        if len(self.plays) > MAX_PLAYS:
            raise ValueError(f"a side may have at most {MAX_PLAYS} plays")
        if len({play.name for play in self.plays}) < len(self.plays):
            raise ValueError("one of the plays is listed twice")
        if any(play.weight > play.bounded(play.weight).weight + 0.01 for play in self.plays):
            raise ValueError("one of the plays is weighed too heavily")

    @property
    def plays(self) -> tuple[Play, ...]:
        return tuple(play for learned in self.ideas for play in learned.idea.plays)

    @property
    def playbook(self) -> Playbook:
        tactics = {name: learned.value for name, learned in self.tactics.items()}
        credits = {
            play.name: idea.credit
            for idea in (learned.idea for learned in self.ideas)
            for play in idea.plays
            if idea.origin is not Origin.SEARCH
        }
        return Playbook(tactics, self.tells.value if self.tells else {}, self.plays, credits)

    def taught(self, ideas: Iterable[Idea], evidence: TrialEvidence) -> "SidePolicy":
        """The weights of one play add up. Past the limit, the lightest plays are forgotten.

        A play that search has only reweighed stays to the credit of whoever first showed it.
        """
        learned = [*self.ideas, *(LearnedIdea(idea, evidence) for idea in ideas)]
        held: dict[str, tuple[int, Play]] = {}
        for place, each in enumerate(learned):
            for play in each.idea.plays:
                owner, old = held.get(play.name, (place, play._replace(weight=0)))
                new = play.bounded(old.weight + play.weight)
                is_kept = each.idea.origin is Origin.SEARCH and new.weight * old.weight > 0
                held[play.name] = owner if is_kept else place, new
        kept = sorted(held.values(), key=lambda pair: -abs(pair[1].weight))[:MAX_PLAYS]
        left = (
            replace(each, idea=replace(each.idea, plays=own))
            for place, each in enumerate(learned)
            if (own := tuple(play for owner, play in kept if owner == place and play.weight))
        )
        return replace(self, ideas=tuple(left), trial_seed=evidence.seed)


@dataclass(frozen=True)
class Generation:
    """Both sides' policies, each stored as its difference from generation 0."""

    number: Number = 0
    ancestors: tuple[Number, ...] = ()
    """From generation 0 to its parent."""
    village: SidePolicy = field(default_factory=SidePolicy)
    wolves: SidePolicy = field(default_factory=SidePolicy)

    def __post_init__(self) -> None:
        if any(each.idea.side is not side for side in Side for each in self.policy(side).ideas):
            raise ValueError("one side has the plays of the other")

    def policy(self, side: Side) -> SidePolicy:
        return self.village if side is Side.VILLAGE else self.wolves

    @property
    def line(self) -> tuple[int, ...]:
        return (*self.ancestors, self.number)

    @cached_property
    def skills(self) -> Skills:
        changed = [side for side in Side if self.policy(side).since]
        return Skills(self.number, playbooks={side: self.policy(side).playbook for side in changed})


@dataclass(frozen=True, slots=True)
class Wins:
    """A count of games, and of those won."""

    games: Count = 0
    wins: Count = 0

    def __post_init__(self) -> None:
        if self.wins > self.games:
            raise ValueError("there are more wins than games")

    def plus(self, won: bool) -> Self:
        return replace(self, games=self.games + 1, wins=self.wins + won)

    @property
    def rate(self) -> float:
        return self.wins / max(self.games, 1)


@cache
def this_release() -> str:
    """The package's version, which goes up whenever the bots' play changes."""
    from importlib.metadata import version  # Slow to import, and a match has no need of it.

    return version("moonhollow")


@dataclass(frozen=True, slots=True)
class Strength(Wins):
    """How a side's policy has fared against generation 0, on seeds that training never saw."""

    release: Name = field(default_factory=this_release)
    """Of the bot that it was measured with."""

    @property
    def is_outdated(self) -> bool:
        return self.release != this_release()


Strengths = Mapping[Side, Mapping[Number, Strength]]
"""By side, and by the policy's `since`."""
