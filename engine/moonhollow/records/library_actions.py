"""Starring, deleting, giving up and bringing in the library's matches."""

import shutil
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

from moonhollow.files import move, write_atomically
from moonhollow.records.entries import GaveUp
from moonhollow.records.library import Library, locked
from moonhollow.records.match_file import as_file, read_match

KEPT_FOR = timedelta(days=30)


def starred(library: Library) -> set[str]:
    return {path.name for path in (library.folder / "starred").glob("*")}


def set_star(library: Library, name: str, *, on: bool) -> None:
    """A star is an empty file, so that two running copies cannot lose each other's."""
    star = library.folder / "starred" / name
    if on:
        write_atomically(star, b"")
    else:
        star.unlink(missing_ok=True)


def analysis_path(library: Library, match: Path) -> Path:
    return library.folder / "analysis" / f"{match.stem}.analysis"


def delete(library: Library, path: Path) -> Path:
    """Move a match to the bin, drop its analysis, and say where. Moving it back undoes this."""
    bins, today = library.folder / "deleted", date.today()
    for folder in bins.glob("????-??-??"):
        if folder.name < str(today - KEPT_FOR):
            shutil.rmtree(folder)
    binned = bins / str(today) / path.name
    binned.parent.mkdir(parents=True, exist_ok=True)
    with locked(path):
        move(path, binned)
    # Also that of any match whose file was removed by hand.
    kept = {
        analysis_path(library, m) for m in (*library.folder.glob("*.jsonl"), *library.unfinished())
    }
    for analysis in {*analysis_path(library, path).parent.glob("*.analysis")} - kept:
        with suppress(OSError):
            analysis.unlink()
    return binned


def give_up(library: Library, path: Path) -> Path:
    """Lay an unfinished match open, and take it off the list of those to continue."""
    with locked(path):
        record = read_match(path)
        record = replace(record, entries=(*record.entries, GaveUp()))
        write_atomically(path, as_file(record))
        return move(path, library.folder / path.name)


def copy_into_library(library: Library, path: Path) -> Path:
    """A match file's place in the library. One from elsewhere is copied, and left as it is."""
    record = read_match(path)
    if library.folder.resolve() in path.resolve().parents[:2]:
        return path
    return library.add(record)
