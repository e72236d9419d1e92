"""What a seat needs to know when it is asked to speak: who awaits its reply, and if it may pass."""

from collections.abc import Sequence
from typing import NamedTuple

from moonhollow.rules import events as ev
from moonhollow.rules.asks import Ask, AskKind
from moonhollow.rules.open_floor import BY_DAY, Exchange
from moonhollow.rules.seats import Seat
from moonhollow.talk.claims import Claims


class Owed(NamedTuple):
    """Those who have spoken to a seat since it last spoke."""

    asked_by: list[Seat]
    accused_by: list[Seat]


def replies_owed(events: Sequence[ev.Event], seat: Seat) -> Owed:
    """By day that includes questions to everyone, and yesterday's that are still open."""
    exchange = Exchange.of(events)
    askers = exchange.questioned.get(seat, [])
    if exchange.allowance is BY_DAY:
        askers = [question.speaker for question in Claims(events).questions_to(seat)]
    return Owed(list(dict.fromkeys(askers)), exchange.accused.get(seat, []))


def is_for_a_remark(ask: Ask, events: Sequence[ev.Event]) -> bool:
    """Whether it offers an open floor, by day or among the pack, and is no set turn."""
    if ask.kind is AskKind.WOLF_TALK:
        return has_had_pack_turn(events, ask.seat)
    return ask.kind is AskKind.REMARK


def has_had_pack_turn(events: Sequence[ev.Event], seat: Seat) -> bool:
    """Tonight, at a table where the floor then opens."""
    began = events[0]
    if isinstance(began, ev.MatchBegan) and began.board.rules.open_floor:
        for event in reversed(events):
            if isinstance(event, ev.NightFell | ev.DayBroke):
                break
            if isinstance(event, ev.WolfSpoke) and event.seat == seat:
                return True
    return False
