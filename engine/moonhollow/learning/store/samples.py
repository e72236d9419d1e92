"""Choices by people and models, kept so that plays can be mined from them."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple, TypeAlias

from pydantic import Field

from moonhollow.learning.store.evidence import Fraction, MatchName, Name
from moonhollow.players.plays import Origin
from moonhollow.rules.seats import Side
from moonhollow.stats import Count

REMEMBERED = {Origin.PERSON: 20, Origin.MODEL: 20, Origin.PEOPLE: 60}
"""Matches."""


class Sample(NamedTuple):
    """One choice by someone who is not a bot."""

    side: Side
    won: bool
    event: Count
    cues: tuple[Name, ...]
    chances: Mapping[Name, Fraction]
    """That a bot would have done each act that was open, by `verb:target`."""
    done: tuple[Name, ...]


Samples: TypeAlias = Annotated[
    Mapping[MatchName, tuple[Sample, ...]], Field(max_length=max(REMEMBERED.values()))
]
"""The oldest match first."""
