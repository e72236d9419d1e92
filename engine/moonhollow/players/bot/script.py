"""What a bot says when it has the floor, and in what order: a set speech, or a remark."""

from collections import Counter

from moonhollow.players.bot import initiatives, replies, worlds
from moonhollow.players.bot.answers import address, answer_questions, explain_check
from moonhollow.players.bot.draft import CHORUS, Draft
from moonhollow.players.bot.hand import CHATTER
from moonhollow.players.bot.plan import CAMPAIGNS
from moonhollow.players.bot.promises import plan_checks
from moonhollow.players.bot.sheriff import means_to_withdraw
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.events import Spoke
from moonhollow.rules.proofs import Exit
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Stance, StanceKind
from moonhollow.talk.claims import Heard
from moonhollow.talk.phrasing import Line
from moonhollow.talk.roles import CHECKS, is_seer

SHORT = 2
"""In lines."""


def write_speech(draft: Draft) -> None:
    mind, standpoint = draft.mind, draft.standpoint
    _open(draft)
    _take_up_what_is_owed(draft)
    if mind.ask.kind is AskKind.SPEAK:
        # On an open floor, one who is accused in passing can save their breath for later.
        is_due = len(replies.accusers_of(mind)) > mind.board.rules.open_floor
        is_due &= len(draft.lines) < SHORT
        if is_due or any(seat not in mind.seating.bots for seat in replies.accusers_of(mind)):
            replies.defend(draft, may_ask=mind.board.rules.open_floor)
        _weigh_good_check(draft)
    elif mind.ask.kind is AskKind.CAMPAIGN and draft.standpoint.story.pressed:
        replies.defend(draft, may_ask=False)
    _keep_checks_in_view(draft)
    has_laid_out = _frame_the_day(draft)
    if standpoint.seer and not (draft.has(StanceKind.READ) or _is_in_a_chorus(draft)):
        draft.take_side(standpoint.seer)
    if (suspect := standpoint.suspect) and not draft.has(StanceKind.VOTE):
        _recall_habit(draft, suspect)
        if standpoint.calls_vote or not draft.has(StanceKind.SUSPECT, suspect):
            draft.accuse(suspect, calls_vote=standpoint.calls_vote)
    is_thorough = _has_room(draft) and mind.dares(mind.temper.thorough / (1 + _packs_named(draft)))
    if (draft.leads or is_thorough) and mind.ask.kind not in CAMPAIGNS and not has_laid_out:
        worlds.name_pack(draft)
    if standpoint.trusted and not draft.has(StanceKind.TRUST) and _has_room(draft):
        draft.vouch(standpoint.trusted)
    _close(draft)


def _keep_checks_in_view(draft: Draft) -> None:
    """A seer says why it checked whom it did, and never lets a wolf that it found slip away."""
    mind, news = draft.mind, draft.standpoint.story.checks
    is_unforeseen = len(news) == 1 and mind.me not in mind.claims.check_plans
    if is_unforeseen and mind.claims.dead.isdisjoint({mind.me, *news}) and mind.dares(0.5):
        explain_check(draft, *news)
    told = [report for report in mind.claims.reports[mind.me] if report.kind in CHECKS]
    if (
        told
        and (draft.standpoint.story.pressed or mind.ask.kind is AskKind.LAST_WORDS)
        and not news
    ):
        draft.recall_reports(told)
    at_large = [seat for seat, is_wolf in draft.reasons.checks.items() if is_wolf]
    at_large = [seat for seat in at_large if seat in mind.others and seat not in mind.lovers]
    untold = [seat for seat in at_large if not draft.has(StanceKind.CHECKED_WOLF, seat)]
    if untold:
        reports = (Stance(StanceKind.CHECKED_WOLF, seat) for seat in untold)
        draft.say(Line("speech.my_check_too", tuple(untold)), *reports)


def _frame_the_day(draft: Draft) -> bool:
    """The day's first speaker counts the exiles. Returns whether it laid out a duel of seers."""
    mind = draft.mind
    if mind.ask.kind is not AskKind.SPEAK:
        return False
    if mind.day > 1 and mind.memory.order[:1] == (mind.me,):
        worlds.count_exiles(draft)
    is_due = len(draft.lines) < SHORT and mind.dares(mind.temper.thorough)
    return is_due and not is_seer(draft.reasons.role) and worlds.lay_out_duel(draft)


