"""Transcripts of a match: plain text, Markdown, JSON, or the match file itself."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from moonhollow.files import has_checksum, read_text, with_checksum, write_atomically
from moonhollow.records.entries import Entry, MatchRecord
from moonhollow.records.jsonl import MAX_MEGABYTES
from moonhollow.records.match_file import append_entries, as_file, as_json, read_match
from moonhollow.records.recorder import Recorder
from moonhollow.records.stored_events import events_seen
from moonhollow.rules.events import DayBroke, Event, NightFell, Private, Spoke, WolfSpoke
from moonhollow.rules.views import Viewpoint
from moonhollow.talk.narration import Narrator
from moonhollow.text.catalogue import Language, Words
from moonhollow.text.errors import InputError
from moonhollow.text.typed import printable

FORMAT = "moonhollow-transcript"
VERSION = 1
_KIND = "transcript"

_MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]<>&#|~!$=+-]|(?<=\d)[.)](?=\s)|:(?=//)|(?<=www)\.")
"""Markup, list numbers, and what would turn a bare address into a link."""


def summary(record: MatchRecord) -> dict[str, Any]:
    """The winner is None while the match is unfinished."""
    result = record.result
    return {
        "winner": result and result.winner,
        "days": sum(isinstance(event, NightFell) for event in record.entries),
        "fallbacks": record.fallbacks,
    }


def plain_text(event: Event, narrator: Narrator) -> str:
    """Only the referee's lines start at the margin, so a speech cannot pose as one."""
    if isinstance(event, NightFell | DayBroke):
        return f"\n== {narrator.tell(event)} =="
    margin = "  ~ " if isinstance(event, Private) else ""
    lines = _lines(event, narrator)
    return margin + "\n      ".join(lines) if lines else ""


def as_text(record: MatchRecord, viewpoint: Viewpoint, words: Words) -> str:
    narrator = Narrator(words, record.header.names)
    passages = (plain_text(event, narrator) for event in events_seen(record, viewpoint))
    return "\n".join(filter(None, passages))


def escape_markdown(text: str) -> str:
    return _MARKDOWN_SYNTAX.sub(r"\\\g<0>", printable(text))


def as_markdown(record: MatchRecord, viewpoint: Viewpoint, words: Words) -> str:
    narrator = Narrator(words, record.header.names)

    def blocks() -> Iterator[str]:
        yield f"# {words('narration.title')}"
        for event in events_seen(record, viewpoint):
            lines = [escape_markdown(line) for line in _lines(event, narrator)]
            if isinstance(event, NightFell | DayBroke):
                yield f"## {lines[0]}"
            elif lines:
                margin = "> " if isinstance(event, Private) else ""
                yield "  \n".join(margin + line for line in lines)

    return "\n\n".join(blocks()) + "\n"


def as_document(record: MatchRecord, viewpoint: Viewpoint) -> dict[str, Any]:
    """The JSON transcript. It leaves out the seed and who played which seat, which are spoilers."""
    return {
        "format": FORMAT,
        "version": VERSION,
        "view": viewpoint,
        "language": record.header.language,
        "names": record.header.names,
        **summary(record),
        "repeatable": record.is_repeatable,
        "events": [as_json(event) for event in events_seen(record, viewpoint)],
    }


def check_transcript_name(path: Path) -> None:
    if path.suffix.lower() not in (".jsonl", ".json", ".md"):
        raise InputError("errors.transcript_kind", path=path)


def write_transcript(path: Path, record: MatchRecord, viewpoint: Viewpoint, words: Words) -> None:
    """The suffix picks the kind. A match file is always whole, whatever the viewpoint."""
    check_transcript_name(path)
    write_atomically(path, _as_file(path, record, viewpoint, words))


def can_be_made_again(path: Path, source: MatchRecord | None = None) -> bool:
    """Whether a file is an unedited transcript of a repeatable match, or of `source`."""
    text = read_text(path, MAX_MEGABYTES)
    match path.suffix.lower():
        case ".jsonl":
            old = read_match(path)
            start = source and (source.header, source.entries[: len(old.entries)])
            return old.is_repeatable or start == (old.header, old.entries)
        case ".json" if FORMAT in text[:100]:
            match json.loads(text):
                case {"repeatable": True}:
                    return True
        case ".md" if has_checksum(text, _KIND):
            return True
    if source is None:
        return False
    views: list[Viewpoint] = ["god", "public", *source.header.setup.board.seats]
    made = (_as_file(path, source, view, Words(each)) for view in views for each in Language)
    return any(text.splitlines() == each.decode().splitlines() for each in made)


def _as_file(path: Path, record: MatchRecord, viewpoint: Viewpoint, words: Words) -> bytes:
    match path.suffix.lower():
        case ".jsonl":
            return as_file(record)
        case ".json":
            text = json.dumps(as_document(record, viewpoint), ensure_ascii=False, indent=1)
            return f"{text}\n".encode()
    text = as_markdown(record, viewpoint, words)
    return with_checksum(text, _KIND) if record.is_repeatable else text.encode()


@contextmanager
def transcribing(
    path: Path, recorder: Recorder, viewpoint: Viewpoint, words: Words
) -> Iterator[None]:
    """Write what is played within this, however it ends. A paid match's file grows as it goes."""
    earlier = recorder.on_append
    if earlier and path.suffix.lower() == ".jsonl":

        def append_to_both(entries: Sequence[Entry]) -> None:
            earlier(entries)
            append_entries(path, entries)

        write_transcript(path, recorder.record, viewpoint, words)
        recorder.on_append = append_to_both
    try:
        yield
    finally:
        recorder.on_append = earlier
        write_transcript(path, recorder.record, viewpoint, words)


def _lines(event: Event, narrator: Narrator) -> list[str]:
    told = (printable(line).strip() for line in narrator.tell(event).splitlines())
    lines = [line for line in told if line]
    if isinstance(event, Spoke | WolfSpoke) and event.speech.stances:
        lines.append(" ".join(f"[{narrator.stance(stance)}]" for stance in event.speech.stances))
    return lines
