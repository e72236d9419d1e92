"""A speech is prose plus stances: what it asserts, as data. Either may be a lie."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache

from moonhollow.rules.boards import Board, Role
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.seats import Seat, Side

MAX_TEXT = 8_000
MAX_REMARK = 400
"""Characters, on the open floor."""
MAX_STANCES = 64
MAX_DAY = 999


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
    ABSTAIN = auto()
    """Exile nobody."""
    ELECT = auto()
    """Give `seat` the sheriff's badge."""
    AMONG = auto()
    """There is a wolf among `seats`."""
    WILL_CHECK = auto()
    BADGE_IF_GOOD = auto()
    """If `seat` checks as good and I die, the badge goes to `other`. None is a torn badge."""
    BADGE_IF_WOLF = auto()
    REQUEST = auto()
    """Whoever holds the power of `effect` should use it on `seat`."""
    ASK = auto()
    """A question on `topic`, to `seat` or else to everyone. `other` is whom it is about."""
    RETRACT_CLAIM = auto()
    RETRACT_VOTE = auto()
    BECAUSE = auto()
    """A citation: the log shows `ground` of `seat`. It is a reason for the rest of the speech."""
    ANSWER = auto()
    """This speech answers the question or the charge that `seat` put."""
    AGREE = auto()
    """With what `seat` last said."""
    DISPUTE = auto()

    @property
    def parts(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The fields of a `Stance` that this kind needs, and those that it may have."""
        return _PARTS.get(self, (("seat",), ()))


class Topic(StrEnum):
    ROLE = auto()
    SUSPECTS = auto()
    SIDE = auto()
    """Which seer do you believe?"""
    NIGHT = auto()
    WHY = auto()
    """Explain yourself. A citation in the same speech says for what."""


class Ground(StrEnum):
    """What a citation says of its seat. An `other`, `role` or `day` that it leaves out is any."""

    VOTED = auto()
    """To exile `other`."""
    ABSTAINED = auto()
    ELECTED = auto()
    """Voted to make `other` the sheriff."""
    RAN = auto()
    """For sheriff."""
    WITHDREW = auto()
    STAYED = auto()
    """In the race for sheriff, with no claim to be a seer."""
    BROKE_WORD = auto()
    """Called for `other` and voted otherwise, or promised to check `other` and did not."""
    CHANGED_SIDE = auto()
    CLAIMED = auto()
    UNOPPOSED = auto()
    """Claims `role`, and nobody else does."""
    CLAIMED_FIRST = auto()
    CLAIMED_LATE = auto()
    """After `other` had claimed the same role."""
    CHANGED_CLAIM = auto()
    CLEARED = auto()
    """By a check that `other` reported."""
    NAMED_WOLF = auto()
    SAVED = auto()
    OUTLIVED = auto()
    """Lives, though `other` claimed the same role and died in the night."""
    ACCUSER_DIED = auto()
    """`other` spoke against the seat, and died that night."""
    GOT_BADGE = auto()
    """From `other`."""
    BACKED = auto()
    """Spoke for `other`."""
    ACCUSED = auto()
    ALLIED = auto()
    """Has voted as `other` did on every ballot."""
    SILENT = auto()
    """Took no position."""
    DODGED = auto()
    """Left a question unanswered."""
    MISQUOTED = auto()
    """Cited something that the log does not show."""


REQUESTS = (Effect.CHECK, Effect.HEAL, Effect.POISON, Effect.PROTECT, Effect.SHOOT, Effect.DUEL)

_PARTS: Mapping[StanceKind, tuple[tuple[str, ...], tuple[str, ...]]] = {
    StanceKind.CLAIM: (("role",), ()),
    StanceKind.READ: (("seat", "role"), ()),
    StanceKind.POSE: (("seat", "role"), ()),
    StanceKind.ABSTAIN: ((), ()),
    StanceKind.AMONG: (("seats",), ()),
    StanceKind.BADGE_IF_GOOD: (("seat",), ("other",)),
    StanceKind.BADGE_IF_WOLF: (("seat",), ("other",)),
    StanceKind.REQUEST: (("seat", "effect"), ()),
    StanceKind.ASK: (("topic",), ("seat", "other")),
    StanceKind.RETRACT_CLAIM: ((), ()),
    StanceKind.RETRACT_VOTE: ((), ()),
    StanceKind.BECAUSE: (("seat", "ground"), ("other", "role", "day")),
}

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
    other: Seat | None = None
    seats: tuple[Seat, ...] = ()
    """Two or more, in rising order."""
    topic: Topic | None = None
    effect: Effect | None = None
    ground: Ground | None = None
    day: int | None = None

    def fits(self, board: Board) -> bool:
        """Whether it names just what its kind needs, and those are on the board."""
        if type(self.kind) is not StanceKind:
            return False
        needed, optional = self.kind.parts
        for name, is_valid in _FIELDS.items():
            value = getattr(self, name)
            if value is None or (type(value) is tuple and not value and name == "seats"):
                if name in needed or (name == "seats" and value is None):
                    return False
            elif not (name in needed or name in optional) or not is_valid(value, board):
                return False
        return True


def _is_seat(value: object, board: Board) -> bool:
    return type(value) is int and 1 <= value <= len(board.roles)


def _are_seats(value: object, board: Board) -> bool:
    if type(value) is not tuple or not all(_is_seat(seat, board) for seat in value):
        return False
    return len(value) > 1 and list(value) == sorted(set(value))


# Exact types, since True == 1 and a role equals its name.
_FIELDS: Mapping[str, Callable[[object, Board], bool]] = {
    "seat": _is_seat,
    "role": lambda value, board: type(value) is Role and value in board.roles,
    "other": _is_seat,
    "seats": _are_seats,
    "topic": lambda value, _: type(value) is Topic,
    "effect": lambda value, _: type(value) is Effect and value in REQUESTS,
    "ground": lambda value, _: type(value) is Ground,
    "day": lambda value, _: type(value) is int and 1 <= value <= MAX_DAY,
}


def citation(
    ground: Ground,
    seat: Seat,
    other: Seat | None = None,
    *,
    role: Role | None = None,
    day: int | None = None,
) -> Stance:
    return Stance(StanceKind.BECAUSE, seat, role, other, ground=ground, day=day)


@dataclass(frozen=True, slots=True)
class Speech:
    text: str = ""
    stances: tuple[Stance, ...] = ()

    @property
    def is_empty(self) -> bool:
        return not (self.stances or self.text.strip())


SILENCE = Speech()

_CHARGES = frozenset(
    {StanceKind.SUSPECT, StanceKind.VOTE, StanceKind.CHECKED_WOLF, StanceKind.DISPUTE}
)


def is_charge(stance: Stance) -> bool:
    """Whether it is an attack on its seat, which that seat would want to answer."""
    if stance.kind is StanceKind.READ:
        return bool(stance.role and stance.role.side is Side.WOLVES)
    return stance.kind in _CHARGES or stance.effect in (Effect.POISON, Effect.SHOOT, Effect.DUEL)
