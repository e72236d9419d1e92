"""What each tool takes, and what `act` means at the table. `mcp.toml` has the descriptions."""

from collections.abc import Iterable, Mapping
from enum import StrEnum, auto
from typing import Annotated, Any

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    WithJsonSchema,
    model_validator,
)

from moonhollow.players.llm.calls import Unusable
from moonhollow.players.llm.choosing import choice_meant
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import Ask, AskKind, Choice
from moonhollow.rules.boards import BOARDS, DEFAULT_BOARD, Board, Role
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import MAX_STANCES, MAX_TEXT, PACK_STANCES, Speech, Stance
from moonhollow.rules.views import View
from moonhollow.talk.hearing import hear
from moonhollow.talk.notation import stance_from
from moonhollow.text.catalogue import Language
from moonhollow.text.errors import InputError
from moonhollow.text.typed import folded_if_text

MAX_CODE = 200
"""Of a choice or a stance."""


def _one_of(names: Iterable[str]) -> WithJsonSchema:
    """Written out, since some hosts cannot follow a schema's references."""
    return WithJsonSchema({"type": "string", "enum": [str(name) for name in names]})


_Plain = BeforeValidator(folded_if_text)
_Number = Annotated[int | None, _Plain, WithJsonSchema({"type": "integer"})]
_Code = Annotated[str, Field(max_length=MAX_CODE)]
_Codes = Annotated[
    Annotated[list[_Code], Field(max_length=MAX_STANCES)] | None,
    WithJsonSchema({"type": "array", "items": {"type": "string"}}),
]


class Arguments(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _leave_out_blanks(cls, given: dict[str, Any]) -> dict[str, Any]:
        """Models often fill in every key."""
        return {key: value for key, value in given.items() if value not in (None, "")}


class StartMatch(Arguments):
    board: Annotated[str, _Plain, _one_of(BOARDS)] = DEFAULT_BOARD.name
    bidding: bool = False
    open_floor: bool = False
    language: Annotated[Language | None, _Plain, _one_of(Language)] = None
    seat: _Number = None
    role: Annotated[Role | None, _Plain, _one_of(Role)] = None
    agents: _Number = None


class WithToken(Arguments):
    token: Annotated[_Code, _Plain] = ""


class ReadNews(WithToken):
    from_start: bool = False
    wait: _Number = None


class Floor(StrEnum):
    """What an agent may signal about an open floor."""

    CUT_IN = auto()
    MOVE_ON = auto()


class Action(WithToken):
    choice: _Code = ""
    say: str = Field("", max_length=MAX_TEXT)
    stances: _Codes = None
    motive: str = Field("", max_length=MAX_TEXT)
    floor: Annotated[Floor | None, _Plain, _one_of(Floor)] = None
    turn: _Number = None
    wait: _Number = None

    @property
    def is_only_a_signal(self) -> bool:
        return bool(self.floor) and not (self.choice.strip() or self.say.strip() or self.stances)


class AskRule(WithToken):
    question: str = Field("", max_length=MAX_TEXT)


TOOLS: Mapping[str, type[Arguments]] = {
    "start_match": StartMatch,
    "read_news": ReadNews,
    "act": Action,
    "ask_rule": AskRule,
    "abort_match": WithToken,
    "read_review": WithToken,
}


def read_arguments(tool: str, given: dict[str, Any]) -> Arguments:
    if tool not in TOOLS:
        raise InputError("api.unknown", value=tool, known=", ".join(TOOLS))
    shape = TOOLS[tool]
    try:
        return shape.model_validate(given)
    except ValidationError as error:
        problem = error.errors()[0]
        name, known = problem["loc"][0], ", ".join(shape.model_fields)
        if name not in shape.model_fields:
            raise InputError("mcp.error.no_such_argument", name=name, known=known) from None
        raise InputError("mcp.error.argument", name=name, reason=problem["msg"]) from None


def answer_from(action: Action, ask: Ask, view: View, names: Mapping[Seat, str]) -> Answer:
    """Raises `InputError` rather than guess, or drop words that the agent meant to be heard."""
    known = Knowledge.of(view.events)
    has_choice = bool(action.choice.strip())
    choice = _choice(action.choice, ask, known, names) if has_choice else None
    text = action.say.strip()
    if not (text or action.stances):
        if not has_choice:
            raise InputError("mcp.error.no_speech" if ask.takes_speech else "mcp.error.no_choice")
        return Answer(choice, action.motive)
    if not ask.takes_speech:
        raise InputError("mcp.error.not_a_speech")
    if choice is not None:
        raise InputError("mcp.error.speech_and_choice")
    among_wolves = ask.kind is AskKind.WOLF_TALK
    if action.stances:
        stances = (_stance(code, known.board, among_wolves=among_wolves) for code in action.stances)
        return Answer(Speech(text, tuple(dict.fromkeys(stances))), action.motive)
    pack = known.pack if among_wolves else ()
    heard = hear(
        text, ask.seat, known.board, names, among_wolves=among_wolves, pack=pack, view=view
    )
    return Answer(Speech(text, heard), action.motive)


def _choice(written: str, ask: Ask, known: Knowledge, names: Mapping[Seat, str]) -> Choice:
    """It may be illegal: the referee then names the rule against it."""
    try:
        return choice_meant(written, ask, names, known.victims.get(known.day))
    except Unusable:
        raise InputError("game.rule.not_an_option") from None


def _stance(code: str, board: Board, *, among_wolves: bool) -> Stance:
    stance = stance_from(code, board)
    if stance is None or (stance.kind in PACK_STANCES and not among_wolves):
        raise InputError("mcp.error.stance", stance=code)
    return stance
