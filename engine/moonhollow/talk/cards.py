"""The roles of a board, sorted by what they can do, for code that must not name them."""

from functools import cache
from typing import NamedTuple

from moonhollow.rules.asks import Act, Ask, AskKind
from moonhollow.rules.boards import Board, Role
from moonhollow.rules.roles.spec import Ability, Effect, Power
from moonhollow.talk.reports import is_seer

SAVING = (Effect.HEAL, Effect.PROTECT)


class Cards(NamedTuple):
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


@cache
def cards_of(board: Board) -> Cards:
    powers = board.roles_where(lambda role: role.has_power)

    def able(effect: Effect) -> tuple[Role, ...]:
        return tuple(role for role in powers if role.can(effect))

    others = [role for role in powers if not is_seer(role)]
    return Cards(
        able(Effect.CHECK),
        tuple(sorted(others, key=lambda role: role.spec.night.wakes if role.spec.night else -1)),
        board.roles_where(lambda role: not role.is_wolf and not role.has_power),
        able(Effect.HEAL),
        able(Effect.PROTECT),
        able(Effect.SHOOT),
    )


def power_asked(role: Role, kind: AskKind, called: Role | None) -> Power | None:
    """The role's own power, if an ask is for it. `called` is the role that was woken last."""
    night, dying = role.spec.night, role.spec.dying
    is_for_the_pack = kind is AskKind.ATTACK and role.spec.in_pack and called is not role
    if night and night.ask is kind and not is_for_the_pack:
        return night
    return dying if dying and dying.ask is kind else None


def picking_ability(power: Power | None) -> Ability | None:
    """The one that a seat in the answer is for."""
    return next((each for each in power.abilities if not each.act), None) if power else None


def saving_act(power: Power, ask: Ask) -> Act | None:
    """The answer that would save the pack's victim, if it is open."""
    acts = (each.act for each in power.abilities if each.effect in SAVING)
    return next((act for act in acts if act and act in ask.options), None)
