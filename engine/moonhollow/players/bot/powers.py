"""How a bot uses its role's power, by the effects that the role declares."""

from collections.abc import Callable, Sequence

from moonhollow.players.bot import plan
from moonhollow.players.bot.mind import Mind, Pick
from moonhollow.players.bot.promises import promised_check, requested
from moonhollow.players.bot.voting import is_spared
from moonhollow.rules.asks import choice_of
from moonhollow.rules.events import Checked
from moonhollow.rules.roles.spec import Ability, Effect, Power
from moonhollow.rules.seats import Seat
from moonhollow.talk.phrasing import Line
from moonhollow.talk.roles import picking_ability, saving_act

HEED = 0.15
"""What a trusted player's request adds to a seat's chance of being a wolf, for aiming a power."""
BETRAYED = 0.85
"""The suspicion at which a bot will kill the seer whom it last backed."""


def use_power(mind: Mind, power: Power) -> Pick:
    """Save the pack's victim if that is open and worth it. Otherwise pick seats, one by one."""
    if (save := saving_act(power, mind.ask)) and (why := _reason_to_save(mind)):
        return Pick(save, why)
    ability = picking_ability(power)
    targets = list(mind.ask.pickable)
    if ability is None or not targets:
        return Pick(None, Line("motives.power.unused"))
    choose = _CHOOSERS[ability.effect]
    first = decision = choose(mind, ability, targets)
    picked = []
    while isinstance(decision.choice, int):
        picked.append(decision.choice)
        if len(picked) == ability.picks:
            return Pick(choice_of(picked), first.motive)
        decision = choose(mind, ability, [seat for seat in targets if seat not in picked])
    return decision


def _reason_to_save(mind: Mind) -> Line | None:
    victim = mind.memory.victims.get(mind.day)
    if victim == mind.me:
        return Line("motives.potion.save_self")
    if victim is None or mind.is_wolf:
        return Line("motives.power.save_mate", victim) if victim in mind.pack else None
    if mind.day == 1:
        is_wanted = mind.dares(mind.tactics.saves_first_night)
        return Line("motives.potion.save_blind", victim) if is_wanted else None
    plea = HEED * requested(mind, Effect.HEAL).get(victim, 0)
    is_good = mind.belief.wolf[victim] - plea < mind.tactics.save_bar
    return Line("motives.potion.save", victim) if is_good else None


def _check(mind: Mind, ability: Ability, targets: Sequence[Seat]) -> Pick:
    checked = {e.target for _, e in mind.memory.secrets if isinstance(e, Checked)}
    fresh = [seat for seat in targets if seat not in checked and seat not in (mind.me, *mind.pack)]
    if not fresh:
        return Pick(targets[0] if ability.picks > 1 else None, Line("motives.check.nobody"))
    if mind.day == 1:
        target = mind.rng.choice(fresh)
        return Pick(target, Line("motives.check.blind", target))
    wolf, weight = mind.belief.wolf, mind.tactics.checks_suspects
    promised = promised_check(mind)
    if promised in fresh and promised is not None:
        return Pick(promised, Line("motives.check.promised", promised))
    # A rival claimant is a known liar already.
    fresh = [seat for seat in fresh if mind.claims.standing.get(seat) is not mind.role] or fresh
    wanted = requested(mind, Effect.CHECK)

    def worth(seat: Seat) -> float:
        unknown = wolf[seat] * (1 - wolf[seat])
        return unknown * (1 + wanted.get(seat, 0)) + weight * min(wolf[seat], 0.6) / 4

    target = mind.best(fresh, worth)
    return Pick(target, Line("motives.check.doubt", target))


