"""The doctor protects anyone each night, as often as he likes."""

from moonhollow.rules.asks import AskKind
from moonhollow.rules.roles.spec import (
    Ability,
    Effect,
    Group,
    NightPower,
    RoleSpec,
)
from moonhollow.rules.seats import Side

SPEC = RoleSpec(
    side=Side.VILLAGE,
    group=Group.POWERS,
    night=NightPower(AskKind.TREAT, (Ability(Effect.PROTECT),), wakes=20),
)
