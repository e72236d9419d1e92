"""The gravekeeper learns each night whether that day's exile was a wolf."""

from moonhollow.rules.roles.spec import Effect, Group, Insight, RoleSpec
from moonhollow.rules.seats import Side

SPEC = RoleSpec(side=Side.VILLAGE, group=Group.POWERS, insight=Insight(Effect.EXAMINE, wakes=60))
