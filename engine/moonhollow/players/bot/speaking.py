"""Having the floor: bidding for it, using it, or ending the day from it."""

from functools import partial

from moonhollow.players.bot import plan
from moonhollow.players.bot.draft import Draft
from moonhollow.players.bot.hand import wants_floor
from moonhollow.players.bot.mind import Mind, Pick, Utterance
from moonhollow.players.bot.script import write_remark, write_speech
from moonhollow.players.bot.standpoint import take_standpoint
from moonhollow.players.bot.story import is_pressed
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.floor import BIDS
from moonhollow.rules.open_floor import Exchange
from moonhollow.rules.speech import StanceKind
from moonhollow.talk.phrasing import Line
from moonhollow.talk.roles import is_seer

DOOMED = 0.9


def speak(mind: Mind) -> Pick | Utterance:
    if Act.SELF_DESTRUCT in mind.ask.options and (reason := _reason_to_self_destruct(mind)):
        return Pick(Act.SELF_DESTRUCT, reason)
    draft = Draft(mind, take_standpoint(mind))
    (write_remark if mind.ask.kind is AskKind.REMARK else write_speech)(draft)
    return Utterance(draft.stances, partial(_motive, mind, draft), draft.lines)


def hand(mind: Mind) -> Pick:
    wants = wants_floor(mind.seating, Exchange.of(mind.memory.read), mind.claims)
    return Pick(Act.RAISE_HAND if wants else None)


def bid(mind: Mind) -> Pick:
    checks_told = len(mind.claims.checks[mind.me])
    if (is_seer(mind.role) or is_seer(mind.claim)) and checks_told < mind.day:
        return Pick(BIDS[-1] - mind.dares(0.3), Line("motives.bid.news"))
    if is_pressed(mind):
        return Pick(BIDS[-2] + mind.dares(0.5), Line("motives.bid.pressed"))
    amount = sum(mind.dares(0.1 + 0.6 * mind.tactics.talkative) for _ in BIDS[1:])
    return Pick(amount, Line("motives.bid.eager" if amount > 2 else "motives.bid.wait"))


def _reason_to_self_destruct(mind: Mind) -> Line | None:
    """A wolf who is lost anyway can still keep the others from speaking."""
    memory, pack = mind.memory, plan.living_pack(mind)
    if mind.ask.kind is not AskKind.SPEAK or len(pack) < 2 or mind.day == 1:
        return None
    if mind.role.spec.dying:  # It would be wasted.
        return None
    if not mind.dares(mind.tactics.self_destructs) or mind.public.wolf[mind.me] < DOOMED:
        return None
    seers = [s for s in mind.claims.seers if s in memory.yet_to_speak and s not in pack]
    for seer in seers:
        if len(mind.claims.checks[seer]) < mind.day:
            return Line("motives.self_destruct.seer", seer)
    is_early = 2 * len(memory.yet_to_speak) > len(memory.alive)
    return Line("motives.self_destruct.talk") if is_early else None


def _motive(mind: Mind, draft: Draft) -> Line:
    story, suspect = draft.standpoint.story, draft.standpoint.suspect
    role = story.claim or mind.claim
    is_about_suspect = draft.has(StanceKind.SUSPECT, suspect) or draft.has(StanceKind.VOTE, suspect)
    if mind.ask.kind is AskKind.REMARK and not (story.claim or story.reports or is_about_suspect):
        return Line("motives.speak.reply")
    if mind.is_wolf:
        framed = [seat for seat, is_wolf in story.checks.items() if is_wolf]
        if story.checks:
            key = "frame" if framed else "flatter"
            seat = framed[-1] if framed else story.reports[-1].seat
            return Line(f"motives.speak.{key}{'_mate' * (seat in mind.pack)}", seat)
        if story.claim and story.claim.has_power:
            return Line("motives.speak.pose", role=role)
        if suspect is None:
            return Line("motives.speak.blend")
        key = "sacrifice" if suspect in mind.pack else "scapegoat"
        return Line(f"motives.speak.{key}", suspect)
    if story.claim and story.claim.has_power:
        return Line("motives.speak.pressed" if story.pressed else "motives.speak.reveal", role=role)
    if story.reports:
        return Line("motives.speak.report")
    if mind.role.has_power and role is not mind.role:
        return Line("motives.speak.hide", role=mind.role)
    return Line("motives.speak.accuse", suspect) if suspect else Line("motives.speak.listen")
