"""A seer's promises, true or false: whom to check next, and what the badge will mean (警徽流)."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from moonhollow.players.bot.features import Decision
from moonhollow.players.bot.judgement import Option
from moonhollow.players.bot.mind import Mind
from moonhollow.rules.asks import AskKind
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Stance, StanceKind


class Promise(NamedTuple):
    key: str
    """Names its wording."""
    seat: Seat
    heir: Seat | None
    """If the seat is a wolf."""
    stances: tuple[Stance, ...]


def plan_checks(mind: Mind, checks: Mapping[Seat, bool], suspect: Seat | None) -> Promise | None:
    """For a seer who holds the badge or is running for it, unless today's plan still stands."""
    kind, plan = mind.ask.kind, mind.claims.check_plans.get(mind.me)
    has_badge = kind is AskKind.SPEAK and mind.me == mind.memory.sheriff
    if not (has_badge or kind is AskKind.CAMPAIGN):
        return None
    if plan and plan.day == mind.day and mind.claims.dead.isdisjoint(plan.named):
        return None
    unknown = [s for s in mind.others if s not in checks and s not in mind.claims.seers]
    if kind is AskKind.CAMPAIGN:  # A candidate may yet claim to be the seer.
        unknown = [seat for seat in unknown if seat not in mind.memory.runners]
    leaving = {*mind.claims.calls[mind.day].values(), suspect}
    unknown = [seat for seat in unknown if seat not in leaving] or unknown
    unknown = [seat for seat in unknown if seat != suspect]
    if not unknown:
        return None
    seat = mind.choose(Decision.CHECK, check_options(mind, unknown))
    heir = next((s for s in mind.others if checks.get(s) is False), None)
    stances = (
        Stance(StanceKind.WILL_CHECK, seat),
        Stance(StanceKind.BADGE_IF_GOOD, seat, other=seat),
        Stance(StanceKind.BADGE_IF_WOLF, seat, other=heir),
    )
    return Promise("heir" if heir else "tear", seat, heir, stances)


def check_options(mind: Mind, seats: Sequence[Seat]) -> list[Option[Seat]]:
    """A rival claimant needs no check where only wolves lie, nor does a seat that is settled."""
    claims, wolf, wanted = mind.claims, mind.face.wolf, requested(mind, Effect.CHECK)
    liars = () if mind.cards.bluffers and mind.ask.kind is AskKind.CHECK else claims.seers
    seats = [s for s in seats if 0 < wolf[s] < 1 and s not in (*liars, *mind.lovers)] or seats
    rivals_picks = {seat for rival in claims.rivals(mind.me) for seat in claims.checks[rival]}
    beside = (1, len(mind.board.roles) - 1)
    return [
        Option(
            seat,
            {
                "doubtful": 4 * wolf[seat] * (1 - wolf[seat]),
                "checks_suspects": wolf[seat],
                "requested": wanted.get(seat, 0),
                "checks_power": claims.claims_power(seat) and not claims.rivals(seat),
                "checks_neighbour": not claims.speeches and abs(seat - mind.me) in beside,
                "checks_rivals_pick": seat in rivals_picks,
            },
        )
        for seat in seats
    ]


def promised_check(mind: Mind) -> Seat | None:
    """The seat that this bot said it would check in the night that began this day."""
    plan = mind.claims.check_plans.get(mind.me)
    return plan.seats[0] if plan and plan.day == mind.day - 1 else None


def requested(mind: Mind, effect: Effect) -> dict[Seat, float]:
    """How strongly the latest talk asked for a power on each seat, by trust in who asked."""
    claims, asked = mind.claims, {}
    latest = claims.speeches[-1].day if claims.speeches else 0
    for said in claims.of_kind(StanceKind.REQUEST):
        if said.stance.effect is effect and said.day == latest and said.speaker != mind.me:
            asked[said.speaker] = said.stance.seat
    wanted: dict[Seat, float] = {}
    for speaker, seat in asked.items():
        if seat:
            wanted[seat] = min(1, wanted.get(seat, 0) + (1 - mind.face.wolf[speaker]) ** 2)
    return wanted