def _protect(mind: Mind, ability: Ability, targets: Sequence[Seat]) -> Pick:
    if mind.is_wolf:
        target = mind.best(targets, lambda seat: (seat in mind.pack) + mind.public.wolf[seat])
        return Pick(target, Line("motives.power.save_mate", target))
    if mind.day == 1:
        if ability.undone_by and mind.board.roles_that_can(ability.undone_by):
            return Pick(None, Line("motives.protect.clash"))
        if ability.once:
            return Pick(None, Line("motives.power.too_early"))
        target = mind.me if mind.dares(0.4) and mind.me in targets else mind.rng.choice(targets)
        key = "self" if target == mind.me else "blind"
        return Pick(target, Line(f"motives.protect.{key}", target))
    claims, sheriff, wanted = mind.claims, mind.memory.sheriff, requested(mind, Effect.PROTECT)

    def peril(seat: Seat) -> float:
        fame = (seat in claims.seers) + claims.claims_power(seat) + 0.3 * (seat == sheriff)
        fame += wanted.get(seat, 0)
        return (1 - mind.belief.wolf[seat]) * (fame + 1 - mind.public.wolf[seat])

    target, key = mind.best(targets, peril), "likely"
    if len(targets) > 1 and not mind.dares(mind.tactics.guards_seer):
        target, key = mind.best([seat for seat in targets if seat != target], peril), "second_guess"
    return Pick(target, Line(f"motives.protect.{'self' if target == mind.me else key}", target))


def _kill_by_night(mind: Mind, ability: Ability, targets: Sequence[Seat]) -> Pick:
    victim, bar = mind.memory.victims.get(mind.day), mind.tactics.poison_bar
    section = "motives.potion" if ability.effect is Effect.POISON else "motives.power"
    if mind.day == 1:
        return Pick(None, Line(f"{section}.too_early"))
    targets = [seat for seat in targets if seat != victim]
    if mind.is_wolf:
        return _kill_for_the_wolves(mind, targets)
    target, wolf = _likeliest_wolf(mind, ability, targets)
    if not target:
        return Pick(None, Line("motives.power.unused"))
    if wolf >= bar:
        return Pick(target, Line(f"{section}.kill", target))
    in_danger = victim == mind.me or mind.claim is mind.role or len(mind.others) <= 4
    if in_danger and wolf >= bar * 0.75:
        return Pick(target, Line("motives.potion.last_chance", target))
    return Pick(None, Line(f"{section}.unsure", target))


def _shoot(mind: Mind, ability: Ability, targets: Sequence[Seat]) -> Pick:
    if mind.is_wolf:
        return _kill_for_the_wolves(mind, targets)
    target, wolf = _likeliest_wolf(mind, ability, targets)
    if target and wolf >= mind.tactics.shoot_bar:
        return Pick(target, Line("motives.shoot.fire", target))
    return Pick(None, Line("motives.shoot.hold"))


def _kill_for_the_wolves(mind: Mind, targets: Sequence[Seat]) -> Pick:
    values = plan.kill_values(mind)
    if not (prey := [seat for seat in targets if seat in values]):
        return Pick(None, Line("motives.power.unused"))
    target = mind.best(prey, values.__getitem__)
    return Pick(target, Line("motives.power.for_pack", target))


def _likeliest_wolf(
    mind: Mind, ability: Ability, targets: Sequence[Seat]
) -> tuple[Seat | None, float]:
    """Never a seer whom the bot must spare, or whom it backs and has not given up on."""
    wolf, my_seer = mind.belief.wolf, mind.claims.backed.get(mind.me)
    spared = (mind.me, my_seer if my_seer and wolf[my_seer] < BETRAYED else None)
    seats = [seat for seat in targets if seat not in spared and not is_spared(mind, seat)]
    wanted = requested(mind, ability.effect)
    doubts = {s: wolf[s] + HEED * wanted.get(s, 0) * min(1, 2 * wolf[s]) for s in seats}
    target = mind.best(seats, doubts.__getitem__) if seats else None
    return target, doubts[target] if target else 0


_CHOOSERS: dict[Effect, Callable[[Mind, Ability, Sequence[Seat]], Pick]] = {
    Effect.CHECK: _check,
    Effect.PROTECT: _protect,
    Effect.HEAL: _protect,
    Effect.POISON: _kill_by_night,
    Effect.ATTACK: _kill_by_night,
    Effect.SHOOT: _shoot,
}
