"""Bringing a file of table records into the library. One bad record never stops the rest."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from pydantic import BaseModel, ConfigDict, TypeAdapter, model_validator

from moonhollow.files import MEGABYTE
from moonhollow.records.entries import Answered, Entry
from moonhollow.records.jsonl import MAX_OBJECT_MEGABYTES, numbered_objects, parse_line
from moonhollow.records.library import Library
from moonhollow.records.playthrough import as_annotated, play_through
from moonhollow.records.table_records import (
    RecordedSpeech,
    TableRecord,
    heard_speech,
    parse_table_record,
)
from moonhollow.rules.boards import Board
from moonhollow.rules.events import Spoke, Winner
from moonhollow.rules.refusals import RuleError
from moonhollow.rules.speech import MAX_TEXT, Speech
from moonhollow.rules.views import View
from moonhollow.text.errors import InputError
from moonhollow.text.typed import folded

MAX_OTHER_OBJECTS = 20
"""A file that opens with this many things that are no table record is taken to hold none."""


@dataclass(frozen=True, slots=True)
class Imported:
    """A table record that is now a match in the library."""

    id: str
    winner: Winner
    path: Path


@dataclass(frozen=True, slots=True)
class Refused:
    """A table record that could not be imported, and why."""

    id: str | None
    line: int
    error: InputError | RuleError


class _RecordLabel(BaseModel):
    """Enough to name a record that cannot be read, and to tell it from other JSON."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: str | None = None
    roles: object = None
    events: object = None

    @model_validator(mode="before")
    @classmethod
    def _in_any_case(cls, data: object) -> object:
        return {folded(k).strip(): v for k, v in data.items()} if isinstance(data, dict) else data


_LABEL = TypeAdapter(_RecordLabel)


def holds_table_records(path: Path) -> bool:
    """Whether any of the first few things in the file looks like one."""
    read = 0
    for number, text in islice(numbered_objects(path), MAX_OTHER_OBJECTS):
        with suppress(InputError):
            label = parse_line(_LABEL, number, text)
            if label.roles or (label.id and label.events):
                return True
        if (read := read + len(text)) > MAX_OBJECT_MEGABYTES * MEGABYTE:
            break
    return False


def import_file(path: Path, library: Library) -> Iterator[Imported | Refused]:
    """Raises `InputError` at once for a file of something else, which may be long."""
    if not holds_table_records(path):
        try:
            parse_table_record(*next(numbered_objects(path)))
        except InputError as cause:
            raise InputError("import.no_records", path=path, cause=cause) from None
    for number, text in numbered_objects(path):
        name = None
        try:
            name = parse_line(_LABEL, number, text).id
            record = parse_table_record(number, text)
            stored = library.add(play_through(record, _as_heard), gist=_as_recorded(record))
            yield Imported(record.id, record.winner, stored)
        except (InputError, RuleError) as error:
            yield Refused(name, number, error)


def _as_heard(speech: RecordedSpeech, board: Board, view: View) -> Speech:
    if speech.is_annotated or len(speech.text) > MAX_TEXT:
        return as_annotated(speech, board, view)
    return heard_speech(speech.text, board, view)


def _as_recorded(record: TableRecord) -> Callable[[Entry], object]:
    """An entry without what was heard in it, which differs from one version to the next."""
    speeches = [event for event in record.events if isinstance(event, RecordedSpeech)]
    heard = {speech.text for speech in speeches if not speech.is_annotated}

    def gist(entry: Entry) -> object:
        match entry:
            case Answered(move=Speech(text=text)) if text in heard:
                return replace(entry, move=Speech(text))
            case Spoke(speech=Speech(text=text)) if text in heard:
                return replace(entry, speech=Speech(text))
        return entry

    return gist
