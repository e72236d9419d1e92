"""The jester sits among the village, and wins alone by being exiled."""

from moonhollow.rules.roles.spec import Group, RoleSpec
from moonhollow.rules.seats import Side

SPEC = RoleSpec(side=Side.VILLAGE, group=Group.OUTSIDERS, wins_by_exile=True)
