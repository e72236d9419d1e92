"""What a bot says back, unasked: to a misquote, to its accusers, and to the last argument made."""

from moonhollow.belief.bearing import bearing
from moonhollow.players.bot.answers import explain, facts_put_to
from moonhollow.players.bot.draft import Draft
from moonhollow.players.bot.mind import Mind
from moonhollow.players.bot.reasons import BAD, GOOD, WORTH_CITING, stated
from moonhollow.players.bot.standpoint import SUSPECTED
from moonhollow.players.bot.worlds import name_pack
from moonhollow.rules.asks import AskKind
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Stance, StanceKind, Topic, is_charge
from moonhollow.talk.citations import what_happened
from moonhollow.talk.claims import Heard
from moonhollow.talk.phrasing import Line
from moonhollow.talk.roles import is_seer


def correct(draft: Draft) -> bool:
    """Set right a false citation. On the open floor a bot's hand was up for this, so it looks."""
    mind, claims = draft.mind, draft.mind.claims
    wrong = [each for each in claims.uncorrected() if each.speaker != mind.me]
    if mind.ask.kind is not AskKind.REMARK:
        wrong = [each for each in wrong if each in mind.attention.caught_out(claims)]
    if not wrong:
        return False
    speaker, cited = wrong[-1].speaker, wrong[-1].cited
    assert cited.seat
    to = speaker if speaker in mind.others else None
    if truth := what_happened(cited, claims.facts_about(cited.seat)):
        draft.say(Line("speech.dispute_fact", cited.seat, why=stated(truth), to=to), truth)
    else:
        denial = Line(f"reasons.denial.{cited.ground}", cited.seat)
        draft.say(Line("speech.dispute_fact", cited.seat, why=denial, to=to))
    draft.imply(Stance(StanceKind.DISPUTE, speaker))
    return True


def accusers_of(mind: Mind) -> list[Seat]:
    """The living who have charged this bot today, since it last spoke."""
    speakers = [
        spoke.seat
        for day, spoke, _ in mind.claims.since_last_spoke(mind.me)
        if day == mind.day and spoke.seat in mind.others
        if any(each.seat == mind.me and is_charge(each) for each in spoke.speech.stances)
    ]
    return list(dict.fromkeys(reversed(speakers)))[::-1]


def defend(draft: Draft, *, may_ask: bool) -> bool:
    """Meet the gravest charge, or else the latest. Returns whether there was one."""
    mind, claims, reasons = draft.mind, draft.mind.claims, draft.reasons
    accusers = [s for s in accusers_of(mind) if not draft.has(StanceKind.ANSWER, s)]
    accusers = [s for s in accusers if not draft.has(StanceKind.DISPUTE, s)]
    accusers = [s for s in accusers if s not in claims.confessed]
    if draft.standpoint.story.claim:  # The claim is its answer to a rival.
        accusers = [seat for seat in accusers if not reasons.has_my_role(seat)]
    if not accusers:
        return False
    framers = [seat for seat in accusers if claims.checks[seat].get(mind.me)]
    people = [seat for seat in accusers if seat not in mind.seating.bots]
    accuser = (people or framers or accusers)[-1]
    draft.imply(Stance(StanceKind.ANSWER, accuser))
    if accuser in framers:
        draft.say(Line("speech.rebuff_check", to=accuser), Stance(StanceKind.SUSPECT, accuser))
    elif reasons.checks.get(accuser) or reasons.has_my_role(accuser):
        is_cleared = reasons.checks.get(accuser) is False
        draft.say(Line("speech.stand_down" if is_cleared else "speech.rebuff_wolf", to=accuser))
        if mind.ask.kind is AskKind.REMARK and accuser == draft.standpoint.suspect:
            name_pack(draft)
    elif explain(draft, facts_put_to(draft, accuser), accuser):
        pass
    elif is_seer(reasons.role) and claims.backed.get(accuser) not in (None, mind.me):
        draft.say(Line("speech.rebuff_doubter", to=accuser))
    else:
        _protest(draft, accuser, accusers, may_ask)
    return True


def _protest(draft: Draft, accuser: Seat, accusers: list[Seat], may_ask: bool) -> None:
    mind, reasons = draft.mind, draft.reasons
    gave_reason = bool(facts_put_to(draft, accuser))
    why = reasons.in_favour(mind.me)
    if why and why.is_fresh and not (why.fact and why.fact.other == accuser):
        draft.say(Line("speech.rebuff_because", mind.me, why=draft.cite(why), to=accuser))
    elif may_ask and not gave_reason and len(accusers) == 1:
        question = Stance(StanceKind.ASK, accuser, other=mind.me, topic=Topic.WHY)
        draft.say(Line("speech.ask.why_me", to=accuser), question)
    elif len(accusers) > 2:
        draft.say(Line("speech.rebuff_many", tuple(sorted(accusers[-3:]))))
    else:
        draft.say(Line("speech.rebuff", to=accuser))


