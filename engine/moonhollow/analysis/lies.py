"""Claims and reports that the speaker knew to be false, and who acted as if they were true."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto

from moonhollow.analysis.timeline import Reel
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Stance, StanceKind

_CHECKS = (StanceKind.CHECKED_GOOD, StanceKind.CHECKED_WOLF)
_USES: Mapping[type[ev.Event], StanceKind] = {
    ev.Healed: StanceKind.SAVED,
    ev.Poisoned: StanceKind.POISONED,
    ev.Protected: StanceKind.PROTECTED,
}
_FACTS = {StanceKind.CLAIM, *_CHECKS, *_USES.values()}
"""An opinion may be insincere, but it cannot be shown to be a lie."""
_REPORTS: Mapping[Role, tuple[StanceKind, ...]] = {
    Role.SEER: _CHECKS,
    Role.WITCH: (StanceKind.SAVED, StanceKind.POISONED),
    Role.GUARD: (StanceKind.PROTECTED,),
    Role.DOCTOR: (StanceKind.PROTECTED,),
}


class Token(StrEnum):
    """How a listener showed belief."""

    VOUCHED = auto()
    """Spoke of trusting the liar, or took them for the role that they claimed."""
    BACKED = auto()
    """Voted for the liar as sheriff, or left them the badge."""
    FOLLOWED = auto()
    """Voted against the player whom the lie named a wolf, and had not turned on the liar."""


@dataclass(frozen=True, slots=True)
class Believer:
    seat: Seat
    token: Token
    place: int


@dataclass(frozen=True, slots=True)
class Lie:
    """All that was false in one speech."""

    place: int
    liar: Seat
    stances: tuple[Stance, ...]
    is_new: bool
    """False if the liar had said it all before."""
    believers: tuple[Believer, ...]


def lies_in(reel: Reel) -> list[Lie]:
    """None while the match keeps its secrets."""
    if not reel.is_open:
        return []
    roles = dict(enumerate(reel.record.header.setup.roles, 1))
    true = {(seat, Stance(StanceKind.CLAIM, role=role)) for seat, role in roles.items()}
    told: set[tuple[Seat, Stance]] = set()
    lies = []
    for place in range(len(reel)):
        event = reel.event(place)
        if isinstance(event, ev.Checked):
            true.add((event.seat, Stance(_CHECKS[event.is_wolf], event.target)))
        elif isinstance(event, ev.Healed | ev.Poisoned | ev.Protected):
            true.add((event.seat, Stance(_USES[type(event)], event.target)))
        elif isinstance(event, ev.Spoke):
            liar, said = event.seat, list(dict.fromkeys(event.speech.stances))
            if reel.record.header.source:
                said = [stance for stance in said if not _is_likely_misheard(stance, roles[liar])]
            if false := tuple(s for s in said if s.kind in _FACTS and (liar, s) not in true):
                is_new = any((liar, stance) not in told for stance in false)
                told.update((liar, stance) for stance in false)
                believers = _believers(reel, place, liar, false, roles)
                lies.append(Lie(place, liar, false, is_new, believers))
    return lies


def _is_likely_misheard(stance: Stance, role: Role) -> bool:
    """People say "if I were a wolf", and a true seer quotes the checks of a false one."""
    if stance == Stance(StanceKind.CLAIM, role=Role.WEREWOLF):
        return True
    return stance.kind in _REPORTS.get(role, ())


def _believers(
    reel: Reel, told_at: int, liar: Seat, lie: tuple[Stance, ...], roles: Mapping[Seat, Role]
) -> tuple[Believer, ...]:
    """A wolf's trust is for show, and the one true holder of a role knows better."""
    claimed = {Role.SEER if stance.kind in _CHECKS else stance.role for stance in lie}
    wiser = {Role.WEREWOLF, *(r for r in claimed if r and reel.board.roles.count(r) == 1)}
    found: dict[Seat, Believer] = {}
    doubters: set[Seat] = set()
    for place in range(told_at + 1, len(reel)):
        event = reel.event(place)
        if claimed - {None, roles[liar]} and _gives_away(event, liar, roles[liar]):
            break
        doubters.update(_turning_on(liar, event))
        for seat, token in _tokens(event, liar, lie):
            has_own_reasons = token is Token.FOLLOWED and seat in doubters
            if seat != liar and roles[seat] not in wiser and not has_own_reasons:
                found.setdefault(seat, Believer(seat, token, place))
    return tuple(found.values())


def _gives_away(event: ev.Event, liar: Seat, role: Role) -> bool:
    """Whether the table learns here what the liar is."""
    if isinstance(event, ev.Spoke):
        return event.seat == liar and Stance(StanceKind.CLAIM, role=role) in event.speech.stances
    return isinstance(event, ev.SelfDestructed | ev.RoleShown) and event.seat == liar


def _turning_on(liar: Seat, event: ev.Event) -> Iterator[Seat]:
    match event:
        case ev.Spoke() if Stance(StanceKind.SUSPECT, liar) in event.speech.stances:
            yield event.seat
        case ev.BallotCounted(kind=AskKind.VOTE):
            yield from (voter for voter, target in event.votes if target == liar)


def _tokens(event: ev.Event, liar: Seat, lie: tuple[Stance, ...]) -> Iterator[tuple[Seat, Token]]:
    match event:
        case ev.Spoke():
            reads = (Stance(StanceKind.READ, liar, stance.role) for stance in lie)
            if {Stance(StanceKind.TRUST, liar), *reads}.intersection(event.speech.stances):
                yield event.seat, Token.VOUCHED
        case ev.BadgePassed() if event.heir == liar:
            yield event.seat, Token.BACKED
        case ev.BallotCounted(kind=AskKind.ELECT):
            yield from ((voter, Token.BACKED) for voter, choice in event.votes if choice == liar)
        case ev.BallotCounted():
            framed = {stance.seat for stance in lie if stance.kind is StanceKind.CHECKED_WOLF}
            yield from ((voter, Token.FOLLOWED) for voter, at in event.votes if at in framed)
