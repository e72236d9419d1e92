"""A server's latest match on disk, so that a server started later carries on with it."""

import logging
import secrets
import zlib
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from moonhollow.files import MEGABYTE, read_at_most, write_atomically
from moonhollow.records.entries import Answered, Header, MatchRecord
from moonhollow.records.library import locked
from moonhollow.records.recorder import Recorder
from moonhollow.rules.seats import Seat
from moonhollow.text.errors import InputError

_BLOCK = 2**16
"""A file is a whole number of these bytes, or its growth would tell who woke at night."""
_MAX_MEGABYTES = 16

logger = logging.getLogger(__name__)


class Checkpoint(BaseModel):
    version: Literal[1] = 1
    started: str
    """The local date and time, with which the match's name in the library begins."""
    number: int
    """The match's place in the series that a seed gives."""
    header: Header
    answers: tuple[Answered, ...] = ()
    tokens: dict[Seat, str] = {}
    """At a table for several agents: each seat's."""
    table_token: str = ""
    """At such a table: the one that may abort it."""

    def has(self, token: str) -> bool:
        """A match for one agent has the empty token, and a shared table does not."""
        return token in (self.table_token, *self.tokens.values())

    def restore(self) -> Recorder:
        return Recorder.restore(MatchRecord(self.header, self.answers))


class CheckpointFile:
    """One server's file, which it keeps locked. It is compressed, so a file tool shows no card."""

    def __init__(self, data_folder: Path) -> None:
        self._folder = data_folder / "agents"
        self._path: Path | None = None
        self._lock = ExitStack()

    def take_over(self, token: str = "") -> Checkpoint | None:
        """The one written last, of those with this token that no running server holds."""
        for path in sorted(self._folder.glob("*.checkpoint"), key=_written_at, reverse=True):
            with suppress(InputError, OSError), ExitStack() as lock:
                lock.enter_context(locked(path))
                if (checkpoint := _read(path)) and checkpoint.has(token):
                    self._path, self._lock = path, lock.pop_all()
                    return checkpoint
        return None

    def write(self, checkpoint: Checkpoint) -> None:
        if self._path is None:
            path = self._folder / f"{secrets.token_hex(4)}.checkpoint"
            self._folder.mkdir(parents=True, exist_ok=True)
            self._lock.enter_context(locked(path))
            self._path = path
        packed = zlib.compress(checkpoint.model_dump_json().encode())
        write_atomically(self._path, packed + bytes(-len(packed) % _BLOCK), private=True)

    def remove(self) -> None:
        if self._path:
            self._path.unlink(missing_ok=True)

    def close(self) -> None:
        self._lock.close()


def _read(path: Path) -> Checkpoint | None:
    """A file that is damaged, or a later version's, is left as it is."""
    try:
        packed = read_at_most(path, _MAX_MEGABYTES)
        text = zlib.decompressobj().decompress(packed, _MAX_MEGABYTES * MEGABYTE)
        checkpoint = Checkpoint.model_validate_json(text, strict=True)
        checkpoint.restore()
    except (zlib.error, ValidationError, InputError, OSError):
        logger.warning("%s cannot be read, so its match is passed over.", path)
        return None
    return checkpoint


def _written_at(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except FileNotFoundError:  # Its server has just removed it.
        return 0
