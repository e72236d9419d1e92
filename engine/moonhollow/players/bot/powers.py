"""How a bot uses its role's power, by the effects that the role declares."""

from collections.abc import Callable, Mapping, Sequence

from moonhollow.lookahead.foresight import Chances
from moonhollow.lookahead.scene import Time
from moonhollow.players.bot import duels, spells
from moonhollow.players.bot.features import Decision
from moonhollow.players.bot.judgement import Option
from moonhollow.players.bot.mind import Mind, Pick
from moonhollow.players.bot.promises import check_options, promised_check, requested
from moonhollow.players.bot.voting import believed_seer, is_in_my_camp, is_spared, stands_by
from moonhollow.rules.asks import Choice, choice_of
from moonhollow.rules.events import Checked
from moonhollow.rules.knowledge import Phase
from moonhollow.rules.roles.spec import Ability, Effect, Power
from moonhollow.rules.seats import Seat
from moonhollow.talk.phrasing import Line
from moonhollow.talk.roles import picking_ability, saving_act

FIRST_NIGHT = 0.25
LEAST_DOUBT, LEAST_AT_THE_LAST, NEAR_THE_TOP = 0.6, 0.35, 0.15
"""The seats that a good player would think of killing: likely wolves, and its likeliest.

Looking ahead chooses among these and holding back. Further out, its own error would decide.
"""


def use_power(mind: Mind, power: Power) -> Pick:
    """A power that picks several seats picks them one by one."""
    ability, targets = picking_ability(power), list(mind.ask.pickable)
    effect = ability.effect if ability else Effect.HEAL
    if targets and effect in _WHOLE_CHOOSERS:
        return _WHOLE_CHOOSERS[effect](mind, _stakes(mind, power))
    choose = _CHOOSERS[effect] if targets else _kill_or_heal
    first = decision = choose(mind, power, targets)
    picked = []
    while ability and isinstance(decision.choice, int):
        picked.append(decision.choice)
        if len(picked) == ability.picks:
            return Pick(choice_of(picked), first.motive)
        decision = choose(mind, power, [seat for seat in targets if seat not in picked])
    return decision


def _stakes(mind: Mind, power: Power) -> Chances:
    time = Time.DUSK if mind.memory.phase is Phase.VOTE else Time.DAWN
    return mind.foresight.uses(power, mind.ask, mind.memory.victims.get(mind.day), time)


def _check(mind: Mind, power: Power, targets: Sequence[Seat]) -> Pick:
    checked = {e.target for _, e in mind.memory.secrets if isinstance(e, Checked)}
    fresh = [seat for seat in targets if seat not in checked and seat not in (mind.me, *mind.pack)]
    if not fresh:
        return Pick(targets[0] if mind.ask.picks > 1 else None, Line("motives.check.nobody"))
    promised = promised_check(mind)
    if promised in fresh and promised is not None:
        return Pick(promised, Line("motives.check.promised", promised))
    target = mind.choose(Decision.CHECK, check_options(mind, fresh))
    return Pick(target, Line(f"motives.check.{'blind' if mind.day == 1 else 'doubt'}", target))


def _protect(mind: Mind, power: Power, targets: Sequence[Seat]) -> Pick:
    if mind.is_wolf:
        mate = mind.best(targets, lambda seat: (seat in mind.pack) + mind.public.wolf[seat])
        return Pick(mate, Line("motives.power.save_mate", mate))
    ability, stakes = picking_ability(power), _stakes(mind, power)
    assert ability
    wanted, wolf = requested(mind, Effect.PROTECT), mind.belief.wolf
    # Nobody guards the seat that they have just tried to exile, or a likely wolf.
    voted = dict(mind.claims.ballots[-1][1].votes).get(mind.me) if mind.claims.ballots else None
    wards = [s for s in targets if wolf[s] < 0.5 and (s != voted or wolf[s] < 0.2)] or targets
    options: list[Option[Seat | None]] = [
        Option(seat, {"stake": stakes[seat], **_as_ward(mind, seat, wanted)}) for seat in wards
    ]
    if may_clash := mind.day == 1 and _may_clash(mind, ability):
        options.append(Option(None, {"stake": stakes[None], "guards_nobody": 1}))
    if mind.day == 1 and ability.once:
        return Pick(None, Line("motives.power.too_early"))
    target = mind.choose(Decision.PROTECT, options)
    if target is None:
        return Pick(None, Line("motives.protect.clash" if may_clash else "motives.power.unused"))
    is_obvious = stakes[target] > max(stakes[seat] for seat in wards) - 0.01
    key = "blind" if mind.day == 1 else "likely" if is_obvious else "second_guess"
    return Pick(target, Line(f"motives.protect.{'self' if target == mind.me else key}", target))


def _may_clash(mind: Mind, ability: Ability) -> bool:
    return bool(ability.undone_by and mind.board.roles_that_can(ability.undone_by))


def _as_ward(mind: Mind, seat: Seat, wanted: Mapping[Seat, float]) -> dict[str, float]:
    trust, is_seer = 1 - mind.belief.wolf[seat], seat in mind.claims.seers
    return {
        "trust": trust,
        "guards_self": seat == mind.me,
        "guards_seer": trust * is_seer,
        "guards_power": trust * (mind.claims.claims_power(seat) and not is_seer),
        "requested": wanted.get(seat, 0),
    }


