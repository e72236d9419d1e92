"""What the talk needs to know of roles, found from what they declare and never by name.

That is: which part each role plays, who could make a report, and when reports cannot be true.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from moonhollow.rules import events as ev
from moonhollow.rules.asks import Act, Ask, AskKind
from moonhollow.rules.boards import Board, Role
from moonhollow.rules.roles.spec import Ability, Effect, Power
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import REPORTED_EFFECTS, Stance, StanceKind

SAVING = (Effect.HEAL, Effect.PROTECT)


CHECKS = (StanceKind.CHECKED_GOOD, StanceKind.CHECKED_WOLF)
"""Indexed by whether the check found a wolf."""

_SEERS = frozenset(r for r in Role if r.has_power and r.can(Effect.CHECK) and not r.spec.insight)
_KINDS = {effect: kind for kind, effect in REPORTED_EFFECTS.items()}


def is_seer(role: Role | None) -> bool:
    """Whether it checks whom it likes for the village, whatever it is called."""
    return role in _SEERS


@cache
def reporters_on(board: Board, kind: StanceKind) -> tuple[Role, ...]:
    """The board's roles that could make this report, the likeliest first."""
    able = board.roles_that_can(REPORTED_EFFECTS[kind])
    if kind is StanceKind.SAVED:
        # Those who protect say that they saved someone too.
        able += board.roles_that_can(Effect.PROTECT)[::-1]
    return tuple(sorted(dict.fromkeys(able), key=lambda role: (role.is_wolf, not role.spec.night)))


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


class Cards(NamedTuple):
    """A board's roles, by the part that they play."""

    seers: tuple[Role, ...]
    """The first is the one that a wolf poses as."""
    other_powers: tuple[Role, ...]
    """Those that do not wake come first, and the rest in the order of the night."""
    plain: tuple[Role, ...]
    """The village's roles that have no power."""
    healers: tuple[Role, ...]
    protectors: tuple[Role, ...]
    shooters: tuple[Role, ...]
    """The village's."""
    bluffers: tuple[Role, ...]
    """Those that are no wolves, yet have reason to lie."""
    jesters: tuple[Role, ...]
    """Those that win by being exiled."""


@cache
def cards_of(board: Board) -> Cards:
    powers = board.roles_where(lambda role: role.has_power)

    def able(effect: Effect) -> tuple[Role, ...]:
        return tuple(role for role in powers if role.can(effect))

    others = [role for role in powers if not is_seer(role)]
    return Cards(
        tuple(filter(is_seer, powers)),
        tuple(sorted(others, key=lambda role: role.spec.wakes or 0)),
        board.roles_where(lambda role: role.is_good and not role.has_power),
        able(Effect.HEAL),
        able(Effect.PROTECT),
        able(Effect.SHOOT),
        board.roles_where(lambda role: not role.is_wolf and not role.is_good),
        board.roles_where(lambda role: role.spec.wins_by_exile),
    )


def power_asked(role: Role, kind: AskKind, called: Role | None) -> Power | None:
    """The role's own power, if an ask is for it. `called` is the role that was woken last."""
    night = role.spec.night
    is_for_the_pack = kind is AskKind.ATTACK and role.spec.in_pack and called is not role
    if night and night.ask is kind and not is_for_the_pack:
        return night
    return next((p for p in (role.spec.day, role.spec.dying) if p and p.ask is kind), None)


def picking_ability(power: Power | None) -> Ability | None:
    """The one that a seat in the answer is for."""
    return next((each for each in power.abilities if not each.act), None) if power else None


def saving_act(power: Power, ask: Ask) -> Act | None:
    """The answer that would save the pack's victim, if it is open."""
    acts = (each.act for each in power.abilities if each.effect in SAVING)
    return next((act for act in acts if act and act in ask.options), None)
