"""A speech is prose plus stances: what it asserts, as data. Either may be a lie."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache, cached_property

from moonhollow.rules.boards import Board, Role
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.seats import Seat

MAX_TEXT = 8_000
MAX_STANCES = 64


class StanceKind(StrEnum):
    CLAIM = auto()
    """I am `role`."""
    CHECKED_GOOD = auto()
    CHECKED_WOLF = auto()
    SAVED = auto()
    POISONED = auto()
    PROTECTED = auto()
    TRUST = auto()
    SUSPECT = auto()
    READ = auto()
    """I take `seat` for `role`, as in siding with one of two seers."""
    VOTE = auto()
    """Exile `seat`."""
    ATTACK = auto()
    """Among wolves: attack `seat` tonight."""
    POSE = auto()
    """Among wolves: `seat` should claim `role`."""

    @cached_property
    def names_seat(self) -> bool:
        return self is not StanceKind.CLAIM

    @cached_property
    def names_role(self) -> bool:
        return self in (StanceKind.CLAIM, StanceKind.READ, StanceKind.POSE)


PACK_STANCES = frozenset({StanceKind.ATTACK, StanceKind.POSE})
"""These make sense only in the pack's night talk."""

REPORTED_EFFECTS: Mapping[StanceKind, Effect] = {
    StanceKind.CHECKED_GOOD: Effect.CHECK,
    StanceKind.CHECKED_WOLF: Effect.CHECK,
    StanceKind.SAVED: Effect.HEAL,
    StanceKind.POISONED: Effect.POISON,
    StanceKind.PROTECTED: Effect.PROTECT,
}
"""The stances that are reports: each says that its speaker used a power."""


@cache
def reports_of(role: Role) -> tuple[StanceKind, ...]:
    """The reports that this role could truly make."""
    return tuple(kind for kind, effect in REPORTED_EFFECTS.items() if role.can(effect))


@cache
def reporters_of(kind: StanceKind) -> tuple[Role, ...]:
    """The roles that could truly make this report."""
    return tuple(role for role in Role if kind in reports_of(role))


@dataclass(frozen=True, slots=True)
class Stance:
    kind: StanceKind
    seat: Seat | None = None
    role: Role | None = None

    def fits(self, board: Board) -> bool:
        """Whether it names just what its kind needs, and those are on the board."""
        kind, seat, role = self.kind, self.seat, self.role
        if type(kind) is not StanceKind:
            return False
        has_seat = type(seat) is int and 1 <= seat <= len(board.roles)
        has_role = type(role) is Role and role in board.roles
        return (has_seat if kind.names_seat else seat is None) and (
            has_role if kind.names_role else role is None
        )


@dataclass(frozen=True, slots=True)
class Speech:
    text: str = ""
    stances: tuple[Stance, ...] = ()


SILENCE = Speech()
