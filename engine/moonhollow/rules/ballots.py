"""One ballot, for the badge or for exile: cast at once, then shown by name."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import cast

from moonhollow.rules.asks import Ask, AskKind, Barred, Choice
from moonhollow.rules.events import BallotCounted
from moonhollow.rules.interrupts import at_a_break
from moonhollow.rules.refusals import Rule
from moonhollow.rules.seats import Seat
from moonhollow.rules.table import Flow, Table

SHERIFF_WEIGHT = 1.5
_OFF_THE_BALLOT = {AskKind.ELECT: Rule.NOT_A_CANDIDATE, AskKind.VOTE: Rule.PARDONED}


def hold_ballot(
    table: Table,
    kind: AskKind,
    ballot_round: int,
    voters: Sequence[Seat],
    candidates: Sequence[Seat],
) -> Flow[tuple[Seat, ...]]:
    """Return the seats with the most votes: none if all abstain, several on a tie.

    Voters and candidates come in seat order, and an act out of turn may take some from the lists.
    """
    rule = Rule.NOT_TIED if ballot_round > 1 else _OFF_THE_BALLOT[kind]

    def is_unopposed() -> bool:
        return kind is AskKind.ELECT and len(candidates) < 2

    def asks() -> list[Ask]:
        papers = _papers(tuple(table.alive), tuple(candidates), rule, table.rules.self_vote)
        return [] if is_unopposed() else [table.ask(seat, kind, *papers[seat]) for seat in voters]

    votes = cast(Mapping[Seat, Seat | None], (yield from at_a_break(table, asks)))
    if is_unopposed():
        return tuple(candidates)
    ballot = BallotCounted(kind, ballot_round, tuple(votes.items()), tally(votes, table.sheriff))
    table.emit(ballot)
    return ballot.leaders


@lru_cache(1024)
def _papers(
    alive: tuple[Seat, ...], candidates: tuple[Seat, ...], rule: Rule, self_vote: bool
) -> Mapping[Seat, tuple[tuple[Choice, ...], Barred]]:
    """What each seat would have on its ballot paper, and what not."""
    off_ballot = tuple([(seat, rule) for seat in alive if seat not in candidates])
    papers = dict.fromkeys(alive, ((None, *candidates), off_ballot))
    if not self_vote:
        for voter in candidates:
            others = [seat for seat in candidates if seat != voter]
            papers[voter] = (None, *others), ((voter, Rule.NO_SELF_VOTE), *off_ballot)
    return papers


def tally(
    votes: Mapping[Seat, Seat | None], sheriff: Seat | None
) -> tuple[tuple[Seat, float], ...]:
    """Most votes first."""
    counts: dict[Seat, float] = {}
    for voter, target in votes.items():
        if target is not None:
            counts[target] = counts.get(target, 0.0) + (SHERIFF_WEIGHT if voter == sheriff else 1)
    return tuple(sorted(sorted(counts.items()), key=itemgetter(1), reverse=True))
