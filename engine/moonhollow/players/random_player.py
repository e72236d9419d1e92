"""The baseline: legal moves at random."""

from moonhollow.players.player import Seating, Turn
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import HAND_KINDS, AskKind
from moonhollow.rules.events import PackMet
from moonhollow.rules.seats import Seat
from moonhollow.rules.views import View

_NO_ABSTENTION = frozenset({AskKind.RUN, AskKind.WITHDRAW, AskKind.DIRECTION, AskKind.BID})
"""The first option of any other ask is to abstain."""


class RandomPlayer:
    """Picks uniformly and asserts nothing. It never abstains, self-destructs or bites its pack."""

    def __init__(self, seating: Seating) -> None:
        pass

    def decide(self, turn: Turn) -> Answer:
        ask = turn.ask
        if ask.takes_speech or ask.kind in HAND_KINDS:
            return Answer(None)
        options = ask.options
        if ask.kind not in _NO_ABSTENTION and options[0] is None:
            options = options[1:] or options
        if ask.kind is AskKind.ATTACK:
            pack = _pack(turn.view)
            options = tuple([option for option in options if option not in pack]) or ask.options
        return Answer(options[turn.luck % len(options)])


def _pack(view: View) -> tuple[Seat, ...]:
    return next((event.pack for event in view.events if isinstance(event, PackMet)), (view.seat,))
