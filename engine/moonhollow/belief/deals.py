"""The deals of a board, and those that hard facts leave.

No deal is ever listed. A fact is a `Count`. One about a single seat narrows that seat's roles. The
others are about those who were alive at some time, so their sets of seats lie one inside another,
and with the seats in the right order each is a limit on the first so many. `packs.Pattern` counts
the deals that are left, exactly and on any board, and every certainty comes from that count.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import comb
from typing import NamedTuple, TypeAlias

import numpy as np

from moonhollow.belief.evidence import Count
from moonhollow.belief.packs import Limit, Packs, Pattern
from moonhollow.belief.placements import Floats, Indices, Mask
from moonhollow.caches import large_cache
from moonhollow.rules.boards import Board, Role
from moonhollow.rules.seats import Seat

Bits: TypeAlias = int
"""A set of roles, with a bit for each of `Deals.roles`."""

_CACHED_PACKS = 2**17


class Deals:
    """Every deal of one deck. Threads may share it."""

    def __init__(self, deck: Sequence[Role]) -> None:
        self.seats = range(1, len(deck) + 1)
        self.roles = tuple(role for role in Role if role in deck)
        self.copies = tuple(map(deck.count, self.roles))
        self.is_wolf = np.array([role.is_wolf for role in self.roles])
        self.empty_field: Floats = np.zeros((len(deck), len(self.roles), 1 + len(deck)))
        """See `packs` for what a field is."""
        self.empty_field.setflags(write=False)
        packs = comb(len(deck), sum(role.is_wolf for role in deck))
        self.pattern = lru_cache(min(1024, _CACHED_PACKS // packs))(self._pattern)
        self.bits = lru_cache(None)(self._bits)
        self.all: Possible = Possible(self, ((1 << len(self.roles)) - 1,) * len(deck), ())

    def _bits(self, roles: frozenset[Role]) -> tuple[Bits, int]:
        """With how many such cards there are."""
        places = [place for place, role in enumerate(self.roles) if role in roles]
        return sum(1 << place for place in places), sum(self.copies[place] for place in places)

    def _pattern(
        self, allowed: tuple[Bits, ...], limits: frozenset[tuple[int, Bits, int, int]]
    ) -> Pattern:
        def mask(bits: Bits | tuple[Bits, ...]) -> Mask:
            return np.array(np.array(bits)[..., None] >> np.arange(len(self.roles)) & 1, bool)

        masked = [Limit(seats, mask(roles), *bounds) for seats, roles, *bounds in limits]
        return Pattern(self.copies, self.is_wolf, mask(allowed), masked)


def deals_of(board: Board) -> Deals:
    return _deals_of(board.roles)


_deals_of = large_cache(4)(Deals)


class Weighing(NamedTuple):
    """Each pack's odds under a field. Its seats are in the order of the pattern."""

    packs: Packs
    field: Floats
    odds: Floats


class Possible:
    """The deals that some counts leave. Threads may share it."""

    def __init__(
        self,
        deals: Deals,
        allowed: tuple[Bits, ...],
        limits: tuple[Count, ...],
        refused: tuple[Count, ...] = (),
    ) -> None:
        self.deals = deals
        self.refused = refused
        """The counts that were set aside, because they would have left no deal."""
        self._allowed, self._limits = allowed, limits
        self._latest: tuple[Floats, Weighing] | None = None
        keys = list(allowed)
        for limit in limits:
            for seat in limit.seats:
                keys[seat - 1] -= 1 << len(deals.roles)
        order = tuple(sorted(range(len(keys)), key=keys.__getitem__))
        self.places, self._seats, self._conditions = _reordering(order)
        """`places` says where each seat is in the order of the pattern."""
        self.pattern: Pattern = deals.pattern(
            tuple([allowed[seat] for seat in order]),
            frozenset([(len(c.seats), deals.bits(c.roles)[0], c.least, c.most) for c in limits]),
        )

    def given(self, counts: Sequence[Count]) -> "Possible":
        """A count that would leave no deal is set aside."""
        narrower = self._narrowed(counts)
        if narrower.pattern.deal_count:
            return narrower
        if half := len(counts) // 2:
            return self.given(counts[:half]).given(counts[half:])
        return Possible(self.deals, self._allowed, self._limits, (*self.refused, *counts))

    def allows(self, count: Count) -> bool:
        return self._narrowed([count]).pattern.deal_count > 0

    def may_hold(self, seat: Seat, roles: frozenset[Role], is_true: bool) -> bool:
        """`allows` for one seat, which is far quicker."""
        row = zip(
            self.deals.roles, self.pattern.allowed[self.places[seat - 1]].tolist(), strict=True
        )
        return any(is_allowed and (role in roles) == is_true for role, is_allowed in row)

    def weigh(self, field: Floats, packs: Packs | None = None) -> Weighing:
        """The latest result is kept, since many seats ask for the same one."""
        latest = self._latest
        if latest is None or latest[0] is not field:
            ordered = field.take(self._seats, 0).take(self._conditions, 2)
            packs = packs or self.pattern.packs_for(ordered)
            self._latest = latest = field, Weighing(packs, ordered, packs.odds(ordered))
        return latest[1]

    def _narrowed(self, counts: Iterable[Count]) -> "Possible":
        allowed, limits = list(self._allowed), self._limits
        for seats, roles, least, most in counts:
            bits, cards = self.deals.bits(roles)
            if least == len(seats) <= most or least == most == 0:
                for seat in seats:
                    allowed[seat - 1] &= bits if least else ~bits
            elif least == cards <= most:
                allowed = [a if s in seats else a & ~bits for s, a in enumerate(allowed, 1)]
            elif least > max(0, cards + len(seats) - len(allowed)) or most < min(cards, len(seats)):
                limits = _with_limit(limits, Count(seats, roles, least, min(most, cards)), cards)
        if limits is self._limits and tuple(allowed) == self._allowed:
            return self
        return Possible(self.deals, tuple(allowed), limits, self.refused)


@lru_cache(2**12)
def _reordering(order: tuple[int, ...]) -> tuple[list[int], Indices, Indices]:
    """From seats counted from 0: each one's place, and the order of a field's two axes."""
    places = sorted(range(len(order)), key=order.__getitem__)
    return places, np.array(order), np.array([0, *(seat + 1 for seat in order)])


def _with_limit(limits: tuple[Count, ...], new: Count, cards: int) -> tuple[Count, ...]:
    """Less those that the new one implies. One whose seats cut across another's is left out."""
    kept = []
    for old in limits:
        if not (new.seats <= old.seats or new.seats >= old.seats):
            return limits
        is_within = old.roles == new.roles and old.seats >= new.seats and old.least <= new.least
        if not is_within or old.most < min(cards, new.most + len(old.seats) - len(new.seats)):
            kept.append(old)
    return (*kept, new)
