"""The argument of a speech: whose side, whom to trust, whom to exile, and why."""

from collections.abc import Iterator

from moonhollow.players.bot.mind import Mind
from moonhollow.players.bot.reasons import Reasons
from moonhollow.players.bot.standpoint import SUSPECTED, Standpoint
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Seat
from moonhollow.talk.phrasing import Line
from moonhollow.talk.reports import is_seer

CHORUS = 2
"""After this many calls on one seat, a speaker with nothing new just joins in."""
VAGUE = ("reasons.against.gut", "reasons.against.unheard")
IMPLIED_BY_SIDE = ("reasons.against.rival", "reasons.against.rival_gone")
IMPLIED_BY_CLAIM = "reasons.against.my_role"


def make_case(
    mind: Mind, standpoint: Standpoint, reasons: Reasons, answer: Line | None
) -> Iterator[Line]:
    """`answer` is the reply to an accuser that comes before it, and need not be said twice."""
    if standpoint.seer:
        yield _side(mind, standpoint.seer, reasons)
    trusted, suspect = standpoint.trusted, standpoint.suspect
    trust = [Line("speech.trust", trusted, why=reasons.in_favour(trusted))] if trusted else []
    if suspect is None:
        yield from trust
        return
    # A verdict on one seer leads straight on to the other, so a word of trust has to wait.
    follows_side = standpoint.seer in mind.claims.rivals(suspect)
    if not follows_side:
        yield from trust
    why = reasons.against(suspect)
    habit = _habit(mind, suspect, reasons)
    is_vague = why.key in VAGUE and not reasons.checks.get(suspect)
    is_weak = is_vague or reasons.wolf[suspect] < SUSPECTED
    is_said = (
        suspect in standpoint.story.checks
        or answer == Line("speech.rebuff_check", suspect)
        or (why.key == IMPLIED_BY_CLAIM and standpoint.story.claim is not None)
    )
    is_echo = standpoint.calls_vote and not is_said and _may_echo(mind, standpoint, reasons, why)
    second = standpoint.second_suspect
    if habit:
        yield habit
    if second and not habit and second in mind.claims.rivals(suspect):
        yield Line("speech.doubt_both", suspect, second)
    else:
        if not (habit or is_echo or (is_said and standpoint.calls_vote)):
            yield from _charge(standpoint, reasons, why, is_weak)
        if second:
            yield _second_charge(second, reasons)
    if follows_side:
        yield from trust
    if standpoint.calls_vote:
        plain = Line("speech.vote_lean" if is_weak else "speech.vote", suspect)
        own = _special_call(mind, standpoint, reasons) or plain
        yield Line("speech.vote_settled", suspect) if is_echo else own


def _charge(standpoint: Standpoint, reasons: Reasons, why: Line, is_weak: bool) -> Iterator[Line]:
    suspect = standpoint.suspect
    if why.key == IMPLIED_BY_CLAIM:
        yield Line("speech.my_card", suspect, role=why.role)
    elif suspect and reasons.checks.get(suspect):
        # A certainty, which no personality should hedge.
        yield Line("speech.my_check", suspect)
    elif not (standpoint.seer and why.key in IMPLIED_BY_SIDE and is_seer(why.role)):
        yield Line("speech.lean" if is_weak else "speech.suspect", suspect, why=why)
    else:
        # To back one seer and vote for the other says it all, once the table has heard it put.
        goes_unsaid = standpoint.calls_vote and not standpoint.second_suspect
        if not goes_unsaid or reasons.phraser.wear("speech.impostor") < CHORUS:
            yield Line("speech.impostor", suspect)


def _second_charge(suspect: Seat, reasons: Reasons) -> Line:
    if reasons.checks.get(suspect):
        return Line("speech.my_check_too", suspect)
    return Line("speech.also_suspect", suspect, why=reasons.against(suspect))


def _habit(mind: Mind, suspect: Seat, reasons: Reasons) -> Line | None:
    """Once a match, the person is told that they are repeating an old trick."""
    wariness = mind.wariness
    if not wariness or wariness.seat != suspect or reasons.phraser.wear("habits.said"):
        return None
    for trait, way in wariness.wolfish_streaks():
        role = way if isinstance(way, Role) else None
        trick = Line(f"habits.did.{trait}.{'role' if role else way}", role=role)
        return Line("habits.said", suspect, why=trick)
    return None


def _may_echo(mind: Mind, standpoint: Standpoint, reasons: Reasons, why: Line) -> bool:
    """Whether there is nothing to add to what others have said against the suspect."""
    has_a_duty = mind.me == mind.memory.sheriff or mind.ask.kind is not AskKind.SPEAK
    if (
        has_a_duty
        or standpoint.was_persuaded
        or standpoint.second_suspect
        or reasons.seer == mind.me
    ):
        return False
    callers = [s for s, seat in mind.claims.calls[mind.day].items() if seat == standpoint.suspect]
    return len(callers) >= CHORUS and reasons.phraser.wear(why.key) > 0


def _side(mind: Mind, seer: Seat, reasons: Reasons) -> Line:
    memory = mind.memory
    earlier = mind.claims.backed.get(mind.me)
    if earlier and earlier != seer:
        if why := reasons.disqualifying(earlier):
            return Line("speech.side_lost", earlier, seer, why=why)
        return Line("speech.side_changed", seer, earlier)
    if seer in memory.deaths:
        return Line("speech.side_dead", seer)
    if mind.claims.seers == [seer]:
        return Line("speech.side_alone", seer)
    if merit := reasons.as_seer(seer):
        return Line("speech.side", seer, why=merit)
    return Line("speech.side_again" if earlier else "speech.side_plain", seer)


def _special_call(mind: Mind, standpoint: Standpoint, reasons: Reasons) -> Line | None:
    """A call to vote that rests on the speaker's standing, or on someone else's."""
    memory, suspect = mind.memory, standpoint.suspect
    if mind.ask.kind is AskKind.LAST_WORDS:
        return Line("speech.vote_later", suspect)
    if mind.me == memory.sheriff:
        return Line("speech.vote_sheriff", suspect)
    allies = [
        caller
        for caller, target in mind.claims.calls[mind.day].items()
        if target == suspect and caller in mind.others and caller != standpoint.second_suspect
        if reasons.wolf[caller] < SUSPECTED
    ]
    if allies and not is_seer(reasons.role):
        if standpoint.was_persuaded:
            return Line("speech.persuaded", suspect, min(allies, key=reasons.wolf.__getitem__))
        if reasons.phraser.rng.random() < 0.15 + mind.tactics.follows_calls:
            return Line("speech.vote_along", suspect, allies[-1])
    return None
