"""What the public log shows of a seat, as citations, and whether a cited fact is among them."""

from collections.abc import Iterator
from dataclasses import replace

from moonhollow.rules.asks import AskKind
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Ground, Stance, StanceKind, citation, is_charge
from moonhollow.talk.claims import FRIENDLY, HOSTILE, Claims

MATTERS_OF_OPINION = frozenset(
    {Ground.BACKED, Ground.ACCUSED, Ground.SILENT, Ground.DODGED, Ground.MISQUOTED}
)
"""The record can bear these out, but cannot refute them: it holds only what was understood."""
_ALIKE = {
    Ground.VOTED: (Ground.ELECTED,),
    Ground.ELECTED: (Ground.BACKED,),
    Ground.WITHDREW: (Ground.CHANGED_CLAIM,),
    Ground.BACKED: (Ground.ELECTED,),
    Ground.ACCUSED: (Ground.VOTED,),
    Ground.CHANGED_SIDE: (Ground.BROKE_WORD, Ground.CHANGED_CLAIM),
    Ground.CHANGED_CLAIM: (Ground.CHANGED_SIDE, Ground.BROKE_WORD),
    Ground.BROKE_WORD: (Ground.CHANGED_SIDE, Ground.CHANGED_CLAIM),
}
"""What people loosely mean by a ground, such as "voted for" of the sheriff's election."""


def facts_about(claims: Claims, seat: Seat) -> list[Stance]:
    """Every citation of this seat that the ballots, claims and speeches bear out."""
    return [*_ballots(claims, seat), *_claims(claims, seat), *_talk(claims, seat)]


def fact_meant(cited: Stance, facts: list[Stance]) -> Stance | None:
    """The fact that a citation stands for. A slip over the day is forgiven."""
    assert cited.ground
    for ground in (cited.ground, *_ALIKE.get(cited.ground, ())):
        matches = [
            fact
            for fact in facts
            if fact.ground is ground
            and cited.other in (None, fact.other)
            and cited.role in (None, fact.role)
        ]
        if matches:
            return next((fact for fact in matches if fact.day == cited.day), matches[-1])
    return None


def is_refuted(cited: Stance, claims: Claims, facts: list[Stance]) -> bool:
    """Whether the log shows that a citation which matches no fact is wrong."""
    called = claims.calls[claims.day].get(cited.seat or 0)
    if cited.ground is Ground.VOTED and called and cited.day in (None, claims.day):
        return called != cited.other  # "She voted Mei" may be said of today's call.
    if cited.ground in (Ground.CHANGED_SIDE, Ground.CHANGED_CLAIM, Ground.BROKE_WORD):
        return not _has_wavered(facts)
    if cited.ground is Ground.STAYED:
        return cited.seat not in claims.runners or cited.seat in claims.withdrawn
    if cited.ground is Ground.ALLIED:
        seat, other = cited.seat or 0, cited.other or 0
        return bool(_votes_of(claims, seat)) and not _votes_of(claims, seat) & _votes_of(
            claims, other
        )
    return cited.ground not in MATTERS_OF_OPINION


def what_happened(cited: Stance, facts: list[Stance]) -> Stance | None:
    """The true fact to set against a false citation, such as whom the seat did vote for."""
    kinds = (Ground.VOTED, Ground.ABSTAINED)
    same = kinds if cited.ground in kinds else (cited.ground,)
    instead = [fact for fact in facts if fact.ground in same]
    return next(
        (fact for fact in instead if fact.day == cited.day), instead[-1] if instead else None
    )


def _has_wavered(facts: list[Stance]) -> bool:
    backed = {fact.other for fact in facts if fact.ground is Ground.BACKED}
    return any(f.ground in (Ground.ACCUSED, Ground.VOTED) and f.other in backed for f in facts)


def _votes_of(claims: Claims, seat: Seat) -> set[tuple[int, Seat]]:
    """Whom it voted for, by the ballot's place among them."""
    ballots = enumerate(dict(ballot.votes).get(seat) for _, ballot in claims.ballots)
    return {(place, target) for place, target in ballots if target}


