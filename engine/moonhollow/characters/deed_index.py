"""The person's deeds in each match of the library. Its file only saves time, and can be lost."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from pydantic import BaseModel, TypeAdapter, ValidationError

from moonhollow.characters.deeds import Deed, deeds_in
from moonhollow.files import write_atomically
from moonhollow.records.index import ListedMatch
from moonhollow.records.library import Library
from moonhollow.records.match_file import read_match

_BATCH = 200
"""Matches read between two saves, so that a long catching-up is not lost by quitting."""

logger = logging.getLogger(__name__)


class _Index(BaseModel):
    version: Literal[1] = 1
    deeds: dict[str, str] = {}
    """Each match's are JSON of their own: parsing thousands at one go would stall other threads."""


_DEEDS = TypeAdapter(list[Deed])


def persons_deeds(
    library: Library, matches: Sequence[ListedMatch], most_new: int | None
) -> dict[str, list[Deed]]:
    """By file. Of the matches that are new to the index, only the first `most_new` are read."""
    path = library.folder / "deeds.json"
    try:
        stored = _Index.model_validate_json(path.read_bytes()).deeds
    except (OSError, ValidationError):
        stored = {}
    found, index = {}, _Index()
    for match in matches:
        with suppress(KeyError, ValidationError):
            found[match.file] = _DEEDS.validate_json(text := stored[_stamp(match)])
            index.deeds[_stamp(match)] = text
    new = [match for match in matches if match.file not in found][:most_new]
    for start in range(0, len(new), _BATCH):
        for match in new[start : start + _BATCH]:
            found[match.file] = _read(library, match)
            index.deeds[_stamp(match)] = _DEEDS.dump_json(found[match.file]).decode()
        with suppress(OSError):
            write_atomically(path, index.model_dump_json().encode())
    return found


def _stamp(match: ListedMatch) -> str:
    return f"{match.file} {match.size} {match.modified}"


def _read(library: Library, match: ListedMatch) -> list[Deed]:
    try:
        record = read_match(library.folder / match.file)
        deeds = deeds_in(record)
    except Exception as error:  # Whatever is wrong with one file, the rest must be remembered.
        logger.info("Cannot recall %s: %r", match.name, error)
        return []
    return [deed for deed in deeds if record.header.user_seat in (deed.doer, deed.target)]
