"""What is kept of many matches: sums, whose size does not grow with the number of matches."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import NamedTuple

import numpy as np

from moonhollow.arena.plugins import Slip
from moonhollow.rules.boards import Board, Role
from moonhollow.rules.events import Winner
from moonhollow.rules.seats import Side
from moonhollow.stats import Sums

MAX_LISTED = 100_000
"""Matches whose own outcome is kept."""
COST_UNIT = 1e-6
"""Dollars."""

BY_SCORE = (Winner.WOLVES, Winner.DRAW, Winner.VILLAGE)
"""By the village's score, in half points."""


class Measure(StrEnum):
    WIN_RATE = auto()
    SURVIVAL = auto()
    VOTE_ACCURACY = auto()
    """Of the village's exile ballots, the share that fell on a wolf."""
    FALLBACKS = auto()
    CALLS = auto()
    PRICED_CALLS = auto()
    TOKENS = auto()
    PROMPT_TOKENS = auto()
    CACHED_TOKENS = auto()
    COMPLETION_TOKENS = auto()
    COST = auto()


RATES = (Measure.WIN_RATE, Measure.SURVIVAL, Measure.VOTE_ACCURACY)
"""The other measures are amounts a match."""


class Group(NamedTuple):
    """The seats that meet all the conditions given."""

    side: Side | None = None
    role: Role | None = None
    player: str | None = None


def groups_of(board: Board, players: Sequence[str]) -> tuple[Group, ...]:
    return (
        Group(),
        *(Group(side) for side in Side),
        *(Group(role=role) for role in Role if role in board.roles),
        *(Group(side, None, player) for player in players for side in (None, *Side)),
    )


def listing(winner: Winner, days: int) -> str:
    return chr(ord("0") + days * len(BY_SCORE) + BY_SCORE.index(winner))


@dataclass(frozen=True, slots=True)
class Tally:
    deals: int = 0
    winners: Mapping[Winner, int] = field(default_factory=dict)
    lengths: Mapping[int, int] = field(default_factory=dict)
    """Matches, by their number of days."""
    sums: tuple[Mapping[Measure, Sums], ...] = ()
    """For each of `groups_of`."""
    products: tuple[tuple[int, ...], ...] = ()
    """The sum over deals of vvᵀ, where v is the village's half points in each contest, then 1."""
    listed: str = ""
    """A character a match: see `listing`."""
    slips: Mapping[str, Slip] = field(default_factory=dict)

    @property
    def games(self) -> int:
        return sum(self.winners.values())

    def outcome(self, match: int) -> tuple[Winner, int]:
        """The winner and the days."""
        days, score = divmod(ord(self.listed[match]) - ord("0"), len(BY_SCORE))
        return BY_SCORE[score], days

    def then(self, later: "Tally") -> "Tally":
        if not self.deals:
            return later
        return Tally(
            self.deals + later.deals,
            Counter(self.winners) + Counter(later.winners),
            Counter(self.lengths) + Counter(later.lengths),
            tuple(
                {measure: ours[measure].plus(theirs[measure]) for measure in Measure}
                for ours, theirs in zip(self.sums, later.sums, strict=True)
            ),
            tuple(map(tuple, np.add(self.products, later.products).tolist())),
            self.listed + later.listed[: MAX_LISTED - len(self.listed)],
            {**later.slips, **self.slips},
        )
