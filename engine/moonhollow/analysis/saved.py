"""A match's saved analysis: a file of the play-outs made so far, which only saves time.

Its first line is a label: the format, the version of the bots, and digests of the match and of the
second line. Unless that is just the label that would be written now, the file counts for nothing,
and is replaced as the analysis is made again.
"""

import json
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

from pydantic import Field, TypeAdapter, ValidationError

from moonhollow.analysis.decisions import bare
from moonhollow.analysis.estimates import PlayedRounds
from moonhollow.files import read_at_most, write_atomically
from moonhollow.records.entries import MatchRecord
from moonhollow.records.library import Library, analysis_path
from moonhollow.records.match_file import as_file
from moonhollow.text.errors import InputError

FORMAT = "moonhollow-analysis"
VERSION = 1
MAX_FILE_MB = 16

_ROUNDS = TypeAdapter(dict[str, dict[Annotated[int, Field(ge=0, le=50_000)], tuple[bool, ...]]])


class AnalysisFile:
    """The file for one match's play-outs. Its methods wait for the disk."""

    def __init__(self, library: Library, match_path: Path, record: MatchRecord) -> None:
        self.path = analysis_path(library, match_path)
        self._match_path, self._record = match_path, record

    def read(self) -> PlayedRounds:
        """Empty if the file is missing, damaged, or made for another match or by other bots."""
        with suppress(OSError, InputError, ValidationError):
            label, _, body = read_at_most(self.path, MAX_FILE_MB).partition(b"\n")
            if label == self._label(body):
                return _ROUNDS.validate_json(body)
        return {}

    def write(self, played: PlayedRounds) -> None:
        """Nothing is kept for a match that still has its secrets, or that has been deleted."""
        if self._record.is_open_book and self._match_path.exists():
            body = _ROUNDS.dump_json(played)
            with suppress(OSError):  # It can be made again, so losing it is not worth a message.
                write_atomically(self.path, self._label(body) + b"\n" + body)

    @cached_property
    def _match_digest(self) -> str:
        return sha256(as_file(bare(self._record))).hexdigest()

    def _label(self, body: bytes) -> bytes:
        made_by = {"format": FORMAT, "version": VERSION, "bots": version("moonhollow")}
        digests = {"match": self._match_digest, "sha256": sha256(body).hexdigest()}
        return json.dumps(made_by | digests).encode()
