"""The day, from sunrise to the exile."""

from collections.abc import Mapping
from contextlib import suppress

from moonhollow.rules import events as ev
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.ballots import hold_ballot
from moonhollow.rules.deaths import bury, pass_badge
from moonhollow.rules.effects import deaths_from, use_power
from moonhollow.rules.floor import discuss, speak_in_turn
from moonhollow.rules.interrupts import DayOver
from moonhollow.rules.open_floor import open_floor
from moonhollow.rules.roles.spec import Cause
from moonhollow.rules.seats import Seat
from moonhollow.rules.sheriff import break_off_election, elect_sheriff
from moonhollow.rules.table import Flow, Interrupt, Table
from moonhollow.rules.victory import check_win, count_quiet_phase, ending_now


def day(table: Table) -> Flow[None]:
    table.emit(ev.DayBroke(table.day))
    table.exiled, table.is_talking = None, False
    try:
        if table.sheriff_is_due and not ending_now(table):
            yield from elect_sheriff(table)
        victims = announce_deaths(table)
        yield from _mourn(table, victims, victims)
        with suppress(DayOver):
            yield from _talk(table, tuple(victims))
            yield from exile(table)
    except Interrupt as interrupt:
        yield from self_destruct(table, interrupt.seat)


def announce_deaths(table: Table) -> dict[Seat, Cause]:
    victims, table.unannounced = table.unannounced or {}, None
    table.emit(ev.Dawn(tuple(victims)))
    return victims


def exile(table: Table) -> Flow[None]:
    result = yield from _vote(table)
    if isinstance(result, ev.NoExile):
        table.emit(ev.NobodyExiled(result))
        count_quiet_phase(table)
    elif table.roles[result].spec.survives_exile:
        yield from _pardon(table, result)
    else:
        table.exiled = result
        table.emit(ev.Exiled(result))
        yield from bury(table, {result: Cause.EXILE}, [result] if table.rules.last_words else ())


def self_destruct(table: Table, wolf: Seat) -> Flow[None]:
    """One who breaks off the election leaves together with the night's dead."""
    table.emit(ev.SelfDestructed(wolf))
    victims: dict[Seat, Cause] = {}
    if table.unannounced is not None:
        break_off_election(table)
        victims = announce_deaths(table)
    deaths = victims | {wolf: Cause.SELF_DESTRUCT}
    if (power := table.roles[wolf].spec.day) and power.act is Act.SELF_DESTRUCT:
        deaths |= deaths_from(table, (yield from use_power(table, power, (wolf,), falling=deaths)))
    yield from _mourn(table, deaths, victims)


def _mourn(table: Table, deaths: Mapping[Seat, Cause], victims: Mapping[Seat, Cause]) -> Flow[None]:
    """Of the night's victims, only the first night's have last words."""
    if deaths:
        yield from bury(table, deaths, victims if table.day == 1 and table.rules.last_words else ())
    else:
        check_win(table)  # Cupid's arrows alone can leave only one side.
        count_quiet_phase(table)


def _talk(table: Table, victims: tuple[Seat, ...]) -> Flow[None]:
    table.is_talking = True
    yield from discuss(table, victims)
    if table.rules.open_floor:
        yield from open_floor(table)


def _vote(table: Table) -> Flow[Seat | ev.NoExile]:
    leaders = yield from hold_ballot(table, AskKind.VOTE, 1, table.voters, table.voters)
    table.is_talking = False
    if len(leaders) > 1:
        yield from speak_in_turn(table, AskKind.DEFEND, leaders)
        voters = [s for s in table.voters if table.rules.tied_players_vote or s not in leaders]
        if not voters:
            return ev.NoExile.NO_VOTERS
        leaders = yield from hold_ballot(table, AskKind.VOTE, 2, voters, leaders)
    if not leaders:
        return ev.NoExile.NO_BALLOTS
    return leaders[0] if len(leaders) == 1 else ev.NoExile.TIED_TWICE


def _pardon(table: Table, seat: Seat) -> Flow[None]:
    table.voters.remove(seat)
    table.emit(ev.Pardoned(seat, table.roles[seat]))
    check_win(table)
    count_quiet_phase(table)
    if table.sheriff == seat:
        yield from pass_badge(table, seat)
