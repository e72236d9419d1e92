"""The wolf beauty is one of the pack. Each night she charms a player, who dies if she does."""

from dataclasses import replace

from moonhollow.rules.asks import AskKind
from moonhollow.rules.refusals import Rule
from moonhollow.rules.roles import werewolf
from moonhollow.rules.roles.spec import Ability, Effect, NightPower, not_oneself, not_twice_running

_CHARM = Ability(Effect.CHARM, limits=(not_oneself, not_twice_running(Rule.CHARM_REPEAT)))

SPEC = replace(
    werewolf.SPEC,
    interrupts=(),
    can_be_attacked=False,
    night=NightPower(AskKind.CHARM, (_CHARM,), wakes=35),
)
