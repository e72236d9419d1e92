"""The villager has a voice and a vote, and no power."""

from moonhollow.rules.roles.spec import Group, RoleSpec
from moonhollow.rules.seats import Side

SPEC = RoleSpec(side=Side.VILLAGE, group=Group.VILLAGERS)
