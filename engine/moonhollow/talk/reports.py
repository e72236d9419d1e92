"""Reports of the night: who could truly make one, and when a story cannot be true."""

from collections.abc import Iterator, Sequence
from functools import cache

from moonhollow.rules import events as ev
from moonhollow.rules.boards import Board, Role
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import REPORTED_EFFECTS, Stance, StanceKind

CHECKS = (StanceKind.CHECKED_GOOD, StanceKind.CHECKED_WOLF)
"""Indexed by whether the check found a wolf."""

_SEERS = frozenset(role for role in Role if role.has_power and role.can(Effect.CHECK))
_KINDS = {effect: kind for kind, effect in REPORTED_EFFECTS.items()}


def is_seer(role: Role | None) -> bool:
    """Whether it checks for the village, whatever it is called."""
    return role in _SEERS


@cache
def reporters_on(board: Board, kind: StanceKind) -> tuple[Role, ...]:
    """The board's roles that could make this report, the likeliest first."""
    able = board.roles_that_can(REPORTED_EFFECTS[kind])
    if kind is StanceKind.SAVED:
        # Those who protect say that they saved someone too.
        able += board.roles_that_can(Effect.PROTECT)[::-1]
    return tuple(sorted(dict.fromkeys(able), key=lambda role: role.is_wolf))


def report_of(use: ev.PowerUsed) -> Stance:
    """The true report of a use of a power."""
    kind = CHECKS[use.is_wolf] if isinstance(use, ev.Checked) else _KINDS[use.effect]
    return Stance(kind, use.target)


def seats_reported(story: Sequence[Stance], kind: StanceKind) -> list[Seat]:
    """The seats on which a speaker has reported using the same power as in this kind of report."""
    effect = REPORTED_EFFECTS[kind]
    seats = (each.seat for each in story if REPORTED_EFFECTS.get(each.kind) is effect)
    return [seat for seat in dict.fromkeys(seats) if seat]


def faults_of(
    report: Stance, story: Sequence[Stance], board: Board, claim: Role | None, nights: int
) -> Iterator[str]:
    """Why a speaker's reports cannot all be true, now that this one is among them."""
    effect = REPORTED_EFFECTS[report.kind]
    able = reporters_on(board, report.kind)
    holders = [claim] if claim and claim in able else able
    ways = [a for role in holders for a in role.spec.abilities if a.effect is effect]
    most = max((way.picks * (1 if way.once else nights) for way in ways), default=nights)
    wolves = {each.seat for each in story if each.kind is StanceKind.CHECKED_WOLF}
    if report.kind in CHECKS and all(Stance(check, report.seat) in story for check in CHECKS):
        yield "changed_check"
    elif len(seats_reported(story, report.kind)) > most:
        is_once = ways and all(way.once for way in ways)
        yield "used_up" if is_once else "too_many_checks" if effect is Effect.CHECK else "too_many"
    elif report.seat in wolves and len(wolves) > sum(r.spec.checks_as_wolf for r in board.roles):
        yield "too_many_wolves"
