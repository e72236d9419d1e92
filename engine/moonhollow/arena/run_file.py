"""The `arena` folder: saved runs, the matches of real models, and the latest replay."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Literal

from pydantic import BaseModel
from pydantic_core import from_json

from moonhollow.arena.runs import Run, RunProgress, play_batches
from moonhollow.files import when_free, write_atomically
from moonhollow.migration.arena import upgrade_run
from moonhollow.records.match_file import as_file, read_match
from moonhollow.rules.refusals import RuleError
from moonhollow.text.errors import InputError
from moonhollow.workers import Pool

SAVE_SECONDS = 2.0


class _SavedRun(BaseModel):
    format: Literal["moonhollow-run"] = "moonhollow-run"
    version: Literal[2] = 2
    progress: RunProgress


@dataclass(frozen=True, slots=True)
class RunFile:
    """Where one run is saved."""

    data_folder: Path
    name: str

    @classmethod
    def of(cls, run: Run, data_folder: Path) -> "RunFile":
        """Where the same command will look again."""
        return cls(data_folder, f"{run.fingerprint}-{run.deals}")

    @property
    def path(self) -> Path:
        return self.data_folder / "arena" / f"{self.name}.json"

    def model_matches_folder(self, run: Run) -> Path:
        return self.path.with_name("paid") / run.fingerprint

    def read(self) -> RunProgress | None:
        try:
            text = when_free(self.path.read_bytes).decode("utf-8-sig", "replace")
            return _SavedRun.model_validate(upgrade_run(from_json(text))).progress
        except FileNotFoundError:
            return None
        except (ValueError, LookupError, TypeError, AttributeError, RuleError):
            raise InputError("arena.errors.unreadable", path=self.path) from None

    def write(self, progress: RunProgress) -> None:
        write_atomically(self.path, _SavedRun(progress=progress).model_dump_json().encode())

    def play(
        self,
        progress: RunProgress,
        pool: Pool,
        on_progress: Callable[[RunProgress], None],
        cancelled: Callable[[], bool] = lambda: False,
    ) -> RunProgress:
        """Play on, saving every few seconds and however it ends."""
        saved, saved_at = progress, time.monotonic()
        steps = play_batches(progress, pool, self.model_matches_folder(progress.run), cancelled)
        try:
            for progress in steps:
                on_progress(progress)
                if time.monotonic() - saved_at >= SAVE_SECONDS:
                    self.write(progress)
                    saved, saved_at = progress, time.monotonic()
        finally:
            if progress is not saved:
                self.write(progress)
        return progress

    def replay(self, progress: RunProgress, match: int) -> Path:
        """A file of the match, until the next is asked for. One that was free is played again."""
        run, contests = progress.run, progress.run.contests
        if kept := run.model_match_file(self.model_matches_folder(run), match):
            record = read_match(kept)
        elif run.release != version("moonhollow"):
            raise InputError("arena.errors.other_match")
        else:
            deal, place = divmod(match, len(contests))
            record = contests[place].play(deal, prose=True)
        result = record.result
        if not result or (result.winner, result.day) != progress.tally.outcome(match):
            raise InputError("arena.errors.other_match")
        path = self.path.with_name("replay.jsonl")
        write_atomically(path, as_file(record))
        return path
