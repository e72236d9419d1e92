"""The dreamweaver must put another player to sleep each night: safe once, and dead if twice."""

from moonhollow.rules.asks import AskKind
from moonhollow.rules.roles.spec import Ability, Effect, Group, NightPower, RoleSpec, not_oneself
from moonhollow.rules.seats import Side

_SLEEP = Ability(Effect.SLEEP, limits=(not_oneself,))

SPEC = RoleSpec(
    side=Side.VILLAGE,
    group=Group.POWERS,
    night=NightPower(AskKind.SLEEP, (_SLEEP,), wakes=15, may_pass=False),
)
