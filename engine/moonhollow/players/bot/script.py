"""A standpoint set out as sentences: one for each stance, and replies in the room that is left.

Its heart is the case: whose side, whom to trust, whom to exile, and why.
"""

from collections.abc import Iterator
from itertools import islice
from random import Random

from moonhollow.players.bot import replies
from moonhollow.players.bot.mind import Mind
from moonhollow.players.bot.powers import next_check
from moonhollow.players.bot.reasons import Reasons
from moonhollow.players.bot.sheriff import means_to_withdraw
from moonhollow.players.bot.standpoint import CAMPAIGNS, MAX_SENTENCES, SUSPECTED, Standpoint
from moonhollow.players.bot.story import Report, Story
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.knowledge import Exit
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import StanceKind
from moonhollow.talk.phrasing import Line, Phraser
from moonhollow.talk.roles import CHECKS, is_seer

MIN_SENTENCES = 2


def write_script(mind: Mind, standpoint: Standpoint, phraser: Phraser) -> list[Line]:
    reasons, rng = Reasons(mind, standpoint, phraser), phraser.rng
    story = [*_claim(mind, standpoint.story, phraser), *_reports(mind, standpoint.story)]
    answer = None
    if mind.ask.kind is not AskKind.LAST_WORDS:
        answer = replies.answer_accusers(mind, reasons)
    case = list(make_case(mind, standpoint, reasons, answer))
    opening = list(_occasion(mind, standpoint))
    closing = list(_race_pledge(mind, standpoint))

    def room() -> int:
        return max(0, MAX_SENTENCES - len(opening + story + case + closing))

    if answer:
        story.append(answer)
    elif mind.ask.kind is not AskKind.LAST_WORDS and rng.random() < 0.35 + mind.tactics.talkative:
        story += islice(replies.remarks(mind, standpoint), min(room(), 1))
    # A healer knows what happened in the night, and would not guess at it aloud.
    if reasons.role not in mind.cards.healers and rng.random() < 0.3 + mind.tactics.talkative:
        opening += islice(replies.about_the_night(mind), room())
    if not standpoint.suspect and mind.ask.kind is AskKind.SPEAK and room():
        case.append(_indecision(mind, standpoint))
    for filler in _fillers(mind, standpoint, rng):
        length = MAX_SENTENCES - room()
        if length < MIN_SENTENCES or (length < 4 and rng.random() < mind.tactics.talkative / 2):
            closing.append(filler)
    return opening + story + case + closing


def _occasion(mind: Mind, standpoint: Standpoint) -> Iterator[Line]:
    kind = mind.ask.kind
    if kind is AskKind.LAST_WORDS:
        if mind.memory.deaths[mind.me].exit is not Exit.EXILED:
            yield Line("speech.farewell.night")
        elif mind.is_wolf and mind.memory.is_shown(mind.me):
            yield Line("speech.farewell.caught")
        elif mind.claim and mind.claim.has_power:
            yield Line("speech.farewell.power", role=mind.claim)
        else:
            yield Line("speech.farewell.exiled")
    elif kind is AskKind.CAMPAIGN_TIE:
        yield Line("speech.race.tie_seer" if is_seer(mind.claim) else "speech.race.tie")
    elif kind is AskKind.CAMPAIGN and not is_seer(standpoint.story.claim or mind.claim):
        is_leaving = standpoint.seer or means_to_withdraw(mind)
        yield Line("speech.race.modest" if is_leaving else "speech.race.plain")
    elif kind is AskKind.DEFEND:
        yield (
            Line("speech.plea.tie", standpoint.suspect)
            if standpoint.suspect
            else Line("speech.plea.alone")
        )


