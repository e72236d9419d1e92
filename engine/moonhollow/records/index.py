"""The list of every match in the library. The index file only saves time, and can be lost."""

import logging
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from moonhollow.files import write_atomically
from moonhollow.records.library import Library, date_in_name
from moonhollow.records.match_file import read_match
from moonhollow.records.summaries import Summary, summarise

_FIRST_BATCH = 20
_LARGEST_BATCH = 500

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class ListedMatch:
    """One file in the library's list."""

    file: str
    """Relative to the library's folder."""
    size: int
    modified: float
    """The file's time, which only tells whether the summary is still right."""
    summary: Summary | None
    """None if the file cannot be read. Opening it says why."""

    @property
    def name(self) -> str:
        return self.file.rpartition("/")[2].removesuffix(".jsonl")

    @cached_property
    def time(self) -> float:
        """When it was played, as a timestamp."""
        started = self.summary.started if self.summary else None
        started = started or date_in_name(self.name)
        with suppress(OSError, OverflowError, ValueError):  # A date outside the system's range.
            if started and started.timestamp() > 0:
                return started.timestamp()
        return self.modified

    @property
    def is_in_play(self) -> bool:
        return self.file.startswith("unfinished/")

    @property
    def was_played_out(self) -> bool:
        """By the person, and without the hindsight of a fork.

        One that is still in play may have a result, which they have yet to see.
        """
        summary = None if self.is_in_play else self.summary
        return summary is not None and summary.won is not None and not summary.is_fork


@dataclass(frozen=True, slots=True)
class _Index:
    version: Literal[4]
    matches: list[ListedMatch]


_INDEX = TypeAdapter(_Index)


def list_matches(library: Library) -> list[ListedMatch]:
    """The latest first."""
    *_, whole = growing_lists(library)
    return whole


def growing_lists(library: Library) -> Iterator[list[ListedMatch]]:
    """Ever more of `list_matches`, so that a screen can start on what is known already."""
    path = library.folder / "index.json"
    known = _read_index(path)
    files = sorted(_files(library), key=lambda file: (file[2], file[0]), reverse=True)
    unknown = [file for file in files if file not in known]
    batch = _FIRST_BATCH
    while True:
        known |= {
            file: ListedMatch(*file, _read(library.folder / file[0])) for file in unknown[:batch]
        }
        listed = [known[file] for file in files if file in known]
        listed.sort(key=lambda match: (match.time, match.file), reverse=True)
        if unknown:
            with suppress(OSError):
                write_atomically(path, _INDEX.dump_json(_Index(4, listed)))
        yield listed
        unknown, batch = unknown[batch:], min(2 * batch, _LARGEST_BATCH)
        if not unknown:
            return


def _files(library: Library) -> Iterator[tuple[str, int, float]]:
    for prefix in ("", "unfinished/"):
        with suppress(FileNotFoundError), os.scandir(library.folder / prefix) as entries:
            for entry in entries:
                with suppress(OSError):
                    if entry.name.endswith(".jsonl") and entry.is_file():
                        yield prefix + entry.name, entry.stat().st_size, entry.stat().st_mtime


def _read_index(path: Path) -> dict[tuple[str, int, float], ListedMatch]:
    try:
        matches = _INDEX.validate_json(path.read_bytes()).matches
    except (OSError, ValidationError):
        return {}
    # An unreadable file is tried again: it may have been locked, or from a newer version.
    return {(each.file, each.size, each.modified): each for each in matches if each.summary}


def _read(path: Path) -> Summary | None:
    try:
        return summarise(read_match(path))
    except Exception as error:  # Whatever is wrong with one file, the rest must be listed.
        logger.info("Cannot summarise %s: %r", path.name, error)
        return None
