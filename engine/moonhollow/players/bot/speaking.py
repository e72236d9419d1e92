"""Having the floor: bidding for it, using it, or ending the day from it."""

from functools import partial

from moonhollow.players.bot import plan
from moonhollow.players.bot.claiming import is_pressed
from moonhollow.players.bot.draft import Draft
from moonhollow.players.bot.features import Decision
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

SECOND_WIND = 0.1
"""In the pack's chance of winning: what staying must be worth, for a wolf who said it would go."""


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
    amount = sum(mind.dares(0.1 + 0.6 * mind.temper.chatty) for _ in BIDS[1:])
    return Pick(amount, Line("motives.bid.eager" if amount > 2 else "motives.bid.wait"))


def _reason_to_self_destruct(mind: Mind) -> Line | None:
    """A wolf who is lost anyway can still keep the others from speaking."""
    if mind.ask.kind is not AskKind.SPEAK or not plan.may_self_destruct(mind):
        return None
    waiting = [s for s in mind.claims.seers if s in mind.memory.yet_to_speak and s not in mind.pack]
    seers = [seer for seer in waiting if len(mind.claims.checks[seer]) < mind.day]
    is_planned = plan.self_destructs_today(mind)
    if not (seers or is_planned or mind.unspoken > 0.5):
        return None
    stake = mind.foresight.exiles[mind.me] - mind.foresight.today(mind.ballot)
    features = {"self_destructs": 1, "silences_seer": bool(seers), "stake": stake}
    is_as_agreed = is_planned and stake > -SECOND_WIND
    if not (is_as_agreed or mind.whether(Decision.SELF_DESTRUCT, **features)):
        return None
    return Line(f"motives.self_destruct.{'seer' if seers else 'talk'}", seers[0] if seers else None)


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
