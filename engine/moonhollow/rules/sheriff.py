"""The sheriff's election."""

from moonhollow.rules import events as ev
from moonhollow.rules.asks import Act, Ask, AskKind
from moonhollow.rules.ballots import hold_ballot
from moonhollow.rules.events import NoBadge
from moonhollow.rules.floor import order_by_lot, speak_in_turn
from moonhollow.rules.interrupts import at_a_break
from moonhollow.rules.seats import Seat
from moonhollow.rules.table import Flow, Race, Table


def elect_sheriff(table: Table) -> Flow[None]:
    table.emit(ev.ElectionOpened())
    result = yield from _race(table)
    table.sheriff_is_due = False
    if isinstance(result, NoBadge):
        table.emit(ev.BadgeLost(result))
    else:
        table.sheriff = result
        table.emit(ev.SheriffElected(result))


def break_off_election(table: Table) -> None:
    if table.election_was_put_off or table.rules.self_destruct_loses_badge:
        table.sheriff_is_due = False
        is_second = table.election_was_put_off
        table.emit(ev.BadgeLost(NoBadge.SELF_DESTRUCTS if is_second else NoBadge.SELF_DESTRUCT))
    else:
        table.election_was_put_off = True
        table.emit(ev.ElectionPutOff())


def _race(table: Table) -> Flow[Seat | NoBadge]:
    is_resumed = table.election_was_put_off and table.rules.election_resumes
    race = _resume(table) if is_resumed else (yield from _declare(table))
    voters = [seat for seat in table.voters if seat not in race.runners]
    if not race.runners:
        return NoBadge.NOBODY_RAN
    if not voters:
        return NoBadge.ALL_RAN
    if len(race.candidates) > 1:
        yield from _campaign(table, race, is_resumed)
    if not race.candidates:
        return NoBadge.ALL_WITHDREW

    leaders = yield from hold_ballot(table, AskKind.ELECT, 1, voters, race.candidates)
    if len(leaders) > 1:
        race.candidates[:] = leaders
        barred = race.withdrawn if table.rules.withdrawn_never_vote else ()
        voters = [seat for seat in table.voters if seat not in (*leaders, *barred)]
        yield from speak_in_turn(table, AskKind.CAMPAIGN_TIE, leaders, race.is_opposed)
        leaders = yield from hold_ballot(table, AskKind.ELECT, 2, voters, race.candidates)
    if not leaders:
        return NoBadge.ALL_ABSTAINED
    return leaders[0] if len(leaders) == 1 else NoBadge.TIED_TWICE


def _declare(table: Table) -> Flow[Race]:
    moves = yield [table.ask(seat, AskKind.RUN, (None, Act.RUN)) for seat in table.voters]
    runners = tuple(seat for seat, move in moves.items() if move is Act.RUN)
    table.emit(ev.CandidatesStood(runners))
    table.race = Race(runners, list(runners))
    return table.race


def _resume(table: Table) -> Race:
    race = table.race
    race.candidates = [seat for seat in race.candidates if seat in table.voters]
    table.emit(ev.ElectionResumed(tuple(race.candidates)))
    return race


def _campaign(table: Table, race: Race, is_resumed: bool) -> Flow[None]:
    """When it is resumed, only those speak who were cut off."""
    speeches = (e for e in table.log if type(e) is ev.Spoke and e.kind is AskKind.CAMPAIGN)
    heard = {speech.seat for speech in speeches} if is_resumed else ()
    if unheard := [seat for seat in race.candidates if seat not in heard]:
        order = order_by_lot(table, "campaign", unheard)
        yield from speak_in_turn(table, AskKind.CAMPAIGN, order, race.is_opposed)

    def asks() -> list[Ask]:
        seats = filter(race.is_opposed, race.candidates)
        return [table.ask(seat, AskKind.WITHDRAW, (None, Act.WITHDRAW)) for seat in seats]

    if moves := (yield from at_a_break(table, asks)):
        withdrawn = tuple(seat for seat, move in moves.items() if move is Act.WITHDRAW)
        table.emit(ev.CandidatesWithdrew(withdrawn))
        for seat in withdrawn:
            race.withdraw(seat)
