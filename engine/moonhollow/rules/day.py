"""The day, from sunrise to the exile."""

from moonhollow.rules.asks import AskKind
from moonhollow.rules.ballots import hold_ballot
from moonhollow.rules.deaths import bury
from moonhollow.rules.events import Dawn, DayBroke, Exiled, NobodyExiled, NoExile, SelfDestructed
from moonhollow.rules.floor import discuss, speak_in_turn
from moonhollow.rules.open_floor import open_floor
from moonhollow.rules.roles.spec import Cause
from moonhollow.rules.seats import Seat
from moonhollow.rules.sheriff import break_off_election, elect_sheriff
from moonhollow.rules.table import Flow, Interrupt, Table
from moonhollow.rules.victory import count_quiet_phase, ending_now


def day(table: Table) -> Flow[None]:
    table.emit(DayBroke(table.day))
    try:
        if table.sheriff_is_due and not ending_now(table):
            yield from elect_sheriff(table)
        victims = yield from announce_deaths(table)
        yield from discuss(table, victims)
        if table.rules.open_floor:
            yield from open_floor(table)
        yield from exile(table)
    except Interrupt as interrupt:
        yield from self_destruct(table, interrupt.seat)


def announce_deaths(table: Table, self_destructed: Seat | None = None) -> Flow[tuple[Seat, ...]]:
    """Name the night's dead. A wolf who broke off the election leaves together with them."""
    deaths, table.unannounced = table.unannounced or {}, None
    victims = tuple(deaths)
    table.emit(Dawn(victims))
    if self_destructed is not None:
        deaths[self_destructed] = Cause.SELF_DESTRUCT
    if deaths:
        yield from bury(table, deaths, last_words=victims if table.day == 1 else ())
    else:
        count_quiet_phase(table)
    return victims


def exile(table: Table) -> Flow[None]:
    result = yield from _vote(table)
    if isinstance(result, NoExile):
        table.emit(NobodyExiled(result))
        count_quiet_phase(table)
    else:
        table.emit(Exiled(result))
        yield from bury(table, {result: Cause.EXILE}, last_words=[result])


def _vote(table: Table) -> Flow[Seat | NoExile]:
    leaders = yield from hold_ballot(table, AskKind.VOTE, 1, table.alive, table.alive)
    if len(leaders) > 1:
        yield from speak_in_turn(table, AskKind.DEFEND, leaders)
        voters = [s for s in table.alive if table.rules.tied_players_vote or s not in leaders]
        if not voters:
            return NoExile.NO_VOTERS
        leaders = yield from hold_ballot(table, AskKind.VOTE, 2, voters, leaders)
    if not leaders:
        return NoExile.NO_BALLOTS
    return leaders[0] if len(leaders) == 1 else NoExile.TIED_TWICE


def self_destruct(table: Table, wolf: Seat) -> Flow[None]:
    table.emit(SelfDestructed(wolf))
    if table.sheriff_is_due:
        break_off_election(table)
        yield from announce_deaths(table, self_destructed=wolf)
    else:
        yield from bury(table, {wolf: Cause.SELF_DESTRUCT})
