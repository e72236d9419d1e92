"""How the village's power roles use their powers."""

from moonhollow.players.bot.mind import Decision, Mind
from moonhollow.players.bot.suspicion import is_spared
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.events import Checked
from moonhollow.rules.seats import Seat
from moonhollow.talk.phrasing import Line

SETTLED = 0.04
"""A seat this near to certain, either way, is not worth a check."""
BETRAYED = 0.85
"""The suspicion at which a bot will kill the seer whom it last backed."""


def check(mind: Mind) -> Decision:
    checked = {e.target for _, e in mind.memory.secrets if isinstance(e, Checked)}
    fresh = [seat for seat in mind.ask.targets if seat not in checked]
    if not fresh:
        return Decision(None, Line("motives.check.nobody"))
    if mind.day == 1:
        target = mind.rng.choice(fresh)
        return Decision(target, Line("motives.check.blind", target))
    wolf, weight = mind.belief.wolf, mind.tactics.checks_suspects
    promised = promised_check(mind)
    if promised in fresh and promised is not None and SETTLED < wolf[promised] < 1 - SETTLED:
        return Decision(promised, Line("motives.check.promised", promised))
    # A rival claimant is a known liar already.
    fresh = [seat for seat in fresh if mind.memory.claims.get(seat) is not Role.SEER] or fresh
    target = mind.best(fresh, lambda s: wolf[s] * (1 - wolf[s]) + weight * min(wolf[s], 0.6) / 4)
    return Decision(target, Line("motives.check.doubt", target))


def next_check(mind: Mind, checked: set[Seat]) -> Seat | None:
    """The check that a seer announces in a campaign (警徽流): a voter it knows nothing of."""
    memory = mind.memory
    voters = [s for s in mind.board.seats if s not in memory.runners and s not in checked]
    return max(voters, key=lambda seat: mind.leaning(f"flow/{seat}"), default=None)


def promised_check(mind: Mind) -> Seat | None:
    """The check announced for the second night, if this bot campaigned as the seer."""
    memory = mind.memory
    campaigned = any(
        day == 1 and spoke.seat == mind.me and spoke.kind is AskKind.CAMPAIGN
        for day, spoke in memory.speeches
    )
    if mind.day != 2 or not campaigned or mind.claim is not Role.SEER:
        return None
    return next_check(mind, set(list(memory.checks[mind.me])[:1]))


def potion(mind: Mind) -> Decision:
    victim, tactics = mind.memory.victims.get(mind.day), mind.tactics
    can_heal = Act.HEAL in mind.ask.options
    if can_heal and victim == mind.me:
        return Decision(Act.HEAL, Line("motives.potion.save_self"))
    if mind.day == 1:
        if can_heal and mind.dares(tactics.saves_first_night):
            return Decision(Act.HEAL, Line("motives.potion.save_blind", victim))
        return Decision(None, Line("motives.potion.too_early"))
    wolf = mind.belief.wolf
    if can_heal and victim is not None and wolf[victim] < tactics.save_bar:
        return Decision(Act.HEAL, Line("motives.potion.save", victim))
    targets = [seat for seat in mind.ask.targets if seat != victim and _may_kill(mind, seat)]
    if not targets:
        return Decision(None, Line("motives.potion.nothing"))
    target = mind.best(targets, wolf.__getitem__)
    if wolf[target] >= tactics.poison_bar:
        return Decision(target, Line("motives.potion.poison", target))
    in_danger = victim == mind.me or mind.claim is Role.WITCH or len(mind.others) <= 4
    if in_danger and wolf[target] >= tactics.poison_bar * 0.75:
        return Decision(target, Line("motives.potion.last_chance", target))
    return Decision(None, Line("motives.potion.unsure", target))


def protect(mind: Mind) -> Decision:
    if mind.day == 1:
        if mind.role is Role.GUARD and Role.WITCH in mind.board.roles:
            return Decision(None, Line("motives.protect.clash"))
        target = mind.me if mind.dares(0.4) else mind.rng.choice(mind.ask.targets)
        key = "self" if target == mind.me else "blind"
        return Decision(target, Line(f"motives.protect.{key}", target))
    belief, claims = mind.belief, mind.memory.claims

    def peril(seat: Seat) -> float:
        claim = claims.get(seat, Role.VILLAGER)
        fame = (2 if claim is Role.SEER else claim.has_power) + 0.3 * (seat == mind.memory.sheriff)
        return (1 - belief.wolf[seat]) * (fame + 1 - mind.public.wolf[seat])

    targets = list(mind.ask.targets)
    target, key = mind.best(targets, peril), "likely"
    if len(targets) > 1 and not mind.dares(mind.tactics.guards_seer):
        targets.remove(target)
        target, key = mind.best(targets, peril), "second_guess"
    return Decision(target, Line(f"motives.protect.{'self' if target == mind.me else key}", target))


def shoot(mind: Mind) -> Decision:
    wolf = mind.belief.wolf
    targets = [seat for seat in mind.ask.targets if _may_kill(mind, seat)]
    if targets:
        target = mind.best(targets, wolf.__getitem__)
        if wolf[target] >= mind.tactics.shoot_bar:
            return Decision(target, Line("motives.shoot.fire", target))
    return Decision(None, Line("motives.shoot.hold"))


def _may_kill(mind: Mind, seat: Seat) -> bool:
    is_my_seer = mind.memory.backed.get(mind.me) == seat and mind.belief.wolf[seat] < BETRAYED
    return not is_my_seer and not is_spared(mind, seat)
