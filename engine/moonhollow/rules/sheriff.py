"""The sheriff's election and the badge."""

from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.ballots import hold_ballot
from moonhollow.rules.events import (
    BadgeLost,
    BadgePassed,
    CandidatesStood,
    CandidatesWithdrew,
    ElectionOpened,
    ElectionPutOff,
    NoBadge,
    SheriffElected,
)
from moonhollow.rules.floor import order_by_lot, speak_in_turn
from moonhollow.rules.seats import Seat
from moonhollow.rules.table import Flow, Table, gather_targets


def elect_sheriff(table: Table) -> Flow[None]:
    table.emit(ElectionOpened())
    result = yield from _race(table)
    table.sheriff_is_due = False
    if isinstance(result, NoBadge):
        table.emit(BadgeLost(result))
    else:
        table.sheriff = result
        table.emit(SheriffElected(result))


def _race(table: Table) -> Flow[Seat | NoBadge]:
    moves = yield [table.ask(seat, AskKind.RUN, (None, Act.RUN)) for seat in table.alive]
    runners = tuple(seat for seat, move in moves.items() if move is Act.RUN)
    table.emit(CandidatesStood(runners))
    voters = [seat for seat in table.alive if seat not in runners]
    if not runners:
        return NoBadge.NOBODY_RAN
    if not voters:
        return NoBadge.ALL_RAN
    candidates = runners if len(runners) == 1 else (yield from _campaign(table, runners))
    if not candidates:
        return NoBadge.ALL_WITHDREW
    if len(candidates) == 1:
        return candidates[0]

    leaders = yield from hold_ballot(table, AskKind.ELECT, 1, voters, candidates)
    if len(leaders) > 1:
        yield from speak_in_turn(table, AskKind.CAMPAIGN_TIE, leaders)
        voters = [seat for seat in table.alive if seat not in leaders]
        leaders = yield from hold_ballot(table, AskKind.ELECT, 2, voters, leaders)
    if not leaders:
        return NoBadge.ALL_ABSTAINED
    return leaders[0] if len(leaders) == 1 else NoBadge.TIED_TWICE


def _campaign(table: Table, runners: tuple[Seat, ...]) -> Flow[tuple[Seat, ...]]:
    """Return those who stay in the race."""
    yield from speak_in_turn(table, AskKind.CAMPAIGN, order_by_lot(table, "campaign", runners))
    moves = yield [table.ask(seat, AskKind.WITHDRAW, (None, Act.WITHDRAW)) for seat in runners]
    withdrawn = tuple(seat for seat in runners if moves[seat] is Act.WITHDRAW)
    table.emit(CandidatesWithdrew(withdrawn))
    return tuple(seat for seat in runners if seat not in withdrawn)


def break_off_election(table: Table) -> None:
    if table.election_was_put_off:
        table.sheriff_is_due = False
        table.emit(BadgeLost(NoBadge.SELF_DESTRUCTS))
    else:
        table.election_was_put_off = True
        table.emit(ElectionPutOff())


def pass_badge(table: Table, sheriff: Seat) -> Flow[None]:
    table.sheriff = (yield from gather_targets([table.ask_target(sheriff, AskKind.BADGE)]))[sheriff]
    table.emit(BadgePassed(sheriff, table.sheriff))
