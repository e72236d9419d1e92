"""A character, and the one file that holds it with its pictures."""

import unicodedata
from functools import cache
from pathlib import Path
from typing import Annotated, Generic, Literal, TypeVar

from pydantic import (
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
    field_validator,
)

from moonhollow.characters.looks import Look, look_of
from moonhollow.files import read_text
from moonhollow.players.cast import CAST, TRAVELLER, Personality
from moonhollow.records.settings import MAX_NAME
from moonhollow.text.catalogue import Language, Words
from moonhollow.text.errors import InputError
from moonhollow.text.typed import folded_if_text
from moonhollow.text.user_files import UserModel, first_problem

FORMAT = "moonhollow-character"
VERSION = 1
MAX_FILE_MB = 4
MAX_LINE = 80
MAX_PARAGRAPH = 400
SHIPPED = (TRAVELLER, *CAST)

_JOINERS = "\u200c\u200d"
"""Invisible, but part of some emoji and of some languages' words."""

S = TypeVar("S", bound=str)


def _one_line(value: object) -> object:
    """Without the line ends and invisible marks that come with pasting."""
    if not isinstance(value, str):
        return value
    spaced = " ".join(unicodedata.normalize("NFC", value).split())
    kept = (c for c in spaced if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return "".join(kept).strip(f" {_JOINERS}")


_Name = Annotated[str, StringConstraints(max_length=MAX_NAME), BeforeValidator(_one_line)]
_Line = Annotated[str, StringConstraints(max_length=MAX_LINE), BeforeValidator(_one_line)]
_Paragraph = Annotated[str, StringConstraints(max_length=MAX_PARAGRAPH), BeforeValidator(_one_line)]


class Text(UserModel, Generic[S]):
    """A text that is written in either language or both."""

    en: S = ""  # type: ignore[assignment]
    zh: S = ""  # type: ignore[assignment]

    def __call__(self, language: Language) -> str:
        return (self.zh or self.en) if language is Language.ZH else (self.en or self.zh)


class Character(UserModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    format: Literal["moonhollow-character"] = "moonhollow-character"
    version: int = VERSION
    name: Text[_Name]
    trade: Text[_Line] = Text[_Line]()
    story: Text[_Paragraph] = Text[_Paragraph]()
    catchphrase: Text[_Line] = Text[_Line]()
    appearance: Text[_Paragraph] = Text[_Paragraph]()
    """What a painter is told."""
    personality: Annotated[Personality, BeforeValidator(folded_if_text)]
    look: Look
    avatar: bytes | None = Field(default=None, repr=False)
    """A round WebP picture, shown instead of the drawn face."""
    art: bytes | None = Field(default=None, repr=False)
    """A tall WebP picture for the Gallery."""

    @field_validator("name")
    @classmethod
    def _is_named(cls, name: Text[str]) -> Text[str]:
        if not (name.en or name.zh):
            raise ValueError("a name is needed in one language at least")
        return name

    def as_file(self) -> bytes:
        return self.model_dump_json(indent=2).encode()


class _FileLabel(UserModel):
    format: str = ""
    version: int = Field(default=VERSION, ge=1)


def read_character(path: Path) -> Character:
    text = read_text(path, MAX_FILE_MB)
    try:
        label = _FileLabel.model_validate_json(text)
        if label.format != FORMAT:
            raise InputError("characters.not_a_character", path=path)
        if label.version > VERSION:
            raise InputError("errors.newer_format", path=path, version=label.version)
        return Character.model_validate_json(text)
    except ValidationError as error:
        raise InputError("characters.unreadable", path=path, reason=first_problem(error)) from None


@cache
def shipped(key: str) -> Character:
    """One of `SHIPPED`, as it comes with the game."""
    entries = Words().entries("cast")
    about = ("trade", "story", "catchphrase", "appearance")
    return Character.model_validate(
        {field: entries[f"cast.about.{key}.{field}"] for field in about}
        | {
            "name": entries[f"cast.name.{key}"],
            # The Traveller's is never used, since only a person plays them.
            "personality": CAST.get(key, Personality.DETECTIVE),
            "look": look_of(key),
        }
    )
