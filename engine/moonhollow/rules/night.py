"""The night: the pack and each role with a night power wake in turn."""

from functools import lru_cache

from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.effects import Hit, deaths_from, use_power
from moonhollow.rules.events import NightFell, PackVoted, RoleCalled, WolfSpoke
from moonhollow.rules.open_floor import open_pack_talk
from moonhollow.rules.roles.spec import PACK_WAKES, Ability, Effect
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import SILENCE, Speech
from moonhollow.rules.table import Flow, Table, gather_targets

WOLF_TALK_ROUNDS = 2
PACK = Role.WEREWOLF
"""The name by which the pack is called, whatever roles are in it."""

NIGHT_KINDS = frozenset(
    {AskKind.WOLF_TALK, AskKind.PACK_HAND, AskKind.ATTACK}
    | {role.spec.night.ask for role in Role if role.spec.night}
)
SECRET_KINDS = NIGHT_KINDS | {role.spec.dying.ask for role in Role if role.spec.dying}
"""That a seat was asked these at all would tell its role."""

_ATTACK = Ability(Effect.ATTACK)


def night(table: Table) -> Flow[None]:
    table.day += 1
    table.emit(NightFell(table.day))
    hits: list[Hit] = []
    victim = None
    for role in waking_order(table.board.roles):
        table.emit(RoleCalled(role))
        if power := role.spec.night:
            holders = [seat for seat in table.alive if table.roles[seat] is role]
            hits += yield from use_power(table, power, holders, victim)
        elif (pack := table.pack) and (victim := (yield from _choose_victim(table, pack))):
            hits.append(Hit(pack[0], _ATTACK, victim))
    table.unannounced = deaths_from(table, hits)


@lru_cache(64)
def waking_order(deck: tuple[Role, ...]) -> tuple[Role, ...]:
    """The roles that are called each night, with `PACK` among them."""
    places = {role: role.spec.night.wakes for role in deck if role.spec.night} | {PACK: PACK_WAKES}
    return tuple(sorted(places, key=places.__getitem__))


def _talk_in_rounds(table: Table, pack: tuple[Seat, ...]) -> Flow[None]:
    """All speak at once, and hear the others only when the round is over."""
    for talk_round in range(1, WOLF_TALK_ROUNDS + 1):
        moves = yield [table.ask(wolf, AskKind.WOLF_TALK, (None,)) for wolf in pack]
        for wolf, move in moves.items():
            speech = move if isinstance(move, Speech) else SILENCE
            table.emit(WolfSpoke(pack, wolf, talk_round, speech))


def _choose_victim(table: Table, pack: tuple[Seat, ...]) -> Flow[Seat | None]:
    """The pack talks, then votes. A tie is settled by lot."""
    if len(pack) > 1:
        yield from (open_pack_talk if table.rules.open_floor else _talk_in_rounds)(table, pack)
    votes = yield from gather_targets([table.ask_target(wolf, AskKind.ATTACK) for wolf in pack])
    named = [target or 0 for target in votes.values()]
    most = max(map(named.count, named))
    leaders = sorted({target for target in named if named.count(target) == most})
    victim = table.lots.pick(f"attack/{table.day}", leaders) or None
    table.emit(PackVoted(pack, tuple(votes.items()), victim))
    return victim
