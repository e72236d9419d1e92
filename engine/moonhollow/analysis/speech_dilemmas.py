"""The maxims that bear on what a speech claims. Play-outs weigh its stances, never its words."""

from collections.abc import Iterator

from moonhollow.analysis.heuristics import Dilemma, Maxim
from moonhollow.analysis.situation import Situation
from moonhollow.rules.answers import Move
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.events import Checked
from moonhollow.rules.speech import MAX_STANCES, Speech, Stance, StanceKind

CHECKS = (StanceKind.CHECKED_GOOD, StanceKind.CHECKED_WOLF)
STORY = (StanceKind.CLAIM, *CHECKS, StanceKind.SAVED, StanceKind.POISONED, StanceKind.PROTECTED)


def speak(s: Situation) -> Iterator[Dilemma]:
    if s.move is Act.SELF_DESTRUCT:
        yield s.broke(Maxim.STAY_AT_TABLE, None, 0.6)
        return
    claims, roles = s.memory.claims, s.memory.board.roles
    was_open = claims.get(s.me, Role.VILLAGER).has_power
    claim, is_alive = claim_in(s.move), s.me not in s.memory.deaths
    if s.role is Role.SEER:
        yield from _report(s)
    elif was_open or not is_alive:
        return
    elif s.role is Role.WEREWOLF:
        free = [r for r in dict.fromkeys(roles) if r.has_power and not s.memory.claimants(r)]
        free = [role for role in free if role is not Role.SEER]
        if claim is Role.SEER:
            yield s.heeded(Maxim.POSE_AS_SEER, without_story(s.move), 0.6)
        elif _is_last_chance_to_pose(s):
            yield s.broke(Maxim.POSE_AS_SEER, claiming(s, Role.SEER), 0.6)
        elif s.is_pressed and claim and claim.has_power:
            yield s.heeded(Maxim.POSE_WHEN_PRESSED, without_story(s.move), 0.4)
        elif s.is_pressed and free:
            yield s.broke(Maxim.POSE_WHEN_PRESSED, claiming(s, free[-1]), 0.3)
    elif s.role.has_power and (s.is_pressed or s.memory.claimants(s.role)):
        if claim is s.role:
            yield s.heeded(Maxim.CLAIM_WHEN_PRESSED, without_story(s.move), 0.6)
        else:
            yield s.broke(Maxim.CLAIM_WHEN_PRESSED, claiming(s, s.role), 0.8)
    elif s.role.has_power and claim is s.role:
        yield s.broke(Maxim.STAY_HIDDEN, without_story(s.move), 0.3)


def claim_in(move: Move) -> Role | None:
    """To report a check is to claim seer."""
    stances = move.stances if isinstance(move, Speech) else ()
    if any(stance.kind in CHECKS for stance in stances):
        return Role.SEER
    return next((s.role for s in reversed(stances) if s.kind is StanceKind.CLAIM), None)


def without_story(move: Move) -> Speech:
    """The same opinions, with no claim and no report."""
    stances = move.stances if isinstance(move, Speech) else ()
    return Speech("", tuple(stance for stance in stances if stance.kind not in STORY))


def claiming(s: Situation, role: Role) -> Speech:
    """The same opinions, with this claim. A false seer clears the seat that it trusts most."""
    story = [Stance(StanceKind.CLAIM, role=role)]
    if role is Role.SEER and s.role is Role.SEER:
        story += _unreported(s)
    elif role is Role.SEER:
        quiet = [seat for seat in s.memory.alive if seat != s.me and seat not in s.memory.claims]
        trusted = sorted(quiet, key=lambda seat: (seat in s.memory.pack, s.public.wolf[seat]))
        story += [Stance(StanceKind.CHECKED_GOOD, seat) for seat in trusted[:1]]
    return Speech("", (*story, *without_story(s.move).stances)[:MAX_STANCES])


def _report(s: Situation) -> Iterator[Dilemma]:
    if news := _unreported(s):
        if isinstance(s.move, Speech) and set(news) <= set(s.move.stances):
            stake = 0.3 if s.me in s.memory.claims else 0.7
            yield s.heeded(Maxim.REPORT_CHECKS, without_story(s.move), stake)
        else:
            yield s.broke(Maxim.REPORT_CHECKS, claiming(s, Role.SEER), 0.9)


def _unreported(s: Situation) -> list[Stance]:
    return [
        Stance(CHECKS[deed.is_wolf], deed.target)
        for _, deed in s.memory.secrets
        if isinstance(deed, Checked) and deed.target not in s.memory.checks[s.me]
    ]


def _is_last_chance_to_pose(s: Situation) -> bool:
    """On the first day, with no packmate who has claimed seer or has still to speak."""
    memory = s.memory
    mates = [seat for seat in memory.pack if seat != s.me]
    is_first_day = memory.day == 1 and s.ask.kind in (AskKind.CAMPAIGN, AskKind.SPEAK)
    has_cover = any(m in memory.yet_to_speak or memory.claims.get(m) is Role.SEER for m in mates)
    return is_first_day and Role.SEER in memory.board.roles and not has_cover
