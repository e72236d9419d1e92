"""What each tool takes. The descriptions are in the catalogue, under `mcp.tool`."""

from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, WithJsonSchema, model_validator

from moonhollow.rules.boards import BOARDS, DEFAULT_BOARD, Role
from moonhollow.rules.speech import MAX_STANCES, MAX_TEXT
from moonhollow.text.catalogue import Language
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
    language: Annotated[Language | None, _Plain, _one_of(Language)] = None
    seat: _Number = None
    role: Annotated[Role | None, _Plain, _one_of(Role)] = None


class ReadNews(Arguments):
    from_start: bool = False


class Action(Arguments):
    choice: _Code = ""
    say: str = Field("", max_length=MAX_TEXT)
    stances: _Codes = None
    motive: str = Field("", max_length=MAX_TEXT)
    turn: _Number = None


class AskRule(Arguments):
    question: str = Field("", max_length=MAX_TEXT)
