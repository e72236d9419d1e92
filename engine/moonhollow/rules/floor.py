"""Who speaks when, and the speeches themselves."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from moonhollow.rules.asks import Act, Ask, AskKind
from moonhollow.rules.events import BidsShown, FloorOpened, Spoke
from moonhollow.rules.interrupts import at_a_break
from moonhollow.rules.seats import MAX_SEATS, Seat
from moonhollow.rules.speech import SILENCE, Speech
from moonhollow.rules.table import Flow, Table

BIDS = range(5)
DIRECTIONS = (Act.LEFT, Act.RIGHT)


def speak_in_turn(
    table: Table,
    kind: AskKind,
    usual_order: Sequence[Seat],
    is_due: Callable[[Seat], bool] | None = None,
) -> Flow[None]:
    """Whoever has died by their turn, or is no longer due, is passed over."""
    order = table.lots.speaking_order(usual_order)
    table.emit(FloorOpened(kind, order))
    for seat in order:
        moves = yield from at_a_break(table, partial(speech_ask, table, seat, kind, is_due))
        for move in moves.values():
            table.emit(Spoke(seat, kind, move if isinstance(move, Speech) else SILENCE))


def speech_ask(
    table: Table, seat: Seat, kind: AskKind, is_due: Callable[[Seat], bool] | None = None
) -> list[Ask]:
    """A speaker may do in place of their speech whatever they could do out of turn."""
    if seat not in table.alive or (is_due and not is_due(seat)):
        return []
    acts = () if kind is AskKind.WOLF_TALK else table.interrupts_of(seat)
    return [table.ask(seat, kind, (None, *acts))]


def discuss(table: Table, victims: Sequence[Seat]) -> Flow[None]:
    order: list[Seat] = []
    for talk_round in range(table.rules.talk_rounds):
        if table.rules.bidding:
            order = yield from _order_by_bids(table, talk_round)
        elif not order:
            order = yield from _order_by_sheriff(table, victims)
        yield from speak_in_turn(table, AskKind.SPEAK, [s for s in order if s in table.alive])


def order_by_lot(table: Table, name: str, speakers: Sequence[Seat]) -> list[Seat]:
    """Round the table from a speaker drawn by lot. The speakers come in seat order."""
    first = table.lots.pick(f"{name}/first/{table.day}", speakers)
    ring = speakers[:: table.lots.pick(f"{name}/direction/{table.day}", (1, -1))]
    start = ring.index(first)
    return [*ring[start:], *ring[:start]]


def _order_by_sheriff(table: Table, victims: Sequence[Seat]) -> Flow[list[Seat]]:
    sheriff = table.sheriff
    if sheriff is None:
        return order_by_lot(table, "talk", table.alive)
    move = (yield [table.ask(sheriff, AskKind.DIRECTION, DIRECTIONS)])[sheriff]
    return sheriff_order(table.alive, sheriff, victims, clockwise=move is Act.LEFT)


def sheriff_order(
    alive: Collection[Seat], sheriff: Seat, victims: Sequence[Seat], *, clockwise: bool
) -> list[Seat]:
    beside = victims[0] if len(victims) == 1 else sheriff
    others = [seat for seat in alive if seat != sheriff]
    return [*_round_the_table(others, beside, clockwise), sheriff]


def _order_by_bids(table: Table, talk_round: int) -> Flow[list[Seat]]:
    moves = yield from at_a_break(
        table, lambda: [table.ask(seat, AskKind.BID, BIDS) for seat in table.alive]
    )
    bids = {seat: bid for seat, bid in moves.items() if isinstance(bid, int)}
    table.emit(BidsShown(tuple(bids.items())))
    drawn = table.lots.shuffle(f"bids/{table.day}/{talk_round}", table.alive)
    return sorted(drawn, key=lambda seat: -bids[seat])


def _round_the_table(speakers: Collection[Seat], beside: Seat, clockwise: bool) -> list[Seat]:
    step = 1 if clockwise else -1
    return sorted(speakers, key=lambda seat: ((seat - beside) * step - 1) % MAX_SEATS)
