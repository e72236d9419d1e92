"""The variables that choose a model or give a key, from the environment and `.env` files.

Each place is kept apart from the others, so that one cannot name the address for another's key.
Nothing is expanded, and nothing is put into the process's environment.
"""

import io
import os
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from dotenv.parser import parse_stream

from moonhollow.files import read_at_most, settings_folder
from moonhollow.providers.addresses import clean_url
from moonhollow.providers.presets import PRESETS, Prices, preset_named
from moonhollow.providers.profiles import Origin, Profile, clean_model
from moonhollow.text.errors import InputError
from moonhollow.text.user_files import closest

KEY = "MOONHOLLOW_API_KEY"
KEY_VARIABLES = {KEY, *(name for preset in PRESETS.values() for name in preset.key_variables)}
_PREFIX = "MOONHOLLOW_"
_OURS = ("provider", "base_url", "model", "api_key", "prices", "spending_cap")
_VARIABLES = {*(_PREFIX + name.upper() for name in _OURS), *KEY_VARIABLES}
_OUR_LINE = re.compile(rf"^[^#\n]*\b({'|'.join(_VARIABLES)})\b", re.IGNORECASE | re.MULTILINE)
_DOLLARS = r"\$?(\d{1,9}(?:\.\d+)?|\.\d+)"
_MOST_MEGABYTES = 1


@dataclass(frozen=True, slots=True)
class Variables:
    """The model variables that are set in one place."""

    origin: Origin
    values: Mapping[str, str] = field(repr=False)

    @property
    def key(self) -> str:
        return self.values.get(KEY, "")

    @property
    def service(self) -> Profile | None:
        """The service that they name, if they name one."""
        url = clean_url(self.values.get("MOONHOLLOW_BASE_URL", ""))
        if provider := self.values.get("MOONHOLLOW_PROVIDER"):
            return Profile(name="llm", preset=preset_named(provider), base_url=url)
        if not url:
            return None
        known = (name for name, preset in PRESETS.items() if url in preset.urls)
        return Profile(name="llm", preset=next(known, "custom"), base_url=url)

    @property
    def model(self) -> str:
        return clean_model(self.values.get("MOONHOLLOW_MODEL", ""))

    @property
    def money(self) -> dict[str, object]:
        """The prices and the spending cap, as changes to a profile."""
        changes: dict[str, object] = {}
        if typed := self.values.get("MOONHOLLOW_PRICES"):
            changes["prices"] = _prices(typed)
        if typed := self.values.get("MOONHOLLOW_SPENDING_CAP"):
            changes["spending_cap"] = _cap(typed)
        return changes


def read_environment() -> tuple[Variables, ...]:
    """The nearest first: the process's, `.env` here, and `.env` with the settings."""
    places = {
        Origin.PROCESS: os.environ,
        Origin.CURRENT_FOLDER: _read(Path(".env")),
        Origin.SETTINGS_FOLDER: _read(settings_folder() / ".env"),
    }
    return tuple(Variables(origin, _ours(values)) for origin, values in places.items())


def _ours(values: Mapping[str, str]) -> dict[str, str]:
    # Windows' `set NAME="value"` keeps the quotes.
    tidy = {name.upper(): value.strip().strip("\"'“”‘’") for name, value in values.items()}
    return {name: value for name, value in tidy.items() if value and name in _VARIABLES}


def _read(path: Path) -> dict[str, str]:
    try:
        saved = read_at_most(path, _MOST_MEGABYTES) if path.is_file() else b""
    except OSError as error:
        raise InputError("errors.file", path=path.absolute(), reason=error.strerror) from None
    text = unicodedata.normalize("NFKC", saved.decode("utf-8-sig", "replace"))
    if "\0" in text:
        raise InputError("providers.env_encoding", path=path.absolute())
    values = {}
    # The file may belong to another program too, whose lines are no concern of ours.
    for entry in parse_stream(io.StringIO(text, newline=None)):
        source, line = entry.original
        name = (entry.key or "").upper()
        if entry.value is None or not re.fullmatch(r"\w+", name):
            if found := _OUR_LINE.search(source):
                line += source.count("\n", 0, found.start())
                raise InputError("providers.env_line", path=path.absolute(), line=line)
        elif name in _VARIABLES:
            if "${" in entry.value:
                raise InputError("providers.env_expansion", path=path.absolute(), name=name)
            values[name] = entry.value
        elif name.startswith(_PREFIX) and (meant := closest(name.removeprefix(_PREFIX), _OURS)):
            meant = _PREFIX + meant.upper()
            raise InputError("providers.env_misspelt", path=path.absolute(), name=name, meant=meant)
    return values


def _prices(typed: str) -> Prices:
    found = re.fullmatch(rf"{_DOLLARS}[, ]+{_DOLLARS}(?:[, ]+{_DOLLARS})?", typed)
    if not found:
        raise InputError("providers.env_prices")
    prompt, completion, cached = found.groups()
    return Prices.model_validate({"prompt": prompt, "completion": completion, "cached": cached})


def _cap(typed: str) -> float | None:
    if typed.lower() == "none":
        return None
    found = re.fullmatch(_DOLLARS, typed)
    if not (found and float(found[1])):
        raise InputError("providers.env_cap")
    return float(found[1])
