"""The roster: the cast as the user has edited it, their own characters, and whom they chose.

A character's key is the name of its file in `characters/`. Keys are made here, never read from a
file's content, so nothing shared can choose where it is written.
"""

import re
import secrets
import shutil
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Literal, Self, TypeAlias

from pydantic import ConfigDict, ValidationError

from moonhollow.characters.character import SHIPPED, Character, read_character, shipped
from moonhollow.files import read_text, write_atomically
from moonhollow.match.names import check_person_name
from moonhollow.players.cast import TRAVELLER
from moonhollow.records.settings import MAX_NAME
from moonhollow.rules.seats import MAX_SEATS
from moonhollow.text.catalogue import Language
from moonhollow.text.errors import InputError
from moonhollow.text.typed import folded
from moonhollow.text.user_files import UserModel, first_problem

PictureKind: TypeAlias = Literal["avatar", "art"]
PICTURE_KINDS: tuple[PictureKind, ...] = ("avatar", "art")

_ROMAN = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_OWN_KEY = re.compile(r"own-[0-9a-f]{12}")
MAX_GUESTS = MAX_SEATS


def new_key() -> str:
    return f"own-{secrets.token_hex(6)}"


class Roster:
    def __init__(self, data_folder: Path) -> None:
        self.folder = data_folder / "characters"

    def find(self, key: str) -> Character | None:
        """A damaged file counts as none. `everyone` tells of it."""
        with suppress(InputError, OSError):
            return read_character(self._path(key))
        return shipped(key) if key in SHIPPED else None

    def everyone(self) -> tuple[dict[str, Character], list[InputError | OSError]]:
        """By key, the user's own first; and what is wrong with any file that was left out."""
        own = sorted(path.stem for path in self.folder.glob("own-*.json"))
        found: dict[str, Character] = {}
        problems: list[InputError | OSError] = []
        for key in [*filter(_OWN_KEY.fullmatch, own), *SHIPPED]:
            if key in SHIPPED:
                found[key] = shipped(key)
            try:
                found[key] = read_character(self._path(key))
            except FileNotFoundError:
                pass
            except (InputError, OSError) as error:
                problems.append(error)
        return found, problems

    def save(self, key: str, character: Character) -> None:
        before = self.find(key)
        if not before or before.name != character.name:
            check_name(character, self._others(key))
        for kind in PICTURE_KINDS:
            if before and (picture := getattr(before, kind)):
                self.keep_picture(key, kind, picture)
        if key in SHIPPED and character == shipped(key):
            self._path(key).unlink(missing_ok=True)
        else:
            write_atomically(self._path(key), character.as_file())

    def add(self, character: Character) -> str:
        """As a new character, with a numeral after the name if it is taken."""
        key = new_key()
        self.save(key, with_free_name(character, self._others(key)))
        return key

    def import_file(self, path: Path) -> str:
        """Add a character that someone shared."""
        from moonhollow.characters.pictures import check_stored  # Pillow is slow to import.

        character = read_character(path)
        for kind in PICTURE_KINDS:
            if (picture := getattr(character, kind)) is not None:
                check_stored(picture, kind, path)
        return self.add(character)

    def delete(self, key: str) -> None:
        """With every picture kept for them."""
        self._path(key).unlink(missing_ok=True)
        with suppress(FileNotFoundError):
            shutil.rmtree(self._picture_folder(key))

    def keep_picture(self, key: str, kind: PictureKind, picture: bytes) -> None:
        """Add a picture to those kept for the character, whether or not it is ever used."""
        path = self._picture_folder(key) / f"{kind}-{sha256(picture).hexdigest()[:16]}.webp"
        if not path.exists():
            write_atomically(path, picture)

    def kept_pictures(self, key: str, kind: PictureKind) -> list[bytes]:
        """The newest first."""
        paths = self._picture_folder(key).glob(f"{kind}-*.webp")
        return [p.read_bytes() for p in sorted(paths, key=lambda p: -p.stat().st_mtime_ns)]

    def _others(self, key: str) -> list[Character]:
        return [character for other, character in self.everyone()[0].items() if other != key]

    def _picture_folder(self, key: str) -> Path:
        return self._path(key).with_suffix("")

    def _path(self, key: str) -> Path:
        # A key may come from a match file, which anyone may have written.
        if key not in SHIPPED and not _OWN_KEY.fullmatch(key):
            raise InputError("characters.no_such_key", key=key)
        return self.folder / f"{key}.json"


def _names(*characters: Character) -> set[str]:
    return {folded(character.name(language)) for character in characters for language in Language}


def check_name(character: Character, others: Iterable[Character]) -> None:
    taken = _names(*others)
    for name in map(character.name, Language):
        if folded(name) in taken:
            raise InputError("characters.name_taken", name=name)
        check_person_name(name)


def with_free_name(character: Character, others: Iterable[Character]) -> Character:
    """Ilse, or else Ilse II, Ilse III and so on. Digits would be heard as seats."""
    taken = _names(*others)
    renamed, number = character, 1
    while _names(renamed) & taken:
        number += 1
        numeral = " " + "X" * (number // 10) + _ROMAN[number % 10]
        names = {
            language: name and name[: MAX_NAME - len(numeral)] + numeral
            for language, name in character.name
        }
        renamed = character.changed(name=names)
    return renamed


class GalleryChoices(UserModel):
    model_config = ConfigDict(extra="allow")

    version: Literal[1] = 1
    me: str = TRAVELLER
    guests: tuple[str, ...] = ()
    """Those who get a seat before the rest are drawn by lot."""
    painter: str = "cogview-3-flash"
    viewer: str = "glm-4.6v-flash"
    """The vision model that checks and describes pictures."""

    def playing_as(self, key: str) -> Self:
        return self.without(key).changed(me=key)

    def inviting(self, key: str) -> Self:
        rest = self.without(key)
        if len(rest.guests) >= MAX_GUESTS:
            raise InputError("characters.table_full", most=MAX_GUESTS)
        return rest.changed(guests=(*rest.guests, key))

    def without(self, key: str) -> Self:
        guests = tuple(guest for guest in self.guests if guest != key)
        return self.changed(me=TRAVELLER if self.me == key else self.me, guests=guests)


def load_choices(roster: Roster) -> GalleryChoices:
    path = roster.folder / "choices.json"
    try:
        return GalleryChoices.model_validate_json(read_text(path, megabytes=1))
    except FileNotFoundError:
        return GalleryChoices()
    except ValidationError as error:
        raise InputError("characters.choices", path=path, reason=first_problem(error)) from None


def save_choices(roster: Roster, choices: GalleryChoices) -> None:
    write_atomically(roster.folder / "choices.json", choices.model_dump_json(indent=2).encode())
