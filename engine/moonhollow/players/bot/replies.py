"""What a bot says back to the table. A reply asserts nothing that a stance would have to carry."""

from collections.abc import Iterator

from moonhollow.players.bot.mind import Mind
from moonhollow.players.bot.reasons import BAD, GOOD, Reasons
from moonhollow.players.bot.standpoint import Standpoint
from moonhollow.rules.asks import AskKind
from moonhollow.rules.events import Spoke
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Stance, StanceKind
from moonhollow.talk.claims import HOSTILE
from moonhollow.talk.phrasing import Line
from moonhollow.talk.roles import is_seer


def answer_accusers(mind: Mind, reasons: Reasons) -> Line | None:
    memory = mind.memory
    accusers = _who_said(mind, HOSTILE)
    if not accusers:
        return None
    accuser = accusers[-1]
    for seat in accusers:
        if mind.claims.checks[seat].get(mind.me):
            return Line("speech.rebuff_check", seat)
    if is_seer(reasons.role):
        for seat in mind.claims.seers:
            if seat in mind.others and reasons.checks.get(seat) is False:
                return Line("speech.stand_down", seat)
        # There is no pleading with a wolf that one has checked.
        accusers = [seat for seat in accusers if not reasons.checks.get(seat)]
        doubters = [s for s in accusers if set(mind.claims.sides[s][-1:]) - {mind.me}]
        if doubters:
            return Line("speech.rebuff_doubter", doubters[-1])
        accusers = [seat for seat in accusers if seat not in mind.claims.seers]
        if not accusers:
            return None
        accuser = accusers[-1]
    elif accuser not in mind.claims.seers and _has_cleared(mind, reasons.seer):
        return Line("speech.rebuff_cleared", accuser, reasons.seer)
    if len(accusers) > 1:
        return Line("speech.rebuff_many", tuple(sorted(accusers[-3:])))
    for day, votes in memory.votes[AskKind.VOTE]:
        target = votes.get(mind.me)
        # The vote is no defence before someone who cast it too, or thinks well of its target.
        if not target or target in (accuser, votes.get(accuser), mind.claims.backed.get(accuser)):
            continue
        was_right = reasons.wolf[target] > BAD and mind.public.wolf[target] > BAD
        if was_right and not mind.claims.likes[accuser].get(target):
            return Line("speech.rebuff_record", accuser, target, day=day)
    return Line("speech.rebuff", accuser)


def remarks(mind: Mind, standpoint: Standpoint) -> Iterator[Line]:
    """Things worth a word before the bot's own case, the most pressing first."""
    memory = mind.memory
    today = [heard.spoke for heard in mind.claims.speeches if heard.day == mind.day]
    has_spoken = any(spoke.seat == mind.me for spoke in today)
    if not has_spoken and (switch := _own_switch(mind)):
        yield switch
    for seer in _who_said(mind, (StanceKind.CHECKED_GOOD,))[-1:]:
        if mind.claims.rivals(seer) and standpoint.seer != seer and not has_spoken:
            yield Line("speech.thanks_check", seer)
    if today and today[-1].seat != mind.me and today[-1].seat not in memory.deaths:
        yield from _to_last_speaker(mind, standpoint, today[-1])
    for friend in _who_said(mind, (StanceKind.TRUST,))[-1:]:
        if friend not in (standpoint.suspect, standpoint.second_suspect, standpoint.trusted):
            yield Line("speech.thanks", friend)


def about_the_night(mind: Mind) -> Iterator[Line]:
    """The day's first speaker has the news to remark on."""
    memory = mind.memory
    spoken = (h.day == mind.day and h.spoke.kind is AskKind.SPEAK for h in mind.claims.speeches)
    if mind.ask.kind is not AskKind.SPEAK or any(spoken):
        return
    dead = memory.last_dawn
    if len(dead) == 1:
        yield Line("speech.dawn.one", dead[0])
    else:
        yield Line("speech.dawn.many", dead) if dead else Line("speech.dawn.peace")


def _has_cleared(mind: Mind, seer: Seat | None) -> bool:
    return seer is not None and mind.claims.checks[seer].get(mind.me) is False


def _who_said(mind: Mind, kinds: tuple[StanceKind, ...]) -> list[Seat]:
    """The living who have lately taken such a stance on this bot."""
    speakers = [
        spoke.seat
        for day, spoke, _ in mind.claims.since_last_spoke(mind.me)
        if day == mind.day and spoke.seat not in mind.memory.deaths
        if any(s.seat == mind.me and _kind_of(s) in kinds for s in spoke.speech.stances)
    ]
    return list(dict.fromkeys(speakers))


def _kind_of(stance: Stance) -> StanceKind:
    """To take a seat for some kind of wolf is to suspect it."""
    return StanceKind.SUSPECT if stance.role and stance.role.is_wolf else stance.kind


def _own_switch(mind: Mind) -> Line | None:
    said = mind.claims.calls[mind.day - 1].get(mind.me)
    for day, votes in mind.memory.votes[AskKind.VOTE]:
        if day == mind.day - 1 and said and votes.get(mind.me) not in (None, said):
            return Line("speech.switched", votes[mind.me], said)
    return None


def _to_last_speaker(mind: Mind, standpoint: Standpoint, spoke: Spoke) -> Iterator[Line]:
    wolf, speaker = mind.face.wolf, spoke.seat
    suspects = (standpoint.suspect, standpoint.second_suspect)
    was_empty = mind.claims.said_nothing(mind.claims.speeches[-1])
    if was_empty and standpoint.suspect and speaker not in (*suspects, standpoint.trusted):
        yield Line("speech.prod", speaker)
    for stance in spoke.speech.stances:
        seat, role = stance.seat, stance.role
        if stance.kind is StanceKind.CLAIM and role and role.has_power and not is_seer(role):
            is_new = (
                speaker not in (*suspects, standpoint.trusted)
                and role is not standpoint.story.claim
            )
            if is_new and wolf[speaker] < BAD and not mind.claims.rivals(speaker):
                yield Line("speech.heard_claim", speaker, role=role)
        elif seat is None or seat in (mind.me, speaker) or seat in mind.memory.deaths:
            continue
        elif stance.kind in (StanceKind.SUSPECT, StanceKind.VOTE):
            if seat in suspects and speaker not in suspects and not standpoint.calls_vote:
                yield Line("speech.agree", speaker, seat)
            elif seat not in suspects and wolf[seat] < GOOD:
                yield Line("speech.disagree", speaker, seat)
        elif stance.kind is StanceKind.READ and is_seer(role):
            if standpoint.seer and standpoint.seer in mind.claims.rivals(seat):
                yield Line("speech.other_side", speaker, seat)
        elif stance.kind is StanceKind.TRUST and seat in suspects:
            yield Line("speech.doubt_trust", speaker, seat)
