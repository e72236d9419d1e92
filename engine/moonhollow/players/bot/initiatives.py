"""What a bot may bring up of its own accord: a question, a fresh reason, a plea, a request.

Each comes with what it is worth: for a reason, what it would do to the listeners' beliefs.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from moonhollow.players.bot.answers import name_suspects
from moonhollow.players.bot.draft import Draft
from moonhollow.players.bot.reasons import GOOD, Reason, stated
from moonhollow.players.bot.worlds import orders
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Ground, Stance, StanceKind, Topic
from moonhollow.talk.claims import Claims
from moonhollow.talk.phrasing import Line

_TO_EXPLAIN = (
    Ground.VOTED,
    Ground.ELECTED,
    Ground.BROKE_WORD,
    Ground.CHANGED_SIDE,
    Ground.ABSTAINED,
    Ground.STAYED,
)
PERSON_FIRST = 1.8
"""How much likelier a question is to go to someone who is not a bot."""


class Initiative(NamedTuple):
    worth: float
    take: Callable[[], None]


def take_best(draft: Draft, *options: Iterator[Initiative]) -> bool:
    """Returns whether there was any."""
    found = [each for group in options for each in group]
    if found:
        max(found, key=lambda each: each.worth * (0.4 + draft.mind.rng.random())).take()
    return bool(found)


def questions(draft: Draft, seats: list[Seat]) -> Iterator[Initiative]:
    """For those of these seats whom nobody has asked anything today."""
    mind, claims, wolf = draft.mind, draft.mind.claims, draft.reasons.wolf
    asked = {said.stance.seat for said in claims.of_kind(StanceKind.ASK) if said.day == mind.day}
    calls = claims.calls[mind.day]
    for seat in seats:
        if seat in asked or draft.reasons.checks.get(seat) or draft.reasons.has_my_role(seat):
            continue
        keen = PERSON_FIRST if seat not in mind.seating.bots else 1
        why = draft.reasons.against(seat) if wolf[seat] > GOOD else None
        if why and why.is_fresh and why.fact and _needs_explaining(seat, why.fact, claims):
            yield Initiative(keen * why.appeal, partial(_ask_why, draft, why))
        if seat in claims.seers:
            if seat != draft.reasons.seer and (checks := list(claims.checks[seat])):
                yield Initiative(keen * 0.15, partial(_ask_of_check, draft, seat, checks[-1]))
            continue
        if seat in mind.seating.bots and seat in mind.memory.yet_to_speak:
            continue  # It will say all this unasked.
        if len(claims.seers) > 1 and seat not in claims.backed:
            yield Initiative(keen * 0.35, partial(_ask, draft, seat, Topic.SIDE))
        if seat not in calls and seat not in claims.suspects:
            yield Initiative(keen * 0.3, partial(_ask, draft, seat, Topic.SUSPECTS))
        if [*calls.values()].count(seat) > 2 and seat not in claims.standing:
            yield Initiative(keen * 0.4, partial(_ask, draft, seat, Topic.ROLE))


def arguments(draft: Draft) -> Iterator[Initiative]:
    mind, reasons, suspect = draft.mind, draft.reasons, draft.standpoint.suspect
    calls = Counter(mind.claims.calls[mind.day].values())
    if suspect and (why := reasons.against(suspect)) and why.is_fresh and why.fact:
        yield Initiative(why.appeal, partial(_press, draft, suspect, why))
    for seat, votes in calls.items():
        why = reasons.in_favour(seat) if seat in mind.others and reasons.wolf[seat] < GOOD else None
        if why and why.is_fresh:
            yield Initiative(why.appeal * votes / 3, partial(_plead, draft, seat, why))
    today = [said for said in mind.claims.said if said.day == mind.day]
    if suspect and not any(said.stance.kind is StanceKind.AMONG for said in today):
        yield Initiative(0.15, partial(name_suspects, draft))
    if suspect and len(calls) > 1 and calls[suspect] > 1:
        rival, votes = next(each for each in calls.most_common() if each[0] != suspect)
        if abs(votes - calls[suspect]) < 2 and rival != mind.me:
            yield Initiative(0.25, partial(_rally, draft, suspect, rival))


def requests(draft: Draft) -> Iterator[Initiative]:
    """To the power roles that may still be alive, once a day for each power."""
    mind, claims, seer = draft.mind, draft.mind.claims, draft.reasons.seer
    for line, stance in orders(draft):
        yield Initiative(0.3, partial(draft.say, line, stance))
    made = {s.stance.effect for s in claims.of_kind(StanceKind.REQUEST) if s.day == mind.day}
    if seer and seer in mind.others and seer not in claims.check_plans and Effect.CHECK not in made:
        known = {draft.standpoint.suspect, *claims.checks[seer], *claims.standing}
        if unknown := [seat for seat in mind.others if seat not in known]:
            seat = min(unknown, key=lambda seat: abs(draft.reasons.wolf[seat] - 0.5))
            line = Line("speech.request.check", seat, role=claims.standing[seer])
            stance = Stance(StanceKind.REQUEST, seat, effect=Effect.CHECK)
            yield Initiative(0.3, partial(draft.say, line, stance))


def _needs_explaining(seat: Seat, fact: Stance, claims: Claims) -> bool:
    """A ballot for the seer whom the seat still backs explains itself."""
    is_own_side = fact.ground is Ground.ELECTED and fact.other in claims.sides[seat][-1:]
    return fact.ground in _TO_EXPLAIN and not is_own_side


def _ask_of_check(draft: Draft, seer: Seat, checked: Seat) -> None:
    question = Stance(StanceKind.ASK, seer, other=checked, topic=Topic.WHY)
    draft.say(Line("speech.ask.check", checked, to=seer), question)


def _ask(draft: Draft, seat: Seat, topic: Topic) -> None:
    draft.say(Line(f"speech.ask.{topic}", to=seat), Stance(StanceKind.ASK, seat, topic=topic))


def _ask_why(draft: Draft, why: Reason) -> None:
    assert why.fact
    draft.cite(why)
    question = Stance(StanceKind.ASK, why.fact.seat, topic=Topic.WHY)
    draft.say(Line("speech.ask.why", why=stated(why.fact), to=why.fact.seat), question)


def _press(draft: Draft, seat: Seat, why: Reason) -> None:
    line = Line("speech.suspect_more", seat, why=draft.cite(why))
    draft.say(line, Stance(StanceKind.SUSPECT, seat))


def _plead(draft: Draft, seat: Seat, why: Reason) -> None:
    draft.say(Line("speech.trust_plea", seat, why=draft.cite(why)), Stance(StanceKind.TRUST, seat))


def _rally(draft: Draft, seat: Seat, rival: Seat) -> None:
    draft.say(Line("speech.vote_split", seat, rival), Stance(StanceKind.VOTE, seat))
