"""Lies: claims and reports that the speaker knew to be false, and who believed them."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto

from moonhollow.analysis.timeline import Timeline
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.night import PACK
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import REPORTED_EFFECTS, Stance, StanceKind, reports_of
from moonhollow.talk.roles import CHECKS, cards_of, report_of

_FACTS = {StanceKind.CLAIM, *REPORTED_EFFECTS}
"""An opinion may be insincere, but it cannot be shown to be a lie."""


class BeliefSign(StrEnum):
    """How a listener showed that they believed a lie."""

    VOUCHED = auto()
    """Spoke of trusting the liar, or took them for the role that they claimed."""
    BACKED = auto()
    """Voted for the liar as sheriff, or left them the badge."""
    FOLLOWED = auto()
    """Voted against the player whom the lie named a wolf, and had not turned on the liar."""


@dataclass(frozen=True, slots=True)
class Believer:
    """A good player who acted on a lie, with where they first did."""

    seat: Seat
    sign: BeliefSign
    place: int


@dataclass(frozen=True, slots=True)
class Lie:
    """All the claims and reports in one speech that were false."""

    place: int
    liar: Seat
    stances: tuple[Stance, ...]
    is_new: bool
    """False if the liar had said it all before."""
    believers: tuple[Believer, ...]


def lies_in(timeline: Timeline) -> list[Lie]:
    """None while the match keeps its secrets."""
    if not timeline.is_open:
        return []
    roles = timeline.roles
    true = {(seat, claim) for seat, role in roles.items() for claim in _true_claims(role)}
    told: set[tuple[Seat, Stance]] = set()
    lies = []
    for place in range(len(timeline)):
        event = timeline.event(place)
        if isinstance(event, ev.PowerUsed):
            true.add((event.seat, report_of(event)))
        elif isinstance(event, ev.Spoke):
            liar, said = event.seat, list(dict.fromkeys(event.speech.stances))
            if timeline.record.header.source:
                said = [stance for stance in said if not _is_likely_misheard(stance, roles[liar])]
            if false := tuple(s for s in said if s.kind in _FACTS and (liar, s) not in true):
                is_new = any((liar, stance) not in told for stance in false)
                told.update((liar, stance) for stance in false)
                believers = _believers(timeline, place, liar, false)
                lies.append(Lie(place, liar, false, is_new, believers))
    return lies


def _true_claims(role: Role) -> set[Stance]:
    """Any kind of wolf who says "I am a wolf" tells the truth."""
    return {Stance(StanceKind.CLAIM, role=each) for each in (role, *[PACK] * role.is_wolf)}


def _is_likely_misheard(stance: Stance, role: Role) -> bool:
    """People say "if I were a wolf", and a true seer quotes the checks of a false one."""
    if stance.kind is StanceKind.CLAIM:
        return bool(stance.role and stance.role.is_wolf)
    return stance.kind in reports_of(role)


def _believers(
    timeline: Timeline, told_at: int, liar: Seat, lie: tuple[Stance, ...]
) -> tuple[Believer, ...]:
    """A wolf's trust is for show, and the one true holder of a role knows better."""
    roles, board = timeline.roles, timeline.board
    claimed = {stance.role for stance in lie if stance.role}
    checkers = tuple(claimed) or cards_of(board).seers
    if len(checkers) == 1 and any(stance.kind in CHECKS for stance in lie):
        claimed.update(checkers)
    wiser = board.roles_where(
        lambda r: not r.is_good or (r in claimed and board.roles.count(r) == 1)
    )
    found: dict[Seat, Believer] = {}
    doubters: set[Seat] = set()
    for place in range(told_at + 1, len(timeline)):
        event = timeline.event(place)
        if claimed - {roles[liar]} and _gives_away(event, liar, roles[liar]):
            break
        doubters.update(_turning_on(liar, event))
        for seat, sign in _signs(event, liar, lie):
            has_own_reasons = sign is BeliefSign.FOLLOWED and seat in doubters
            if seat != liar and roles[seat] not in wiser and not has_own_reasons:
                found.setdefault(seat, Believer(seat, sign, place))
    return tuple(found.values())


def _gives_away(event: ev.Event, liar: Seat, role: Role) -> bool:
    """Whether the table learns here what the liar is."""
    if isinstance(event, ev.Spoke):
        return event.seat == liar and not _true_claims(role).isdisjoint(event.speech.stances)
    if isinstance(event, ev.Shot):
        return event.seat == liar and event.role is not None
    if isinstance(event, ev.Duelled):
        return event.target == liar and event.is_wolf
    shows = ev.SelfDestructed | ev.RoleShown | ev.Pardoned | ev.Challenged
    return isinstance(event, shows) and event.seat == liar


def _turning_on(liar: Seat, event: ev.Event) -> Iterator[Seat]:
    match event:
        case ev.Spoke() if Stance(StanceKind.SUSPECT, liar) in event.speech.stances:
            yield event.seat
        case ev.BallotCounted(kind=AskKind.VOTE):
            yield from (voter for voter, target in event.votes if target == liar)


def _signs(
    event: ev.Event, liar: Seat, lie: tuple[Stance, ...]
) -> Iterator[tuple[Seat, BeliefSign]]:
    match event:
        case ev.Spoke():
            reads = (Stance(StanceKind.READ, liar, stance.role) for stance in lie)
            if {Stance(StanceKind.TRUST, liar), *reads}.intersection(event.speech.stances):
                yield event.seat, BeliefSign.VOUCHED
        case ev.BadgePassed() if event.heir == liar:
            yield event.seat, BeliefSign.BACKED
        case ev.BallotCounted(kind=AskKind.ELECT):
            yield from ((voter, BeliefSign.BACKED) for voter, at in event.votes if at == liar)
        case ev.BallotCounted():
            framed = {stance.seat for stance in lie if stance.kind is StanceKind.CHECKED_WOLF}
            yield from ((voter, BeliefSign.FOLLOWED) for voter, at in event.votes if at in framed)
