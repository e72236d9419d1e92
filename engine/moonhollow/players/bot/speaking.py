"""Having the floor: bidding for it, and using it."""

from functools import partial

from moonhollow.players.bot.claiming import is_pressed
from moonhollow.players.bot.draft import Draft
from moonhollow.players.bot.duels import instead_of_speaking
from moonhollow.players.bot.hand import wants_floor
from moonhollow.players.bot.mind import Mind, Pick, Utterance
from moonhollow.players.bot.script import write_remark, write_speech
from moonhollow.players.bot.standpoint import take_standpoint
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.floor import BIDS
from moonhollow.rules.open_floor import Exchange
from moonhollow.rules.speech import StanceKind
from moonhollow.talk.phrasing import Line
from moonhollow.talk.roles import is_seer


def speak(mind: Mind) -> Pick | Utterance:
    if act := instead_of_speaking(mind):
        return act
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
    amount = sum(mind.dares(0.1 + 0.6 * mind.temper.chatty) for _ in BIDS[1:])
    return Pick(amount, Line("motives.bid.eager" if amount > 2 else "motives.bid.wait"))


def _motive(mind: Mind, draft: Draft) -> Line:
    story, suspect = draft.standpoint.story, draft.standpoint.suspect
    role = story.claim or mind.claim
    is_about_suspect = draft.has(StanceKind.SUSPECT, suspect) or draft.has(StanceKind.VOTE, suspect)
    if mind.ask.kind is AskKind.REMARK and not (story.claim or story.reports or is_about_suspect):
        return Line("motives.speak.reply")
    if mind.pretends and not mind.is_wolf:
        return Line(f"motives.speak.{'serve' if mind.is_for_wolves else 'bait'}")
    if mind.is_wolf:
        framed = [seat for seat, is_wolf in story.checks.items() if is_wolf]
        if story.checks and is_seer(role):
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
