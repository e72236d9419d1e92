"""Every deal of a board, laid out as a grid so that one matrix product scores them all.

A deal is a vector with a few *traits* for each seat: the constant 1, then 1 or 0 for each role
but the villager. Evidence about one or two seats is then a *field*, a square matrix that gives
the deal `x` the score `x @ field @ x`.

A row of the grid seats the wolves, and on a large board some power roles too. A column arranges
the other roles over the places that a row leaves free.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import combinations, product
from math import comb, perm, prod
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from moonhollow.caches import large_cache
from moonhollow.rules.boards import Board, Role
from moonhollow.rules.seats import Seat

Floats: TypeAlias = NDArray[np.floating[Any]]
Mask: TypeAlias = NDArray[np.bool_]

_LOOKUP_COST = 50
"""In multiplications."""


class Count(NamedTuple):
    """Between `least` and `most` of these seats hold one of these roles."""

    seats: frozenset[Seat]
    roles: frozenset[Role]
    least: int
    most: int


class Deals:
    """Never changed once built, so threads may share it."""

    def __init__(self, deck: Sequence[Role]) -> None:
        self.seats = range(1, len(deck) + 1)
        self.roles = (Role.VILLAGER, *(r for r in Role if r in deck and r is not Role.VILLAGER))
        """By trait. The villager's place holds the constant, and the wolf comes next."""
        self.traits = len(self.roles)
        self.width = len(deck) * self.traits
        cells = np.arange(self.width**2).reshape(len(deck), len(deck), self.traits, self.traits)
        self.field_cells = cells.swapaxes(1, 2).reshape(self.width, self.width)
        """Where each cell of a field is in an array by seat, seat, trait and trait."""
        counts = Counter(self.roles.index(role) for role in deck if role is not Role.VILLAGER)
        by_row, by_column = _cheapest_split(len(deck), counts)
        self._rows = _arrangements(len(deck), by_row)
        self._free = np.nonzero(self._rows == 0)[1].reshape(len(self._rows), -1)
        self._columns = _arrangements(self._free.shape[1], by_column)
        self.shape = len(self._rows), len(self._columns)
        self.wolves: Floats = (self._rows == 1).astype(np.float64)
        """For each row, 1 at the seats of its wolves."""
        self.wolves_and_one: Floats = np.c_[self.wolves, np.ones(len(self.wolves))]
        """The same with a last column of ones, to get a total out of the same product."""
        row_traits = self._rows[:, :, None] == np.arange(self.traits)
        row_traits[:, :, 0] = True
        self._row_traits = row_traits.reshape(-1, self.width).astype(np.float32)
        self._index_features(by_column)
        self._holders = lru_cache(None)(self._find_holders)

    def _index_features(self, by_column: Mapping[int, int]) -> None:
        """List what a column can hold, one place or two at a time, and where its score is kept.

        The sources are laid end to end: each row's own score, each row's pull on every trait,
        and the field itself.
        """
        rows = np.arange(len(self._rows))
        singles = list(product(range(self._free.shape[1]), by_column))
        held = {(place, trait): self._columns[:, place] == trait for place, trait in singles}
        at = {
            (place, trait): self._free[:, place] * self.traits + trait for place, trait in singles
        }
        pairs = [(a, b) for a, b in combinations(singles, 2) if (held[a] & held[b]).any()]
        field_start = len(rows) * (1 + self.width)
        self._singles = 1 + len(singles)
        features = [np.ones(len(self._columns), bool), *held.values()]
        features += [held[a] & held[b] for a, b in pairs]
        sources = [rows, *(len(rows) + rows * self.width + at[single] for single in singles)]
        sources += [field_start + at[a] * self.width + at[b] for a, b in pairs]
        self._features = np.array(features, np.float32)
        self._single_features = self._features[: self._singles].T.astype(np.float64, order="C")
        self._sources = np.stack(sources, axis=1)
        self._single_cells = (self._sources[:, 1 : self._singles] - len(rows)) % self.width
        self._pair_cells = self._sources[:, self._singles :] - field_start

    def scores(self, field: Floats) -> Floats:
        """Every deal's score."""
        both_ways = field + field.T
        pull = self._row_traits @ both_ways
        own = np.vecdot(pull, self._row_traits) / 2
        sources = np.concatenate((own, pull.ravel(), both_ways.ravel()))
        # Every index is in range, and this mode is the quickest.
        scores: Floats = sources.take(self._sources, mode="wrap") @ self._features
        return scores

    def moments(self, weights: Floats) -> Floats:
        """The weighted sum of `outer(x, x)`, for traits that can vary together."""
        pull, pairs = self._sum_features(weights)
        field = np.bincount(self._pair_cells.ravel(), pairs.ravel(), self.width**2)
        half: Floats = self._row_traits.T @ pull + field.reshape(self.width, self.width)
        return half + half.T

    def moments_by_wolf(self, weights: Floats) -> Floats:
        """For each seat, the moments of the deals in which it is a wolf."""
        pull, pairs = self._sum_features(weights)
        packs, pack_of_row = self._packs
        cells = self._pair_cells + pack_of_row[:, None] * self.width**2
        by_pack = np.bincount(cells.ravel(), pairs.ravel(), len(packs) * self.width**2)
        half: Floats = packs.T @ by_pack.reshape(len(packs), -1)
        half = half.reshape(-1, self.width, self.width)
        half += [self._row_traits[rows].T @ pull[rows] for rows in self.wolves.T > 0]
        return half + half.mT

    @cached_property
    def _packs(self) -> tuple[Floats, NDArray[np.intp]]:
        packs, pack_of_row = np.unique(self.wolves, axis=0, return_inverse=True)
        return packs, pack_of_row.ravel()

    def _sum_features(self, weights: Floats) -> tuple[Floats, Floats]:
        """For each row: the weight on every trait, its own halved, and on every pair feature."""
        sums = weights @ self._features.T
        pull = sums[:, :1] * self._row_traits / 2
        np.put_along_axis(pull, self._single_cells, sums[:, 1 : self._singles], axis=1)
        return pull, sums[:, self._singles :]

    def role_totals(self, weights: Floats | Mask, by_row: Floats | None = None) -> Floats:
        """The weight of each seat holding each role, in the order of `roles`.

        `by_row` multiplies the weights of each row.
        """
        sums = weights.astype(np.float64) @ self._single_features
        if by_row is not None:
            sums *= by_row[:, None]
        totals = np.bincount(self._single_cells.ravel(), sums[:, 1:].ravel(), self.width)
        by_seat: Floats = (totals + sums[:, 0] @ self._row_traits).reshape(-1, self.traits)
        by_seat[:, 0] -= by_seat[:, 1:].sum(axis=1)
        return by_seat

    def find(self, deal: Sequence[Role]) -> tuple[int, int]:
        """The row and column of a deal."""
        traits = np.array([self.roles.index(role) for role in deal])
        seated = np.where(np.isin(traits, self._rows[0]), traits, 0)
        row = int((self._rows == seated).all(axis=1).argmax())
        return row, int((self._columns == traits[self._free[row]]).all(axis=1).argmax())

    def where(self, count: Count) -> Mask:
        """The deals in which a `Count` holds."""
        seats = np.uint16(sum(1 << seat for seat in count.seats))
        found = np.bitwise_count(self._holders(count.roles) & seats)
        holds: Mask = (found >= count.least) & (found <= count.most)
        return holds

    def _find_holders(self, roles: frozenset[Role]) -> NDArray[np.uint16]:
        """For each deal, a bit for every seat that holds one of these roles."""
        wanted = np.array([role in roles for role in self.roles], np.float32)
        bits = np.exp2(self.seats, dtype=np.float32)
        seated = (wanted[self._rows] * (self._rows > 0)) @ bits
        arranged = bits[self._free] @ wanted[self._columns].T
        holders: NDArray[np.uint16] = (seated[:, None] + arranged).astype(np.uint16)
        return holders


