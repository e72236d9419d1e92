"""The witch has one poison and one antidote, and uses at most one a night."""

from collections.abc import Mapping

from moonhollow.rules.asks import Act, AskKind, Choice
from moonhollow.rules.refusals import Rule
from moonhollow.rules.roles.spec import (
    Ability,
    Effect,
    Group,
    NightPower,
    RoleSpec,
    Situation,
    not_oneself,
)
from moonhollow.rules.seats import Side


def _someone_to_save(now: Situation) -> Mapping[Choice, Rule]:
    if now.victim is None:
        return {Act.HEAL: Rule.NO_VICTIM}
    if now.victim == now.seat and not now.may_heal_self:
        return {Act.HEAL: Rule.NO_SELF_SAVE}
    return {}


_POISON = Ability(Effect.POISON, limits=(not_oneself,), once=True, when_spent=Rule.POISON_USED)
_ANTIDOTE = Ability(
    Effect.HEAL, act=Act.HEAL, limits=(_someone_to_save,), once=True, when_spent=Rule.ANTIDOTE_USED
)

SPEC = RoleSpec(
    side=Side.VILLAGE,
    group=Group.POWERS,
    night=NightPower(AskKind.POTION, (_POISON, _ANTIDOTE), wakes=40),
)
