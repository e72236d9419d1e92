"""The packs that a belief weighs: all of them where that is cheap, and otherwise a sample.

Here a pack is the set of all the wolves' seats. Every tell between two seats asks of one of them
only whether it is a wolf. So once the pack is given, each seat's role has a score of its own, and
`placements` sums the roles out exactly. The scores come from a *field*: an array by seat, role and
condition, where condition 0 always holds and condition `s` holds if seat `s` is a wolf.

On a large board a rough weight is found for every pack. The heavy packs and an even spread of the
light ones are then weighed exactly, and each stands for those that were passed over.
"""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import combinations
from math import prod
from typing import NamedTuple

import numpy as np

from moonhollow.belief.placements import Floats, Indices, Mask, Placements, Quota, placements

MOST_WORK = 50_000
"""Packs times tallies. It takes under half a millisecond, and covers every named board."""
LEAST_SAMPLE = 48
_MOST_SCORE = 40.0
"""For one seat. Sixteen such scores neither overflow nor round to nothing."""
_BALANCING_ROUNDS = 2


class Limit(NamedTuple):
    """Between `least` and `most` of the first `seats` hold one of these roles."""

    seats: int
    roles: Mask
    least: int
    most: int


class Pattern:
    """What the facts say of seats in a standard order, so that like cases are worked out once."""

    def __init__(
        self, copies: tuple[int, ...], is_wolf: Mask, allowed: Mask, limits: Sequence[Limit]
    ) -> None:
        self.copies, self.is_wolf, self.limits = np.array(copies), is_wolf, limits
        quotas = [
            Quota(roles, *np.array([[n], [least], [most]])) for n, roles, least, most in limits
        ]
        every_deal = placements(copies, allowed[:, :, None], quotas)
        counts = every_deal.shares(np.zeros((*allowed.shape, 1)))[:, :, 0]
        self.deal_count: int = round(counts[0].sum())
        self.shares: Floats = counts / max(self.deal_count, 1)
        """By seat and role: the share of the deals. It is 0 or 1 only if the facts force that."""
        self.wolf_shares: list[float] = (self.shares @ is_wolf).tolist()
        self.allowed: Mask = counts > 0
        self.is_known: Mask = self.allowed.sum(axis=1) == 1
        self.left: Indices = self.copies - self.allowed[self.is_known].sum(axis=0)
        """The copies of each role whose seats are not known."""

    def packs_for(self, field: Floats) -> "Packs":
        return self._all_packs or self._sample(field)

    @cached_property
    def _all_packs(self) -> "Packs | None":
        is_cheap = len(self._members) <= self._affordable
        return Packs(self, self._members, np.ones(len(self._members))) if is_cheap else None

    @cached_property
    def _affordable(self) -> int:
        tallies = sum(prod(self.left[side] + 1) for side in (self.is_wolf, ~self.is_wolf))
        return max(LEAST_SAMPLE, MOST_WORK // tallies)

    @cached_property
    def _members(self) -> Mask:
        """By pack and seat, less the packs that are ruled out on their face."""
        packs = _every_pack(len(self.allowed), int(self.copies @ self.is_wolf))
        fits = np.where(packs, self.allowed @ self.is_wolf, self.allowed @ ~self.is_wolf).all(
            axis=1
        )
        for seats, roles, least, most in self.limits:
            if (roles == self.is_wolf).all():
                found = packs[:, :seats].sum(axis=1)
                fits &= (found >= least) & (found <= most)
        members: Mask = packs[fits]
        return members

    def _sample(self, field: Floats) -> "Packs":
        members = self._members
        conditions = _conditions(members)
        rough = self._rough_weights(
            _scores(field.astype(np.float32), conditions.astype(np.float32))
        )
        while True:
            chosen, stands_for = _spread_sample(rough, self._affordable, conditions)
            sample = Packs(self, members[chosen], stands_for)
            if sample.odds(field).any():
                return sample
            # None of them fits the facts, but some other pack does.
            members, conditions = np.delete(members, chosen, 0), np.delete(conditions, chosen, 1)
            rough = np.delete(rough, chosen)

    def _rough_weights(self, scores: Floats) -> Floats:
        """For each pack, a bound on its weight from Sinkhorn's balancing of seats against roles."""
        plain = scores[:, self.copies.argmax()].copy()
        scores -= plain[:, None]
        weights = np.exp(scores.clip(-20, 20, out=scores), out=scores)
        is_on_side = self._members.T[:, None] == self.is_wolf[:, None]
        weights *= is_on_side & self.allowed[:, :, None]
        by_seat, copies = np.ones_like(plain), self.copies[:, None].astype(np.float32)
        for _ in range(_BALANCING_ROUNDS):
            by_role = copies / (np.einsum("srp,sp->rp", weights, by_seat) + 1e-12)
            by_seat = 1 / (np.einsum("srp,rp->sp", weights, by_role) + 1e-12)
        logs = (plain - np.log(by_seat)).sum(axis=0, dtype=float) - self.copies @ np.log(by_role)
        rough: Floats = np.exp((logs - logs.max()).clip(-_MOST_SCORE))
        return rough


def _spread_sample(rough: Floats, size: int, conditions: Floats) -> tuple[Indices, Floats]:
    """Packs chosen in proportion to their rough weights, with how many each one stands for."""
    if len(rough) <= size:
        return np.arange(len(rough)), np.ones(len(rough))
    # The heaviest are sure of a place, and the others share the places that are left.
    ranked = np.sort(rough)[::-1]
    bar = (ranked[::-1].cumsum()[::-1][:size] / np.arange(size, 0, -1)).min()
    chances = np.minimum(rough / bar, 1)
    chosen = np.flatnonzero(np.diff((chances.cumsum() + 0.5).astype(int), prepend=0))
    # Adjust the weights until the sample gives each seat the rough chance that all the packs do.
    sampled, weights = conditions[:, chosen], rough[chosen] / chances[chosen]
    slack = weights * (1 - chances[chosen])
    shift = np.linalg.lstsq(sampled * slack @ sampled.T, conditions @ rough - sampled @ weights)[0]
    return chosen, (weights + slack * (shift @ sampled)).clip(weights / 10) / rough[chosen]


@cache
def _every_pack(seats: int, wolves: int) -> Mask:
    return np.array(
        [[s in pack for s in range(seats)] for pack in combinations(range(seats), wolves)]
    )


def _conditions(members: Mask) -> Floats:
    """By condition and pack: 1 where it holds."""
    return np.ascontiguousarray(np.vstack([np.ones(len(members)), members.T]))


def _scores(field: Floats, conditions: Floats) -> Floats:
    """By seat, role and pack."""
    scores: Floats = field.reshape(-1, len(conditions)).dot(conditions)
    return scores.reshape(*field.shape[:2], -1)


class _Side(NamedTuple):
    """The wolves' seats or the others', as far as their roles are unknown."""

    seats: Indices
    """By place and pack."""
    roles: Indices


class Packs:
    """Some packs, laid out to be weighed under any field. Threads may share it."""

    def __init__(self, pattern: Pattern, members: Mask, stands_for: Floats) -> None:
        self.conditions = _conditions(members)
        self._stands_for = stands_for
        self._shape = *pattern.allowed.shape, len(members)
        self._open_sides: list[tuple[Indices, Placements]] = []
        """Where a side has several roles left: the cells of its scores, and their sum."""
        known = np.argwhere(pattern.allowed & pattern.is_known[:, None])
        settled = [self._cells(known[:, :1], known[:, 1:])]
        sides = [*self._sides(pattern, members)]
        for side in sides:
            cells = self._cells(side.seats[:, None], side.roles[:, None])
            quotas = [*self._quotas(pattern, side, sides)]
            if len(side.roles) > 1:
                allowed = pattern.allowed[side.seats[:, None], side.roles[:, None]]
                copies = tuple(pattern.left[side.roles].tolist())
                self._open_sides.append((cells, placements(copies, allowed, quotas)))
            else:
                settled.append(cells[:, 0])
                for quota in quotas:
                    self._stands_for = self._stands_for * ~quota.is_broken(
                        quota.places * quota.kinds
                    )
        self._settled = np.concatenate(settled)
        """The cells of the scores that follow from the pack alone."""

    def odds(self, field: Floats) -> Floats:
        """The weight of each pack."""
        scores = self._scores(field)
        odds: Floats = np.exp(np.add.reduce(scores.take(self._settled)))
        odds *= self._stands_for
        for cells, side in self._open_sides:
            odds *= side.total(scores.take(cells))
        return odds

    def roles(self, field: Floats) -> Floats:
        """By seat, role and pack: the chance of the role if that is the pack."""
        scores, chances = self._scores(field), np.zeros(self._shape)
        chances.put(self._settled, 1)
        for cells, side in self._open_sides:
            shares = side.shares(scores.take(cells))
            total = shares[0].sum(axis=0)
            chances.put(cells, shares / np.where(total > 0, total, 1))
        return chances

    def draw(self, field: Floats, packs: Indices, lots: Floats) -> Indices:
        """By seat, for each of these packs: roles drawn by their weight, with a lot a seat."""
        scores, cells = self._scores(field), [self._settled.take(packs, 1)]
        for side_cells, side in self._open_sides:
            kinds = side.draw(scores.take(side_cells), packs, lots)
            cells.append(side_cells[np.arange(len(kinds))[:, None], kinds, packs])
            lots = lots[len(kinds) :]
        # The cells of one pack are in the order of their seats.
        _, roles, count = self._shape
        drawn: Indices = np.sort(np.concatenate(cells), axis=0) // count % roles
        return drawn

    def _scores(self, field: Floats) -> Floats:
        scores = _scores(field, self.conditions)
        # Under a field this small, no deal's score can overflow or round to nothing.
        is_mild = np.vdot(field, field) < _MOST_SCORE**2
        return scores if is_mild else scores.clip(-_MOST_SCORE, _MOST_SCORE, out=scores)

    def _cells(self, seats: Indices, roles: Indices) -> Indices:
        _, kinds, packs = self._shape
        return (seats * kinds + roles) * packs + np.arange(packs)

    @staticmethod
    def _sides(pattern: Pattern, members: Mask) -> Iterator[_Side]:
        for is_wolf in (True, False):
            roles = np.flatnonzero((pattern.is_wolf == is_wolf) & (pattern.left > 0))
            if len(roles):
                seats = ((members == is_wolf) & ~pattern.is_known).nonzero()[1]
                yield _Side(seats.reshape(len(members), -1).T.copy(), roles)

    @staticmethod
    def _quotas(pattern: Pattern, side: _Side, sides: Sequence[_Side]) -> Iterator[Quota]:
        """The limits as they bear on one side, taking the other to be as helpful as it can."""
        for seats, roles, least, most in pattern.limits:
            known = (pattern.allowed[:seats] & pattern.is_known[:seats, None])[:, roles].sum()
            fewest = greatest = np.full(side.seats.shape[1], known)
            for other in sides:
                if other is not side:
                    places = (other.seats < seats).sum(axis=0)
                    fewest = fewest + places * roles[other.roles].all()
                    greatest = greatest + places * roles[other.roles].any()
            places = (side.seats < seats).sum(axis=0)
            yield Quota(roles[side.roles], places, least - greatest, most - fewest)
