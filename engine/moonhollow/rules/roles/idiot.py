"""The idiot survives the ballot by showing his card, and has no part in any later one."""

from moonhollow.rules.roles.spec import Group, RoleSpec
from moonhollow.rules.seats import Side

SPEC = RoleSpec(side=Side.VILLAGE, group=Group.POWERS, survives_exile=True)
