"""What `arena` and `leaderboard` share: playing a run to its end, and telling of it."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

import typer

from moonhollow.arena import exports
from moonhollow.arena.report import Report
from moonhollow.arena.runs import Run, Standing
from moonhollow.arena.saving import RunFile
from moonhollow.cli.app import INTERRUPTED
from moonhollow.cli.output import fail, say, say_json, warn
from moonhollow.cli.output_files import check_output, is_same_file, sealed_as
from moonhollow.cli.progress import progress_bar
from moonhollow.files import write_atomically
from moonhollow.learning.equipping import skills_for
from moonhollow.learning.store import Store
from moonhollow.records.seal import sealed
from moonhollow.records.settings import load_settings
from moonhollow.text.catalogue import Words
from moonhollow.text.errors import InputError
from moonhollow.workers import MAX_WORKERS, cores, open_pool

MAX_GAMES = 10**7
MAX_MOVE_SECONDS = 86_400
_SEAL = "arena"

WorkersOption = Annotated[
    int | None,
    typer.Option(
        "--workers",
        min=1,
        max=MAX_WORKERS,
        metavar="W",
        help="Default: one a core, or one with a real model.",
    ),
]
SchedulerOption = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster.")
]
MoveSecondsOption = Annotated[
    float,
    typer.Option("--move-seconds", metavar="S", help="How long one's own player has for a move."),
]
FreshOption = Annotated[
    bool, typer.Option("--fresh", help="Delete what was saved of this run, and start again.")
]
CsvOption = Annotated[
    Path | None, typer.Option("--csv", metavar="FILE", help="Also write the figures as CSV.")
]
MarkdownOption = Annotated[
    Path | None,
    typer.Option("--markdown", metavar="FILE", help="Also write the tables as Markdown."),
]


def local_workers(workers: int | None, scheduler: str | None) -> int:
    if workers and scheduler is not None:
        raise InputError("arena.errors.workers_and_scheduler")
    return workers or cores()


@dataclass(frozen=True, slots=True)
class RunCommand:
    store: Store
    words: Words
    workers: int | None
    scheduler: str | None
    fresh: bool
    csv: Path | None
    markdown: Path | None
    force: bool
    as_json: bool

    def play(self, run: Run) -> None:
        workers = self._workers_for(run)
        self._check_exports()
        run = self._prepared(run)
        file = RunFile.of(run, self.store.data_folder)
        standing = self._taken_up(run, file)
        with (
            self._interruptible(),
            open_pool(standing.workers_wanted(workers), self.scheduler) as pool,
            progress_bar(self.words("arena.playing"), run.games) as advance,
        ):
            standing = file.play(standing, pool, lambda now: advance(now.tally.games))
        self._tell(Report(standing))
        # Only now, so that an export that fails loses nothing.
        file.path.unlink(missing_ok=True)

    def _check_exports(self) -> None:
        if self.csv and self.markdown and is_same_file(self.csv, self.markdown):
            raise InputError("cli.output.twice", path=self.csv)
        if self.csv:
            check_output(self.csv, exports.is_figures_csv, force=self.force)
        if self.markdown:
            check_output(self.markdown, sealed_as(_SEAL), force=self.force)

    def _workers_for(self, run: Run) -> int:
        """Each worker makes its own calls, so a service gets more than one only by request."""
        if not run.is_paid:
            return local_workers(self.workers, self.scheduler)
        if self.scheduler is not None:
            raise InputError("arena.errors.paid_cluster")
        return self.workers or 1

    def _prepared(self, run: Run) -> Run:
        if not 0 < run.contest.move_seconds <= MAX_MOVE_SECONDS:
            raise InputError("arena.errors.bad_seconds", most=MAX_MOVE_SECONDS)
        run = run.checked(load_settings())
        skills = skills_for(run.players, run.contest.language, self.store)
        return replace(run, contest=replace(run.contest, skills=skills))

    def _taken_up(self, run: Run, file: RunFile) -> Standing:
        paid = file.paid_folder(run)
        if self.fresh:
            file.path.unlink(missing_ok=True)
            if paid.exists():
                shutil.rmtree(paid)
        if run.is_paid:
            warn(self.words("arena.paid", folder=paid))
            if count := len(list(paid.glob("*.jsonl"))):
                warn(self.words("arena.paid_before", count=count))
        if saved := file.read():
            warn(self.words("arena.resumed", done=saved.tally.games, games=run.games))
        return saved or Standing(run)

    @contextmanager
    def _interruptible(self) -> Iterator[None]:
        try:
            yield
        except KeyboardInterrupt:
            fail(self.words("arena.stopped"), INTERRUPTED)

    def _tell(self, report: Report) -> None:
        words = self.words
        if self.as_json:
            say_json(exports.as_json(report))
        else:
            say(exports.as_text(report, words))
            warn(words("arena.speed", seconds=report.standing.seconds))
        if report.spent.calls:
            warn(report.spent.told(words))
        for player, slip in sorted(report.tally.slips.items()):
            reason = words(f"arena.slip.{slip.kind}", reason=slip.reason)
            warn(words("arena.first_slip", player=player, reason=reason))
        self._check_exports()  # Again, since a run may take days.
        if self.csv:
            write_atomically(self.csv, exports.as_csv(report).encode())
        if self.markdown:
            write_atomically(self.markdown, sealed(exports.as_markdown(report, words), _SEAL))