def deals_of(board: Board) -> Deals:
    return _deals_of(tuple(sorted(board.roles)))


_deals_of = large_cache(4)(Deals)


def _arrangements(places: int, counts: Mapping[int, int]) -> NDArray[np.int8]:
    """Every way to put these traits in these places. An empty place holds 0."""
    ways = np.zeros((1, places), np.int8)
    for trait, count in counts.items():
        free = np.nonzero(ways == 0)[1].reshape(len(ways), -1)
        chosen = free[:, list(combinations(range(free.shape[1]), count))]
        ways = np.repeat(ways, chosen.shape[1], axis=0)
        np.put_along_axis(ways, chosen.reshape(-1, count), trait, axis=1)
    return ways


def _cheapest_split(seats: int, counts: Mapping[int, int]) -> tuple[dict[int, int], dict[int, int]]:
    """Share the traits between rows and columns. The wolves always go to the rows."""

    def ways(places: int, part: Mapping[int, int]) -> int:
        return perm(places, sum(part.values())) // prod(map(perm, part.values()))

    def cost(split: tuple[dict[int, int], dict[int, int]]) -> int:
        by_row, by_column = split
        free = seats - sum(by_row.values())
        features = comb(free, 2) * len(by_column) ** 2 + seats * len(counts)
        return ways(seats, by_row) * features * (ways(free, by_column) + _LOOKUP_COST)

    ordered = sorted(counts.items())
    cuts = range(1, len(ordered) + 1)
    return min(((dict(ordered[:cut]), dict(ordered[cut:])) for cut in cuts), key=cost)