def write_remark(draft: Draft) -> None:
    """Its hand went up without a thought for what it would say, so it always finds something."""
    mind = draft.mind
    today = [heard for heard in mind.claims.speeches if heard.day == mind.day]
    may_ask = sum(heard.spoke.kind is AskKind.REMARK for heard in today) < CHATTER
    last = today[-1].spoke if today else None
    if last and last.seat not in mind.seating.bots and _says_nothing(last):
        draft.say(Line("speech.puzzled", to=last.seat))
    if last and last.seat in mind.claims.confessed:
        replies.react(draft, today[-1])
    has_moved = _own_up_to_new_side(draft)
    was_owed = _take_up_what_is_owed(draft)
    was_owed |= len(draft.lines) <= SHORT and replies.defend(draft, may_ask=may_ask)
    cue = _cue(draft, today)
    if was_owed or (cue and replies.react(draft, cue)) or draft.lines:
        if has_moved or (len(draft.lines) <= SHORT and not draft.has(StanceKind.ASK)):
            replies.settle_vote(draft)
    elif not replies.settle_vote(draft):
        asking = initiatives.questions(draft, mind.others if may_ask else [])
        options = asking, initiatives.arguments(draft), initiatives.requests(draft)
        if not initiatives.take_best(draft, *options):
            _restate(draft)


def _own_up_to_new_side(draft: Draft) -> bool:
    """What it will say may rest on another seer than the one it last backed. Returns if it does."""
    claims, seer = draft.mind.claims, draft.reasons.seer
    left = claims.backed.get(draft.mind.me)
    is_new = left and seer in claims.rivals(left) and seer != draft.mind.me
    if seer and is_new:
        draft.take_side(seer)
    return bool(seer and is_new)


def _says_nothing(spoke: Spoke) -> bool:
    return spoke.kind is AskKind.REMARK and not spoke.speech.stances


def _is_in_a_chorus(draft: Draft) -> bool:
    """Whether its badge vote has shown its side, and the others have said the rest."""
    mind, standpoint = draft.mind, draft.standpoint
    callers = [*mind.claims.calls[mind.day].values()].count(standpoint.suspect or mind.me)
    has_shown_side = mind.claims.backed.get(mind.me) == standpoint.seer
    return has_shown_side and standpoint.calls_vote and callers >= CHORUS


def _packs_named(draft: Draft) -> int:
    """How many of today's speeches have suspected several seats."""
    mind = draft.mind
    suspicions = mind.claims.of_kind(StanceKind.SUSPECT)
    by_speech = Counter(said.moment for said in suspicions if said.day == mind.day)
    return sum(count > 1 for count in by_speech.values())


def _has_room(draft: Draft) -> bool:
    """For something that could wait. An open floor is where it would be said."""
    return len(draft.lines) < (SHORT if draft.mind.board.rules.open_floor else 2 * SHORT)


def _restate(draft: Draft) -> None:
    if suspect := draft.standpoint.suspect:
        draft.call_vote(suspect)
    else:
        draft.say(Line("speech.unsure"))


def _take_up_what_is_owed(draft: Draft) -> bool:
    """News of its own, a misquote, and questions. Returns whether it replied to anyone."""
    mind = draft.mind
    draft.tell_story()
    if mind.ask.kind is AskKind.REMARK and (asked := mind.claims.questions_to(mind.me)):
        address(draft, 0, asked[-1].speaker)
    has_corrected = replies.correct(draft)
    has_answered = answer_questions(draft)
    return replies.acknowledge_request(draft) or has_answered or has_corrected


def _cue(draft: Draft, today: list[Heard]) -> Heard | None:
    """The speech to react to: a person's, if it is one of the last two, or else a fresh remark."""
    mind = draft.mind
    recent = [heard for heard in today[-2:] if heard in mind.claims.since_last_spoke(mind.me)]
    if people := [heard for heard in recent if heard.spoke.seat not in mind.seating.bots]:
        return people[-1]
    is_fresh = recent and recent[-1].spoke.kind is AskKind.REMARK
    return recent[-1] if is_fresh and mind.dares(0.6) else None


