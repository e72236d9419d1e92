"""Where a bot stands as it speaks: its story, its seer, its suspects. The script says how much."""

from dataclasses import dataclass

from moonhollow.players.bot.mind import Mind
from moonhollow.players.bot.story import Story, tell_story
from moonhollow.players.bot.voting import believed_seer, doubt, weigh
from moonhollow.rules.asks import AskKind
from moonhollow.rules.seats import Seat
from moonhollow.talk.roles import is_seer

ROOM = 4
"""The most things that a standpoint holds, besides a side."""
CAMPAIGNS = (AskKind.CAMPAIGN, AskKind.CAMPAIGN_TIE)
WORTH_NAMING = 0.6
"""A suspect must be this near to the likeliest wolf, who may be out of bounds."""
TRUSTED = 0.25
SUSPECTED = 0.45


@dataclass(slots=True)
class Standpoint:
    """Where a bot stands at one turn."""

    story: Story
    seer: Seat | None = None
    trusted: Seat | None = None
    suspect: Seat | None = None
    second_suspect: Seat | None = None
    calls_vote: bool = False
    """On the suspect."""


def take_standpoint(mind: Mind) -> Standpoint:
    story = tell_story(mind)
    if mind.is_wolf and (story.claim or story.reports):
        _get_into_character(mind, story)
    standpoint = Standpoint(story)
    if _may_hold_back(mind, story) and mind.dares(mind.tactics.holds_back):
        return standpoint
    room = ROOM - bool(story.claim) - len({report.kind for report in story.reports})
    if mind.ask.kind in CAMPAIGNS:
        _campaign(mind, standpoint)
    else:
        _argue(mind, standpoint, room)
    return standpoint


def _may_hold_back(mind: Mind, story: Story) -> bool:
    """Not if the table is waiting for this speaker: to lead, to report or to answer."""
    memory, role = mind.memory, story.claim or mind.claim
    leads = mind.me == memory.sheriff or (role is not None and role.has_power)
    was_checked = any(mind.me in mind.claims.checks[seer] for seer in mind.claims.seers)
    return mind.ask.kind is AskKind.SPEAK and not (leads or was_checked or story.pressed)


def _get_into_character(mind: Mind, story: Story) -> None:
    """Think as if the lie about to be told were true, so that the rest of the speech fits it."""
    checks = {**mind.claims.checks[mind.me], **story.checks}
    mind.pose_as(story.claim or mind.claim, checks)


def _campaign(mind: Mind, standpoint: Standpoint) -> None:
    if is_seer(standpoint.story.claim or mind.claim):
        return
    seer = believed_seer(mind)
    if seer and mind.claims.rivals(seer) and mind.ask.kind is AskKind.CAMPAIGN:
        standpoint.seer = seer


def _argue(mind: Mind, standpoint: Standpoint, room: int) -> None:
    memory, tactics, wolf = mind.memory, mind.tactics, mind.face.wolf
    seats = mind.others
    if mind.ask.kind is AskKind.DEFEND:
        seats = [seat for seat in memory.order if seat != mind.me]
    cases = weigh(mind, seats)
    just_cleared = [seat for seat, is_wolf in standpoint.story.checks.items() if not is_wolf]
    ranked = [s for s in seats if cases[s].total > -1 and s not in just_cleared]
    # It takes a check to accuse someone who has not had their say.
    ranked = [
        s for s in ranked if s in mind.claims.heard or _is_named_wolf(mind, s, standpoint.story)
    ]
    ranked.sort(key=lambda seat: -cases[seat].total)
    is_called = ranked and ranked[0] == mind.claims.calls[mind.day].get(mind.me)
    if (
        ranked
        and not is_called
        and cases[ranked[0]].total < max(wolf[seat] for seat in seats) * WORTH_NAMING
    ):
        ranked = []
    if ranked:
        standpoint.suspect = suspect = ranked[0]
        is_sure = wolf[suspect] > 0.7 or mind.me == memory.sheriff
        standpoint.calls_vote = is_sure or mind.dares(
            tactics.calls_vote * min(1, 2 * wolf[suspect])
        )
        room -= 1 + standpoint.calls_vote
    seer = believed_seer(mind)
    if seer and seer not in (mind.me, standpoint.suspect):
        is_news = mind.claims.sides[mind.me][-1:] != (seer,)
        is_disputed = mind.claims.rivals(seer) and not memory.is_shown(seer)
        if is_news and (seer not in memory.deaths or is_disputed):
            standpoint.seer, room = seer, room - 1
    if len(ranked) > 1 and room > 0 and not _is_on_side(mind, ranked[1], seer):
        is_plausible = min(wolf[ranked[1]], cases[ranked[1]].total) > SUSPECTED
        if is_plausible and mind.dares(tactics.names_two):
            standpoint.second_suspect, room = ranked[1], room - 1
    named = (seer, standpoint.suspect, standpoint.second_suspect)
    friends = [
        seat
        for seat in mind.others
        if wolf[seat] < TRUSTED
        and seat not in named
        and seat not in just_cleared
        and not mind.claims.likes[mind.me].get(seat)
        and not _is_across_the_table(mind, seat, seer)
        and (seat in mind.claims.heard or (seer and seat in mind.claims.checks[seer]))
    ]
    if friends and room > 0 and mind.dares(tactics.vouches):
        standpoint.trusted = mind.best(friends, lambda seat: -doubt(mind, seat))


def _is_named_wolf(mind: Mind, seat: Seat, story: Story) -> bool:
    reported = [story.checks, *(mind.claims.checks[seer] for seer in mind.claims.standing)]
    return any(checks.get(seat) for checks in reported)


def _is_on_side(mind: Mind, seat: Seat, seer: Seat | None) -> bool:
    """Whether this is the believed seer, someone they cleared, or someone their rival framed."""
    if seer is None:
        return False
    checks = mind.claims.checks
    is_framed = any(checks[rival].get(seat) for rival in mind.claims.rivals(seer))
    return seat == seer or not checks[seer].get(seat, not is_framed)


def _is_across_the_table(mind: Mind, seat: Seat, seer: Seat | None) -> bool:
    """Whether vouching for this seat would be backing both camps, or one's own accuser."""
    if mind.claims.rivals(seat) or mind.claims.likes[seat].get(mind.me) is False:
        return True
    return seer is not None and mind.claims.backed.get(seat) in mind.claims.rivals(seer)
