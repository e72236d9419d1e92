"""The hunter may shoot one player when he is attacked, exiled or shot by a wolf."""

from moonhollow.rules.asks import AskKind
from moonhollow.rules.roles.spec import (
    Ability,
    Cause,
    DyingPower,
    Effect,
    Group,
    RoleSpec,
)
from moonhollow.rules.seats import Side

SPEC = RoleSpec(
    side=Side.VILLAGE,
    group=Group.POWERS,
    dying=DyingPower(
        AskKind.SHOOT,
        (Ability(Effect.SHOOT),),
        causes=frozenset({Cause.ATTACK, Cause.EXILE, Cause.WOLF_SHOT}),
    ),
)
