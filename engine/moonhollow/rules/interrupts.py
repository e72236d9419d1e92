"""Acts out of turn. A duel or a withdrawal is settled here, and the asks are then put afresh."""

from collections.abc import Callable, Mapping, Sequence

from moonhollow.rules.answers import Move
from moonhollow.rules.asks import Act, Ask
from moonhollow.rules.deaths import bury
from moonhollow.rules.effects import deaths_from, use_power
from moonhollow.rules.events import Challenged, SteppedDown
from moonhollow.rules.seats import Seat
from moonhollow.rules.table import Flow, Interrupt, Table


class DayOver(Exception):
    """Night falls with no ballot."""


def at_a_break(table: Table, asks_now: Callable[[], Sequence[Ask]]) -> Flow[Mapping[Seat, Move]]:
    """Put asks before which a seat may act out of turn, as a speaker may in place of a speech.

    It returns nothing if nobody is left to ask. A self-destruct unwinds to `day`.
    """
    while asks := asks_now():
        try:
            moves = yield asks
            if asks[0].takes_speech and isinstance(act := moves[asks[0].seat], Act):
                raise Interrupt(asks[0].seat, act)
            return moves
        except Interrupt as interrupt:
            if interrupt.act is Act.SELF_DESTRUCT:
                raise
            seat, act = interrupt.seat, interrupt.act
        if act is Act.DUEL:
            yield from _duel(table, seat)
        else:
            table.race.withdraw(seat)
            table.emit(SteppedDown(seat))
    return {}


def _duel(table: Table, seat: Seat) -> Flow[None]:
    """The card is shown and the duel spent, even if he then names nobody."""
    role = table.roles[seat]
    assert role.spec.day
    table.spend(seat, Act.DUEL)
    table.emit(Challenged(seat, role))
    if deaths := deaths_from(table, (yield from use_power(table, role.spec.day, (seat,)))):
        yield from bury(table, deaths)
        if seat not in deaths:
            raise DayOver
