"""A bot's answers to questions, from what it believes or pretends to."""

from moonhollow.players.bot.draft import Draft
from moonhollow.players.bot.reasons import BAD, GOOD
from moonhollow.players.bot.standpoint import SUSPECTED
from moonhollow.players.bot.voting import doubt
from moonhollow.players.bot.worlds import name_pack
from moonhollow.rules.asks import AskKind
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Ground, Stance, StanceKind, Topic
from moonhollow.talk.claims import Said
from moonhollow.talk.phrasing import Line
from moonhollow.talk.roles import is_seer

MOST_ANSWERS = 3
_HOSTILE_ACTS = (Ground.VOTED, Ground.ACCUSED)
_FRIENDLY_ACTS = (Ground.ELECTED, Ground.BACKED)
_GRAVITY: dict[Ground | None, int] = {Ground.BROKE_WORD: 1, Ground.RAN: -1, Ground.CLAIMED: -1}
_EXCUSES = {
    Ground.ABSTAINED: "had_nothing",
    Ground.SILENT: "had_nothing",
    Ground.DODGED: "had_nothing",
    Ground.RAN: "ran",
    Ground.WITHDREW: "withdrew",
    Ground.STAYED: "stayed",
    Ground.CLAIMED: "claimed",
    Ground.OUTLIVED: "outlived",
    Ground.ACCUSER_DIED: "framed",
    Ground.ALLIED: "allied",
    Ground.CLAIMED_LATE: "claimed_late",
    Ground.CHANGED_CLAIM: "own_up",
    Ground.MISQUOTED: "own_up",
}


def answer_questions(draft: Draft) -> bool:
    """Those by name come first. Returns whether there were any."""
    mind = draft.mind
    questions = [said for said in mind.claims.questions_to(mind.me) if _is_due(draft, said)]
    questions.sort(key=lambda said: not said.stance.seat)
    by_matter: dict[tuple[Topic | None, Seat | None], Said] = {}
    for said in questions:
        by_matter.setdefault((said.stance.topic, said.stance.other), said)
    for matter, said in list(by_matter.items())[:MOST_ANSWERS]:
        start = len(draft.lines)
        _answer(draft, said)
        address(draft, start, said.speaker)
        askers = (q.speaker for q in questions if (q.stance.topic, q.stance.other) == matter)
        draft.imply(*(Stance(StanceKind.ANSWER, seat) for seat in askers))
    return bool(questions)


def _is_due(draft: Draft, question: Said) -> bool:
    """One "nothing to report" does for all who slept, and a confessed wolf is owed nothing."""
    claims, role = draft.mind.claims, draft.reasons.role
    if question.stance.topic is Topic.NIGHT and question.stance.seat is None:
        return bool(role and role.spec.wakes) or claims.speeches[-1].moment == question.moment
    return question.speaker not in claims.confessed


def address(draft: Draft, start: int, seat: Seat) -> None:
    """Turn the line at `start` to this seat, unless it is dead or the line speaks of it."""
    if start < len(draft.lines) and seat in draft.mind.others:
        line = draft.lines[start]
        named = (*(line.who if isinstance(line.who, tuple) else (line.who,)), line.other)
        if line.to is None and seat not in named:
            draft.lines[start] = line._replace(to=seat, link=None)


def facts_put_to(draft: Draft, speaker: Seat) -> list[Stance]:
    """The true things that this speaker has said of the bot since it last spoke."""
    claims, me = draft.mind.claims, draft.mind.me
    recent = {heard.moment for heard in claims.since_last_spoke(me)}
    return [
        each.fact
        for each in claims.arguments
        if each.fact and each.fact.seat == me and each.speaker == speaker and each.moment in recent
    ]


