"""The one resolver: it asks roles to use their powers, and settles what comes of them."""

from collections.abc import Sequence
from typing import NamedTuple

from moonhollow.rules import events as ev
from moonhollow.rules.asks import seats_in
from moonhollow.rules.roles.spec import Ability, Cause, Effect, Power, Situation, Use
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Speech
from moonhollow.rules.table import Flow, Table


class Hit(NamedTuple):
    """An ability aimed at one seat."""

    seat: Seat
    ability: Ability
    target: Seat


def use_power(
    table: Table, power: Power, holders: Sequence[Seat], victim: Seat | None = None
) -> Flow[list[Hit]]:
    """Ask the holders at once, but none who has nothing left. `victim` is the pack's, tonight."""
    asks = []
    may_heal_self = table.rules.allows_self_save(table.day)
    for seat in holders:
        now = Situation(seat, table.day, table.alive, table.uses[seat], victim, may_heal_self)
        if left := [ability for ability in power.abilities if not ability.is_spent(now)]:
            if any(ability.aims_at_victim for ability in left):
                table.emit(ev.VictimShown((seat,), victim))
            asks.append(table.ask(seat, power.ask, *power.choices(now)))
    hits = []
    for seat, move in ((yield asks) if asks else {}).items():
        if move is not None and not isinstance(move, Speech):
            ability = power.ability_for(move)
            hits += [
                Hit(seat, ability, each)
                for each in seats_in(victim if ability.aims_at_victim else move)
            ]
    for hit in hits:
        table.uses[hit.seat].append(Use(table.day, hit.ability.effect, hit.target))
        table.emit(_event_for(table, hit))
    return hits


def deaths_from(table: Table, hits: Sequence[Hit]) -> dict[Seat, Cause]:
    """Who dies of these hits, which land together, and of what. In seat order."""
    deaths = {}
    for target in sorted({hit.target for hit in hits}):
        if cause := _cause_of_death(table, [hit for hit in hits if hit.target == target]):
            deaths[target] = cause
    return deaths


def _cause_of_death(table: Table, hits: Sequence[Hit]) -> Cause | None:
    """Of one seat, from all that was aimed at it."""
    by_effect = {hit.ability.effect: hit.seat for hit in hits}
    if Effect.POISON in by_effect:
        return Cause.POISON
    if shooter := by_effect.get(Effect.SHOOT):
        return Cause.WOLF_SHOT if table.roles[shooter].is_wolf else Cause.VILLAGE_SHOT
    if Effect.ATTACK not in by_effect:
        return None
    is_saved = Effect.PROTECT in by_effect or Effect.HEAL in by_effect
    is_undone = any(hit.ability.undone_by in by_effect for hit in hits)
    return None if is_saved and not is_undone else Cause.ATTACK


def _event_for(table: Table, hit: Hit) -> ev.Event:
    seat, ability, target = hit
    match ability.effect:
        case Effect.PROTECT:
            return ev.Protected((seat,), seat, target)
        case Effect.HEAL:
            return ev.Healed((seat,), seat, target)
        case Effect.POISON:
            return ev.Poisoned((seat,), seat, target)
        case Effect.CHECK:
            return ev.Checked((seat,), seat, target, table.roles[target].spec.checks_as_wolf)
        case Effect.SHOOT:
            return ev.Shot(seat, target, None if table.board.hides_shooter else table.roles[seat])
        case Effect.ATTACK:
            return ev.Attacked((seat,), seat, target)
