"""Where a bot stands as it speaks: its story, its seer, its suspects. The script says how much."""

from dataclasses import dataclass

from moonhollow.players.bot.features import Decision
from moonhollow.players.bot.mind import Mind
from moonhollow.players.bot.plan import CAMPAIGNS
from moonhollow.players.bot.story import Story, tell_story
from moonhollow.players.bot.voting import believed_seer, doubt, exile_options
from moonhollow.rules.asks import AskKind
from moonhollow.rules.seats import Seat
from moonhollow.talk.roles import is_seer

WORTH_NAMING = 0.6
"""A suspect must be this near to the likeliest wolf, who may be out of bounds."""
TRUSTED = 0.25
SUSPECTED = 0.45
SURE = 0.78


@dataclass(slots=True)
class Standpoint:
    """Where a bot stands at one turn."""

    story: Story
    seer: Seat | None = None
    """If taking that side would be news."""
    trusted: Seat | None = None
    suspect: Seat | None = None
    calls_vote: bool = False
    """On the suspect."""


def take_standpoint(mind: Mind) -> Standpoint:
    story = tell_story(mind)
    if mind.pretends and (story.claim or story.reports):
        _get_into_character(mind, story)
    standpoint = Standpoint(story)
    if mind.ask.kind in CAMPAIGNS:
        _campaign(mind, standpoint)
    else:
        _argue(mind, standpoint)
    return standpoint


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


def _argue(mind: Mind, standpoint: Standpoint) -> None:
    claims, wolf, story = mind.claims, mind.face.wolf, standpoint.story
    seer = believed_seer(mind)
    standpoint.suspect = suspect = _suspect(mind, story)
    standpoint.calls_vote = suspect is not None and _calls_vote(mind, story, suspect)
    if seer and seer not in (mind.me, suspect):
        is_news = claims.sides[mind.me][-1:] != (seer,)
        is_disputed = claims.rivals(seer) and not mind.memory.is_shown(seer)
        if is_news and (seer not in mind.memory.deaths or is_disputed):
            standpoint.seer = seer
    friends = [
        seat
        for seat in mind.others
        if wolf[seat] < TRUSTED
        and seat not in (seer, suspect, *story.checks)
        and not claims.likes[mind.me].get(seat)
        and not _is_across_the_table(mind, seat, seer)
        and (seat in claims.heard or (seer and seat in claims.checks[seer]))
    ]
    if friends and not (story.claim and story.reports) and mind.dares(mind.temper.vouches):
        standpoint.trusted = mind.best(friends, lambda seat: -doubt(mind, seat))


def _suspect(mind: Mind, story: Story) -> Seat | None:
    claims, wolf = mind.claims, mind.face.wolf
    seats = [seat for seat in mind.memory.tied or mind.others if seat != mind.me]
    if mind.me in mind.memory.deaths:
        seats = mind.others
    seats = [seat for seat in seats if seat not in mind.memory.pardoned]
    bar = WORTH_NAMING * max((wolf[seat] for seat in seats), default=0)
    called = claims.calls[mind.day].get(mind.me)
    reported = [story.checks, *(claims.checks[each] for each in claims.seers)]
    # It takes a check to accuse someone who has not had their say.
    seats = [s for s in seats if s in claims.heard or any(checks.get(s) for checks in reported)]
    seats = [s for s in seats if wolf[s] >= bar or s == called]
    options = exile_options(mind, seats)
    return mind.choose(Decision.SUSPECT, options) if options else None


def _calls_vote(mind: Mind, story: Story, suspect: Seat) -> bool:
    """A call is a promise, so one who may yet hear better only names a suspect."""
    claims, memory, wolf = mind.claims, mind.memory, mind.face.wolf[suspect]
    calls = claims.calls[mind.day]
    leads = mind.me == memory.sheriff or is_seer(story.claim or mind.claim)
    is_last_word = mind.ask.kind in (AskKind.LAST_WORDS, AskKind.DEFEND) or not mind.unspoken
    if mind.me in calls or is_last_word or (leads and wolf > SURE):
        return True
    awaited = [seat for seat in memory.yet_to_speak if seat in claims.seers and seat != mind.me]
    is_news_due = any(
        len(claims.checks[seer]) < mind.day and mind.face.wolf[seer] < SURE for seer in awaited
    )
    may_yet_claim = suspect in memory.yet_to_speak and suspect not in claims.standing
    is_too_soon = mind.day == 1 and len(claims.seers) < 2 and not memory.runners
    if wolf < SURE and (is_news_due or may_yet_claim or (is_too_soon and mind.unspoken > 0.4)):
        return False
    return mind.whether(
        Decision.CALL,
        calls_vote=1,
        call_when_sure=wolf,
        call_early=mind.unspoken,
        call_on_rival=bool(claims.rivals(suspect)),
        call_with_others=[*calls.values()].count(suspect) / (1 + len(calls)),
        call_later=mind.day > 1,
    )


def _is_across_the_table(mind: Mind, seat: Seat, seer: Seat | None) -> bool:
    """Whether vouching for this seat would be backing both camps, or one's own accuser."""
    if mind.claims.rivals(seat) or mind.claims.likes[seat].get(mind.me) is False:
        return True
    return seer is not None and mind.claims.backed.get(seat) in mind.claims.rivals(seer)