def explain(draft: Draft, facts: list[Stance], to: Seat) -> bool:
    """Account for the gravest of these facts about the bot. Returns whether it had one to give."""
    for fact in sorted(facts, key=lambda fact: _GRAVITY.get(fact.ground, 0), reverse=True):
        if fact.ground is Ground.BROKE_WORD:
            _explain_broken_word(draft, fact, to)
        elif fact.ground in _HOSTILE_ACTS and fact.other:
            _explain_hostility(draft, fact.other, fact.day, to)
        elif fact.ground in _FRIENDLY_ACTS and fact.other:
            _explain_support(draft, fact.other, to)
        elif fact.ground is Ground.CHANGED_SIDE:
            _explain_change_of_side(draft, to)
        elif fact.ground in (Ground.RAN, Ground.CLAIMED) and is_seer(draft.reasons.role):
            draft.say(Line("speech.answer.claimed_seer", to=to))
        elif fact.ground in _EXCUSES:
            draft.say(Line(f"speech.answer.{_EXCUSES[fact.ground]}", to=to))
        else:
            continue
        return True
    return False


def _answer(draft: Draft, said: Said) -> None:
    topic, about, asker = said.stance.topic, said.stance.other, said.speaker
    if topic is Topic.ROLE:
        _on_role(draft)
    elif topic is Topic.NIGHT:
        _on_night(draft)
    elif topic is Topic.SIDE:
        _on_side(draft)
    elif topic is Topic.WHY:
        _on_why(draft, asker, about)
    elif about:
        _on_seat(draft, about, asker)
    else:
        name_suspects(draft)


def _on_role(draft: Draft) -> None:
    """Being asked is part of the bot's story, so any new claim has been made by now."""
    if draft.has(StanceKind.CLAIM):
        return
    if role := draft.reasons.role:
        draft.say(Line("speech.answer.role", role=role), Stance(StanceKind.CLAIM, role=role))
    else:
        draft.say(Line("speech.answer.role_withheld"))


def _on_night(draft: Draft) -> None:
    mind, role = draft.mind, draft.reasons.role
    if reports := mind.claims.reports[mind.me]:
        draft.recall_reports(list(reports))
    elif not draft.standpoint.story.reports:
        key = "night_withheld" if not role else "night_idle" if role.spec.wakes else "night_asleep"
        draft.say(Line(f"speech.answer.{key}", role=role))


def _on_side(draft: Draft) -> None:
    mind, seer = draft.mind, draft.reasons.seer
    if seer == mind.me:
        draft.say(Line("speech.answer.own_side"), Stance(StanceKind.CLAIM, role=draft.reasons.role))
    elif seer:
        draft.take_side(seer)
    elif len(seers := mind.claims.seers) > 1:
        draft.say(Line("speech.torn", seers[0], seers[1]))
    elif seers:
        draft.say(Line("speech.answer.doubt_seer", seers[0]))
    else:
        draft.say(Line("speech.answer.no_seer"))


def _on_seat(draft: Draft, seat: Seat, asker: Seat) -> None:
    mind, wolf = draft.mind, draft.reasons.wolf[seat]
    if seat == mind.me:
        draft.say(Line("speech.rebuff", to=asker))
    elif seat == draft.reasons.seer:
        draft.take_side(seat)
    elif seat in mind.memory.deaths:
        verdict = "wolf" if wolf > BAD else "good" if wolf < GOOD else "unsure"
        draft.say(Line(f"speech.answer.dead_{verdict}", seat))
    elif seat == draft.standpoint.suspect or (wolf > SUSPECTED and doubt(mind, seat) > SUSPECTED):
        draft.accuse(seat)
    elif wolf < GOOD:
        draft.vouch(seat)
    else:
        draft.say(Line("speech.answer.no_read", seat, to=asker))


def name_suspects(draft: Draft) -> None:
    """The chief one with a reason, and then the rest of the pack as the bot sees it (狼坑)."""
    if suspect := draft.standpoint.suspect:
        draft.accuse(suspect, calls_vote=draft.standpoint.calls_vote, may_echo=False)
    if not name_pack(draft) and not suspect:
        draft.say(Line("speech.unsure"))


