"""What a drawn portrait is made of. Features are numbered as in DiceBear's Lorelei style."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from random import Random
from typing import Annotated, Any, Literal, get_args

from pydantic import Field, StringConstraints, field_validator

from moonhollow.text.typed import folded_if_text
from moonhollow.text.user_files import UserModel

Outfit = Literal["tunic", "coat", "cloak", "scarf", "shawl", "apron", "furs", "ruff", "armour"]
Hat = Literal["none", "beret", "cap", "straw_hat", "top_hat", "hood", "flowers"]
Whiskers = Literal["none", "moustache", "goatee", "beard"]
Mark = Literal["none", "freckles", "wrinkles", "blush", "monocle", "eyepatch"]
_Colour = Annotated[str, StringConstraints(pattern=r"^#[0-9a-fA-F]{6}$")]


class Look(UserModel):
    hair: int = Field(ge=1, le=48)
    head: int = Field(ge=1, le=4)
    eyes: int = Field(ge=1, le=24)
    eyebrows: int = Field(ge=1, le=13)
    nose: int = Field(ge=1, le=6)
    mouth: int = Field(ge=1, le=27)
    """Lorelei's 18 happy mouths, then its 9 sad ones."""
    glasses: int = Field(default=0, ge=0, le=5)
    earrings: int = Field(default=0, ge=0, le=3)
    outfit: Outfit
    hat: Hat = "none"
    whiskers: Whiskers = "none"
    mark: Mark = "none"
    skin: _Colour
    hair_colour: _Colour
    cloth: _Colour
    trim: _Colour
    backdrop: _Colour

    _as_typed = field_validator("*", mode="before")(folded_if_text)


FEATURES: Mapping[str, tuple[int | str, ...]] = {
    "hair": tuple(range(1, 49)),
    "head": (1, 2, 3, 4),
    "eyes": (2, 4, 5, 6, 7, 8, 10, 11, 12, 13, 14, 16, 17, 18, 20, 21, 22, 23, 24),
    "eyebrows": tuple(range(1, 14)),
    "nose": tuple(range(1, 7)),
    "mouth": (1, 2, 3, 4, 5, 6, 8, 10, 13, 14, 18, 23, 27),
    "whiskers": get_args(Whiskers),
    "mark": get_args(Mark),
    "glasses": (0, 1, 3, 4, 5),
    "earrings": (0, 1, 2, 3),
    "hat": get_args(Hat),
    "outfit": get_args(Outfit),
}
"""The choices that suit the village: no sunglasses, hearts for eyes or drooling."""

# fmt: off
COLOURS: Mapping[str, tuple[str, ...]] = {
    "skin": ("#fbe0cc", "#f5cfae", "#ebbd90", "#d9a070", "#bd8056", "#a46c48", "#8a583a"),
    "hair_colour": ("#1e1820", "#5a3a2c", "#b0803e", "#e6bb55", "#e08a2c", "#c4491f", "#8c2730",
                    "#d9739a", "#2c3a6b", "#dcdce6"),
    "cloth": ("#a3303a", "#5e2240", "#45297a", "#24385c", "#356a78", "#1f6b4e", "#4d6a3c",
              "#5a3626", "#3a3a46", "#e6dfcd"),
    "trim": ("#e6c374", "#f3e3c3", "#e08a2c", "#b8434e", "#d9739a", "#9a7fd1", "#c9e2ff",
             "#4a9bc4", "#58ad72", "#a9b59a"),
    "backdrop": ("#962c36", "#cf7038", "#c79a3c", "#6b8a62", "#23857f", "#4a9bc4", "#35589e",
                 "#7748a8", "#cf7790", "#5c6b80"),
}
# fmt: on

_EXTRAS = ("whiskers", "mark", "glasses", "earrings", "hat")
_EXTRA_CHANCE = 0.3


def look_from(seed: str) -> Look:
    """The same face for the same seed."""
    rng = Random(ascii(seed))
    parts = {part: rng.choice(options) for part, options in {**FEATURES, **COLOURS}.items()}
    for extra in _EXTRAS:
        if rng.random() > _EXTRA_CHANCE:
            del parts[extra]
    if parts.get("mark") in ("monocle", "eyepatch"):
        parts.pop("glasses", None)
    return Look.model_validate(parts)


def look_of(key: str) -> Look:
    """As shipped, for one of the cast. Any other key is a seed."""
    return Look.model_validate(_shipped()[key]) if key in _shipped() else look_from(key)


@cache
def _shipped() -> dict[str, Any]:
    return tomllib.loads(files("moonhollow.characters").joinpath("looks.toml").read_text("utf-8"))
