"""Whom the pack attacks, and the reason that a wolf gives for it."""

from moonhollow.players.bot import plan
from moonhollow.players.bot.judgement import Option
from moonhollow.players.bot.mind import Mind
from moonhollow.rules.boards import WolvesWin
from moonhollow.rules.seats import Seat
from moonhollow.talk.phrasing import Line
from moonhollow.talk.roles import is_seer


def prey_stakes(mind: Mind) -> dict[Seat, float]:
    """The pack's chance after attacking each living seat outside it."""
    seats = [seat for seat in mind.others if plan.may_be_attacked(mind, seat)] or [mind.me]
    # A wolf in love comes to its own pack in the end.
    seats = [seat for seat in seats if seat not in mind.lovers] or seats
    prey = [seat for seat in seats if seat not in mind.pack] or seats
    if mind.day == 1:  # Nobody can be told from anybody, and the worlds would only add noise.
        return dict.fromkeys(prey, 0.0)
    return {seat: mind.foresight.attacks[seat] for seat in prey}


def prey_options(mind: Mind) -> list[Option[Seat]]:
    """A wolf may offer itself as bait on the first night, when the antidote is still there."""
    stakes = prey_stakes(mind)
    if mind.day > 1:
        return [Option(s, {"stake": stake, **_as_prey(mind, s)}) for s, stake in stakes.items()]
    options = [Option(seat, {}) for seat in stakes]
    may_bait = plan.may_be_attacked(mind, mind.me) and not mind.lovers
    if may_bait and mind.cards.healers and len(mind.memory.pack) > 1:
        options.append(Option(mind.me, {"attacks_self": 1}))
    return options


def _as_prey(mind: Mind, seat: Seat) -> dict[str, float]:
    belief, cards, claims, memory = mind.belief, mind.cards, mind.claims, mind.memory
    impostors = [mate for mate in plan.living_pack(mind) if mate in claims.seers]
    credit = max((1 - mind.public.wolf[mate] for mate in impostors), default=0)
    seer = belief.chance(seat, *cards.seers)
    return {
        "hunts_seer": seer,
        "spares_rival": -seer * credit,
        "hunts_powers": belief.chance(seat, *cards.other_powers),
        "hunts_witch": belief.chance(seat, *cards.healers),
        "hunts_shooter": belief.chance(seat, *cards.shooters),
        "hunts_trusted": 1 - mind.public.wolf[seat],
        "hunts_sheriff": seat == memory.sheriff,
        "hunts_accuser": any(claims.likes[seat].get(mate) is False for mate in mind.pack),
        "hunts_survivor": seat == memory.victims.get(mind.day - 1),
        "spoils_story": credit * any(claims.checks[mate].get(seat, False) for mate in impostors),
    }


def why_prey(mind: Mind, seat: Seat) -> Line:
    memory, claim = mind.memory, mind.claims.standing.get(seat)
    if mind.day == 1:
        return Line("reasons.prey.blind")
    prey = [s for s in mind.others if s not in mind.pack]
    plain = mind.belief.chance(seat, *mind.cards.plain)
    villagers = sum(mind.belief.chance(s, *mind.cards.plain) for s in prey)
    slaughter = mind.board.rules.wolves_win is WolvesWin.SLAUGHTER
    reasons = {
        "last_villager": slaughter and plain > 0.5 and villagers < 1.4,
        "last_power": slaughter and plain < 0.5 and len(prey) - villagers < 1.4,
        "seer": is_seer(claim) and mind.belief.chance(seat, *mind.cards.seers) > 0.5,
        "claimed": claim is not None and claim.has_power,
        "sheriff": seat == memory.sheriff,
        "trusted": mind.public.wolf[seat] < 0.15,
        "onto_us": any(mind.claims.likes[seat].get(wolf) is False for wolf in mind.pack),
        "plain": slaughter and plain > 0.6,
        "maybe_power": plain < 0.6,
    }
    key = next((key for key, holds in reasons.items() if holds), "blind")
    return Line(f"reasons.prey.{key}", role=claim)
