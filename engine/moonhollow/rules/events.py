"""Everything that can happen. An event is `Public`, or `Private` to the seats it names."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import ClassVar, TypeAlias

from moonhollow.rules.asks import AskKind, Choice
from moonhollow.rules.boards import Board, Role
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Speech

Votes: TypeAlias = tuple[tuple[Seat, Seat | None], ...]
"""Each voter with their choice, in seat order. None abstains."""


class Winner(StrEnum):
    VILLAGE = auto()
    WOLVES = auto()
    DRAW = auto()
    LOVERS = auto()
    JESTER = auto()


class Ending(StrEnum):
    WOLVES_OUT = auto()
    VILLAGERS_OUT = auto()
    POWERS_OUT = auto()
    OUTNUMBERED = auto()
    STALEMATE = auto()
    ALL_OUT = auto()
    LOVERS_LEFT = auto()
    JESTER_EXILED = auto()


class NoBadge(StrEnum):
    NOBODY_RAN = auto()
    ALL_RAN = auto()
    ALL_WITHDREW = auto()
    ALL_ABSTAINED = auto()
    TIED_TWICE = auto()
    SELF_DESTRUCTS = auto()
    SELF_DESTRUCT = auto()


class NoExile(StrEnum):
    NO_BALLOTS = auto()
    NO_VOTERS = auto()
    TIED_TWICE = auto()


@dataclass(frozen=True, slots=True)
class Public:
    """Addressed to the whole table."""


@dataclass(frozen=True, slots=True)
class Private:
    audience: tuple[Seat, ...]


Event: TypeAlias = Public | Private


@dataclass(frozen=True, slots=True)
class MatchBegan(Public):
    board: Board


@dataclass(frozen=True, slots=True)
class RoleDealt(Private):
    seat: Seat
    role: Role


@dataclass(frozen=True, slots=True)
class PackMet(Private):
    pack: tuple[Seat, ...]
    roles: tuple[Role, ...] = ()
    """In the same order. Empty in a game entered by someone who gave only the seats."""


@dataclass(frozen=True, slots=True)
class Decided(Private):
    """A seat's own move with its motive, just before what the move brings about."""

    seat: Seat
    kind: AskKind
    choice: Choice
    motive: str


@dataclass(frozen=True, slots=True)
class NightFell(Public):
    day: int


@dataclass(frozen=True, slots=True)
class RoleCalled(Public):
    """A role's turn at night. It is called whether or not anyone alive holds it."""

    role: Role


@dataclass(frozen=True, slots=True)
class WolfSpoke(Private):
    seat: Seat
    round: int
    speech: Speech


@dataclass(frozen=True, slots=True)
class PackVoted(Private):
    votes: Votes
    target: Seat | None


@dataclass(frozen=True, slots=True)
class Checked(Private):
    effect: ClassVar[Effect] = Effect.CHECK
    seat: Seat
    target: Seat
    is_wolf: bool


@dataclass(frozen=True, slots=True)
class Examined(Checked):
    """What the day's exile was."""


@dataclass(frozen=True, slots=True)
class VictimShown(Private):
    victim: Seat | None


@dataclass(frozen=True, slots=True)
class Healed(Private):
    effect: ClassVar[Effect] = Effect.HEAL
    seat: Seat
    target: Seat


@dataclass(frozen=True, slots=True)
class Poisoned(Private):
    effect: ClassVar[Effect] = Effect.POISON
    seat: Seat
    target: Seat


@dataclass(frozen=True, slots=True)
class Protected(Private):
    effect: ClassVar[Effect] = Effect.PROTECT
    seat: Seat
    target: Seat


@dataclass(frozen=True, slots=True)
class Lulled(Protected):
    """Put to sleep."""


@dataclass(frozen=True, slots=True)
class Attacked(Private):
    """By a role's own power. The pack's attack is `PackVoted`."""

    effect: ClassVar[Effect] = Effect.ATTACK
    seat: Seat
    target: Seat


@dataclass(frozen=True, slots=True)
class Charmed(Private):
    effect: ClassVar[Effect] = Effect.CHARM
    seat: Seat
    target: Seat


@dataclass(frozen=True, slots=True)
class Inspected(Private):
    effect: ClassVar[Effect] = Effect.INSPECT
    seat: Seat
    target: Seat
    role: Role


@dataclass(frozen=True, slots=True)
class Bound(Private):
    seat: Seat
    lovers: tuple[Seat, ...]


@dataclass(frozen=True, slots=True)
class LoversMet(Private):
    """They learn neither each other's roles, nor who bound them."""

    lovers: tuple[Seat, ...]


