"""What a browser may send. Anything else is refused before it reaches the party."""

from typing import Annotated, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from moonhollow.party.saved import FACES
from moonhollow.rules.asks import Act
from moonhollow.rules.seats import MAX_SEATS
from moonhollow.rules.speech import MAX_STANCES
from moonhollow.text.catalogue import Language

MAX_SPEECH = 2000

_Word: TypeAlias = Annotated[str, Field(max_length=100)]
_Text: TypeAlias = Annotated[str, Field(max_length=MAX_SPEECH)]
_Codes: TypeAlias = Annotated[tuple[_Word, ...], Field(max_length=MAX_STANCES)]


class _Message(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class Hello(_Message):
    type: Literal["hello"]
    invitation: Annotated[str, Field(pattern="^[0-9a-zA-Z]{0,64}$")]
    key: Annotated[str, Field(pattern="^[0-9a-f]{32}$")]
    """The browser makes it up, and keeps it. Once it has joined, this is its seat's token."""
    language: Language


class Join(_Message):
    type: Literal["join"]
    name: _Word
    face: Annotated[str, Field(pattern=f"^({'|'.join(FACES)})$")]
    is_remembered: bool = False


class Signal(_Message):
    type: Literal["ping", "leave", "again", "rules", "story", "next"]


class SeatSignal(_Message):
    type: Literal["hand_up", "hand_down", "move_on", "see_all", "advice"]


class Command(_Message):
    """For whoever runs the lobby. `deal` keeps a stale tab from ending a later match."""

    type: Literal[
        "start",
        "pause",
        "resume",
        "lobby",
        "carry_on",
        "renew",
        "set",
        "remove",
        "mind",
        "hand_over",
    ]
    name: _Word = ""
    value: _Word = ""
    deal: int | None = None


class Choose(_Message):
    type: Literal["choose"]
    ask: _Word
    choice: int | Act | Annotated[tuple[int, ...], Field(max_length=MAX_SEATS)] | None
    is_sure: bool = False


class Speak(_Message):
    type: Literal["speak"]
    ask: _Word
    text: _Text
    typed: _Text
    """The part of it that is to be heard. The rest was tapped, and its stances are `added`."""
    added: _Codes = ()
    removed: _Codes = ()
    is_sure: bool = False


class Interrupt(_Message):
    type: Literal["interrupt"]
    deal: int
    act: Act


class Hear(_Message):
    type: Literal["hear"]
    typed: _Text


class Menu(_Message):
    type: Literal["menu"]
    seat: Annotated[int, Field(ge=1, le=MAX_SEATS)] | None = None
    path: Annotated[tuple[Annotated[str, Field(max_length=300)], ...], Field(max_length=20)] = ()
    """The labels that were tapped."""


ForASeat: TypeAlias = SeatSignal | Choose | Speak | Interrupt | Hear | Menu
Message: TypeAlias = Hello | Join | Signal | Command | ForASeat

MESSAGE = TypeAdapter[Message](Annotated[Message, Field(discriminator="type")])
