"""Asking the person at the terminal for a move, and giving them the chance to cut in."""

import re
from collections.abc import Callable, Iterator
from math import inf
from string import ascii_lowercase
from typing import TypeAlias

from moonhollow.belief.tells import tells_for
from moonhollow.cli.output import say
from moonhollow.cli.terminal.choices import act_and_target, act_named, is_one_of, read_choice
from moonhollow.cli.terminal.line_editor import LineEditor
from moonhollow.cli.terminal.standings import standings
from moonhollow.copilot.advice import advice_lines, advise
from moonhollow.match.assistant import with_offers
from moonhollow.players.player import Turn
from moonhollow.rules.answers import Answer, Move, check_answer
from moonhollow.rules.asks import Act, Ask, AskKind, Choice
from moonhollow.rules.boards import Board
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.speech import MAX_REMARK, Speech, Stance
from moonhollow.rules.views import View
from moonhollow.talk.doubts import doubts
from moonhollow.talk.hearing import Hearing, listen
from moonhollow.talk.narration import Narrator
from moonhollow.talk.owed import is_for_a_remark, replies_owed
from moonhollow.text.errors import ToldError
from moonhollow.text.typed import folded

ModelHearing: TypeAlias = Callable[[View, str], tuple[Stance, ...]]


class Left(Exception):
    """The person has left the table."""


class MovedOn(Exception):
    """The person has had enough of this open floor."""


