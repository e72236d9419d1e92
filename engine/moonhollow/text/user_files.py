"""Checking the JSON that users write: letter case in keys is ignored, and a slip is named."""

import re
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from moonhollow.text.errors import InputError, ToldError
from moonhollow.text.typed import folded

_LIKENESS = 0.75
"""Two swapped letters in a key of four."""
_LONGEST_KEY = 80
_MOST_OTHER_KEYS = 100


class FieldValueError(InputError, ValueError):
    """For a validator to raise, so that the reason is told in the user's language."""


class UserModel(BaseModel):
    """A key that resembles none of the fields, such as `comment`, is the user's own business."""

    model_config = ConfigDict(frozen=True)

    other_keys: ClassVar[Collection[str]] = ()
    """Keys that resemble a field and are no mistake."""
    mistaken_keys: ClassVar[Mapping[str, str]] = {}
    """Keys that are too unlike a field to be caught as misspellings, and what each means.

    They are in lower case, with nothing between their words.
    """

    @model_validator(mode="before")
    @classmethod
    def _with_plain_keys(cls, data: object) -> object:
        if not isinstance(data, dict) or data.keys() <= cls.model_fields.keys():
            return data
        for key in data:
            if meant := cls.mistaken_keys.get(re.sub(r"[\W_]", "", folded(str(key)))):
                raise FieldValueError("errors.misspelt_key", name=key, meant=meant)
        return plain_keys(data, cls.model_fields, cls.other_keys)

    def changed(self, **changes: object) -> Self:
        return self.model_validate(dict(self) | changes)


def plain_keys(
    data: Mapping[Any, Any],
    known: Collection[str],
    others: Collection[str] = (),
    likeness: float = _LIKENESS,
) -> dict[str, Any]:
    """With the known keys spelt as in `known`. Raises for one that is misspelt or given twice."""
    if len(data) > len(known) + _MOST_OTHER_KEYS:
        raise FieldValueError("errors.too_many_keys", count=len(data))
    plain: dict[str, Any] = {}
    for typed, value in data.items():
        key = folded(str(typed)).strip()
        if key not in known:
            key = str(typed)
        if key in plain:
            raise FieldValueError("errors.key_twice", name=key)
        plain[key] = value
    for key in plain:
        if key not in known and folded(key) not in others and len(key) <= _LONGEST_KEY:
            meant = closest(key, tuple(known), likeness)
            # Beside `votes`, `notes` is a key of its own, but `vote` is a slip.
            if meant and (meant not in plain or meant[0] == folded(key)[0]):
                raise FieldValueError("errors.misspelt_key", name=key, meant=meant)
    return plain


def check_nothing_dropped(given: object, kept: object) -> None:
    """For JSON that was not read by a `UserModel`. `kept` is what was made of it, as JSON again."""
    if isinstance(given, list) and isinstance(kept, list):
        for pair in zip(given, kept, strict=False):
            check_nothing_dropped(*pair)
    elif isinstance(given, dict) and isinstance(kept, dict):
        for key, value in given.items():
            if key in kept:
                check_nothing_dropped(value, kept[key])
            elif len(key) <= _LONGEST_KEY and (meant := closest(key, tuple(kept))):
                raise FieldValueError("errors.misspelt_key", name=key, meant=meant)


@lru_cache(maxsize=256)
def closest(typed: str, known: tuple[str, ...], likeness: float = _LIKENESS) -> str | None:
    """The known word that this looks like a misspelling of."""
    return next(iter(get_close_matches(folded(typed).strip(), known, 1, likeness)), None)


def field_and_reason(error: ValidationError) -> tuple[str, str | ToldError]:
    """Of the first problem. The field is a path such as `events.3.seat`, or empty."""
    problem = error.errors(include_url=False, include_input=False)[0]
    cause = problem.get("ctx", {}).get("error")
    reason = cause if isinstance(cause, ToldError) else problem["msg"]
    return ".".join(map(str, problem["loc"])), reason


def first_problem(error: ValidationError) -> InputError:
    field, reason = field_and_reason(error)
    return InputError("errors.at_field" if field else "errors.reason", field=field, reason=reason)
