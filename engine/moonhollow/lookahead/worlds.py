"""Worlds: deals drawn from a belief, with weights, to take expectations over."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from moonhollow.belief.placements import Floats, Indices, Mask
from moonhollow.belief.posterior import Belief
from moonhollow.lookahead.value import traits_of
from moonhollow.rules.boards import Role
from moonhollow.rules.seats import MAX_SEATS

_STEPS = np.sqrt([2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53][:MAX_SEATS])
_STEADINESS = 0.3


class Worlds(NamedTuple):
    traits: Floats
    """By deal, seat and trait of its role."""
    weights: Floats
    deck: tuple[Role, ...]
    deals: Indices
    """By deal and seat: the role's place in `deck`."""

    @classmethod
    def known(cls, deal: tuple[Role, ...]) -> "Worlds":
        return cls(traits_of(deal)[None], np.ones(1, np.float32), deal, np.arange(len(deal))[None])

    @classmethod
    def of(cls, belief: Belief, count: int, luck: int = 0) -> "Worlds":
        """The weights bring each seat's chance of being a wolf back to what the belief says."""
        deals = belief.possible.deals
        lots = (_even_lots(count, len(deals.seats)) + luck % 9973 / 9973) % 1
        places = belief.draw(lots)
        traits = traits_of(deals.roles).take(places, 0)
        drawn = traits[:, :, 0].mean(axis=0)
        apart = traits[:, :, 0] - drawn
        spread = apart.T @ apart + _STEADINESS * np.eye(len(drawn))
        missing = np.fromiter(belief.wolf.values(), float) - drawn
        return cls(
            traits, 1 / count + apart @ np.linalg.solve(spread, missing), deals.roles, places
        )

    def where(self, test: Callable[[Role], bool]) -> Mask:
        """By seat and deal: whether the role passes the test."""
        found: Mask = np.array([*map(test, self.deck)])[self.deals.T]
        return found

    def only(self, deals: Mask) -> "Worlds":
        """The others weigh nothing, so a mean over these is already multiplied by their chance."""
        return self._replace(weights=self.weights * deals)


@cache
def _even_lots(count: int, seats: int) -> Floats:
    """Multiples of irrational numbers, which cover the deals more evenly than chance would."""
    steps = np.array([1 / count, *_STEPS[:seats]])
    lots: Floats = np.outer(steps, np.arange(count, dtype=float)) % 1.0
    return lots
