"""How much each kind of act says about roles: the weights, and the files that keep them."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from typing import Annotated, Literal

from pydantic import Field, ValidationError, field_validator

from moonhollow.belief.priors import PRIORS
from moonhollow.rules.boards import Board
from moonhollow.rules.seats import Seat
from moonhollow.rules.views import View
from moonhollow.text.errors import InputError
from moonhollow.text.user_files import UserModel, field_and_reason, plain_keys

MAX_WEIGHT = 20.0
_CHOICES_OF_SEAT = ("suspect", "trust", "read", "urge", "hedge", "vote", "revote", "elect")
MATES = 0.25
"""The share of a wolf's neighbours who are its packmates."""


class _WeightFile(UserModel):
    """The JSON file of a set of tells."""

    version: Literal[1]
    source: str = ""
    weights: dict[str, Annotated[float, Field(ge=-MAX_WEIGHT, le=MAX_WEIGHT)]] = Field(
        max_length=5000
    )

    @field_validator("weights")
    @classmethod
    def _are_tells(cls, weights: dict[str, float]) -> dict[str, float]:
        # Their names are long and much alike, and an old file may hold a retired one.
        return plain_keys(weights, PRIORS, likeness=0.9)


@dataclass(frozen=True, slots=True)
class Tells:
    """A weight for every name in `PRIORS`. Build one with `Tells.of`."""

    weights: frozenset[tuple[str, float]]
    people: frozenset[Seat] = frozenset()
    """The seats whose acts are weighed by the people's tells instead."""
    reads: frozenset[tuple[str, float]] = frozenset()
    """The part of the weights that was learned from programs, and says nothing of people."""

    @classmethod
    def of(cls, weights: Mapping[str, float]) -> "Tells":
        """A missing weight keeps its prior and an unknown one is dropped, so old files load."""
        return cls(frozenset((name, weights.get(name, prior)) for name, prior in PRIORS.items()))

    @classmethod
    def from_json(cls, text: str) -> "Tells":
        try:
            return cls.of(_WeightFile.model_validate_json(text).weights)
        except ValidationError as error:
            field, reason = field_and_reason(error)
            if not field and isinstance(reason, str):
                raise InputError("copilot.weights_not_json", reason=reason) from None
            raise InputError("copilot.bad_weights", field=field or "-", reason=reason) from None

    def with_people(self, seats: Iterable[Seat]) -> "Tells":
        return replace(self, people=frozenset(seats))

    def with_reads(self, reads: Iterable[tuple[str, float]]) -> "Tells":
        """With each amount added to the weight that it names. An unknown name is dropped."""
        added = dict.fromkeys(PRIORS, 0.0)
        for name, amount in reads:
            if name in added:
                added[name] += amount
        if not any(added.values()):
            return self
        weights = frozenset((name, weight + added[name]) for name, weight in self.weights)
        return replace(self, weights=weights, reads=frozenset(added.items()))

    def for_a_person(self) -> "Tells":
        """For one among bots: whom they speak and vote for or against is read as people's is.

        How suspect it is to speak or claim at all stays as it is for the bots. Fitting can only
        compare the seats of one table, so that part would otherwise favour a kind of player.
        """
        reads, people = dict(self.reads), people_tells().as_dict()
        own = {name: weight - reads.get(name, 0) for name, weight in self.weights}
        weights = own | {name: w for name, w in people.items() if name.startswith(_CHOICES_OF_SEAT)}
        for tell in {name.partition(":")[0] for name in own if name.startswith(_CHOICES_OF_SEAT)}:
            alone, on_a_mate = f"{tell}:wolf>any", f"{tell}:wolf>wolf"
            weights[alone] = own[alone] + MATES * (own[on_a_mate] - people[on_a_mate])
        return Tells.of(weights)

    def as_dict(self) -> dict[str, float]:
        return dict(sorted(self.weights))

    def towards(self, other: "Tells", share: float) -> "Tells":
        """With each weight moved that share of the way to the other's."""
        mine, theirs = self.as_dict(), other.as_dict()
        return Tells.of({n: round(w + share * (theirs[n] - w), 3) for n, w in mine.items()})

    def to_json(self, source: str = "") -> str:
        """`source` says what the weights were fitted to."""
        file = _WeightFile(version=1, source=source, weights=self.as_dict())
        return file.model_dump_json(indent=1) + "\n"


def people_tells() -> Tells:
    """For people whose stances are given: annotated, or entered by hand."""
    return _shipped("people")


def heard_tells() -> Tells:
    """For people whose stances are heard from their text, mistakes included."""
    return _shipped("heard")


def bot_tells() -> Tells:
    """For a table of the built-in bots, whose wolves have learned to dodge the general tells."""
    return _shipped("bots")


def general_tells() -> Tells:
    """For programs of any kind. They are fitted to packs of many styles."""
    return _shipped("general")


def tells_for(view: View) -> Tells:
    """For advising a person: people's, but for the seats that are known to be bots."""
    return bot_tells().with_people([view.seat]) if view.among_bots else people_tells()


def tells_at(board: Board, people: Collection[Seat], for_bots: Tells | None = None) -> Tells:
    """For a table at which these seats are people's, and the rest are programs'."""
    are_most = 2 * len(people) > len(board.roles)
    return people_tells() if are_most else (for_bots or bot_tells()).with_people(people)


@cache
def _shipped(name: str) -> Tells:
    file = files("moonhollow.belief") / "weights" / f"{name}.json"
    return Tells.from_json(file.read_text(encoding="utf-8"))
