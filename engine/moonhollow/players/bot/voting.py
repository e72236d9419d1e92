"""Whom a bot wants exiled: the evidence, coloured by its feelings and a wolf's interests.

Its speech and its ballot come from the same reckoning.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from moonhollow.players.bot import plan
from moonhollow.players.bot.mind import Mind, Pick
from moonhollow.rules.ballots import SHERIFF_WEIGHT
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import StanceKind
from moonhollow.talk.phrasing import Line

PLANNED_PUSH = 0.6
ARGUED = 2.3
"""The weight of a fresh, true reason. It must be enough to release a bot from its own word."""
CONFESSED = 3.0
OUT_OF_THE_QUESTION = 10.0
NEWS = (StanceKind.CLAIM, StanceKind.CHECKED_GOOD, StanceKind.CHECKED_WOLF)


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
    tactics, wolf = mind.tactics, mind.face.wolf[seat]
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


@dataclass(slots=True)
class ExileCase:
    """The case for exiling one seat."""

    own: float
    """What the bot makes of the seat for itself."""
    urged: float
    """What others' calls and reasons add."""
    total: float


def weigh(mind: Mind, seats: Iterable[Seat]) -> dict[Seat, ExileCase]:
    memory, tactics, wolf = mind.memory, mind.tactics, mind.face.wolf
    calls = mind.claims.calls[mind.day]
    urged: dict[Seat, float] = {}
    misquoters = {
        each.speaker for each in mind.attention.caught_out(mind.claims) if each.day == mind.day
    }
    for caller, target in calls.items():
        if caller != mind.me and caller not in misquoters:
            say = 1 + 3 * tactics.follows_sheriff * (caller == memory.sheriff)
            urged[target] = urged.get(target, 0) + say * (1 - wolf[caller]) ** 2
    heed = tactics.follows_calls / (1 + sum(urged.values()))
    seer = believed_seer(mind)
    false_seers = mind.claims.rivals(seer) if seer else []
    impostors = [*mind.claims.rivals(mind.me), *false_seers]
    checks = mind.claims.checks[seer] if seer else {}
    framed = {
        seat for liar in impostors for seat, is_wolf in mind.claims.checks[liar].items() if is_wolf
    }
    # To believe one seer is to disbelieve the other as much.
    faith = min(1, 1 - doubt(mind, seer)) if seer else -1
    named = calls.get(mind.me) or mind.claims.suspects.get(mind.me)
    # Each change of vote makes the next more embarrassing.
    word = tactics.keeps_word * (_seats_called(mind) or 0.5)
    push = plan.agreed_push(mind) if mind.is_wolf else None
    my_checks = mind.claims.checks[mind.me]
    pulls = mind.attention.pull(mind.claims, mind.face)
    # No argument about another seat draws a vote from one that is all but certain.
    room = min(1, 12 * (1 - wolf[named])) if named else 1
    cases = {}
    for seat in seats:
        own = doubt(mind, seat)
        if seat in false_seers:
            own = max(own, faith)
        if seat == named:
            own += word
        if seat in checks:
            own += tactics.trusts_checks if checks[seat] else -tactics.trusts_checks
        elif seat in framed and seat not in impostors:
            own -= tactics.trusts_checks
        if seat in impostors:
            own += tactics.fights_rival
        elif mind.claims.claims_power(seat) and not mind.claims.rivals(seat):
            own -= tactics.respects_claims * min(1, 4 * (1 - wolf[seat]))
        if my_checks.get(seat) is False or not wolf[seat] or is_spared(mind, seat):
            own -= OUT_OF_THE_QUESTION
        if seat in mind.claims.confessed:
            own += CONFESSED
        if seat == push:
            own += PLANNED_PUSH
        # Other people count only where the evidence leaves room for them.
        added = heed * urged[seat] * min(1, 4 * wolf[seat]) if seat in urged else 0.0
        added += ARGUED * pulls.get(seat, 0) * wolf[seat] * room
        cases[seat] = ExileCase(own, added, own + added)
    return cases


