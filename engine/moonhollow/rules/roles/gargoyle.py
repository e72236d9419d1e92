"""The gargoyle is a wolf apart. He learns one role a night, and attacks once the pack is out."""

from collections.abc import Mapping

from moonhollow.rules.asks import AskKind, Choice
from moonhollow.rules.refusals import Rule
from moonhollow.rules.roles.spec import (
    Ability,
    Effect,
    Group,
    NightPower,
    RoleSpec,
    Situation,
    not_oneself,
)
from moonhollow.rules.seats import Side


def _someone_new(now: Situation) -> Mapping[Choice, Rule]:
    return {use.target: Rule.ALREADY_SEEN for use in now.uses}


_INSPECT = Ability(Effect.INSPECT, limits=(not_oneself, _someone_new))

SPEC = RoleSpec(
    side=Side.WOLVES,
    group=Group.WOLVES,
    inherits_attack=True,
    checks_as_wolf=True,
    night=NightPower(AskKind.INSPECT, (_INSPECT,), wakes=25),
)