PowerUsed: TypeAlias = Checked | Healed | Poisoned | Protected
"""The uses of a night power that a speech can report."""
SecretUse: TypeAlias = Attacked | Charmed | Inspected
"""Those that no speech has a stance for."""


@dataclass(frozen=True, slots=True)
class DayBroke(Public):
    """The sun is up. The dead are named by `Dawn`, after any election."""

    day: int


@dataclass(frozen=True, slots=True)
class Dawn(Public):
    dead: tuple[Seat, ...]


@dataclass(frozen=True, slots=True)
class RoleShown(Public):
    seat: Seat
    role: Role


@dataclass(frozen=True, slots=True)
class ElectionOpened(Public):
    pass


@dataclass(frozen=True, slots=True)
class CandidatesStood(Public):
    candidates: tuple[Seat, ...]


@dataclass(frozen=True, slots=True)
class CandidatesWithdrew(Public):
    seats: tuple[Seat, ...]


@dataclass(frozen=True, slots=True)
class SteppedDown(Public):
    """A candidate has withdrawn without waiting to be asked."""

    seat: Seat


@dataclass(frozen=True, slots=True)
class ElectionResumed(Public):
    candidates: tuple[Seat, ...]


@dataclass(frozen=True, slots=True)
class SheriffElected(Public):
    seat: Seat


@dataclass(frozen=True, slots=True)
class ElectionPutOff(Public):
    pass


@dataclass(frozen=True, slots=True)
class BadgeLost(Public):
    reason: NoBadge


@dataclass(frozen=True, slots=True)
class BadgePassed(Public):
    seat: Seat
    heir: Seat | None
    """None if the badge was torn up."""


@dataclass(frozen=True, slots=True)
class BidsShown(Public):
    bids: tuple[tuple[Seat, int], ...]


@dataclass(frozen=True, slots=True)
class FloorOpened(Public):
    kind: AskKind
    order: tuple[Seat, ...]
    """Empty for the open floor, whose kind is `REMARK`."""


@dataclass(frozen=True, slots=True)
class Spoke(Public):
    seat: Seat
    kind: AskKind
    speech: Speech


@dataclass(frozen=True, slots=True)
class BallotCounted(Public):
    kind: AskKind
    """`VOTE` or `ELECT`."""
    round: int
    votes: Votes
    tally: tuple[tuple[Seat, float], ...]
    """Most votes first, with the sheriff's weight counted."""

    @property
    def leaders(self) -> tuple[Seat, ...]:
        return tuple([seat for seat, count in self.tally if count == self.tally[0][1]])


@dataclass(frozen=True, slots=True)
class Exiled(Public):
    seat: Seat


@dataclass(frozen=True, slots=True)
class Pardoned(Public):
    """The ballot's choice shows this card and stays, with no part in any later ballot."""

    seat: Seat
    role: Role


@dataclass(frozen=True, slots=True)
class NobodyExiled(Public):
    reason: NoExile


@dataclass(frozen=True, slots=True)
class Shot(Public):
    seat: Seat
    target: Seat
    role: Role | None = None
    """The shooter's card, which is shown only if no other role on the board can shoot."""


@dataclass(frozen=True, slots=True)
class SelfDestructed(Public):
    seat: Seat


@dataclass(frozen=True, slots=True)
class Taken(Public):
    """By the wolf who has just self-destructed, and whose card this shows."""

    seat: Seat
    target: Seat
    role: Role


@dataclass(frozen=True, slots=True)
class Challenged(Public):
    """A player shows this card, and will name an opponent."""

    seat: Seat
    role: Role


@dataclass(frozen=True, slots=True)
class Duelled(Public):
    seat: Seat
    target: Seat
    is_wolf: bool
    """Whether the target is. If so it dies and night falls, and if not the challenger dies."""


@dataclass(frozen=True, slots=True)
class Followed(Public):
    """By day, a lover or a charmed player dies with another. Which of the two is not told."""

    seat: Seat
    leader: Seat


@dataclass(frozen=True, slots=True)
class Departed(Private):
    """A dead player's last act is done: nothing more reaches their view."""

    seat: Seat


@dataclass(frozen=True, slots=True)
class MatchEnded(Public):
    winner: Winner
    ending: Ending
    day: int
    roles: tuple[Role, ...]
    """By seat, from seat 1."""
    winners: tuple[Seat, ...] = ()
    """The seats that won, living or dead."""
    lovers: tuple[Seat, ...] = ()
