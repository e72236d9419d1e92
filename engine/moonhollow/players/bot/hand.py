"""Whether a program wants the open floor.

It goes by the public record, a temperament and luck. Neither its role nor its beliefs come into
it, so who speaks, and when, tells nothing of the deal.
"""

from random import Random

from moonhollow.rules.open_floor import Exchange
from moonhollow.rules.seats import Seat
from moonhollow.talk.debate import Debate


def wants_floor(
    seat: Seat, exchange: Exchange, debate: Debate, talkative: float, luck: int
) -> bool:
    if seat in exchange.questioned or seat in exchange.just_addressed:
        return True
    return exchange.remarks.total() < 4 and Random(luck).random() < talkative / 2
