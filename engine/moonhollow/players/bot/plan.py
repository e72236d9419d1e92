"""What the pack wants, and what it has agreed.

Each night one wolf opens with a proposal. A different proposal from anyone else is a deliberate
one, as a person's is, and the pack heeds it.
"""

from functools import cache, lru_cache

from moonhollow.players.bot.mind import Mind
from moonhollow.rules.asks import seats_in
from moonhollow.rules.boards import Role, WolvesWin
from moonhollow.rules.lots import derive
from moonhollow.rules.open_floor import first_wolf
from moonhollow.rules.roles.spec import Effect, Situation, Use
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import StanceKind
from moonhollow.talk.phrasing import Line
from moonhollow.talk.roles import is_seer

_CASTING = (StanceKind.CLAIM, StanceKind.POSE)


def living_pack(mind: Mind) -> list[Seat]:
    return [seat for seat in mind.pack if seat not in mind.memory.deaths]


def opener(mind: Mind) -> Seat:
    return first_wolf(living_pack(mind), mind.day)


def can_shoot(mind: Mind, wolf: Seat) -> bool:
    role = mind.memory.roles.get(wolf)
    return role is not None and role.can(Effect.SHOOT)


def chance_to_pose(mind: Mind) -> float:
    tactics = mind.tactics
    return tactics.poses_in_the_open if mind.board.rules.reveal_roles else tactics.poses_as_seer


def shared_luck(mind: Mind, name: str) -> float:
    """From 0 to 1, and the same for the whole pack. It stands for a signal agreed at night."""
    return _signal(mind.memory.victims.get(1) or 0, mind.pack, name)


@lru_cache(maxsize=2**14)
def _signal(first_victim: Seat, pack: tuple[Seat, ...], name: str) -> float:
    return derive(first_victim, f"{name}/{pack}") / 2**64


def undercover(mind: Mind) -> Seat | None:
    """The one wolf, if any, who plays against the others to win the village's trust."""
    if shared_luck(mind, "undercover") >= mind.tactics.goes_undercover:
        return None
    hidden = [seat for seat in mind.pack if seat not in mind.claims.seers]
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
        if not any(stance.role for spoke in night for stance in spoke.speech.stances):
            continue
        first = opener(mind) if night is mind.memory.pack_talk.get(mind.day) else None
        for talk_round in (1, 2):
            standing = dict(parts)
            speeches = [spoke for spoke in night if spoke.round == talk_round]
            for spoke in sorted(speeches, key=lambda spoke: spoke.seat != first):
                if mind.board.rules.open_floor:  # Each has heard the one before.
                    standing = dict(parts)
                for stance in spoke.speech.stances:
                    actor, role = stance.seat or spoke.seat, stance.role
                    if role is None or stance.kind not in _CASTING or actor not in pack:
                        continue
                    if not role.is_wolf and role is not standing.get(actor):
                        parts = {s: r for s, r in parts.items() if not (r is role and r.has_power)}
                        parts[actor] = role
    return parts


def agreed_push(mind: Mind) -> Seat | None:
    """Whom a packmate asked to have exiled today."""
    named = proposals(mind, StanceKind.VOTE, 1) | proposals(mind, StanceKind.VOTE, 2)
    seats = list(named.values())
    return min(seats, key=seats.count, default=None)


def prey_values(mind: Mind) -> dict[Seat, float]:
    """What an attack on each living seat outside the pack is worth to it."""
    prey = [seat for seat in mind.others if seat not in mind.pack]
    if mind.day == 1:
        return dict.fromkeys(prey, 0.0)
    belief, tactics, memory, cards = mind.belief, mind.tactics, mind.memory, mind.cards
    guarded = min(1, sum(belief.chance(seat, *cards.protectors) for seat in prey))
    tireless = [role for role in cards.protectors if _may_repeat(role)]
    guarded_again = sum(belief.chance(seat, *tireless) for seat in prey)
    survivor = memory.victims.get(mind.day - 1)
    impostors = [seat for seat in living_pack(mind) if seat in mind.claims.seers]
    credit = max((1 - mind.public.wolf[seat] for seat in impostors), default=0)
    values = _finishing_values(mind, prey)
    for seat in prey:
        trust = 1 - mind.public.wolf[seat]
        threat = tactics.hunts_seer * trust - tactics.avoids_guard * guarded
        threat -= 2 * tactics.spares_rival * credit
        power = 1 - belief.chance(seat, *cards.plain) - 1.5 * belief.chance(seat, *cards.shooters)
        values[seat] += tactics.hunts_trusted * trust + 0.1 * (seat == memory.sheriff)
        values[seat] += threat * belief.chance(seat, *cards.seers) + tactics.hunts_powers * power
        values[seat] -= guarded_again * (seat == survivor)
    return values


def kill_values(mind: Mind) -> dict[Seat, float]:
    """The same for a wolf's own shot or poison: a likely power role, and one that cannot reply."""
    belief, cards = mind.belief, mind.cards
    values = _finishing_values(mind, [seat for seat in mind.others if belief.wolf[seat] < 1])
    for seat in values:
        power = belief.chance(seat, *cards.seers, *cards.other_powers)
        values[seat] += power + belief.chance(seat, *cards.seers) / 2 - belief.wolf[seat]
        values[seat] -= belief.chance(seat, *cards.shooters) / 2 + mind.public.wolf[seat] / 4
    return values


def _finishing_values(mind: Mind, prey: list[Seat]) -> dict[Seat, float]:
    """What each death does towards wiping out a group, where that wins (屠边)."""
    if mind.board.rules.wolves_win is not WolvesWin.SLAUGHTER:
        return dict.fromkeys(prey, 0.0)
    plain = {seat: mind.belief.chance(seat, *mind.cards.plain) for seat in prey}
    villagers, powers = max(sum(plain.values()), 1), max(len(prey) - sum(plain.values()), 1)
    weight = 4 * mind.tactics.hunts_last
    return {s: weight * (plain[s] / villagers**2 + (1 - plain[s]) / powers**2) for s in prey}


@cache
def _may_repeat(protector: Role) -> bool:
    """Whether it can be at the same door two nights running, as a doctor can and a guard cannot."""
    second_night = Situation(1, 2, (1, 2, 3, 4), [Use(1, Effect.PROTECT, 2)])
    choices = protector.spec.night.choices(second_night)[0] if protector.spec.night else ()
    return any(2 in seats_in(choice) for choice in choices)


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
