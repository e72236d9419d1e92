"""Cupid binds two lovers on the first night. With a wolf and another, he is of their side."""

from moonhollow.rules.asks import AskKind
from moonhollow.rules.roles.spec import Ability, Effect, Group, NightPower, RoleSpec
from moonhollow.rules.seats import Side

_BIND = Ability(Effect.BIND, picks=2, once=True)

SPEC = RoleSpec(
    side=Side.VILLAGE,
    group=Group.POWERS,
    is_unique=True,
    night=NightPower(AskKind.BIND, (_BIND,), wakes=5, first_night_only=True),
)
