"""The seer learns each night whether one other living player is a wolf."""

from moonhollow.rules.asks import AskKind
from moonhollow.rules.roles.spec import (
    Ability,
    Effect,
    Group,
    NightPower,
    RoleSpec,
    not_oneself,
)
from moonhollow.rules.seats import Side

SPEC = RoleSpec(
    side=Side.VILLAGE,
    group=Group.POWERS,
    night=NightPower(AskKind.CHECK, (Ability(Effect.CHECK, limits=(not_oneself,)),), wakes=50),
)
