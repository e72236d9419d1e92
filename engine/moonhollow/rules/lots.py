"""The rules' own randomness.

Each lot is a hash of the seed and the lot's name, not the next number of one stream. So a secret
lot cannot shift a public one, and a match is the same under every version of Python.
"""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import TypeVar

from moonhollow.rules.seats import Seat

T = TypeVar("T")


def derive(seed: int, name: str) -> int:
    """A 64-bit number fixed by the seed and the name."""
    lot = _hash_of(seed).copy()
    lot.update(name.encode())
    return int.from_bytes(lot.digest())


@lru_cache(64)
def _hash_of(seed: int) -> blake2b:
    return blake2b(f"{seed}/".encode(), digest_size=8)


def shuffled(seed: int, name: str, items: Sequence[T]) -> list[T]:
    lots = [derive(seed, f"{name}/{place}") for place in range(len(items))]
    return [items[place] for place in sorted(range(len(items)), key=lots.__getitem__)]


class Lots:
    """Draws lots from a seed, except the speaking orders that were supplied."""

    def __init__(self, seed: int, orders: Sequence[Sequence[Seat]] = ()) -> None:
        self._seed = seed
        self._orders = iter(orders)

    def pick(self, name: str, items: Sequence[T]) -> T:
        return items[derive(self._seed, name) % len(items) if len(items) > 1 else 0]

    def shuffle(self, name: str, items: Sequence[T]) -> list[T]:
        return shuffled(self._seed, name, items)

    def speaking_order(self, usual: Sequence[Seat]) -> tuple[Seat, ...]:
        """The usual order, unless one was supplied. Speakers that it leaves out come last."""
        if supplied := self.next_order():
            return tuple(
                dict.fromkeys([*(int(seat) for seat in supplied if seat in usual), *usual])
            )
        return tuple(usual)

    def next_order(self) -> Sequence[Seat]:
        return next(self._orders, ())
