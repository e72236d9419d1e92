"""The werewolf attacks with the pack each night, and may self-destruct by day."""

from moonhollow.rules.asks import Act
from moonhollow.rules.roles.spec import (
    Group,
    RoleSpec,
)
from moonhollow.rules.seats import Side

SPEC = RoleSpec(
    side=Side.WOLVES,
    group=Group.WOLVES,
    in_pack=True,
    checks_as_wolf=True,
    interrupts=(Act.SELF_DESTRUCT,),
)
