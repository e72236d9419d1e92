"""The guard protects anyone each night, but never the same seat two nights running."""

from collections.abc import Mapping

from moonhollow.rules.asks import AskKind, Choice
from moonhollow.rules.refusals import Rule
from moonhollow.rules.roles.spec import Ability, Effect, Group, NightPower, RoleSpec, Situation
from moonhollow.rules.seats import Side


def _not_twice_running(now: Situation) -> Mapping[Choice, Rule]:
    return dict.fromkeys(now.last_targets, Rule.GUARD_REPEAT)


_PROTECT = Ability(Effect.PROTECT, limits=(_not_twice_running,), undone_by=Effect.HEAL)

SPEC = RoleSpec(
    side=Side.VILLAGE,
    group=Group.POWERS,
    night=NightPower(AskKind.GUARD, (_PROTECT,), wakes=10),
)
