"""Opponents who make given remarks each day and do nothing else, against a guest in seat 1."""

from moonhollow.match import seating
from moonhollow.players.spec import PlayerKind
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.boards import DEFAULT_BOARD
from moonhollow.rules.open_floor import Exchange
from moonhollow.rules.speech import Speech
from moonhollow.talk.notation import stance_from


def stances(*codes):
    return tuple(stance_from(code, DEFAULT_BOARD) for code in codes)


def seat_as_bots(monkeypatch, remarks):
    """Each of `remarks` is the code of one stance."""

    class Chatterer:
        def __init__(self, _):
            pass

        def decide(self, turn):
            made = Exchange.of(turn.view.events).remarks
            done = made.total() - made[1]
            if turn.ask.kind is AskKind.HAND and done < len(remarks):
                return Answer(Act.RAISE_HAND)
            if turn.ask.kind is AskKind.REMARK:
                return Answer(Speech(f"Remark {done}.", stances(remarks[done])))
            return Answer(turn.ask.harmless)

    monkeypatch.setitem(seating._FACTORIES, PlayerKind.BOT, Chatterer)
