"""The two things that events teach: hard facts, and signs that only make deals likelier."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from moonhollow.rules.boards import Role
from moonhollow.rules.seats import MAX_SEATS, Seat


def roles_where(test: Callable[[Role], object]) -> frozenset[Role]:
    return frozenset(filter(test, Role))


WOLVES = roles_where(lambda role: role.is_wolf)
GOOD = roles_where(lambda role: role.is_good)
CHECKED_AS_WOLVES = roles_where(lambda role: role.spec.checks_as_wolf)


class Count(NamedTuple):
    """Between `least` and `most` of these seats hold one of these roles."""

    seats: frozenset[Seat]
    roles: frozenset[Role]
    least: int
    most: int


class Fact(NamedTuple):
    """Something that the rules make certain. It strikes deals out."""

    moment: int
    kind: str
    """Names its wording."""
    condition: Count
    seat: Seat | None = None
    role: Role | None = None


class Sign(NamedTuple):
    """One public act, or one thing seen at night, that concerns one seat or two."""

    moment: int
    kind: str
    """Names its wording."""
    tells: tuple[str, ...]
    """The act itself, then whatever was special about it. Their weights add up."""
    actor: Seat
    target: Seat
    """The actor again, if the act has no target."""
    role: Role | None = None
    """The role that the weights call `named`."""
    strength: float = 1.0


@cache
def holds(seat: Seat, roles: Role | frozenset[Role], is_true: bool = True) -> Count:
    """That the seat holds this role or one of these, or else that it does not."""
    among = frozenset({roles}) if isinstance(roles, Role) else roles
    return Count(frozenset({seat}), among, int(is_true), int(is_true))


def at_least(least: int, roles: Iterable[Role], seats: Iterable[Seat]) -> Count:
    return Count(frozenset(seats), frozenset(roles), least, MAX_SEATS)


def applicable(**tells: object) -> tuple[str, ...]:
    """The names whose conditions are true."""
    return tuple([name for name, applies in tells.items() if applies])


@lru_cache(2**14)
def tells_of(act: str, special: tuple[str, ...] = ()) -> tuple[str, ...]:
    """An act's own tell, then one for each thing that was special about it."""
    return (act, *(f"{act}.{name}" for name in special))
