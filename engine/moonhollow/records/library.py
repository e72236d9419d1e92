"""The matches in the data folder. One still being played or watched is in `unfinished/`."""

import glob
import secrets
import shutil
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from datetime import date, datetime, timedelta
from hashlib import sha256
from pathlib import Path
from threading import Timer

from filelock import FileLock, Timeout

from moonhollow.files import move, sync, write_atomically
from moonhollow.records.entries import Entry, GaveUp, Header, MatchRecord
from moonhollow.records.match_file import append_entries, as_file, read_header, read_match
from moonhollow.records.recorder import Recorder
from moonhollow.rules.game import Setup
from moonhollow.text.errors import InputError

_NAME_TIME = "%Y%m%d-%H%M%S"
SYNC_SECONDS = 1.0
"""How much of a match in play a power cut can cost."""
KEPT_FOR = timedelta(days=30)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep another running copy away from a match's file."""
    lock = FileLock(path.with_suffix(".lock"), blocking=False, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise InputError("errors.in_use") from None
    try:
        yield
    finally:
        lock.release()
        if not path.exists():
            Path(lock.lock_file).unlink(missing_ok=True)


class Journal:
    """A match's file, held open and locked, and appended to as things happen."""

    def __init__(self, path: Path, header: Header | None = None) -> None:
        """Start a match with this header, or without one resume the match in the file."""
        self.path = path
        self._syncing: Timer | None = None
        with ExitStack() as opening:
            opening.enter_context(locked(path))
            self.recorder = Recorder(header) if header else Recorder.restore(read_match(path))
            self._rewrite()
            self._lock = opening.pop_all()
        self.recorder.on_append = self._append

    def close(self) -> None:
        self.recorder.on_append = None
        if syncing := self._syncing:
            syncing.cancel()
            self._sync()
        self._lock.close()

    def _rewrite(self) -> None:
        """This mends a last line that a kill or a full disk cut short, or a file that has gone."""
        write_atomically(self.path, as_file(self.recorder.record))
        self._is_whole = True

    def _append(self, entries: Sequence[Entry]) -> None:
        if self._is_whole and self.path.exists():
            self._is_whole = False
            append_entries(self.path, entries)
            self._is_whole = True
            if self._syncing is None:
                self._syncing = Timer(SYNC_SECONDS, self._sync)
                self._syncing.start()
        else:
            self._rewrite()

    def _sync(self) -> None:
        """On a thread of its own, since a disk may take longer than a frame."""
        self._syncing = None
        with suppress(OSError):  # The next append meets the same fault, and tells of it.
            sync(self.path)


class Library:
    def __init__(self, data_folder: Path) -> None:
        self.folder = data_folder / "matches"
        self._unfinished = self.folder / "unfinished"
        self._by_setup: dict[str, dict[Setup, list[Path]]] = {}

    def start(self, header: Header) -> Journal:
        self._unfinished.mkdir(parents=True, exist_ok=True)
        return Journal(self._fresh_path(), _dated(header))

    def start_fork(self, record: MatchRecord) -> Path:
        """Store a match that has already begun, to be continued."""
        path = self._fresh_path()
        write_atomically(path, as_file(replace(record, header=_dated(record.header))))
        return path

    def unfinished(self) -> list[Path]:
        """The most recently played first."""
        paths = self._unfinished.glob("*.jsonl")
        return sorted(paths, key=lambda path: (path.stat().st_mtime, path), reverse=True)

    def shelve(self, journal: Journal) -> Path:
        """Close a match and take it off the list of those to continue."""
        sync(journal.path)
        path = move(journal.path, self.folder / journal.path.name)
        journal.close()
        return path

    def add(
        self,
        record: MatchRecord,
        origin: str = "imported",
        gist: Callable[[Entry], object] = lambda entry: entry,
    ) -> Path:
        """Store a finished match, unless one with the same `gist` of each entry is stored."""
        header = record.header
        undated = as_file(replace(record, header=replace(header, started=None)))
        path = self.folder / f"{origin}-{sha256(undated).hexdigest()[:16]}.jsonl"
        # A copy that an earlier version stored has another name, since its bytes differ.
        for copy in [path] if path.exists() else self._stored_with(header, origin):
            with suppress(OSError, InputError):
                stored = read_match(copy)
                is_alike = [*map(gist, stored.entries)] == [*map(gist, record.entries)]
                if stored.header == header and is_alike:
                    return copy
        dated = record if header.started else replace(record, header=_dated(header))
        write_atomically(path, as_file(dated))
        return path

    def _stored_with(self, header: Header, origin: str) -> list[Path]:
        """The matches of this origin that have the same setup. Their headers are read once."""
        if origin not in self._by_setup:
            found = self._by_setup[origin] = defaultdict(list)
            for path in self.folder.glob(f"{glob.escape(origin)}-*.jsonl"):
                with suppress(OSError, InputError):
                    found[read_header(path).setup].append(path)
        return self._by_setup[origin].get(header.setup, [])

    def _fresh_path(self) -> Path:
        return self._unfinished / f"{datetime.now():{_NAME_TIME}}-{secrets.token_hex(3)}.jsonl"


def date_in_name(name: str) -> datetime | None:
    """Matches that were stored without a date have the local time in their names."""
    try:
        return datetime.strptime(name[:15], _NAME_TIME)
    except ValueError:
        return None


def _dated(header: Header) -> Header:
    return replace(header, started=datetime.now().astimezone())


def starred(library: Library) -> set[str]:
    return {path.name for path in (library.folder / "starred").glob("*")}


def set_star(library: Library, name: str, *, on: bool) -> None:
    """A star is an empty file, so that two running copies cannot lose each other's."""
    star = library.folder / "starred" / name
    if on:
        write_atomically(star, b"")
    else:
        star.unlink(missing_ok=True)


def delete(library: Library, path: Path) -> Path:
    """Move a match to the bin, and say where. Moving it back undoes this."""
    bins, today = library.folder / "deleted", date.today()
    for folder in bins.glob("????-??-??"):
        if folder.name < str(today - KEPT_FOR):
            shutil.rmtree(folder)
    binned = bins / str(today) / path.name
    binned.parent.mkdir(parents=True, exist_ok=True)
    with locked(path):
        move(path, binned)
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
