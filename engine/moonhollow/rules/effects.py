"""The one resolver: it asks roles to use their powers, and settles what comes of them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from moonhollow.rules import events as ev
from moonhollow.rules.asks import seats_in
from moonhollow.rules.roles.spec import Ability, Cause, Effect, Power, Situation, Use
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Speech
from moonhollow.rules.table import Flow, Table

_TOLD = {
    Effect.PROTECT: ev.Protected,
    Effect.SLEEP: ev.Lulled,
    Effect.HEAL: ev.Healed,
    Effect.POISON: ev.Poisoned,
    Effect.ATTACK: ev.Attacked,
    Effect.CHARM: ev.Charmed,
}
"""The effects that tell their holder no more than that it is done."""


class Hit(NamedTuple):
    """An ability aimed at one seat."""

    seat: Seat
    ability: Ability
    target: Seat


def use_power(
    table: Table,
    power: Power,
    holders: Sequence[Seat],
    victim: Seat | None = None,
    falling: Collection[Seat] = (),
) -> Flow[list[Hit]]:
    """Ask the holders at once, but none who has nothing left.

    `victim` is the pack's, tonight. `falling` are known to be dead, though not yet buried.
    """
    asks = []
    may_heal_self = table.rules.allows_self_save(table.day)
    alive = [seat for seat in table.alive if seat not in falling] if falling else table.alive
    for seat in holders:
        now = Situation(seat, table.day, alive, table.uses[seat], victim, may_heal_self)
        if left := [ability for ability in power.abilities if not ability.is_spent(now)]:
            if any(ability.aims_at_victim for ability in left):
                table.emit(ev.VictimShown((seat,), victim))
            asks.append(table.ask(seat, power.ask, *power.choices(now)))
    hits = []
    for seat, move in ((yield asks) if asks else {}).items():
        if move is not None and not isinstance(move, Speech):
            ability = power.ability_for(move)
            targets = seats_in(victim if ability.aims_at_victim else move)
            hits += [Hit(seat, ability, target) for target in targets]
            table.uses[seat] += [Use(table.day, ability.effect, target) for target in targets]
            _bring_about(table, seat, ability.effect, targets)
    return hits


def give_insight(table: Table, effect: Effect, holders: Sequence[Seat]) -> None:
    for seat in holders if table.exiled else ():
        _bring_about(table, seat, effect, seats_in(table.exiled))


def deaths_from(table: Table, hits: Sequence[Hit]) -> dict[Seat, Cause]:
    """Who dies of these hits, which land together, and of what. In seat order."""
    deaths = {}
    for target in sorted({hit.target for hit in hits}):
        aimed = [hit for hit in hits if hit.target == target]
        if aimed[0].ability.effect is Effect.DUEL:
            deaths[target if table.roles[target].is_wolf else aimed[0].seat] = Cause.DUEL
        elif cause := _cause_of_death(table, aimed):
            deaths[target] = cause
    return deaths


def followers_of(
    table: Table, deaths: Mapping[Seat, Cause], *, at_night: bool = False
) -> dict[Seat, Seat]:
    """The others who die with these, in the order of the chain, each with whom it follows."""
    followers: dict[Seat, Seat] = {}
    chain = list(deaths.items())
    for leader, cause in chain:
        for seat in _bound_to(table, leader, cause, at_night):
            if seat in table.alive and seat not in deaths and seat not in followers:
                followers[seat] = leader
                chain.append((seat, Cause.BOND))
    return followers


def _bound_to(table: Table, seat: Seat, cause: Cause, at_night: bool) -> Iterator[Seat]:
    if seat in table.lovers:
        yield from table.lovers
    for night, effect, target in table.uses[seat]:
        holds = at_night if effect is Effect.SLEEP else cause is not Cause.DUEL
        if night == table.day and effect in (Effect.SLEEP, Effect.CHARM) and holds:
            yield target


def _cause_of_death(table: Table, hits: Sequence[Hit]) -> Cause | None:
    """Of one seat, from all that was aimed at it."""
    by_effect = {hit.ability.effect: hit.seat for hit in hits}
    if Effect.SLEEP in by_effect:
        again = Use(table.day - 1, Effect.SLEEP, hits[0].target)
        weavers = (hit.seat for hit in hits if hit.ability.effect is Effect.SLEEP)
        return Cause.DREAM if any(again in table.uses[seat] for seat in weavers) else None
    if Effect.POISON in by_effect:
        return Cause.POISON
    if shooter := by_effect.get(Effect.SHOOT) or by_effect.get(Effect.TAKE):
        return Cause.WOLF_SHOT if table.roles[shooter].is_wolf else Cause.VILLAGE_SHOT
    if Effect.ATTACK not in by_effect:
        return None
    is_saved = Effect.PROTECT in by_effect or Effect.HEAL in by_effect
    is_undone = any(hit.ability.undone_by in by_effect for hit in hits)
    return None if is_saved and not is_undone else Cause.ATTACK


def _bring_about(table: Table, seat: Seat, effect: Effect, targets: tuple[Seat, ...]) -> None:
    """All but the deaths, which may wait for dawn."""
    if effect is Effect.BIND:
        table.lovers = targets
        table.emit(ev.Bound((seat,), seat, targets))
        table.emit(ev.LoversMet(targets, targets))
        return
    for target in targets:
        table.emit(_event_for(table, seat, effect, target))


def _event_for(table: Table, seat: Seat, effect: Effect, target: Seat) -> ev.Event:
    own, card = table.roles[seat], table.roles[target]
    match effect:
        case Effect.CHECK:
            return ev.Checked((seat,), seat, target, card.spec.checks_as_wolf)
        case Effect.EXAMINE:
            return ev.Examined((seat,), seat, target, card.spec.checks_as_wolf)
        case Effect.INSPECT:
            return ev.Inspected((seat,), seat, target, card)
        case Effect.SHOOT:
            return ev.Shot(seat, target, None if table.board.hides_shooter else own)
        case Effect.TAKE:
            return ev.Taken(seat, target, own)
        case Effect.DUEL:
            return ev.Duelled(seat, target, card.is_wolf)
    return _TOLD[effect]((seat,), seat, target)