def _claim(mind: Mind, story: Story, phraser: Phraser) -> Iterator[Line]:
    role = story.claim
    if role is None:
        return
    # A role may have sentences of its own, and needs none.
    own, entries = f"speech.claim.{role}", phraser.words.entries("speech")
    rivals = [seat for seat in mind.claims.claimants(role) if not mind.memory.is_shown(seat)]
    if role.has_power and rivals and mind.board.roles.count(role) == 1:
        key = f"{own}_counter" if f"{own}_counter" in entries else "speech.claim.counter"
        yield Line(key, other=rivals[-1], role=role)
    elif mind.claim in mind.cards.plain:
        yield Line("speech.claim.unmasked", role=role)
    elif mind.ask.kind is AskKind.LAST_WORDS:
        yield Line("speech.claim.dying", role=role)
    elif own in entries:
        yield Line(own)
    else:
        yield Line("speech.claim.pressed" if story.pressed else "speech.claim.power", role=role)


def _reports(mind: Mind, story: Story) -> Iterator[Line]:
    for kind in dict.fromkeys(report.kind for report in story.reports):
        reports = [report for report in story.reports if report.kind is kind]
        if len(reports) > 1 and kind in CHECKS:
            key = "wolves" if kind is StanceKind.CHECKED_WOLF else "goods"
            yield Line(f"speech.report.{key}", tuple(report.seat for report in reports))
        else:
            yield from (
                Line(f"speech.report.{_key(mind, r)}", r.seat, day=r.night) for r in reports
            )


def _key(mind: Mind, report: Report) -> str:
    if report.kind is StanceKind.CHECKED_GOOD:
        return "good_gone" if report.seat in mind.memory.deaths else "good"
    if report.kind is StanceKind.CHECKED_WOLF:
        return "wolf_gone" if report.seat in mind.memory.deaths else "wolf"
    is_own = report.seat == mind.me and report.kind is not StanceKind.POISONED
    return f"{report.kind}_self" if is_own else report.kind


def _race_pledge(mind: Mind, standpoint: Standpoint) -> Iterator[Line]:
    if mind.ask.kind is not AskKind.CAMPAIGN:
        return
    story = standpoint.story
    if is_seer(story.claim) and mind.day == 1:
        if target := next_check(mind, {report.seat for report in story.reports}):
            yield Line("speech.race.flow", target)
    elif not is_seer(story.claim or mind.claim) and means_to_withdraw(mind):
        yield Line("speech.race.step_aside")


def _indecision(mind: Mind, standpoint: Standpoint) -> Line:
    seers = [seat for seat in mind.claims.seers if seat in mind.others]
    has_side = standpoint.seer or mind.me in mind.claims.backed
    if len(seers) == 2 and not has_side and all(0.25 < mind.face.wolf[s] < 0.75 for s in seers):
        return Line("speech.torn", seers[0], seers[1])
    return Line("speech.unsure" if mind.claims.speeches else "speech.first")


def _fillers(mind: Mind, standpoint: Standpoint, rng: Random) -> Iterator[Line]:
    memory = mind.memory
    if mind.ask.kind is AskKind.LAST_WORDS:
        yield Line("speech.farewell.luck")
        return
    cleared = [
        s for s, is_wolf in mind.claims.checks[mind.me].items() if s in mind.others and not is_wolf
    ]
    if cleared and standpoint.story.reports and standpoint.trusted != cleared[-1]:
        yield Line("speech.report.recap", cleared[-1])
        return
    judged = (mind.me, standpoint.trusted, standpoint.suspect if standpoint.calls_vote else None)
    to_come = [seat for seat in memory.yet_to_speak if seat not in judged]
    to_come = [
        seat for seat in to_come if mind.face.wolf[seat] > 0.3 and seat not in mind.claims.standing
    ]
    if to_come and mind.ask.kind is AskKind.SPEAK and rng.random() < 0.5:
        yield Line("speech.waiting", rng.choice(to_come))
    else:
        yield Line("speech.race.listen" if mind.ask.kind in CAMPAIGNS else "speech.aside")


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
    habit_watch = mind.habit_watch
    if not habit_watch or habit_watch.seat != suspect or reasons.phraser.wear("habits.said"):
        return None
    for trait, way in habit_watch.wolfish_streaks():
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
