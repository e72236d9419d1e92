"""Who speaks when, and the speeches themselves."""

from collections.abc import Collection, Sequence

from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.events import BidsShown, FloorOpened, Spoke
from moonhollow.rules.seats import MAX_SEATS, Seat
from moonhollow.rules.speech import SILENCE, Speech
from moonhollow.rules.table import Flow, Interrupt, Table

BIDS = range(5)
DIRECTIONS = (Act.LEFT, Act.RIGHT)


def speak(table: Table, kind: AskKind, speakers: Sequence[Seat]) -> Flow[None]:
    """A speaker may do in place of their speech whatever they could do out of turn."""
    for seat in speakers:
        move = (yield (table.ask(seat, kind, (None, *table.interrupts_of(seat))),))[seat]
        if isinstance(move, Act):
            raise Interrupt(seat, move)
        table.emit(Spoke(seat, kind, move if isinstance(move, Speech) else SILENCE))


def speak_in_turn(table: Table, kind: AskKind, usual_order: Sequence[Seat]) -> Flow[None]:
    order = table.lots.speaking_order(usual_order)
    table.emit(FloorOpened(kind, order))
    return speak(table, kind, order)


def discuss(table: Table, victims: Sequence[Seat]) -> Flow[None]:
    order: list[Seat] = []
    for talk_round in range(table.rules.talk_rounds):
        if table.rules.bidding:
            order = yield from _order_by_bids(table, talk_round)
        elif not order:
            order = yield from _order_by_sheriff(table, victims)
        yield from speak_in_turn(table, AskKind.SPEAK, order)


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
    moves = yield [table.ask(seat, AskKind.BID, BIDS) for seat in table.alive]
    bids = {seat: bid for seat, bid in moves.items() if isinstance(bid, int)}
    table.emit(BidsShown(tuple(bids.items())))
    drawn = table.lots.shuffle(f"bids/{table.day}/{talk_round}", table.alive)
    return sorted(drawn, key=lambda seat: -bids[seat])


def _round_the_table(speakers: Collection[Seat], beside: Seat, clockwise: bool) -> list[Seat]:
    step = 1 if clockwise else -1
    return sorted(speakers, key=lambda seat: ((seat - beside) * step - 1) % MAX_SEATS)
