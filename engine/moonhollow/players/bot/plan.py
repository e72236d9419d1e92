"""What the pack wants, and what it has agreed.

Each night one wolf opens with a proposal and the others only give their impressions. So a
different proposal from anyone else is a deliberate one, as a person's is, and the pack heeds it.
"""

from functools import lru_cache

from moonhollow.players.bot.mind import Mind
from moonhollow.rules.boards import Role, WolvesWin
from moonhollow.rules.lots import derive
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import StanceKind
from moonhollow.talk.phrasing import Line

_CASTING = (StanceKind.CLAIM, StanceKind.POSE)


def living_pack(mind: Mind) -> list[Seat]:
    return [seat for seat in mind.memory.pack if seat not in mind.memory.deaths]


def opener(mind: Mind) -> Seat:
    pack = living_pack(mind)
    return pack[(sum(pack) + mind.day) % len(pack)]


def chance_to_pose(mind: Mind) -> float:
    tactics = mind.tactics
    return tactics.poses_in_the_open if mind.board.rules.reveal_roles else tactics.poses_as_seer


def shared_luck(mind: Mind, name: str) -> float:
    """From 0 to 1, and the same for the whole pack. It stands for a signal agreed at night."""
    return _signal(mind.memory.victims.get(1) or 0, mind.memory.pack, name)


@lru_cache(maxsize=2**14)
def _signal(first_victim: Seat, pack: tuple[Seat, ...], name: str) -> float:
    return derive(first_victim, f"{name}/{pack}") / 2**64


def undercover(mind: Mind) -> Seat | None:
    """The one wolf, if any, who plays against the others to win the village's trust."""
    if shared_luck(mind, "undercover") >= mind.tactics.goes_undercover:
        return None
    hidden = [seat for seat in mind.memory.pack if seat not in mind.memory.seers]
    return max(hidden, key=lambda seat: shared_luck(mind, f"undercover/{seat}"), default=None)


def proposals(mind: Mind, kind: StanceKind, talk_round: int) -> dict[Seat, Seat]:
    """The living seat that each wolf named in this way tonight."""
    return {
        spoke.seat: stance.seat
        for spoke in mind.memory.pack_talk[mind.day]
        if spoke.round == talk_round
        for stance in spoke.speech.stances
        if stance.kind is kind and stance.seat is not None and stance.seat not in mind.memory.deaths
    }


def agreed_parts(mind: Mind) -> dict[Seat, Role]:
    """The role that each wolf is to claim. The latest word counts, and a dissent above an echo."""
    parts: dict[Seat, Role] = {}
    pack = living_pack(mind)
    for night in mind.memory.pack_talk.values():
        first = opener(mind) if night is mind.memory.pack_talk.get(mind.day) else None
        for talk_round in (1, 2):
            standing = dict(parts)
            speeches = [spoke for spoke in night if spoke.round == talk_round]
            for spoke in sorted(speeches, key=lambda spoke: spoke.seat != first):
                for stance in spoke.speech.stances:
                    actor, role = stance.seat or spoke.seat, stance.role
                    if role is None or stance.kind not in _CASTING or actor not in pack:
                        continue
                    if role not in (Role.WEREWOLF, standing.get(actor)):
                        parts = {s: r for s, r in parts.items() if not (r is role and r.has_power)}
                        parts[actor] = role
    return parts


def agreed_push(mind: Mind) -> Seat | None:
    """Whom a packmate asked to have exiled today."""
    named = proposals(mind, StanceKind.VOTE, 1) | proposals(mind, StanceKind.VOTE, 2)
    seats = list(named.values())
    return min(seats, key=seats.count, default=None)


def prey_values(mind: Mind) -> dict[Seat, float]:
    """What the death of each living non-wolf is worth to the pack."""
    prey = [seat for seat in mind.others if seat not in mind.memory.pack]
    if mind.day == 1:
        return dict.fromkeys(prey, 0.0)
    belief, tactics, memory = mind.belief, mind.tactics, mind.memory
    plain = {seat: belief.chance(seat, Role.VILLAGER) for seat in prey}
    villagers = sum(plain.values())
    powers = len(prey) - villagers
    protectors = [role for role in (Role.GUARD, Role.DOCTOR) if role in mind.board.roles]
    guarded = min(1, sum(belief.chance(seat, role) for seat in prey for role in protectors))
    # A doctor, unlike a guard, can be at the same door again.
    doctored = sum(belief.chance(seat, Role.DOCTOR) for seat in prey)
    survivor = memory.victims.get(mind.day - 1)
    impostors = [seat for seat in living_pack(mind) if memory.claims.get(seat) is Role.SEER]
    credit = max((1 - mind.public.wolf[seat] for seat in impostors), default=0)

    def value(seat: Seat) -> float:
        trust = 1 - mind.public.wolf[seat]
        worth = tactics.hunts_trusted * trust + 0.1 * (seat == memory.sheriff)
        threat = tactics.hunts_seer * trust - tactics.avoids_guard * guarded
        threat -= 2 * tactics.spares_rival * credit
        worth += threat * belief.chance(seat, Role.SEER)
        worth += tactics.hunts_powers * (1 - plain[seat] - 1.5 * belief.chance(seat, Role.HUNTER))
        if mind.board.rules.wolves_win is WolvesWin.SLAUGHTER:
            share = plain[seat] / max(villagers, 1) ** 2 + (1 - plain[seat]) / max(powers, 1) ** 2
            worth += 4 * tactics.hunts_last * share
        return worth - doctored * (seat == survivor)

    return {seat: value(seat) for seat in prey}


def why_prey(mind: Mind, seat: Seat) -> Line:
    memory, claim = mind.memory, mind.memory.claims.get(seat)
    if mind.day == 1:
        return Line("reasons.prey.blind")
    prey = [s for s in mind.others if s not in memory.pack]
    plain = mind.belief.chance(seat, Role.VILLAGER)
    villagers = sum(mind.belief.chance(s, Role.VILLAGER) for s in prey)
    slaughter = mind.board.rules.wolves_win is WolvesWin.SLAUGHTER
    reasons = {
        "last_villager": slaughter and plain > 0.5 and villagers < 1.4,
        "last_power": slaughter and plain < 0.5 and len(prey) - villagers < 1.4,
        "seer": claim is Role.SEER and mind.belief.chance(seat, Role.SEER) > 0.5,
        "claimed": claim is not None and claim.has_power,
        "sheriff": seat == memory.sheriff,
        "trusted": mind.public.wolf[seat] < 0.15,
        "onto_us": any(memory.likes[seat].get(wolf) is False for wolf in memory.pack),
        "plain": slaughter and plain > 0.6,
        "maybe_power": plain < 0.6,
    }
    key = next((key for key, holds in reasons.items() if holds), "blind")
    return Line(f"reasons.prey.{key}", role=claim)
