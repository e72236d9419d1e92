"""The open floor: short remarks in no set order, by day before the ballot and among the pack.

Before each remark, everyone who may still speak is asked at once whether they want to. Hands are
secret, and one of them gets the floor. It closes when no hand is up.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from moonhollow.rules import events as ev
from moonhollow.rules.asks import Act, Ask, AskKind
from moonhollow.rules.floor import speech_ask
from moonhollow.rules.interrupts import at_a_break
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import SILENCE, Speech, StanceKind, is_charge
from moonhollow.rules.table import Flow, Table

HANDS = (None, Act.RAISE_HAND, Act.CUT_IN)


class Allowance(NamedTuple):
    """How many remarks an open floor takes."""

    each: int
    in_all: int
    with_answers: int
    """Past `in_all`, only those with a question to answer, or just accused, may speak."""


BY_DAY = Allowance(each=4, in_all=12, with_answers=16)
BY_NIGHT = Allowance(each=2, in_all=4, with_answers=4)
"""After each wolf has had one turn."""


class Exchange:
    """How the talk of one day, or of the pack's night, stands. Anyone who hears it can tell."""

    def __init__(self, allowance: Allowance = BY_DAY) -> None:
        self.allowance = allowance
        self.is_open = False
        self.remarks: Counter[Seat] = Counter()
        self.latest: ev.Spoke | ev.WolfSpoke | None = None
        self.questioned: dict[Seat, list[Seat]] = {}
        """Who has asked each seat something by name, since it last spoke."""
        self.accused: dict[Seat, list[Seat]] = {}
        self.just_addressed: set[Seat] = set()
        """Those whom the latest speech asked or accused."""

    @classmethod
    def of(cls, events: Sequence[ev.Event]) -> "Exchange":
        """The latest day's or night's, in a view or a log."""
        start = len(events)
        while start and not isinstance(events[start - 1], ev.DayBroke | ev.NightFell):
            start -= 1
        is_night = start and isinstance(events[start - 1], ev.NightFell)
        exchange = cls(BY_NIGHT if is_night else BY_DAY)
        for event in events[start:]:
            exchange.learn(event)
        return exchange

    def learn(self, event: ev.Event) -> None:
        match event:
            case ev.Spoke() | ev.WolfSpoke():
                self._hear(event)
            case ev.FloorOpened():
                self.is_open = event.kind is AskKind.REMARK
            case ev.BallotCounted() | ev.SelfDestructed() | ev.Duelled(is_wolf=True):
                self.is_open = False

    def remarks_left(self, seat: Seat) -> int:
        """At most. The others may use up the floor first."""
        each, in_all, with_answers = self.allowance
        if seat in self.questioned:  # A question is answered even by one who has had their say.
            return min(max(each - self.remarks[seat], 1), with_answers - self.remarks.total())
        limit = with_answers if seat in self.just_addressed else in_all
        return max(0, min(each - self.remarks[seat], limit - self.remarks.total()))

    def is_owed_a_reply(self, seat: Seat) -> bool:
        return seat in self.questioned or seat in self.accused

    def _hear(self, spoke: ev.Spoke | ev.WolfSpoke) -> None:
        speaker, self.latest, self.just_addressed = spoke.seat, spoke, set()
        if is_remark(spoke):
            self.remarks[speaker] += 1
        self.questioned.pop(speaker, None)
        self.accused.pop(speaker, None)
        for stance in spoke.speech.stances:
            is_question = stance.kind is StanceKind.ASK
            if stance.seat and stance.seat != speaker and (is_question or is_charge(stance)):
                by = (self.questioned if is_question else self.accused).setdefault(stance.seat, [])
                by += [speaker] * (speaker not in by)
                self.just_addressed.add(stance.seat)


def is_remark(spoke: ev.Spoke | ev.WolfSpoke) -> bool:
    """At a table with an open floor: whether this was said on it, and not in a set turn."""
    return spoke.kind is AskKind.REMARK if isinstance(spoke, ev.Spoke) else spoke.round > 1


def open_floor(table: Table) -> Flow[None]:
    table.emit(ev.FloorOpened(AskKind.REMARK, ()))
    yield from _take_remarks(
        table,
        table.alive,
        (AskKind.HAND, AskKind.REMARK),
        lambda seat, speech: ev.Spoke(seat, AskKind.REMARK, speech),
    )


def open_pack_talk(table: Table, pack: tuple[Seat, ...]) -> Flow[None]:
    """Each wolf has a turn, which is round 1, and then the floor is open, which is round 2."""
    first = pack.index(first_wolf(pack, table.day))
    for wolf in (*pack[first:], *pack[:first]):
        move = (yield [table.ask(wolf, AskKind.WOLF_TALK, (None,))])[wolf]
        table.emit(ev.WolfSpoke(pack, wolf, 1, move if isinstance(move, Speech) else SILENCE))
    yield from _take_remarks(
        table,
        pack,
        (AskKind.PACK_HAND, AskKind.WOLF_TALK),
        lambda seat, speech: ev.WolfSpoke(pack, seat, 2, speech),
    )


def first_wolf(pack: Sequence[Seat], night: int) -> Seat:
    """Who opens the living pack's talk. It goes round from night to night."""
    return pack[(sum(pack) + night) % len(pack)]


def _take_remarks(
    table: Table,
    seats: Sequence[Seat],
    kinds: tuple[AskKind, AskKind],
    spoken: Callable[[Seat, Speech], ev.Spoke | ev.WolfSpoke],
) -> Flow[None]:
    """Nobody speaks twice running, and who passes waits until someone else has spoken."""
    exchange, (hand, remark) = Exchange.of(table.log), kinds
    resting: set[Seat] = set()

    def hand_asks() -> list[Ask]:
        able = (seat for seat in seats if seat not in resting and exchange.remarks_left(seat))
        return [table.ask(seat, hand, HANDS) for seat in able]

    while hands := (yield from at_a_break(table, hand_asks)):
        lot = f"{hand}/{table.day}/{exchange.remarks.total()}"
        raised = [seat for seat in table.lots.shuffle(lot, table.board.seats) if hands.get(seat)]
        if not raised:
            return
        seat = max(raised, key=lambda s: _claim_to_floor(exchange, s, hands[s] is Act.CUT_IN))
        move = (yield from at_a_break(table, partial(speech_ask, table, seat, remark))).get(seat)
        if isinstance(move, Speech) and not move.is_empty:
            table.emit(event := spoken(seat, move))
            exchange.learn(event)
            resting = set()
        resting.add(seat)


def _claim_to_floor(exchange: Exchange, seat: Seat, cuts_in: bool) -> tuple[int, ...]:
    was_addressed, was_asked = seat in exchange.just_addressed, seat in exchange.questioned
    accusers = len(exchange.accused.get(seat, ()))
    return was_addressed, cuts_in, was_asked, accusers, -exchange.remarks[seat]
