"""What the pack has agreed: who poses, whom to push, and who will self-destruct.

Each night one wolf opens with a proposal. A different proposal from anyone else is a deliberate
one, as a person's is, and the pack heeds it.
"""

from moonhollow.players.bot.judgement import Option
from moonhollow.players.bot.mind import Mind
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.open_floor import first_wolf
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.seats import Seat, Side
from moonhollow.rules.speech import StanceKind
from moonhollow.talk.roles import is_seer

CAMPAIGNS = (AskKind.CAMPAIGN, AskKind.CAMPAIGN_TIE)
VOLUNTEERS = 0.7
"""The chance that the part of seer goes to a wolf who can shoot, or else to the opener."""
DOOMED = 0.75
"""The table's suspicion at which a wolf is past saving."""
_CASTING = (StanceKind.CLAIM, StanceKind.POSE)


def living_pack(mind: Mind) -> list[Seat]:
    return [seat for seat in mind.pack if seat not in mind.memory.deaths]


def opener(mind: Mind) -> Seat:
    return first_wolf(living_pack(mind), mind.day)


def is_armed(mind: Mind, wolf: Seat) -> bool:
    """Whether it can take a life on its way out, at a time of its own choosing or the table's."""
    role = mind.memory.roles.get(wolf)
    return role is not None and (role.can(Effect.SHOOT) or role.can(Effect.TAKE))


def may_be_attacked(mind: Mind, seat: Seat | None) -> bool:
    role = mind.memory.roles.get(seat or 0)
    is_alive = seat is not None and seat not in mind.memory.deaths
    return is_alive and (role is None or role.spec.can_be_attacked)


def pose_options(mind: Mind) -> list[Option[Seat | None]]:
    """Nobody, or who would be the false seer. A wolf leaves that to a minion, or to the pack."""
    armed = [seat for seat in mind.pack if is_armed(mind, seat)]
    actor = armed[0] if armed else mind.me
    if not mind.dares(VOLUNTEERS):
        actor = mind.rng.choice(living_pack(mind) or [mind.me])
    feature = "poses_in_the_open" if mind.board.rules.reveal_roles else "poses_as_seer"
    has_minion = any(role.side is Side.WOLVES for role in mind.cards.bluffers)
    features = {
        feature: 1,
        "poser_is_armed": actor in armed,
        "leaves_it_to_others": mind.is_wolf and (has_minion or not mind.memory.pack),
        "poses_for_wolves": mind.is_for_wolves and not mind.is_wolf,
        "poses_to_be_caught": mind.role.spec.wins_by_exile,
    }
    return [Option(None, {}), Option(actor, features)]


def false_seer(mind: Mind) -> Seat | None:
    return next((seat for seat, role in agreed_parts(mind).items() if is_seer(role)), None)


def self_destructs_today(mind: Mind) -> bool:
    """Whether this wolf told the pack last night that there would be no exile."""
    own = (spoke for spoke in mind.memory.pack_talk[mind.day] if spoke.seat == mind.me)
    return any(each.kind is StanceKind.ABSTAIN for spoke in own for each in spoke.speech.stances)


def may_self_destruct(mind: Mind) -> bool:
    """Not the last wolf, nor one whose dying power would be wasted, nor one with a hope left."""
    is_able = Act.SELF_DESTRUCT in mind.board.interrupts_of(mind.role) and not is_armed(
        mind, mind.me
    )
    if not is_able or mind.lovers or mind.day == 1 or len(living_pack(mind)) < 2:
        return False
    return mind.public.wolf[mind.me] > DOOMED


def proposals(mind: Mind, kind: StanceKind, talk_round: int) -> dict[Seat, Seat]:
    """The living seat that each wolf named in this way tonight."""
    return {
        spoke.seat: stance.seat
        for spoke in mind.memory.pack_talk[mind.day]
        if spoke.round == talk_round
        for stance in spoke.speech.stances
        if stance.kind is kind and stance.seat is not None and stance.seat not in mind.memory.deaths
        if kind is not StanceKind.ATTACK or may_be_attacked(mind, stance.seat)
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
