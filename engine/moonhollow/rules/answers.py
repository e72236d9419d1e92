"""What a seat answers, and the check that it is legal."""

from dataclasses import dataclass
from typing import TypeAlias

from moonhollow.rules.asks import Act, Ask, AskKind, Choice
from moonhollow.rules.boards import Board, Role
from moonhollow.rules.refusals import Rule, RuleError, wrong_type
from moonhollow.rules.speech import MAX_REMARK, MAX_STANCES, MAX_TEXT, Speech, Stance, StanceKind

Move: TypeAlias = Choice | Speech


@dataclass(slots=True, unsafe_hash=True)
class Answer:
    move: Move
    motive: str = ""
    """Why, in a sentence. Only this seat sees it until the match ends."""


def check_answer(ask: Ask, answer: Answer, board: Board) -> None:
    """Raise `RuleError` unless the answer is legal."""
    if not isinstance(answer, Answer):
        raise wrong_type("answer", "Answer", answer, Rule.NOT_AN_OPTION)
    if answer.motive != "":
        _check_text(answer.motive, "Answer.motive")
    move = answer.move
    if isinstance(move, Speech):
        if not ask.takes_speech:
            raise RuleError(Rule.NOT_AN_OPTION)
        _check_text(move.text, "Speech.text")
        if ask.kind is AskKind.REMARK and len(move.text) > MAX_REMARK:
            raise RuleError(Rule.REMARK_TOO_LONG)
        _check_stances(move.stances, board)
    elif rule := ask.rule_against(move):
        if move is None or type(move) in (int, Act, tuple):
            raise RuleError(rule)
        wanted = "int | Act | tuple[int, ...] | Speech | None"
        raise wrong_type("Answer.move", wanted, move, Rule.NOT_AN_OPTION)


def _check_text(text: str, what: str) -> None:
    if not isinstance(text, str):
        raise wrong_type(what, "str", text, Rule.NOT_AN_OPTION)
    if len(text) > MAX_TEXT:
        raise RuleError(Rule.TEXT_TOO_LONG)
    try:
        text.encode()
    except UnicodeEncodeError:  # Half a surrogate pair, which no match file could hold.
        raise RuleError(Rule.NOT_AN_OPTION) from None


def _check_stances(stances: tuple[Stance, ...], board: Board) -> None:
    if not isinstance(stances, tuple):
        raise wrong_type("Speech.stances", "tuple", stances, Rule.BAD_STANCE)
    if len(stances) > MAX_STANCES:
        raise RuleError(Rule.BAD_STANCE)
    for stance in stances:
        if not isinstance(stance, Stance) or not stance.fits(board):
            raise _stance_fault(stance)


def _stance_fault(stance: object) -> RuleError:
    if not isinstance(stance, Stance):
        return wrong_type("Speech.stances[i]", "Stance", stance, Rule.BAD_STANCE)
    for field, wanted in (("kind", StanceKind), ("seat", int), ("role", Role)):
        if (value := getattr(stance, field)) is not None and type(value) is not wanted:
            return wrong_type(f"Stance.{field}", wanted.__name__, value, Rule.BAD_STANCE)
    return RuleError(Rule.BAD_STANCE)
