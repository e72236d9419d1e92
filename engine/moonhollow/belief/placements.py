"""Sums over every way to place some cards on as many seats, for many packs at once.

A card on a seat has a score, and a placement weighs the exponential of its cards' scores. Where
placements are few, they are listed. Otherwise the cards are dealt seat by seat, with one running
sum for each tally of the cards dealt so far, which is all that later seats depend on. Both ways
are exact.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import factorial, prod
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Indices: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]

_MOST_LISTED = 8_000
"""Placements times packs. Beyond this, tallies are quicker."""


class Quota(NamedTuple):
    """Between `least` and `most` of the first `places` hold one of these kinds of card."""

    kinds: Mask
    places: Indices
    """By pack, as are the bounds."""
    least: Indices
    most: Indices

    def is_broken(self, found: Indices | Floats) -> Mask:
        broken: Mask = (found < self.least) | (found > self.most)
        return broken


class Placements(Protocol):
    """Scores and shares are by place, kind of card and pack."""

    def total(self, scores: Floats) -> Floats:
        """For each pack, the weight of all its placements."""

    def shares(self, scores: Floats) -> Floats:
        """The part of that weight in which each place holds each kind."""

    def draw(self, scores: Floats, packs: Indices, lots: Floats) -> Indices:
        """A placement for each of these packs, by its weight. Lots and kinds are by place."""


def placements(copies: tuple[int, ...], allowed: Mask, quotas: Sequence[Quota]) -> Placements:
    """Of so many copies of each kind. `allowed` is by place, kind and pack."""
    ways = factorial(sum(copies)) // prod(map(factorial, copies))
    method = ListedPlacements if ways * allowed.shape[2] <= _MOST_LISTED else TalliedPlacements
    return method(copies, allowed, quotas)


def by_lot(weights: Floats, lots: Floats) -> Indices:
    """For each column of weights, the row that its lot, from 0 to 1, falls on."""
    totals = weights.cumsum(axis=0)
    rows: Indices = (totals <= lots * totals[-1]).sum(axis=0)
    return rows


class ListedPlacements:
    """Sums by going through every placement."""

    def __init__(self, copies: tuple[int, ...], allowed: Mask, quotas: Sequence[Quota]) -> None:
        held = _every_placement(copies)
        self._held, self._kinds = held.reshape(len(held), -1), held.argmax(axis=2).T
        self._open = self._held @ ~allowed.reshape(-1, allowed.shape[2]) == 0
        for quota in quotas:
            is_counted = np.arange(len(allowed))[:, None] < quota.places
            self._open &= ~quota.is_broken(held @ quota.kinds @ is_counted)

    def total(self, scores: Floats) -> Floats:
        total: Floats = np.add.reduce(self._weights(scores))
        return total

    def shares(self, scores: Floats) -> Floats:
        shares: Floats = self._held.T @ self._weights(scores)
        return shares.reshape(scores.shape)

    def draw(self, scores: Floats, packs: Indices, lots: Floats) -> Indices:
        kinds: Indices = self._kinds.take(by_lot(self._weights(scores).take(packs, 1), lots[0]), 1)
        return kinds

    def _weights(self, scores: Floats) -> Floats:
        weights: Floats = np.exp(self._held.dot(scores.reshape(-1, scores.shape[2])))
        weights *= self._open
        return weights


@lru_cache(64)
def _every_placement(copies: tuple[int, ...]) -> Floats:
    """By placement, place and kind: 1 where that kind is."""
    ways: list[tuple[int, ...]] = [()]
    for _ in range(sum(copies)):
        ways = [(*way, k) for way in ways for k, most in enumerate(copies) if way.count(k) < most]
    return np.eye(len(copies)).take(ways, 0)


class _Tallies(NamedTuple):
    """Every count of the cards dealt, in order of their number. One more row stands for none."""

    counts: Indices
    before: Indices
    """By tally and kind: the tally with one such card fewer."""
    after: Indices
    levels: list[slice]
    """The tallies of each number of cards."""


@lru_cache(64)
def _tallies(copies: tuple[int, ...]) -> _Tallies:
    shape = [most + 1 for most in copies]
    counts = np.indices(shape).reshape(len(shape), -1).T
    order = np.argsort(counts.sum(axis=1), kind="stable")
    counts, rank = counts[order], np.argsort(order)
    strides = np.array([prod(shape[kind + 1 :]) for kind in range(len(shape))])
    before = np.where(counts > 0, rank.take(order[:, None] - strides, mode="wrap"), len(rank))
    after = np.where(counts < copies, rank.take(order[:, None] + strides, mode="wrap"), len(rank))
    starts = counts.sum(axis=1).searchsorted(range(sum(copies) + 2)).tolist()
    return _Tallies(counts, before, after, [slice(*ends) for ends in pairwise(starts)])


class TalliedPlacements:
    """Sums seat by seat, over the tallies of the cards dealt."""

    def __init__(self, copies: tuple[int, ...], allowed: Mask, quotas: Sequence[Quota]) -> None:
        self._tallies = tallies = _tallies(copies)
        self._allowed = None if allowed.all() else allowed
        self._open = np.ones((len(tallies.counts), allowed.shape[2]), bool)
        for quota in quotas:
            is_due = tallies.counts.sum(axis=1)[:, None] == quota.places
            self._open &= ~(is_due & quota.is_broken((tallies.counts @ quota.kinds)[:, None]))
        self._is_limited = [not self._open[level].all() for level in tallies.levels]

    def total(self, scores: Floats) -> Floats:
        total: Floats = self._deal_forwards(self._weights(scores))[-2]
        return total

    def shares(self, scores: Floats) -> Floats:
        _, before, after, levels = self._tallies
        weights = self._weights(scores)
        dealt = self._deal_forwards(weights)
        to_come = np.zeros_like(dealt)
        to_come[-2] = 1
        for place in reversed(range(len(weights))):
            here, there = levels[place : place + 2]
            to_come[there] *= self._open[there]
            to_come[here] = np.einsum("tkp,kp->tp", to_come.take(after[here], 0), weights[place])
            weights[place] *= np.einsum("tkp,tp->kp", dealt.take(before[there], 0), to_come[there])
        shares: Floats = weights
        return shares

    def draw(self, scores: Floats, packs: Indices, lots: Floats) -> Indices:
        weights, before = self._weights(scores), self._tallies.before
        dealt = self._deal_forwards(weights)
        tally = np.full(len(packs), len(before) - 1)
        kinds = np.empty((len(weights), len(packs)), np.intp)
        for place in reversed(range(len(weights))):
            ways = dealt[before[tally].T, packs] * weights[place].take(packs, 1)
            kinds[place] = by_lot(ways, lots[place])
            tally = before[tally, kinds[place]]
        return kinds

    def _weights(self, scores: Floats) -> Floats:
        weights: Floats = np.exp(scores)
        return weights if self._allowed is None else weights * self._allowed

    def _deal_forwards(self, weights: Floats) -> Floats:
        """By tally and pack: the weight of the ways to reach it."""
        _, before, _, levels = self._tallies
        dealt = np.empty((len(before) + 1, weights.shape[2]))
        dealt[0], dealt[-1] = self._open[0], 0
        for place, level in enumerate(levels[1:]):
            np.einsum("tkp,kp->tp", dealt.take(before[level], 0), weights[place], out=dealt[level])
            if self._is_limited[place + 1]:
                dealt[level] *= self._open[level]
        return dealt
