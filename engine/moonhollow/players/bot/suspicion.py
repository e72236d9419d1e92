"""How a bot leans on each seat: the evidence, coloured by its feelings and a wolf's interests."""

from moonhollow.players.bot import plan
from moonhollow.players.bot.mind import Mind
from moonhollow.rules.seats import Seat

BELIEVED = 0.48
"""The doubt below which a bot sides with a seer."""
TORN = 0.05
UNBELIEVABLE = 0.7
"""Short of this, a bot also sides with a seer who leads the rivals by more than `TORN`."""
LOST = 0.8
"""The suspicion at which a packmate is past saving."""
PROVEN = 0.98


def doubt(mind: Mind, seat: Seat) -> float:
    """Roughly the chance of a wolf, as the bot will speak and vote."""
    _memory, tactics, wolf = mind.memory, mind.tactics, mind.face.wolf[seat]
    feeling = tactics.follows_hunches * mind.hunches[seat]
    if mind.claims.likes[seat].get(mind.me) is False:
        feeling += tactics.holds_grudges
    if mind.claims.backed.get(mind.me) == seat:
        feeling -= tactics.keeps_side
    # Feelings count only where the evidence leaves room for them.
    felt = wolf + feeling * 4 * wolf * (1 - wolf)
    return felt - tactics.shields_mate if seat in mind.pack and _shields(mind, seat) else felt


def believed_seer(mind: Mind) -> Seat | None:
    claimants = mind.claims.seers
    if mind.me in claimants:
        return mind.me
    if len(claimants) == 1 and is_spared(mind, claimants[0]):
        return claimants[0]
    ranked = sorted((doubt(mind, seat), seat) for seat in claimants)
    if not ranked:
        return None
    least, seer = ranked[0]
    is_clear_pick = len(ranked) > 1 and least < min(ranked[1][0] - TORN, UNBELIEVABLE)
    return seer if least < BELIEVED or is_clear_pick else None


def is_spared(mind: Mind, seat: Seat) -> bool:
    """An unchallenged seer is never the target, however oddly they play, short of proof."""
    if seat not in mind.claims.seers or mind.claims.rivals(seat):
        return False
    return not mind.claims.checks[seat].get(mind.me) and mind.face.allows(
        seat, mind.claims.standing[seat]
    )


def _shields(mind: Mind, seat: Seat) -> bool:
    """Whether a wolf covers for this packmate."""
    memory, tactics = mind.memory, mind.tactics
    if seat in memory.deaths:
        return False
    if mind.claims.checks[mind.me].get(seat) or mind.claims.checks[seat].get(mind.me):
        return False
    if mind.me == plan.undercover(mind):
        return False
    would_sacrifice = mind.leaning(f"sacrifice/{seat}") < tactics.sacrifices_mate
    return mind.face.wolf[seat] < (LOST if would_sacrifice else PROVEN)
