"""The white wolf king is one of the pack, and may take a player with him if he self-destructs."""

from dataclasses import replace

from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.roles import werewolf
from moonhollow.rules.roles.spec import Ability, DayPower, Effect

SPEC = replace(
    werewolf.SPEC, day=DayPower(AskKind.TAKE, (Ability(Effect.TAKE),), act=Act.SELF_DESTRUCT)
)
