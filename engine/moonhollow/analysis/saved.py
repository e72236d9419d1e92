"""A match's saved analysis: a file of the play-outs made so far, which only saves time.

Its first line is a label: the format, the version of the bots, and digests of the match and of the
second line. Unless that is just the label that would be written now, the file counts for nothing,
and is replaced as the analysis is made again.
"""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

from pydantic import Field, TypeAdapter

from moonhollow.analysis.comparing import comparison_job
from moonhollow.analysis.decisions import bare, decisions
from moonhollow.analysis.estimates import WHAT_IF_ROUNDS, ChoiceEstimate, Estimate, OddsEstimate
from moonhollow.analysis.jobs import Job, Round
from moonhollow.analysis.odds import milestones
from moonhollow.files import read_at_most, write_atomically
from moonhollow.records.entries import MatchRecord
from moonhollow.records.housekeeping import analysis_path
from moonhollow.records.library import Library
from moonhollow.records.match_file import as_file
from moonhollow.rules.answers import Move
from moonhollow.rules.seats import Seat, Side
from moonhollow.text.errors import InputError

FORMAT = "moonhollow-analysis"
VERSION = 1
MAX_FILE_MB = 16
ODDS = "odds"
"""The name of the `OddsEstimate`. Any other name is a `ChoiceEstimate`'s."""


@dataclass(frozen=True, slots=True)
class _SavedJob:
    event: int
    seat: Seat | None
    """Whose decision it is. None for the odds."""
    alternatives: tuple[Move, ...]
    hindsight: bool
    rounds: Annotated[int, Field(ge=1, le=WHAT_IF_ROUNDS)]
    played: dict[int, str]
    """By round, a 1 for each win and a 0 for each loss."""


@dataclass(frozen=True, slots=True)
class _SavedEstimate:
    passes: Annotated[int, Field(ge=1, le=1000)]
    jobs: Annotated[list[_SavedJob], Field(max_length=1000)]


_ESTIMATES = TypeAdapter(dict[str, _SavedEstimate])


class AnalysisFile:
    """The file for one match's estimates, each under a name. Its methods wait for the disk."""

    def __init__(self, library: Library, match_path: Path, record: MatchRecord) -> None:
        self.path = analysis_path(library, match_path)
        self._match_path, self._record = match_path, record

    def read(self) -> dict[str, Estimate]:
        """Empty if the file is missing, damaged, or made for another match or by other bots."""
        with suppress(OSError, InputError, ValueError, LookupError):
            label, _, body = read_at_most(self.path, MAX_FILE_MB).partition(b"\n")
            if self._record.is_open_book and label == self._label(body):
                return self._restored(_ESTIMATES.validate_json(body))
        return {}

    def write(self, body: bytes) -> None:
        """From `dump`. Nothing is kept for a match that has its secrets yet, or has gone."""
        if self._record.is_open_book and self._match_path.exists():
            with suppress(OSError):  # It can be made again, so losing it is not worth a message.
                write_atomically(self.path, self._label(body) + b"\n" + body)

    @cached_property
    def _match_digest(self) -> str:
        return sha256(as_file(bare(self._record))).hexdigest()

    def _label(self, body: bytes) -> bytes:
        made_by = {"format": FORMAT, "version": VERSION, "bots": version("moonhollow")}
        digests = {"match": self._match_digest, "sha256": sha256(body).hexdigest()}
        return json.dumps(made_by | digests).encode()

    def _restored(self, saved: Mapping[str, _SavedEstimate]) -> dict[str, Estimate]:
        record = bare(self._record)
        asked = {(each.event, each.seat): each for each in decisions(record)}
        starts = milestones(record)

        def job(saved: _SavedJob) -> Job:
            if saved.seat is None:
                return Job(record, starts[starts.index(saved.event)], range(saved.rounds))
            decision, others = asked[saved.event, saved.seat], saved.alternatives
            return comparison_job(record, decision, others, saved.rounds, hindsight=saved.hindsight)

        def estimate(name: str, saved: _SavedEstimate) -> Estimate:
            is_odds = name == ODDS
            for each in saved.jobs:
                widths = {len(Side)} if is_odds else {0, 1 + len(each.alternatives)}
                if is_odds != (each.seat is None) or {*map(len, each.played.values())} - widths:
                    raise ValueError("the rounds do not fit their job")
            played = [
                {number: tuple(mark == "1" for mark in marks) for number, marks in j.played.items()}
                for j in saved.jobs
            ]
            kind = OddsEstimate if is_odds else ChoiceEstimate
            return kind(list(map(job, saved.jobs)), played, saved.passes)

        return {name: estimate(name, each) for name, each in saved.items()}


def dump(estimates: Mapping[str, Estimate]) -> bytes:
    """The estimates as they stand, so that another thread can write them while they grow."""

    def saved(job: Job, played: Mapping[int, Round]) -> _SavedJob:
        marks = {number: "".join("01"[won] for won in each) for number, each in played.items()}
        seat = job.decision.seat if job.decision else None
        return _SavedJob(job.event, seat, job.moves[1:], job.hindsight, len(job.rounds), marks)

    return _ESTIMATES.dump_json(
        {
            name: _SavedEstimate(each.passes, list(map(saved, each.jobs, each.played)))
            for name, each in estimates.items()
        }
    )