def _ballots(claims: Claims, seat: Seat) -> Iterator[Stance]:
    shared: dict[Seat, list[bool]] = {}
    for day, ballot in claims.ballots:
        votes = dict(ballot.votes)
        if seat not in votes:
            continue
        target, is_exile = votes[seat], ballot.kind is AskKind.VOTE
        ground = Ground.ABSTAINED if not target else Ground.VOTED if is_exile else Ground.ELECTED
        yield citation(ground, seat, target, day=day)
        called = claims.promised.get(day, {}).get(seat)
        if is_exile and ballot.round == 1 and called not in (None, target):
            yield citation(Ground.BROKE_WORD, seat, called, day=day)
        for other in votes.keys() - {seat}:
            shared.setdefault(other, []).append(target is not None and votes[other] == target)
    yield from (
        citation(Ground.ALLIED, seat, other)
        for other, alike in sorted(shared.items())
        if len(alike) > 1 and all(alike)
    )
    if seat in claims.runners:
        yield citation(Ground.RAN, seat)
    if seat in claims.withdrawn:
        yield citation(Ground.WITHDREW, seat)
    if seat in claims.stayers:
        yield citation(Ground.STAYED, seat)
    yield from (citation(Ground.GOT_BADGE, seat, s) for s, to in claims.heirs.items() if to == seat)


def _claims(claims: Claims, seat: Seat) -> Iterator[Stance]:
    for speaker, reports in claims.reports.items():
        for report in reports:
            if report.seat == seat and report.kind in _REPORTED:
                yield citation(_REPORTED[report.kind], seat, speaker)
    if seat in claims.broken_plans:
        yield citation(Ground.BROKE_WORD, seat, claims.broken_plans[seat])
    if seat in claims.retracted:
        yield citation(Ground.CHANGED_CLAIM, seat)
    if (role := claims.standing.get(seat)) is None:
        return
    yield (claimed := citation(Ground.CLAIMED, seat, role=role))
    claimants = claims.claimants(role)
    days = (
        s.day
        for s in claims.of_kind(StanceKind.CLAIM)
        if (s.speaker, s.stance.role) == (seat, role)
    )
    since = next(days, claims.day)
    if role.has_power and not claims.rivals(seat):
        yield replace(claimed, ground=Ground.UNOPPOSED)
    for rival in claims.rivals(seat):
        is_first = claimants.index(seat) < claimants.index(rival)
        order = Ground.CLAIMED_FIRST if is_first else Ground.CLAIMED_LATE
        yield replace(claimed, ground=order, other=rival)
        if claims.night_deaths.get(rival, 0) > since and seat not in claims.dead:
            yield replace(claimed, ground=Ground.OUTLIVED, other=rival)


_REPORTED = {
    StanceKind.CHECKED_GOOD: Ground.CLEARED,
    StanceKind.CHECKED_WOLF: Ground.NAMED_WOLF,
    StanceKind.SAVED: Ground.SAVED,
}


def _talk(claims: Claims, seat: Seat) -> Iterator[Stance]:
    if len(set(claims.sides[seat])) > 1:
        yield citation(Ground.CHANGED_SIDE, seat)
    for heard in claims.speeches:
        day, speaker, stances = heard.day, heard.spoke.seat, heard.spoke.speech.stances
        if speaker != seat:
            died_next = claims.night_deaths.get(speaker) == day + 1 and seat not in claims.dead
            if died_next and any(each.seat == seat and each.kind in HOSTILE for each in stances):
                yield citation(Ground.ACCUSER_DIED, seat, speaker, day=day)
            continue
        if claims.said_nothing(heard):
            yield citation(Ground.SILENT, seat, day=day)
        for stance in stances:
            kind, other = stance.kind, stance.seat
            if kind is StanceKind.CLAIM:
                yield citation(Ground.CLAIMED, seat, role=stance.role)
            elif other in (None, seat) or kind is StanceKind.DISPUTE:
                continue
            elif is_charge(stance):
                yield citation(Ground.ACCUSED, seat, other, day=day)
            elif kind in FRIENDLY or kind in (StanceKind.READ, StanceKind.ELECT):
                yield citation(Ground.BACKED, seat, other, day=day)
