"""What a public event proves to the whole table: who is dead, and what a seat can be.

Whoever follows a match asks here, so that a new way to die or to show a card is added once.
"""

from collections.abc import Mapping
from enum import StrEnum, auto

from moonhollow.rules import events as ev
from moonhollow.rules.asks import Act
from moonhollow.rules.boards import Board, Role
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.seats import Seat


class Exit(StrEnum):
    """How the table saw a player go. All deaths in the night look alike."""

    NIGHT = auto()
    EXILED = auto()
    SHOT = auto()
    SELF_DESTRUCTED = auto()
    TAKEN = auto()
    DUELLED = auto()
    FOLLOWED = auto()


PROVING = frozenset(
    {
        *(ev.Dawn, ev.Exiled, ev.Shot, ev.SelfDestructed, ev.Taken, ev.Duelled, ev.Followed),
        *(ev.RoleShown, ev.Pardoned, ev.Challenged),
    }
)
"""No other event proves anything here, so a hot loop may test for these first."""


def deaths_in(event: ev.Event) -> Mapping[Seat, Exit]:
    match event:
        case ev.Dawn():
            return dict.fromkeys(event.dead, Exit.NIGHT)
        case ev.Exiled():
            return {event.seat: Exit.EXILED}
        case ev.Shot():
            return {event.target: Exit.SHOT}
        case ev.SelfDestructed():
            return {event.seat: Exit.SELF_DESTRUCTED}
        case ev.Taken():
            return {event.target: Exit.TAKEN}
        case ev.Duelled():
            return {event.target if event.is_wolf else event.seat: Exit.DUELLED}
        case ev.Followed():
            return {event.seat: Exit.FOLLOWED}
    return {}


def cards_shown(event: ev.Event, board: Board) -> Mapping[Seat, tuple[Role, ...]]:
    """By seat: the roles, one of which the table now knows it to hold."""
    match event:
        case ev.RoleShown() | ev.Pardoned() | ev.Challenged() | ev.Taken():
            return {event.seat: (event.role,)}
        case ev.Shot():
            return {event.seat: board.roles_that_can(Effect.SHOOT)}
        case ev.SelfDestructed():
            return {event.seat: board.roles_where(lambda r: Act.SELF_DESTRUCT in r.spec.interrupts)}
        case ev.Duelled(is_wolf=is_wolf):
            return {event.target: board.roles_where(lambda role: role.is_wolf == is_wolf)}
        case ev.Followed() if not board.roles_that_can(Effect.BIND):
            return {event.leader: board.roles_that_can(Effect.CHARM)}
        case ev.Exiled() if any(role.spec.survives_exile for role in board.roles):
            return {event.seat: board.roles_where(lambda role: not role.spec.survives_exile)}
    return {}


def ends_the_talk(event: ev.Event) -> bool:
    """Whether night follows with no ballot."""
    return type(event) is ev.SelfDestructed or (type(event) is ev.Duelled and event.is_wolf)


def seats_named_by(event: ev.Event) -> tuple[Seat, ...]:
    """Whom a deed by day concerns: whoever did or suffered it, and then the other party."""
    match event:
        case ev.Shot() | ev.Taken() | ev.Duelled():
            return event.seat, event.target
        case ev.Followed():
            return event.seat, event.leader
        case ev.Exiled() | ev.SelfDestructed() | ev.RoleShown() | ev.Pardoned() | ev.Challenged():
            return (event.seat,)
    return ()
