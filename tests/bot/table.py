"""Matches of bots, with every turn kept, and with a person's part played to a script."""

from dataclasses import dataclass, replace
from functools import cache
from unittest.mock import patch

from moonhollow.match.seating import cast_table, seating_for, turn_for
from moonhollow.players.bot import Bot
from moonhollow.players.player import Seating, Turn
from moonhollow.players.skills import Playbook, Skills
from moonhollow.rules import events as ev
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import SPEECH_KINDS, Act, AskKind
from moonhollow.rules.boards import BOARDS
from moonhollow.rules.game import Game, Setup
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.seats import Side
from moonhollow.rules.speech import Speech, Stance, StanceKind
from moonhollow.talk.notation import stance_from
from moonhollow.talk.phrasing import Line, Phraser
from moonhollow.text.catalogue import Language


@dataclass(frozen=True)
class Play:
    seating: Seating
    turn: Turn
    answer: Answer
    lines: list[Line]
    """What a speech was made from."""

    @property
    def seat(self):
        return self.seating.seat

    @property
    def is_day_speech(self):
        return self.turn.ask.kind in DAY_SPEECHES and isinstance(self.answer.move, Speech)

    @property
    def knowledge(self):
        return Knowledge.of(self.turn.view.events)


DAY_SPEECHES = {kind for kind in SPEECH_KINDS if kind != "wolf_talk"}


class Table:
    """No answer falls back: a bot that raises or answers illegally fails the test.

    `script` maps a seat and a kind of ask to the move made there in the bot's place. A list is of
    remarks, with which that seat cuts in. The `guests` are seated as people, but played by bots.
    """

    def __init__(
        self, setup, language=Language.EN, prose=True, script=None, skills=None, guests=()
    ):
        self.setup, self.game, self.plays = setup, Game(setup), []
        self.script = script or {}
        self.header = cast_table(setup, language, dict.fromkeys(guests, "person"))
        self.seatings = {
            seat: replace(seating_for(self.header, seat, prose=prose), skills=skills or Skills())
            for seat in setup.board.seats
        }
        self.bots = {seat: Bot(seating) for seat, seating in self.seatings.items()}

    def play(self, until=ev.MatchEnded):
        """Play on until there is an event of this type."""
        while self.game.pending and not self.all(until):
            self.step()
        return self

    def step(self):
        """Answer one batch of asks."""
        said, say = [], Phraser.say

        def overheard(phraser, lines):
            said[:] = lines
            return say(phraser, lines)

        with patch.object(Phraser, "say", overheard):
            for ask in self.game.pending:
                self._answer(ask, said)

    def _answer(self, ask, said):
        remarks = self.script.get((ask.seat, AskKind.REMARK))
        if remarks is not None and ask.kind in (AskKind.HAND, AskKind.REMARK):
            is_hand = ask.kind is AskKind.HAND
            answer = Answer((Act.CUT_IN if remarks else None) if is_hand else remarks.pop(0))
        elif (ask.seat, ask.kind) in self.script:
            answer = Answer(self.script[ask.seat, ask.kind])
        else:
            turn = turn_for(self.game, ask)
            answer = self.bots[ask.seat].decide(turn)
            self.plays.append(Play(self.seatings[ask.seat], turn, answer, list(said)))
        self.game.submit(ask, answer)

    def all(self, event_type):
        return [event for event in self.game.events if isinstance(event, event_type)]

    @property
    def speeches(self):
        return [play for play in self.plays if play.is_day_speech]


def playing(**tactics):
    """Skills with these tactics on both sides."""
    return Skills(playbooks=dict.fromkeys(Side, Playbook(tactics)))


def board_named(name, **switches):
    board = BOARDS[name]
    return replace(board, rules=replace(board.rules, **switches))


@cache
def sample(language=Language.EN):
    """Whole matches, mostly of the default board, shared by the tests that only read them."""
    boards = [BOARDS["classic9"], board_named("classic9", open_floor=True)] * 14
    boards += [board_named("guard9", open_floor=True), BOARDS["village9"]] * 4
    boards += [board_named("classic9", bidding=True, talk_rounds=2)] * 2
    first = 1000 * list(Language).index(language)
    return [Table(Setup(board, seed), language).play() for seed, board in enumerate(boards, first)]


def all_speeches():
    return [play for language in Language for table in sample(language) for play in table.speeches]


def says(*stances):
    """A speech from tuples such as `("vote", 3)` or `("claim", None, Role.SEER)`."""
    return Speech("…", tuple(Stance(StanceKind(kind), *rest) for kind, *rest in stances))


def stating(*codes):
    """A speech from codes such as `"vote 3"`."""
    stances = tuple(stance_from(code, BOARDS["classic12"]) for code in codes)
    assert all(stances), codes
    return Speech("…", stances)
