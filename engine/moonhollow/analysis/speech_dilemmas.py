"""The maxims that bear on what a speech claims. Play-outs weigh its stances, never its words."""

from collections.abc import Iterator

from moonhollow.analysis.heuristics import Dilemma, Maxim
from moonhollow.analysis.situation import SeatPosition
from moonhollow.rules.answers import Move
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.speech import MAX_STANCES, REPORTED_EFFECTS, Speech, Stance, StanceKind
from moonhollow.talk.claims import claimed_role
from moonhollow.talk.reports import CHECKS, is_seer, report_of

STORY = (StanceKind.CLAIM, *REPORTED_EFFECTS)


def speak(s: SeatPosition) -> Iterator[Dilemma]:
    if s.move is Act.SELF_DESTRUCT:
        yield s.broke(Maxim.STAY_AT_TABLE, None, 0.6)
        return
    claim = claim_in(s)
    if is_seer(s.role):
        yield from _report(s)
    elif s.claims.claims_power(s.me) or s.me in s.memory.deaths:
        return
    elif s.role.is_wolf:
        free = [role for role in s.cards.other_powers if not s.claims.claimants(role)]
        if is_seer(claim):
            yield s.heeded(Maxim.POSE_AS_SEER, without_story(s.move), 0.6)
        elif _is_last_chance_to_pose(s):
            yield s.broke(Maxim.POSE_AS_SEER, claiming(s, s.cards.seers[0]), 0.6)
        elif s.is_pressed and claim and claim.has_power:
            yield s.heeded(Maxim.POSE_WHEN_PRESSED, without_story(s.move), 0.4)
        elif s.is_pressed and free:
            yield s.broke(Maxim.POSE_WHEN_PRESSED, claiming(s, free[0]), 0.3)
    elif s.role.has_power and (s.is_pressed or s.claims.claimants(s.role)):
        if claim is s.role:
            yield s.heeded(Maxim.CLAIM_WHEN_PRESSED, without_story(s.move), 0.6)
        else:
            yield s.broke(Maxim.CLAIM_WHEN_PRESSED, claiming(s, s.role), 0.8)
    elif s.role.has_power and claim is s.role:
        yield s.broke(Maxim.STAY_HIDDEN, without_story(s.move), 0.3)


def claim_in(s: SeatPosition) -> Role | None:
    return claimed_role(s.memory.board, s.move.stances if isinstance(s.move, Speech) else ())


def without_story(move: Move) -> Speech:
    """The same opinions, with no claim and no report."""
    stances = move.stances if isinstance(move, Speech) else ()
    return Speech("", tuple(stance for stance in stances if stance.kind not in STORY))


def claiming(s: SeatPosition, role: Role) -> Speech:
    """The same opinions, with this claim. A false seer clears the seat that it trusts most."""
    story = [Stance(StanceKind.CLAIM, role=role)]
    if is_seer(role) and role is s.role:
        story += _unreported(s)
    elif is_seer(role):
        quiet = [seat for seat in s.memory.alive if seat != s.me and seat not in s.claims.standing]
        trusted = sorted(quiet, key=lambda seat: (seat in s.memory.pack, s.public.wolf[seat]))
        story += [Stance(StanceKind.CHECKED_GOOD, seat) for seat in trusted[:1]]
    return Speech("", (*story, *without_story(s.move).stances)[:MAX_STANCES])


def _report(s: SeatPosition) -> Iterator[Dilemma]:
    if news := _unreported(s):
        if isinstance(s.move, Speech) and set(news) <= set(s.move.stances):
            stake = 0.3 if s.me in s.claims.standing else 0.7
            yield s.heeded(Maxim.REPORT_CHECKS, without_story(s.move), stake)
        else:
            yield s.broke(Maxim.REPORT_CHECKS, claiming(s, s.role), 0.9)


def _unreported(s: SeatPosition) -> list[Stance]:
    reports = (report_of(use) for _, use in s.memory.secrets)
    return [r for r in reports if r.kind in CHECKS and r.seat not in s.claims.checks[s.me]]


def _is_last_chance_to_pose(s: SeatPosition) -> bool:
    """On the first day, with no packmate who has claimed seer or has still to speak."""
    memory = s.memory
    mates = [seat for seat in memory.pack if seat != s.me]
    is_first_day = memory.day == 1 and s.ask.kind in (AskKind.CAMPAIGN, AskKind.SPEAK)
    has_cover = any(m in memory.yet_to_speak or m in s.claims.seers for m in mates)
    return is_first_day and bool(s.cards.seers) and not has_cover