def react(draft: Draft, heard: Heard) -> bool:
    """Take up what someone has just said of others or themselves. False if nothing struck it."""
    mind, speaker, stances = draft.mind, heard.spoke.seat, heard.spoke.speech.stances
    if speaker not in mind.others:
        return False
    return (
        _to_claim(draft, speaker, stances)
        or _to_case(draft, heard)
        or _to_other_news(draft, speaker, stances)
    )


def _to_claim(draft: Draft, speaker: Seat, stances: tuple[Stance, ...]) -> bool:
    claims, suspect = draft.mind.claims, draft.standpoint.suspect
    kinds, role = {stance.kind for stance in stances}, claims.standing.get(speaker)
    is_new = sum(said.speaker == speaker for said in claims.of_kind(StanceKind.CLAIM)) == 1
    if speaker in claims.confessed and speaker == suspect:
        if claims.speeches[-1].spoke.seat != speaker or StanceKind.CLAIM not in kinds:
            draft.accuse(speaker, calls_vote=True, may_echo=False)
        else:
            against = Stance(StanceKind.SUSPECT, speaker), Stance(StanceKind.VOTE, speaker)
            draft.say(Line("speech.confession", to=speaker), *against)
    elif StanceKind.RETRACT_CLAIM in kinds and speaker in claims.retracted:
        draft.say(Line("speech.retraction", to=speaker))
    elif role and role.has_power and StanceKind.CLAIM in kinds and is_new:
        if draft.reasons.has_my_role(speaker):
            return draft.has(StanceKind.CLAIM)
        if rivals := claims.rivals(speaker):
            seats = tuple(sorted((speaker, rivals[0])))
            if draft.mind.cards.bluffers:
                draft.say(Line("speech.torn", speaker, rivals[0]))
            else:
                line = Line("speech.contested", speaker, rivals[0], role)
                draft.say(line, Stance(StanceKind.AMONG, seats=seats))
        else:
            key = "doubted" if speaker == suspect else "noted"
            draft.say(Line(f"speech.claim_{key}", role=role, to=speaker))
    else:
        return False
    settle_vote(draft)
    return True


def acknowledge_request(draft: Draft) -> bool:
    """Only one who has claimed the power can answer for it. Bots need no acknowledgement."""
    mind, role, wolf = draft.mind, draft.reasons.role, draft.reasons.wolf
    news = {heard.moment for heard in mind.claims.since_last_spoke(mind.me)}
    for day, speaker, stance, moment in mind.claims.of_kind(StanceKind.REQUEST):
        is_due = day == mind.day and moment in news and speaker not in mind.seating.bots
        is_mine = stance.effect and role and role.can(stance.effect)
        if is_due and is_mine and stance.seat and speaker in mind.others:
            is_unwelcome = wolf[speaker] > BAD or (is_charge(stance) and wolf[stance.seat] < GOOD)
            key = "refused" if is_unwelcome else "noted"
            line = Line(f"speech.request.{key}", stance.seat, to=speaker)
            draft.say(line, Stance(StanceKind.ANSWER, speaker))
            return True
    return False


def _to_case(draft: Draft, heard: Heard) -> bool:
    """A case for or against some third seat, or the speaker's own defence."""
    mind, speaker, stances = draft.mind, heard.spoke.seat, heard.spoke.speech.stances
    argued = [a for a in mind.claims.arguments if a.moment == heard.moment and a.fact]
    views = {a.cited.seat: a.is_against is not False for a in argued}
    for stance in stances:
        if stance.kind in (StanceKind.TRUST, StanceKind.SUSPECT, StanceKind.VOTE):
            views = {stance.seat: is_charge(stance)} | views | {stance.seat: is_charge(stance)}
    seat = next((s for s in views if s in mind.others), None)
    if seat is None:
        return False
    is_my_call = views[seat] and mind.claims.calls[mind.day].get(mind.me) == seat
    if is_my_call and speaker in mind.seating.bots:
        return False  # One bot need not tell another that they agree.
    wolf, direction = draft.reasons.wolf, 1 if views[seat] else -1
    facts = [a.fact for a in argued if a.fact and a.fact.seat == seat]
    has_a_point = any(direction * bearing(f, wolf, mind.claims) > WORTH_CITING / 2 for f in facts)
    own = (a for a in mind.claims.arguments if (a.day, a.speaker) == (mind.day, speaker))
    earlier = [a.fact for a in own if a not in argued]
    is_stale = facts and all(fact in earlier for fact in facts)
    if (
        is_stale
        and speaker not in mind.seating.bots
        and views[seat] != (seat == draft.standpoint.suspect)
    ):
        draft.say(Line("speech.heard_it", to=speaker), Stance(StanceKind.ANSWER, speaker))
    elif views[seat]:
        _to_accusation(draft, speaker, seat, has_a_point)
    else:
        _to_defence(draft, speaker, seat, has_a_point)
    return True


