"""Whether a program wants the open floor.

It goes by the public record, its temper and its luck. Neither its role nor its beliefs come into
it, so who speaks, and when, tells nothing of the deal. Bots keep their own chatter short, and save
the rest of the floor for answering anyone who is not a bot.
"""

from moonhollow.players.bot.temper import TEMPERS
from moonhollow.players.player import Seating
from moonhollow.rules.boards import Role
from moonhollow.rules.events import Spoke
from moonhollow.rules.lots import derive
from moonhollow.rules.open_floor import Exchange
from moonhollow.rules.speech import Stance, StanceKind, Topic
from moonhollow.talk.debate import Debate

CHATTER = 5
"""The remarks after which bots start nothing new among themselves."""
SPARKS = 9
"""How many hands would go up unprompted as the floor opens, if every bot were of the chattiest."""
CONTENT = 0.3
"""What is left of the urge of one whose call most of the table has joined."""
CROWDED = 9
"""The remarks after which a person gets one reply, and no second opinion."""


def wants_floor(seating: Seating, exchange: Exchange, debate: Debate) -> bool:
    # One lot a remark, so that a hand stays down when someone else passes.
    lot = derive(seating.luck, f"hand/{debate.day}/{exchange.remarks.total()}") / 2**64
    return lot < _urge(seating, exchange, debate)


def wants_pack_floor(seating: Seating, exchange: Exchange) -> bool:
    """To answer a packmate who is not a bot. Only the pack hears of it."""
    latest = exchange.latest
    if seating.seat in exchange.questioned:
        return True
    return bool(latest and latest.seat not in seating.bots and not latest.speech.is_empty)


def _urge(seating: Seating, exchange: Exchange, debate: Debate) -> float:
    me, temper = seating.seat, TEMPERS[seating.personality]
    total, own = exchange.remarks.total(), exchange.remarks[me]
    if me in exchange.questioned:
        return 1
    if wrong := [each.cited for each in debate.uncorrected() if each.speaker != me]:
        return 1 if any(cited.seat == me for cited in wrong) else temper.notices
    # The latest first, back to the last of the set speeches.
    recent = [heard.spoke for heard in debate.speeches[: -total - 2 : -1]]
    people = [place for place, spoke in enumerate(recent) if spoke.seat not in seating.bots]
    since_person = people[0] if people else None
    if me in exchange.just_addressed and since_person == 0:
        return 1
    if me in debate.calls[debate.day] and debate.has_news_for(me) and total <= CROWDED:
        return 1  # It may have a vote to move, and must say so.
    # That a rival calls it a liar is no news.
    accusers = [seat for seat in exchange.accused.get(me, ()) if seat not in debate.rivals(me)]
    if accusers and not own and total <= CHATTER + 1:
        return 0.45 * len(accusers) + 0.3 * (me in exchange.just_addressed)
    if total and total < CROWDED and _is_a_power_claim(recent[0]) and not own:
        return 0.3 + 0.4 * temper.chatty
    living = len(debate.board.roles) - len(debate.dead)
    urge = SPARKS * temper.chatty / living * (1 - total / (CHATTER + 1)) / (1 + 3 * own)
    urge *= total < CHATTER
    calls = debate.calls[debate.day]
    if 2 * [*calls.values()].count(calls.get(me, me)) > living:
        urge *= CONTENT
    if since_person is None or any(spoke.seat == me for spoke in recent[:since_person]):
        return urge
    stances = recent[since_person].speech.stances
    claim = debate.standing.get(me)
    if claim and any(_is_for(claim, stance) for stance in stances):
        return 1
    if since_person < 3 and any(_is_for_all(stance) for stance in stances):
        return 0.7
    if since_person == 0:
        return (0.3 + 0.5 * temper.chatty) / (1 + own)
    is_news = any(each.kind in (StanceKind.BECAUSE, StanceKind.CLAIM) for each in stances)
    wants_second_opinion = is_news and since_person == 1 and total < CROWDED
    return max(urge, wants_second_opinion * (0.1 + 0.3 * temper.chatty))


def _is_a_power_claim(spoke: Spoke) -> bool:
    claims = (each.role for each in spoke.speech.stances if each.kind is StanceKind.CLAIM)
    return any(role and role.has_power for role in claims)


def _is_for(claim: Role, stance: Stance) -> bool:
    """Whether it is a request to this role, or a question that only such a role can answer."""
    if stance.topic is Topic.NIGHT and stance.seat is None:
        return claim.has_power and bool(claim.spec.wakes)
    return bool(stance.effect and claim.can(stance.effect))


def _is_for_all(stance: Stance) -> bool:
    return stance.topic not in (None, Topic.NIGHT) and stance.seat is None
