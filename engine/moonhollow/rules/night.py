"""The night: the pack and each role with a night power wake in turn."""

from functools import lru_cache

from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.effects import Hit, deaths_from, followers_of, give_insight, use_power
from moonhollow.rules.events import NightFell, PackVoted, RoleCalled, WolfSpoke
from moonhollow.rules.open_floor import open_pack_talk
from moonhollow.rules.refusals import Rule
from moonhollow.rules.roles.spec import PACK_WAKES, Ability, Cause, Effect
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
SECRET_KINDS = NIGHT_KINDS | {p.ask for r in Role for p in r.spec.powers} - {AskKind.DUEL}
"""That a seat was asked these at all would tell its role. A duel comes with the card shown."""

_ATTACK = Ability(Effect.ATTACK)


def night(table: Table) -> Flow[None]:
    table.day += 1
    table.emit(NightFell(table.day))
    hits: list[Hit] = []
    victim = None
    for role in waking_order(table.board.roles, is_first=table.day == 1):
        table.emit(RoleCalled(role))
        holders = [seat for seat in table.alive if table.roles[seat] is role]
        if power := role.spec.night:
            hits += yield from use_power(table, power, holders, victim)
        elif insight := role.spec.insight:
            give_insight(table, insight.effect, holders)
        elif victim := (yield from _choose_victim(table)):
            hits.append(Hit(victim, _ATTACK, victim))
    deaths = deaths_from(table, hits)
    deaths |= dict.fromkeys(followers_of(table, deaths, at_night=True), Cause.BOND)
    table.unannounced = dict(sorted(deaths.items()))


@lru_cache(64)
def waking_order(deck: tuple[Role, ...], *, is_first: bool = True) -> tuple[Role, ...]:
    """The roles that are called on the first night, or on any other, with `PACK` among them."""
    done = {r for r in deck if r.spec.night and r.spec.night.first_night_only and not is_first}
    places = {r: r.spec.wakes for r in deck if r.spec.wakes and r not in done} | {PACK: PACK_WAKES}
    return tuple(sorted(places, key=places.__getitem__))


def _talk_in_rounds(table: Table, pack: tuple[Seat, ...]) -> Flow[None]:
    """All speak at once, and hear the others only when the round is over."""
    for talk_round in range(1, WOLF_TALK_ROUNDS + 1):
        moves = yield [table.ask(wolf, AskKind.WOLF_TALK, (None,)) for wolf in pack]
        for wolf, move in moves.items():
            speech = move if isinstance(move, Speech) else SILENCE
            table.emit(WolfSpoke(pack, wolf, talk_round, speech))


def _choose_victim(table: Table) -> Flow[Seat | None]:
    """The pack talks, then votes. A tie is settled by lot."""
    pack = table.pack
    if len(pack) > 1:
        yield from (open_pack_talk if table.rules.open_floor else _talk_in_rounds)(table, pack)
    hunters = pack or tuple([s for s in table.alive if table.roles[s].spec.inherits_attack])
    if not (hunters and table.rules.allows_attack(table.day)):
        return None
    barred = tuple([(s, Rule.NOT_PREY) for s in pack if not table.roles[s].spec.can_be_attacked])
    asks = [table.ask_target(wolf, AskKind.ATTACK, barred) for wolf in hunters]
    votes = yield from gather_targets(asks)
    named = [target or 0 for target in votes.values()]
    most = max(map(named.count, named))
    leaders = sorted({target for target in named if named.count(target) == most})
    victim = table.lots.pick(f"attack/{table.day}", leaders) or None
    # Wolves apart do not know each other, so each is told of no vote but its own.
    for told in [pack] if pack else zip(hunters):
        table.emit(PackVoted(told, tuple([(wolf, votes[wolf]) for wolf in told]), victim))
    return victim
