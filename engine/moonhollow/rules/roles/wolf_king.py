"""The wolf king is one of the pack, and may shoot one player when attacked, exiled or shot."""

from dataclasses import replace

from moonhollow.rules.asks import AskKind
from moonhollow.rules.roles import werewolf
from moonhollow.rules.roles.spec import Ability, Cause, DyingPower, Effect

SPEC = replace(
    werewolf.SPEC,
    dying=DyingPower(
        AskKind.SHOOT,
        (Ability(Effect.SHOOT),),
        causes=frozenset({Cause.ATTACK, Cause.EXILE, Cause.VILLAGE_SHOT, Cause.WOLF_SHOT}),
    ),
)