def _seats_called(mind: Mind) -> int:
    calls = mind.claims.of_kind(StanceKind.VOTE)
    return len({s.stance.seat for s in calls if (s.day, s.speaker) == (mind.day, mind.me)})


def vote(mind: Mind) -> Pick:
    targets = [seat for seat in mind.ask.targets if seat != mind.me]
    said = mind.claims.calls[mind.day].get(mind.me)
    if mind.is_wolf and (target := _stampede(mind, targets) or _rescue(mind, targets)):
        section = "vote" if said in (None, target) else "changed"
        return Pick(target, Line(f"motives.{section}.stampede", target, said))
    cases = weigh(mind, targets)
    choice = max(cases, key=lambda seat: cases[seat].total, default=None)
    if choice is None or cases[choice].total < -1:
        return Pick(None, Line(f"motives.{'changed' if said else 'vote'}.abstain", other=said))
    return Pick(choice, partial(_motive, mind, choice, cases))


def _stampede(mind: Mind, targets: list[Seat]) -> Seat | None:
    """With half the votes in hand, the pack drops its cover and votes as one."""
    memory, pack = mind.memory, plan.living_pack(mind)
    lead = 2 * len(pack) - len(memory.alive)
    if memory.sheriff is not None:
        lead += 1 if memory.sheriff in pack else -1
    prey = [seat for seat in targets if seat not in pack]
    if lead < 0 or not prey:
        return None
    calls = list(mind.claims.calls[mind.day].values())
    return max(prey, key=lambda s: (calls.count(s), -mind.belief.chance(s, *mind.cards.shooters)))


def _rescue(mind: Mind, targets: list[Seat]) -> Seat | None:
    """The seat that the pack's votes together would exile in place of one of its own."""
    memory, pack = mind.memory, plan.living_pack(mind)
    if plan.shared_luck(mind, f"swing/{mind.day}") >= mind.tactics.swings_vote:
        return None
    votes, ours = dict.fromkeys(mind.board.seats, 0.0), 0.0
    for voter in memory.alive:
        weight = SHERIFF_WEIGHT if voter == memory.sheriff else 1
        if voter in pack:
            ours += weight
        elif called := mind.claims.calls[mind.day].get(voter):
            votes[called] += weight
    prey = [seat for seat in targets if seat not in pack and votes[seat]]
    target = max(prey, key=votes.__getitem__, default=None)
    danger = max(votes[wolf] for wolf in pack)
    if target and votes[target] <= danger < votes[target] + ours and not is_spared(mind, target):
        return target
    return None


def _motive(mind: Mind, target: Seat, cases: dict[Seat, ExileCase]) -> Line:
    said = mind.claims.calls[mind.day].get(mind.me)
    if said not in (None, target):
        return _what_changed(mind, target, said, cases)
    if mind.is_wolf:
        key = "sacrifice" if target in mind.pack else "scapegoat"
    elif target in mind.memory.wolves:
        key = "known"
    elif max(cases, key=lambda seat: cases[seat].own) != target:
        key = "along"
    else:
        key = "likely" if mind.belief.wolf[target] > 0.6 else "guess"
    return Line(f"motives.vote.{key}", target)


def _what_changed(
    mind: Mind, target: Seat, said: Seat | None, cases: dict[Seat, ExileCase]
) -> Line:
    since = [heard.spoke for heard in mind.claims.since_last_spoke(mind.me)]
    if said not in cases:
        key = "off_ballot"
    elif any(
        s.kind in NEWS and s.role not in mind.cards.plain for p in since for s in p.speech.stances
    ):
        key = "news"
    elif cases[target].urged > cases[said].urged:
        key = "table"
    else:
        key = "speeches"
    return Line(f"motives.changed.{key}", target, said)