def _open(draft: Draft) -> None:
    mind, standpoint = draft.mind, draft.standpoint
    kind, role = mind.ask.kind, draft.reasons.role
    if kind is AskKind.LAST_WORDS:
        if mind.memory.deaths[mind.me].exit is not Exit.EXILED:
            draft.say(Line("speech.farewell.night"))
        elif mind.pretends and mind.memory.is_shown(mind.me):
            draft.say(Line("speech.farewell.caught"))
        elif mind.claim and mind.claim.has_power:
            draft.say(Line("speech.farewell.power", role=mind.claim))
        elif not standpoint.story.claim:
            draft.say(Line("speech.farewell.exiled"))
    elif kind is AskKind.CAMPAIGN_TIE:
        key = "speech.race.tie_seer" if is_seer(role) else "speech.race.tie"
        draft.say(Line(key), Stance(StanceKind.ELECT, mind.me))
    elif kind is AskKind.CAMPAIGN and not is_seer(role) and not standpoint.story.pressed:
        is_leaving = standpoint.seer or means_to_withdraw(mind)
        draft.say(Line("speech.race.modest" if is_leaving else "speech.race.plain"))
    elif kind is AskKind.DEFEND:
        why = draft.reasons.in_favour(mind.me)
        line = Line("speech.plea.because", mind.me, why=draft.cite(why)) if why else None
        draft.say(line or Line("speech.plea.alone"))


def _close(draft: Draft) -> None:
    mind, kind = draft.mind, draft.mind.ask.kind
    checks, suspect = draft.reasons.checks, draft.standpoint.suspect
    if is_seer(draft.reasons.role) and (plan := plan_checks(mind, checks, suspect)):
        key, seat, heir, stances = plan
        draft.say(Line(f"speech.plan.{key}", seat, heir), *stances)
    elif kind is AskKind.CAMPAIGN and not is_seer(draft.reasons.role) and means_to_withdraw(mind):
        draft.say(Line("speech.race.step_aside", link="and"))
    if kind in CAMPAIGNS or kind is AskKind.DEFEND:
        return
    if kind is AskKind.SPEAK and not draft.stances:
        if (seer := draft.reasons.seer) and seer != mind.me:
            draft.take_side(seer)
        else:
            draft.say(_indecision(draft))
    # One who has only joined in owes the table something of their own.
    is_bare = [line.key for line in draft.lines] == ["speech.vote_settled"]
    if draft.leads:
        for order in worlds.orders(draft):
            draft.say(*order)
    elif len(draft.lines) <= SHORT and mind.dares(0.4 * is_bare + mind.temper.chatty / 2):
        to_come = [s for s in mind.memory.yet_to_speak if s != mind.me and kind is AskKind.SPEAK]
        initiatives.take_best(
            draft, initiatives.questions(draft, to_come), initiatives.requests(draft)
        )


def _indecision(draft: Draft) -> Line:
    mind = draft.mind
    seers = [seat for seat in mind.claims.seers if seat in mind.others]
    has_side = mind.me in mind.claims.backed
    if len(seers) == 2 and not has_side and all(0.25 < mind.face.wolf[s] < 0.75 for s in seers):
        return Line("speech.torn", seers[0], seers[1])
    return Line("speech.unsure" if mind.claims.speeches else "speech.first")


def _weigh_good_check(draft: Draft) -> None:
    """A good check from a seer whom the bot does not back (金水端着)."""
    mind, claims = draft.mind, draft.mind.claims
    news = {heard.spoke.seat for heard in claims.since_last_spoke(mind.me)}
    for seer in claims.seers:
        is_doubted = seer != draft.reasons.seer and claims.rivals(seer) and seer in mind.others
        is_latest = list(claims.checks[seer].items())[-1:] == [(mind.me, False)]
        if is_doubted and is_latest and seer in news:
            draft.say(Line("speech.doubt_good_check", seer))


def _recall_habit(draft: Draft, suspect: Seat) -> None:
    """The first to accuse the person each day tells them if they are repeating an old trick."""
    watch, claims = draft.mind.habit_watches.get(suspect), draft.mind.claims
    if not watch:
        return
    charges = claims.of_kind(StanceKind.SUSPECT)
    if any(said.stance.seat == suspect and said.day == claims.day for said in charges):
        return
    for trait, way in watch.wolfish_streaks()[:1]:
        role = way if isinstance(way, Role) else None
        trick = Line(f"habits.did.{trait}.{'role' if role else way}", role=role)
        draft.say(Line("habits.said", suspect, why=trick), Stance(StanceKind.SUSPECT, suspect))
