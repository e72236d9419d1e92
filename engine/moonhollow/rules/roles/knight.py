"""The knight may once stop the day's talk to duel a player. A wolf dies, or else he does."""

from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.roles.spec import Ability, DayPower, Effect, Group, RoleSpec, not_oneself
from moonhollow.rules.seats import Side

_DUEL = Ability(Effect.DUEL, limits=(not_oneself,), once=True)

SPEC = RoleSpec(
    side=Side.VILLAGE,
    group=Group.POWERS,
    interrupts=(Act.DUEL,),
    day=DayPower(AskKind.DUEL, (_DUEL,), act=Act.DUEL),
)