class Prompt:
    def __init__(
        self,
        board: Board,
        narrator: Narrator,
        *,
        copilot: bool,
        model_hears: ModelHearing | None = None,
        on_advice: Callable[[], None] = lambda: None,
    ) -> None:
        self.has_hand_up = False
        self._held = ""
        """What was typed to cut in, until the floor is given."""
        self._target = ""
        """The seat that was typed together with an act, for the ask that follows."""
        self._narrator = narrator
        self._board = board
        self._words = narrator.words
        self._copilot = copilot
        self._model_hears = model_hears
        self._on_advice = on_advice
        self._editor = LineEditor()

    def offer_to_cut_in(self, view: View, seconds: float, *, among_wolves: bool) -> None:
        """Wait for as long as a remark takes to read. Typing raises the hand."""
        hint = self._words(f"terminal.floor.{'pack_' * among_wolves}hint")
        while not self.has_hand_up:
            try:
                typed = self._editor.read_if_begun(hint, seconds)
            except EOFError:
                raise Left from None
            if is_one_of(typed, "move_on"):
                raise MovedOn
            if not typed or is_one_of(typed, "no_remark"):
                return
            if not self._obey(typed, view, None):
                self._held, self.has_hand_up = typed, True
            seconds = inf

    def ask(self, turn: Turn) -> Move:
        ask, question = turn.ask, self._question(turn)
        draft, self._target = self._target, ""
        if is_for_a_remark(ask, turn.view.events):
            draft, self._held, self.has_hand_up = self._held, "", False
        elif self._held:
            say("\n" + self._words("terminal.floor.closed", text=self._held))
            self._held, self.has_hand_up = "", False
        if self._copilot and ask.pickable and not draft:
            self._advise(turn.view, ask, reasons_each=1)
        say(f"\n{question} {self._how_to_answer(turn)}")
        while True:
            typed, draft = draft or self._read(turn), ""
            try:
                if ask.takes_speech:
                    return self._speech(turn, typed)
                choice = read_choice(typed, turn, self._narrator.names)
                check_answer(ask, Answer(choice), self._board)
                if self._is_meant(choice, turn):
                    return choice
                say(f"{question} {self._how_to_answer(turn)}")
            except ToldError as refusal:
                say(f"{refusal.message(self._words)} {self._how_to_answer(turn)}")

    def _read(self, turn: Turn, draft: str = "") -> str:
        while True:
            try:
                typed = self._editor.read(draft)
            except EOFError:
                raise Left from None
            if not self._obey(typed, turn.view, turn.ask):
                return typed

    def _obey(self, typed: str, view: View, ask: Ask | None) -> bool:
        """Whether it was one of the commands that work at every prompt."""
        if is_one_of(typed, "quit"):
            raise Left
        if folded(typed) == "?":
            self._advise(view, ask, reasons_each=3)
        elif is_one_of(typed, "table"):
            say("\n".join(["", *standings(view.events, self._narrator)]))
        elif is_one_of(typed, "hand"):
            self.has_hand_up = self._board.rules.open_floor
            say(self._words(f"terminal.floor.{'hand_up' if self.has_hand_up else 'league'}"))
        else:
            return False
        return True

    def _speech(self, turn: Turn, typed: str) -> Move:
        """What the table will hear is shown first, and the speech can be changed."""
        is_remark = is_for_a_remark(turn.ask, turn.view.events)
        while typed and not (is_remark and is_one_of(typed, "no_remark")):
            if is_remark and is_one_of(typed, "move_on"):
                raise MovedOn
            if (act := act_named(typed)) and (act is Act.SELF_DESTRUCT or act in turn.ask.options):
                check_answer(turn.ask, Answer(act), self._board)
                return act
            if aimed := act_and_target(typed, turn, self._narrator.names):
                self._target = str(aimed[1])
                return aimed[0]
            if refusal := self._refusal(turn.ask, typed):
                say(refusal)
                typed = self._read(turn, typed)
                continue
            speech = self._confirmed(turn, typed)
            if isinstance(speech, str):
                typed = speech
            elif self._is_meant(speech, turn):
                return speech
            else:
                say(self._how_to_answer(turn))
                typed = self._read(turn, typed)
        return None

    def _refusal(self, ask: Ask, text: str) -> str:
        if ask.kind is AskKind.REMARK and len(text) > MAX_REMARK:
            return self._words("terminal.floor.too_long", count=len(text), most=MAX_REMARK)
        try:
            check_answer(ask, Answer(Speech(text)), self._board)
        except ToldError as refusal:
            return refusal.message(self._words)
        return ""

    def _confirmed(self, turn: Turn, text: str) -> Speech | str:
        """The speech, with the offered readings that were taken, or else a new text."""
        hearing = self._listen(turn, text)
        while True:
            say("\n".join(self._lines_on(hearing, turn.ask)))
            again = self._read(turn, text)
            if again == (text if self._editor.can_edit else ""):
                return Speech(text, hearing.stances)
            added = "".join(folded(again.removeprefix(text)).split())
            offered = dict(zip(ascii_lowercase, hearing.unsure, strict=False))
            if added.startswith("+") and is_one_of(added[1:], "model") and self._may_ask(turn.ask):
                hearing = self._with_models_offers(hearing, turn.view, text)
            elif offered and re.fullmatch(rf"\+[+{''.join(offered)}]+", added):
                taken = [stance for letter, stance in offered.items() if letter in added]
                left = tuple(stance for stance in hearing.unsure if stance not in taken)
                hearing = Hearing((*hearing.stances, *taken), left)
            else:
                return again

    def _listen(self, turn: Turn, text: str) -> Hearing:
        view, among_wolves = turn.view, turn.ask.kind is AskKind.WOLF_TALK
        pack = Knowledge.of(view.events).pack if among_wolves else ()
        names = self._narrator.names
        return listen(
            text, view.seat, self._board, names, view=view, among_wolves=among_wolves, pack=pack
        )

    def _may_ask(self, ask: Ask) -> bool:
        """A voice's model is never sent the night's talk."""
        return self._model_hears is not None and ask.kind is not AskKind.WOLF_TALK

    def _with_models_offers(self, hearing: Hearing, view: View, text: str) -> Hearing:
        assert self._model_hears
        try:
            helped = with_offers(hearing, self._model_hears(view, text))
        except ToldError as failure:
            say(failure.message(self._words))
            return hearing
        if helped == hearing:
            say(self._words("terminal.model_adds_nothing"))
        return helped

    def _lines_on(self, hearing: Hearing, ask: Ask) -> Iterator[str]:
        words, chip = self._words, self._narrator.stance
        heard = " ".join(f"[{chip(stance)}]" for stance in hearing.stances)
        if heard or ask.kind is not AskKind.REMARK:
            key = "pack_heard" if ask.kind is AskKind.WOLF_TALK else "heard"
            yield words(f"terminal.{key}", stances=heard or words("terminal.nothing"))
        else:
            yield words("terminal.floor.says_nothing")
        if hearing.unsure:
            offered = zip(ascii_lowercase, hearing.unsure, strict=False)
            offers = "  ".join(f"+{letter} [{chip(stance)}]" for letter, stance in offered)
            yield words("terminal.unsure", offers=offers)
        how = [words("terminal.edit" if self._editor.can_edit else "terminal.retype")]
        how += [words("terminal.ask_model")] * self._may_ask(ask)
        yield words("phrases.gap").join(how)

    def _is_meant(self, move: Move, turn: Turn) -> bool:
        """A move that looks like a slip needs a yes."""
        if not (found := doubts(move, turn.ask, turn.view, self._words, self._narrator.names)):
            return True
        say("\n".join([*found, self._words("terminal.go_ahead")]))
        return is_one_of(self._read(turn), "yes")

    def _question(self, turn: Turn) -> str:
        ask, words, events = turn.ask, self._words, turn.view.events
        owed = replies_owed(events, ask.seat)._asdict() if ask.takes_speech else {}
        parts = [
            words(f"terminal.floor.{why}", seats=self._narrator.seats(seats))
            for why, seats in owed.items()
            if seats
        ]
        key = f"terminal.ask.{ask.topic}"
        if is_for_a_remark(ask, events):
            is_last_call = not (parts or self.has_hand_up)
            key = f"terminal.floor.last_call.{ask.kind}" if is_last_call else "terminal.ask.remark"
        return words("phrases.gap").join([*parts, words(key)])

    def _how_to_answer(self, turn: Turn) -> str:
        def word(choice: Choice) -> str:
            return self._words(f"terminal.act.{choice}") if isinstance(choice, Act) else str(choice)

        ask = turn.ask
        singles = [c for c in ask.options if c is not None and not isinstance(c, tuple)]
        options = " / ".join(map(word, singles or ask.pickable))
        if ask.picks > 1:
            return self._words("terminal.how.several", count=ask.picks, options=options)
        if ask.takes_speech:
            key = ask.kind if is_for_a_remark(ask, turn.view.events) else "speech"
            return self._words(f"terminal.how.{key}{'_or' * bool(options)}", options=options)
        default = self._words("terminal.pass") if ask.harmless is None else word(ask.harmless)
        return self._words("terminal.how.choice", options=options, default=default)

    def _advise(self, view: View, ask: Ask | None, reasons_each: int) -> None:
        self._on_advice()
        advice = advise(view, tells_for(view), ask)
        say("\n".join(["", *advice_lines(advice, self._words, reasons_each)]))
