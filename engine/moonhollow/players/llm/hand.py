"""Whether a model's seat wants the open floor. No call is made for that, and no role comes in."""

from collections.abc import Sequence

from moonhollow.players.player import Player, Turn
from moonhollow.rules import events as ev
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.open_floor import Exchange
from moonhollow.rules.seats import Seat


def hand_for(turn: Turn, bot: Player) -> Answer:
    """By day it goes by a bot's rule, until the model has passed: each offer costs a call.

    A night is padded to a fixed number of calls, so a wolf speaks again only if it is asked.
    """
    seat, events = turn.ask.seat, turn.view.events
    exchange = Exchange.of(events)
    if seat not in exchange.just_addressed and _has_passed(events, seat):
        return Answer(None)
    if turn.ask.kind is AskKind.PACK_HAND:
        return Answer(Act.RAISE_HAND if seat in exchange.questioned else None)
    return Answer(bot.decide(turn).move)


def _has_passed(events: Sequence[ev.Event], seat: Seat) -> bool:
    """Whether it was given this floor, and has said nothing since."""
    for event in reversed(events):
        match event:
            case ev.Decided(kind=AskKind.REMARK | AskKind.WOLF_TALK):
                return True
            case ev.Spoke() | ev.WolfSpoke() if event.seat == seat:
                break
            case ev.FloorOpened() | ev.NightFell():
                break
    return False
