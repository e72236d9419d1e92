"""To whom a speech is said, and who awaits a word from a seat."""

from collections.abc import Sequence
from typing import NamedTuple

from moonhollow.rules import events as ev
from moonhollow.rules.open_floor import BY_DAY, Exchange
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import StanceKind, is_charge
from moonhollow.talk.claims import Claims

_SAID_TO = (StanceKind.ASK, StanceKind.ANSWER, StanceKind.AGREE, StanceKind.DISPUTE)


class Owed(NamedTuple):
    """Those who have spoken to a seat since it last spoke."""

    asked_by: list[Seat]
    accused_by: list[Seat]


def addressees(spoke: ev.Spoke | ev.WolfSpoke) -> list[Seat]:
    """Those whom it asks or replies to, or else those whom it accuses."""
    stances = [each for each in spoke.speech.stances if each.seat != spoke.seat]
    direct = [each.seat for each in stances if each.seat and each.kind in _SAID_TO]
    return list(dict.fromkeys(direct or [s.seat for s in stances if s.seat and is_charge(s)]))


def replies_owed(events: Sequence[ev.Event], seat: Seat) -> Owed:
    """By day that includes questions to everyone, and yesterday's that are still open."""
    exchange = Exchange.of(events)
    askers = exchange.questioned.get(seat, [])
    if exchange.allowance is BY_DAY:
        askers = [question.speaker for question in Claims(events).questions_to(seat)]
    return Owed(list(dict.fromkeys(askers)), exchange.accused.get(seat, []))