def _kill_or_heal(mind: Mind, power: Power, targets: Sequence[Seat]) -> Pick:
    """Nobody is killed before a word has been said."""
    victim, save = mind.memory.victims.get(mind.day), saving_act(power, mind.ask)
    if save and victim == mind.me:
        return Pick(save, Line("motives.potion.save_self"))
    seats = [seat for seat in targets if seat != victim and mind.day > 1]
    if not (save or seats):
        return Pick(None, Line(f"motives.power.{'too_early' if targets else 'unused'}"))
    stakes = _stakes(mind, power)
    options = _strike_options(mind, power, seats, stakes)
    if save and victim:
        # A witch who always saved on the first night, or never did, would be played for it.
        stake = stakes[None] + (stakes[save] - stakes[None]) * (1 if mind.day > 1 else FIRST_NIGHT)
        features = {"saves": 1, "saves_first_night": mind.day == 1, "stake": stake}
        options.append(Option(save, {**features, "saves_trusted": 1 - mind.face.wolf[victim]}))
    choice = mind.choose(Decision.POTION, options)
    return Pick(choice, _potion_motive(mind, power, choice, seats))


def _potion_motive(mind: Mind, power: Power, choice: Choice, seats: Sequence[Seat]) -> Line:
    victim, wolf = mind.memory.victims.get(mind.day), mind.belief.wolf
    ability = picking_ability(power)
    section = "motives.potion" if ability and ability.effect is Effect.POISON else "motives.power"
    if mind.is_wolf:
        key = "for_pack" if isinstance(choice, int) else "save_mate" if choice else "unused"
        return Line(f"motives.power.{key}", choice if isinstance(choice, int) else victim)
    if isinstance(choice, int):
        return Line(
            f"{section}.kill" if wolf[choice] > 0.6 else "motives.potion.last_chance", choice
        )
    if choice:
        return Line(f"motives.potion.{'save_blind' if mind.day == 1 else 'save'}", victim)
    if not seats:
        return Line("motives.potion.too_early" if mind.day == 1 else "motives.power.unused")
    return Line(f"{section}.unsure", max(seats, key=wolf.__getitem__))


def _shoot(mind: Mind, power: Power, targets: Sequence[Seat]) -> Pick:
    options = _strike_options(mind, power, targets, _stakes(mind, power))
    target = mind.choose(Decision.SHOOT, (options[1:] or options) if mind.is_wolf else options)
    if not isinstance(target, int):
        return Pick(None, Line("motives.shoot.hold"))
    return Pick(
        target, Line(f"motives.{'power.for_pack' if mind.is_wolf else 'shoot.fire'}", target)
    )


def _strike_options(
    mind: Mind, power: Power, seats: Sequence[Seat], stakes: Chances
) -> list[Option[Choice]]:
    """To hold back comes first. A good player spares the seer whom it believes."""
    options: list[Option[Choice]] = [Option(None, {"stake": stakes[None]})]
    wolf, ability = mind.belief.wolf, picking_ability(power)
    seats = [seat for seat in seats if seat not in mind.lovers]
    if mind.is_wolf:
        prey = [seat for seat in seats if wolf[seat] < 1]
        return options + [Option(seat, {"stake": stakes[seat]}) for seat in prey]
    seer, wanted = believed_seer(mind), requested(mind, ability.effect) if ability else {}
    rivals = {*mind.claims.rivals(mind.me), *mind.claims.rivals(seer or mind.me)}
    seats = [seat for seat in seats if not _is_own_seer(mind, seat, seer)]
    seats = [seat for seat in seats if not is_in_my_camp(mind, seat)]
    is_dying = mind.me in (*mind.memory.deaths, mind.memory.victims.get(mind.day))
    is_exposed = mind.claim is mind.role and Effect.HEAL not in mind.scene.potions
    least = LEAST_AT_THE_LAST if is_dying else 0.5 if is_exposed else LEAST_DOUBT
    least = max([least, *(wolf[seat] - NEAR_THE_TOP for seat in seats)])
    for seat in seats:
        if wolf[seat] >= max(least, LEAST_DOUBT * mind.claims.claims_power(seat)):
            features = {"strikes": 1, "suspicion": wolf[seat], "fights_rival": seat in rivals}
            options.append(
                Option(seat, {**features, "requested": wanted.get(seat, 0), "stake": stakes[seat]})
            )
    return options


def _is_own_seer(mind: Mind, seat: Seat, seer: Seat | None) -> bool:
    is_believed = seat == seer and mind.belief.wolf[seat] < 0.4
    return is_believed or is_spared(mind, seat) or stands_by(mind, seat)


_CHOOSERS: dict[Effect, Callable[[Mind, Power, Sequence[Seat]], Pick]] = {
    Effect.CHECK: _check,
    Effect.PROTECT: _protect,
    Effect.HEAL: _protect,
    Effect.POISON: _kill_or_heal,
    Effect.ATTACK: _kill_or_heal,
    Effect.SHOOT: _shoot,
    Effect.TAKE: _shoot,
}
_WHOLE_CHOOSERS: dict[Effect, Callable[[Mind, Chances], Pick]] = {
    Effect.SLEEP: spells.sleep,
    Effect.CHARM: spells.charm,
    Effect.INSPECT: spells.inspect,
    Effect.BIND: spells.bind,
    Effect.DUEL: duels.opponent,
}
"""These give the whole answer at once, from what each pick would bring."""