def _to_accusation(draft: Draft, speaker: Seat, seat: Seat, has_a_point: bool) -> None:
    mind, reasons = draft.mind, draft.reasons
    agree, dispute = Stance(StanceKind.AGREE, speaker), Stance(StanceKind.DISPUTE, speaker)
    if seat == draft.standpoint.suspect:
        why = reasons.against(seat)
        if why and why.is_fresh and why.fact:
            draft.say(Line("speech.agree_more", seat, why=draft.cite(why), to=speaker), agree)
        else:
            draft.say(Line("speech.agree", seat, to=speaker), agree)
        draft.imply(Stance(StanceKind.SUSPECT, seat))
        if mind.claims.calls[mind.day].get(mind.me) != seat:
            draft.call_vote(seat)
    elif has_a_point or reasons.wolf[seat] > SUSPECTED:
        draft.say(Line("speech.concede", seat, to=speaker), Stance(StanceKind.ANSWER, speaker))
        _hold_vote(draft)
    elif seat == reasons.seer:
        draft.say(Line("speech.dispute_seer", seat, to=speaker), dispute)
        draft.imply(Stance(StanceKind.READ, seat, mind.claims.standing[seat]))
    elif why := reasons.in_favour(seat):
        line = Line("speech.dispute_because", seat, why=draft.cite(why), to=speaker)
        draft.say(line, dispute, Stance(StanceKind.TRUST, seat))
    else:
        draft.say(Line("speech.disagree", seat, to=speaker), dispute)


def _to_defence(draft: Draft, speaker: Seat, seat: Seat, has_a_point: bool) -> None:
    if seat != draft.standpoint.suspect and (has_a_point or draft.reasons.wolf[seat] < SUSPECTED):
        draft.say(Line("speech.accept", seat, to=speaker), Stance(StanceKind.AGREE, speaker))
        settle_vote(draft)
    elif why := draft.reasons.against(seat):
        line = Line("speech.dispute_defence", seat, why=draft.cite(why), to=speaker)
        draft.say(line, Stance(StanceKind.DISPUTE, speaker), Stance(StanceKind.SUSPECT, seat))
    else:
        draft.say(Line("speech.unmoved", seat, to=speaker), Stance(StanceKind.DISPUTE, speaker))


def _to_other_news(draft: Draft, speaker: Seat, stances: tuple[Stance, ...]) -> bool:
    mind, seer = draft.mind, draft.reasons.seer
    agree, dispute = Stance(StanceKind.AGREE, speaker), Stance(StanceKind.DISPUTE, speaker)
    for stance in stances:
        if stance.kind is StanceKind.ABSTAIN:
            draft.say(Line("speech.dispute_abstaining", to=speaker), dispute)
        elif (
            stance.kind is StanceKind.READ and is_seer(stance.role) and seer not in (None, mind.me)
        ):
            is_mine = stance.seat == seer
            key = "speech.agree_side" if is_mine else "speech.dispute_side"
            read = Stance(StanceKind.READ, seer, mind.claims.standing[seer or 0])
            draft.say(Line(key, seer, to=speaker), agree if is_mine else dispute, read)
        elif (suspect := draft.standpoint.suspect) and suspect in stance.seats:
            draft.say(Line("speech.agree_among", suspect, to=speaker), agree)
            draft.imply(Stance(StanceKind.SUSPECT, suspect))
        else:
            continue
        return True
    return False


def settle_vote(draft: Draft) -> bool:
    """Tell the table if the bot's vote is no longer where it said. Returns whether it did."""
    mind, suspect = draft.mind, draft.standpoint.suspect
    called = mind.claims.calls[mind.day].get(mind.me)
    if draft.has(StanceKind.VOTE) or called == suspect:
        return False
    if suspect and (called or draft.standpoint.calls_vote):
        draft.accuse(suspect, calls_vote=True)
    elif called:
        draft.say(Line("speech.vote_withdrawn", called), Stance(StanceKind.RETRACT_VOTE))
    return bool(called) or draft.has(StanceKind.VOTE)


def _hold_vote(draft: Draft) -> None:
    if suspect := draft.standpoint.suspect:
        draft.call_vote(suspect)
        draft.lines[-1] = draft.lines[-1]._replace(link="but")