def _on_why(draft: Draft, asker: Seat, about: Seat | None) -> None:
    mind, claims = draft.mind, draft.mind.claims
    if draft.has(StanceKind.DISPUTE, asker):  # The question rested on a misquote.
        return
    if about and about in claims.checks[mind.me] and is_seer(draft.reasons.role):
        explain_check(draft, about, asker)
    elif about != asker and explain(draft, facts_put_to(draft, asker), asker):
        return
    elif about and about != mind.me:
        acts = [
            f for f in claims.facts_about(mind.me) if f.ground in _HOSTILE_ACTS + _FRIENDLY_ACTS
        ]
        latest = sorted((f for f in acts if f.other == about), key=lambda f: f.day or 0)[-1:]
        if not explain(draft, latest, asker):
            _on_seat(draft, about, asker)
    elif claims.likes[mind.me].get(asker) is False:
        _explain_hostility(draft, asker, None, asker)
    elif target := claims.calls[mind.day].get(mind.me) or claims.suspects.get(mind.me):
        if asker not in mind.seating.bots:  # The question may have been about something unheard.
            draft.say(Line("speech.answer.if_my_vote", target, to=asker))
        _explain_hostility(draft, target, None, asker)
    else:
        name_suspects(draft)


def explain_check(draft: Draft, seat: Seat, to: Seat | None = None) -> None:
    mind = draft.mind
    promised = Stance(StanceKind.WILL_CHECK, seat)
    was_promised = any(s.speaker == mind.me and s.stance == promised for s in mind.claims.said)
    is_first = next(iter(draft.reasons.checks)) == seat
    key = "planned" if was_promised else "blind" if is_first else "doubt"
    if is_first and abs(seat - mind.me) in (1, len(mind.board.roles) - 1):
        key = "neighbour"
    draft.say(Line(f"speech.answer.check_{key}", seat, to=to))


def _explain_broken_word(draft: Draft, fact: Stance, to: Seat) -> None:
    mind = draft.mind
    ballots = (b for day, b in mind.claims.ballots if day == fact.day and b.kind is AskKind.VOTE)
    if (ballot := next(ballots, None)) is None:
        draft.say(Line("speech.answer.plan_changed", fact.other, to=to))
    elif (target := dict(ballot.votes).get(mind.me)) is None:
        draft.say(Line("speech.answer.had_nothing", to=to))
    elif target in ballot.leaders and target != to:
        draft.say(Line("speech.answer.with_table", target, fact.other, to=to))
    else:
        _explain_hostility(draft, target, fact.day, to)


def _explain_change_of_side(draft: Draft, to: Seat) -> None:
    *earlier, seer = draft.mind.claims.sides[draft.mind.me]
    left = next(seat for seat in earlier if seat != seer)
    if why := draft.reasons.against(left) or draft.reasons.in_favour(seer):
        draft.say(Line("speech.answer.because", why=draft.cite(why), to=to))
    else:
        draft.say(Line("speech.answer.was_fooled", left, to=to))


def _explain_hostility(draft: Draft, seat: Seat, day: int | None, to: Seat) -> None:
    mind, reasons = draft.mind, draft.reasons
    rivals = mind.claims.rivals(seat)
    if reasons.wolf[seat] < GOOD and seat != draft.standpoint.suspect:
        draft.say(Line("speech.answer.was_wrong", seat, to=to))
    elif reasons.checks.get(seat):
        draft.say(Line("speech.answer.my_check", seat, to=to))
    elif why := reasons.against(seat, day):
        given = (a.fact for a in mind.claims.arguments if (a.day, a.speaker) == (mind.day, mind.me))
        if to in mind.seating.bots and why.fact in given:
            draft.say(Line("speech.answer.said_why", seat, to=to))
        else:
            draft.say(Line("speech.answer.because", seat, why=draft.cite(why), to=to))
    elif reasons.seer in rivals and reasons.seer != mind.me:
        draft.say(Line("speech.answer.other_seer", seat, reasons.seer, to=to))
    else:
        draft.say(Line("speech.answer.hunch", seat, to=to))


def _explain_support(draft: Draft, seat: Seat, to: Seat) -> None:
    reasons = draft.reasons
    if reasons.wolf[seat] > BAD:
        draft.say(Line("speech.answer.was_fooled", seat, to=to))
    elif why := reasons.in_favour(seat):
        draft.say(Line("speech.answer.because", seat, why=draft.cite(why), to=to))
    else:
        draft.say(
            Line(f"speech.answer.{'my_seer' if seat == reasons.seer else 'liked'}", seat, to=to)
        )
    if seat == reasons.seer:
        draft.imply(Stance(StanceKind.READ, seat, draft.mind.claims.standing[seat]))
