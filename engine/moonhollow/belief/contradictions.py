"""Public claims that cannot all be true, or that a speaker's own acts belie."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import TypeAlias

from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.proofs import cards_shown
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import REPORTED_EFFECTS, Stance, StanceKind
from moonhollow.talk.check_plans import BADGE_BRANCHES
from moonhollow.talk.claims import Claims
from moonhollow.talk.roles import CHECKS, faults_of, reporters_on
from moonhollow.text.catalogue import Words

Revealed: TypeAlias = dict[Seat, tuple[tuple[Role, ...], int]]
"""By seat: the roles of which it is known to hold one, and since when."""


@dataclass(frozen=True, slots=True)
class Contradiction:
    """Things said or done in public that cannot all be honest."""

    kind: str
    """Names the wording."""
    seats: tuple[Seat, ...]
    """Those whose word is in doubt."""
    moments: tuple[int, ...]
    """The indices of the events that clash, in order."""
    target: Seat | None = None
    role: Role | None = None
    other_role: Role | None = None

    def text(self, words: Words) -> str:
        return words(
            f"copilot.contradiction.{self.kind}",
            seats=words.listing(self.seats),
            target=self.target,
            a_role=words(f"roles.{self.role}.a_name") if self.role else "",
            other=words(f"roles.{self.other_role}.a_name") if self.other_role else "",
        )


def contradictions(events: Sequence[ev.Event]) -> list[Contradiction]:
    """From the public events of any view, in the order they came to light."""
    claims, is_past_dawn = Claims(), True
    found: list[Contradiction] = []
    dead: set[Seat] = set()
    revealed: Revealed = {}
    for moment, event in enumerate(events):
        before = claims.snapshot()
        claims.learn(event)
        match event:
            case ev.Spoke():
                found += _in_speech(before, claims, dead if is_past_dawn else None)
            case ev.BallotCounted(kind=AskKind.VOTE, round=1):
                found += _votes_against_checks(claims, moment, event)
            case ev.NightFell():
                is_past_dawn = False
            case ev.Dawn():
                dead, is_past_dawn = dead.union(event.dead), True
            case ev.Exiled():
                dead.add(event.seat)
        for seat, roles in cards_shown(event, claims.board).items():
            if seat not in revealed or len(roles) < len(revealed[seat][0]):
                revealed[seat] = roles, moment
    found += [*_crowded_roles(claims, revealed), *_disproved(claims, revealed)]
    return sorted(found, key=lambda contradiction: contradiction.moments[-1])


def _claimed_at(claims: Claims, seat: Seat) -> int:
    """When the seat first made the outright claim that it still keeps to."""
    own = [said for said in claims.of_kind(StanceKind.CLAIM) if said.speaker == seat]
    return [*takewhile(lambda said: said.stance == own[-1].stance, reversed(own))][-1].moment


def _reported_at(claims: Claims, seat: Seat, report: Stance) -> int:
    return next(s.moment for s in claims.said if (s.speaker, s.stance) == (seat, report))


def _in_speech(before: Claims, claims: Claims, dead: set[Seat] | None) -> Iterator[Contradiction]:
    """What is wrong with the latest speech. `dead` is None while the night's are unnamed."""
    _, spoke, moment = claims.speeches[-1]
    speaker, story = spoke.seat, claims.reports[spoke.seat]
    was, claim = before.roles.get(speaker), claims.roles.get(speaker)
    if was and was is not claim:
        moments = _claimed_at(before, speaker), moment
        kind = "changed_claim" if claim else "withdrew_claim"
        yield Contradiction(kind, (speaker,), moments, None, was, claim)
    if (promised := claims.broken_plans.get(speaker)) != before.broken_plans.get(speaker):
        promises = claims.of_kind(StanceKind.WILL_CHECK, *BADGE_BRANCHES)
        made = [s.moment for s in promises if (s.speaker, s.stance.seat) == (speaker, promised)]
        yield Contradiction("broke_plan", (speaker,), (made[0], moment), promised)
    for place in range(len(before.reports[speaker]), len(story)):
        report, told = story[place], story[: place + 1]
        if claim and claim not in reporters_on(claims.board, report.kind):
            clash = tuple(sorted({_claimed_at(claims, speaker), moment}))
            yield Contradiction("report_without_power", (speaker,), clash, report.seat, claim)
        for fault in faults_of(report, told, claims.board, claim, claims.day):
            alike = [r for r in told if REPORTED_EFFECTS[r.kind] is REPORTED_EFFECTS[report.kind]]
            alike = [r for r in alike if fault != "changed_check" or r.seat == report.seat]
            clash = tuple(sorted({_reported_at(claims, speaker, each) for each in alike}))
            yield Contradiction(fault, (speaker,), clash, report.seat)
        must_kill = dead is not None and not claims.board.roles_that_can(Effect.SLEEP)
        if report.kind is StanceKind.POISONED and must_kill and report.seat not in (dead or ()):
            yield Contradiction("poisoned_lives", (speaker,), (moment,), report.seat)


def _votes_against_checks(
    claims: Claims, moment: int, ballot: ev.BallotCounted
) -> Iterator[Contradiction]:
    for voter, target in ballot.votes:
        if (report := Stance(StanceKind.CHECKED_GOOD, target)) in claims.reports[voter]:
            moments = _reported_at(claims, voter, report), moment
            yield Contradiction("voted_own_good", (voter,), moments, target)


def _crowded_roles(claims: Claims, revealed: Revealed) -> Iterator[Contradiction]:
    """Among the claims that still stand."""
    for role in dict.fromkeys(claims.board.roles):
        shown_at = [at for roles, at in revealed.values() if roles == (role,)]
        seats = sorted(s for s, r in claims.roles.items() if r is role and s not in claims.shown)
        places = claims.board.roles.count(role) - len(shown_at)
        if seats and len(seats) > places:
            moments = tuple(sorted(shown_at + [_claimed_at(claims, seat) for seat in seats]))
            kind = "rival_claims" if places else "role_taken"
            yield Contradiction(kind, tuple(seats), moments, None, role)


def _disproved(claims: Claims, revealed: Revealed) -> Iterator[Contradiction]:
    for seat, (roles, shown_at) in revealed.items():
        role, claim = claims.shown.get(seat), claims.roles.get(seat)
        if claim and claim not in roles:
            moments = tuple(sorted((_claimed_at(claims, seat), shown_at)))
            kind = "claim_disproved" if role else "claim_belied"
            yield Contradiction(kind, (seat,), moments, None, claim, role)
        for result in set(CHECKS) - {CHECKS[each.spec.checks_as_wolf] for each in roles}:
            for speaker, reports in claims.reports.items():
                if (report := Stance(result, seat)) in reports:
                    moments = tuple(sorted((_reported_at(claims, speaker, report), shown_at)))
                    kind = f"{result}_disproved" if role else "check_belied"
                    yield Contradiction(kind, (speaker,), moments, seat, role)
