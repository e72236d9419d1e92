"""The minion wins with the wolves. Neither knows the other, and he counts as a villager."""

from moonhollow.rules.roles.spec import Group, RoleSpec
from moonhollow.rules.seats import Side

SPEC = RoleSpec(side=Side.WOLVES, group=Group.VILLAGERS)
