"""The `arena` folder: how far runs have come, the matches that were paid for, and a replay."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from moonhollow.arena.runs import Run, Standing, carry_on
from moonhollow.files import when_free, write_atomically
from moonhollow.records.match_file import as_file, read_match
from moonhollow.rules.refusals import RuleError
from moonhollow.text.errors import InputError
from moonhollow.workers import Pool

SAVE_SECONDS = 2.0


class _Saved(BaseModel):
    format: Literal["moonhollow-run"] = "moonhollow-run"
    version: Literal[1] = 1
    standing: Standing


@dataclass(frozen=True, slots=True)
class RunFile:
    data_folder: Path
    name: str

    @classmethod
    def of(cls, run: Run, data_folder: Path) -> "RunFile":
        """Where the same command will look again."""
        return cls(data_folder, f"{run.fingerprint}-{run.deals}")

    @property
    def path(self) -> Path:
        return self.data_folder / "arena" / f"{self.name}.json"

    def paid_folder(self, run: Run) -> Path:
        return self.path.with_name("paid") / run.fingerprint

    def read(self) -> Standing | None:
        try:
            text = when_free(self.path.read_bytes).decode("utf-8-sig", "replace")
            return _Saved.model_validate_json(text).standing
        except FileNotFoundError:
            return None
        except (ValidationError, RuleError):
            raise InputError("arena.errors.unreadable", path=self.path) from None

    def write(self, standing: Standing) -> None:
        write_atomically(self.path, _Saved(standing=standing).model_dump_json().encode())

    def play(
        self,
        standing: Standing,
        pool: Pool,
        on_progress: Callable[[Standing], None],
        cancelled: Callable[[], bool] = lambda: False,
    ) -> Standing:
        """Play on, saving every few seconds and however it ends."""
        saved, saved_at = standing, time.monotonic()
        steps = carry_on(standing, pool, self.paid_folder(standing.run), cancelled)
        try:
            for standing in steps:
                on_progress(standing)
                if time.monotonic() - saved_at >= SAVE_SECONDS:
                    self.write(standing)
                    saved, saved_at = standing, time.monotonic()
        finally:
            if standing is not saved:
                self.write(standing)
        return standing

    def replay(self, standing: Standing, match: int) -> Path:
        """A file of the match, until the next is asked for. One that was free is played again."""
        run, contests = standing.run, standing.run.contests
        if paid := run.paid_file(self.paid_folder(run), match):
            record = read_match(paid)
        elif run.release != version("moonhollow"):
            raise InputError("arena.errors.other_match")
        else:
            deal, place = divmod(match, len(contests))
            record = contests[place].play(deal, prose=True)
        result = record.result
        if not result or (result.winner, result.day) != standing.tally.outcome(match):
            raise InputError("arena.errors.other_match")
        path = self.path.with_name("replay.jsonl")
        write_atomically(path, as_file(record))
        return path
