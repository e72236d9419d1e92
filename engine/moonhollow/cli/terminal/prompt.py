"""Asking the person at the terminal for a move."""

import sys

from moonhollow.belief.advice import advice_lines, advise
from moonhollow.belief.tells import tells_for
from moonhollow.cli.output import say
from moonhollow.cli.terminal.choices import act_named, is_one_of, read_choice
from moonhollow.players.player import Turn
from moonhollow.rules.answers import Answer, Move, check_answer
from moonhollow.rules.asks import Act, Ask, AskKind, Choice
from moonhollow.rules.boards import Board
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.speech import Speech
from moonhollow.talk.doubts import doubts
from moonhollow.talk.hearing import hear
from moonhollow.talk.narration import Narrator
from moonhollow.text.errors import ToldError
from moonhollow.text.typed import folded


class Left(Exception):
    """The person has left the table."""


class Prompt:
    def __init__(self, board: Board, narrator: Narrator, *, copilot: bool) -> None:
        self.narrator = narrator
        self._board = board
        self._words = narrator.words
        self._copilot = copilot
        self._editor = LineEditor()

    def ask(self, turn: Turn) -> Move:
        ask = turn.ask
        if self._copilot and ask.targets:
            self._advise(turn, reasons_each=1)
        say(f"\n{self._question(ask)} {self._how_to_answer(ask)}")
        while True:
            typed = self._read(turn)
            try:
                if ask.takes_speech:
                    return self._speech(turn, typed)
                choice = read_choice(typed, turn, self.narrator.names)
                check_answer(ask, Answer(choice), self._board)
                if self._is_meant(choice, turn):
                    return choice
                say(f"{self._question(ask)} {self._how_to_answer(ask)}")
            except ToldError as refusal:
                say(f"{refusal.message(self._words)} {self._how_to_answer(ask)}")

    def _read(self, turn: Turn, draft: str = "") -> str:
        while True:
            try:
                typed = self._editor.read(draft)
            except EOFError:
                raise Left from None
            if is_one_of(typed, "quit"):
                raise Left
            if folded(typed) != "?":
                return typed
            self._advise(turn, reasons_each=3)

    def _speech(self, turn: Turn, typed: str) -> Move:
        """What the table will hear is shown first, and the speech can be changed."""
        while typed:
            if act_named(typed) is Act.SELF_DESTRUCT:
                check_answer(turn.ask, Answer(Act.SELF_DESTRUCT), self._board)
                return Act.SELF_DESTRUCT
            speech = self._heard(turn, typed)
            try:
                check_answer(turn.ask, Answer(speech), self._board)
            except ToldError as refusal:
                say(refusal.message(self._words))
                typed = self._read(turn, typed)
                continue
            heard = " ".join(f"[{self.narrator.stance(stance)}]" for stance in speech.stances)
            key = "pack_heard" if turn.ask.kind is AskKind.WOLF_TALK else "heard"
            say(self._words(f"terminal.{key}", stances=heard or self._words("terminal.nothing")))
            say(self._words("terminal.edit" if self._editor.can_edit else "terminal.retype"))
            again = self._read(turn, typed)
            if again != (typed if self._editor.can_edit else ""):
                typed = again
            elif self._is_meant(speech, turn):
                return speech
            else:
                say(self._how_to_answer(turn.ask))
                typed = self._read(turn, typed)
        return None

    def _heard(self, turn: Turn, text: str) -> Speech:
        ask, names = turn.ask, self.narrator.names
        if ask.kind is not AskKind.WOLF_TALK:
            return Speech(text, hear(text, ask.seat, self._board, names))
        pack = Knowledge.of(turn.view.events).pack
        return Speech(text, hear(text, ask.seat, self._board, names, among_wolves=True, pack=pack))

    def _is_meant(self, move: Move, turn: Turn) -> bool:
        """A move that looks like a slip needs a yes."""
        if not (found := doubts(move, turn.ask, turn.view, self._words, self.narrator.names)):
            return True
        say("\n".join([*found, self._words("terminal.go_ahead")]))
        return is_one_of(self._read(turn), "yes")

    def _question(self, ask: Ask) -> str:
        return self._words(f"terminal.ask.{ask.topic}")

    def _how_to_answer(self, ask: Ask) -> str:
        def word(choice: Choice) -> str:
            return self._words(f"terminal.act.{choice}") if isinstance(choice, Act) else str(choice)

        singles = [c for c in ask.options if c is not None and not isinstance(c, tuple)]
        options = " / ".join(map(word, singles or ask.pickable))
        if ask.picks > 1:
            return self._words("terminal.how.several", count=ask.picks, options=options)
        if ask.takes_speech:
            return self._words(f"terminal.how.speech{'_or' * bool(options)}", options=options)
        default = self._words("terminal.pass") if ask.harmless is None else word(ask.harmless)
        return self._words("terminal.how.choice", options=options, default=default)

    def _advise(self, turn: Turn, reasons_each: int) -> None:
        advice = advise(turn.view, tells_for(turn.view), turn.ask)
        say("\n".join(["", *advice_lines(advice, self._words, reasons_each)]))


PROMPT = "> "


class LineEditor:
    def __init__(self) -> None:
        self.can_edit = sys.stdin.isatty() and sys.stdout.isatty()

    def read(self, draft: str = "") -> str:
        """Raises `EOFError` at the end of the input. A paste of several lines comes whole.

        Where the line can be edited, it starts as the draft.
        """
        if self.can_edit:
            from prompt_toolkit import prompt  # Slow to import, and a pipe has no use for it.

            typed = prompt(PROMPT, default=draft and f"{draft} ")
        else:
            typed = input(PROMPT)
        return typed.strip().lstrip("\N{ZERO WIDTH NO-BREAK SPACE}")
