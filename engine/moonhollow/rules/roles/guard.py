"""The guard protects anyone each night, but never the same seat two nights running."""

from moonhollow.rules.asks import AskKind
from moonhollow.rules.refusals import Rule
from moonhollow.rules.roles.spec import (
    Ability,
    Effect,
    Group,
    NightPower,
    RoleSpec,
    not_twice_running,
)
from moonhollow.rules.seats import Side

_PROTECT = Ability(
    Effect.PROTECT, limits=(not_twice_running(Rule.GUARD_REPEAT),), undone_by=Effect.HEAL
)

SPEC = RoleSpec(
    side=Side.VILLAGE,
    group=Group.POWERS,
    night=NightPower(AskKind.GUARD, (_PROTECT,), wakes=10),
)
