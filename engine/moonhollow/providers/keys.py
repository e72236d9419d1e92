"""Finding, saving and hiding keys. A key belongs to one address, and is sent to no other.

These functions can wait on the system keyring for as long as it likes: call them `in_background`.
"""

import re
import threading
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, field
from enum import StrEnum, auto
from itertools import product
from pathlib import Path
from typing import Literal

import keyring
from pydantic import BaseModel, ValidationError

from moonhollow.files import read_text, settings_folder, write_atomically
from moonhollow.providers.chat import Fault, ServiceError
from moonhollow.providers.environment import KEY, read_environment
from moonhollow.providers.profiles import HIDDEN, Profile
from moonhollow.text.errors import InputError

_KEYRING_SERVICE = "Moonhollow"
_TELLING = 8
"""This many characters in a row identify a key. A shorter key is a placeholder, such as `none`."""

_writing = threading.Lock()


class Place(StrEnum):
    """Where a key is kept."""

    KEYRING = auto()
    FILE = auto()
    ENVIRONMENT = auto()


@dataclass(frozen=True, slots=True)
class Key:
    secret: str = field(repr=False)
    place: Place
    variable: str = ""


class _KeyFile(BaseModel):
    version: Literal[1] = 1
    keys: dict[str, str | None] = {}
    """By address. None says that the keyring has it, so it is never woken for nothing."""


def keys_path() -> Path:
    return settings_folder() / "keys.json"


def clean_key(pasted: str) -> str:
    """Without the spaces, line ends, quotes and invisible marks that come with copying."""
    text = unicodedata.normalize("NFKC", pasted).strip().strip("\"'“”‘’")
    text = re.sub(r"(?i)^bearer\s+", "", text)
    key = "".join(c for c in text if not c.isspace() and unicodedata.category(c) != "Cf")
    if not (key.isascii() and key.isprintable()):
        raise ServiceError(Fault.BAD_KEY, "providers.not_a_key")
    return key


def hide(text: str, secret: str) -> str:
    """For a model's words, which must otherwise stay as they are."""
    return text.replace(secret, HIDDEN) if len(secret) >= _TELLING else text


def hide_traces(text: str, secret: str) -> str:
    """For an error, which may quote the secret masked, escaped or cut short."""
    pieces = [secret[start : start + _TELLING] for start in range(len(secret) - _TELLING + 1)]

    def shown(word: re.Match[str]) -> str:
        is_trace = "***" in word[0] or any(piece in word[0] for piece in pieces)
        return HIDDEN if is_trace else word[0]

    whole = rf"(?<![A-Za-z0-9]){re.escape(secret)}(?![A-Za-z0-9])"
    return re.sub(r"[!-~]+", shown, re.sub(whole, HIDDEN, text))


def find_key(profile: Profile) -> Key | None:
    """MOONHOLLOW_API_KEY if it is meant for this address, a saved key, or the vendor's variable."""
    environment = read_environment()
    for place in environment:
        if place.key and profile.is_entrusted_by(place.origin):
            return Key(clean_key(place.key), Place.ENVIRONMENT, KEY)
    if saved := _saved_key(profile.url):
        return saved
    for name, place in product(profile.service.key_variables, environment):
        if name in place.values and profile.url in profile.service.urls:
            return Key(clean_key(place.values[name]), Place.ENVIRONMENT, name)
    return None


def save_key(url: str, pasted: str) -> Place:
    """Returns where it went. The user must be told if that is a file."""
    secret = clean_key(pasted)
    with _writing:
        keys = _read()
        try:
            keyring.set_password(_KEYRING_SERVICE, url, secret)
            is_kept = keyring.get_password(_KEYRING_SERVICE, url) == secret
        except Exception:  # Each backend has errors of its own.
            is_kept = False
        if not is_kept and keys.get(url, "") is None:
            _remove_from_keyring(url)
        _write(keys | {url: None if is_kept else secret})
    return Place.KEYRING if is_kept else Place.FILE


def forget_key(url: str) -> None:
    with _writing:
        keys = _read()
        if url not in keys:
            return
        if keys.pop(url) is None:
            _remove_from_keyring(url)
        _write(keys)


def _remove_from_keyring(url: str) -> None:
    """Raises if the secret may still be there, so that the record of it is kept."""
    # Backends raise alike for a secret that is missing and one that is locked away.
    with suppress(Exception):
        keyring.delete_password(_KEYRING_SERVICE, url)
    with suppress(Exception):
        if keyring.get_password(_KEYRING_SERVICE, url) is None:
            return
    raise ServiceError(Fault.SETUP, "providers.keyring_kept", url=url, path=keys_path())


def _saved_key(url: str) -> Key | None:
    keys = _read()
    if url not in keys:
        return None
    if secret := keys[url]:
        return Key(clean_key(secret), Place.FILE)
    try:
        secret = keyring.get_password(_KEYRING_SERVICE, url)
    except Exception:
        raise ServiceError(Fault.BAD_KEY, "providers.keyring_locked") from None
    return Key(clean_key(secret), Place.KEYRING) if secret else None


def _read() -> dict[str, str | None]:
    try:
        return _KeyFile.model_validate_json(read_text(keys_path(), 1)).keys
    except FileNotFoundError:
        return {}
    except (ValidationError, InputError, OSError):
        raise ServiceError(Fault.SETUP, "providers.key_file", path=keys_path()) from None


def _write(keys: dict[str, str | None]) -> None:
    saved = _KeyFile(keys=keys).model_dump_json(indent=2)
    write_atomically(keys_path(), saved.encode(), private=True)
