"""The wolf beauty is one of the pack. Each night she charms a player, who dies if she does."""

from collections.abc import Mapping
from dataclasses import replace

from moonhollow.rules.asks import AskKind, Choice
from moonhollow.rules.refusals import Rule
from moonhollow.rules.roles import werewolf
from moonhollow.rules.roles.spec import Ability, Effect, NightPower, Situation, not_oneself


def _not_twice_running(now: Situation) -> Mapping[Choice, Rule]:
    return dict.fromkeys(now.last_targets, Rule.CHARM_REPEAT)


_CHARM = Ability(Effect.CHARM, limits=(not_oneself, _not_twice_running))

SPEC = replace(
    werewolf.SPEC,
    interrupts=(),
    can_be_attacked=False,
    night=NightPower(AskKind.CHARM, (_CHARM,), wakes=35),
)
