"""The `arena` and `leaderboard` commands: playing a run to its end, and telling of it."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

import typer

from moonhollow.arena import exports
from moonhollow.arena.cluster import cluster_pool
from moonhollow.arena.matches import Contest, canonical_name
from moonhollow.arena.plugins import MOVE_SECONDS
from moonhollow.arena.report import ArenaReport
from moonhollow.arena.run_file import RunFile
from moonhollow.arena.runs import Run, RunProgress
from moonhollow.cli import options
from moonhollow.cli.app import INTERRUPTED
from moonhollow.cli.output import fail, progress_bar, say, say_json, warn
from moonhollow.cli.output_files import check_output, is_same_file, sealed_as
from moonhollow.cli.store import store_opened
from moonhollow.files import with_checksum, write_atomically
from moonhollow.learning.equipping import skills_for
from moonhollow.learning.store import Store
from moonhollow.players.spec import BOT, RANDOM
from moonhollow.providers.chat import Fault, ServiceError
from moonhollow.providers.profiles import MOCK
from moonhollow.records.settings import load_settings
from moonhollow.rules.seats import Seat
from moonhollow.text.catalogue import Language, Words
from moonhollow.text.errors import InputError
from moonhollow.workers import MAX_WORKERS, Pool, WorkerError, cores, open_pool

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


@contextmanager
def chosen_pool(workers: int | None, scheduler: str | None, most: int) -> Iterator[Pool]:
    """What `--workers` or `--scheduler` asks for, with no more than `most` local workers."""
    if workers and scheduler is not None:
        raise InputError("arena.errors.workers_and_scheduler")
    local = min(workers or cores(), most)
    try:
        with open_pool(local) if scheduler is None else cluster_pool(scheduler) as pool:
            yield pool
    except WorkerError as error:
        raise ServiceError(Fault.OUTAGE, error.key, **error.values) from None


@dataclass(frozen=True)
class RunCommand(options.BoardFlags):
    """The flags that `arena` and `leaderboard` share. It plays a run as they ask."""

    seed: options.SeedOption = 0
    language: options.LanguageOption = Language.EN
    workers: WorkersOption = None
    scheduler: SchedulerOption = None
    move_seconds: Annotated[
        float, typer.Option(metavar="S", help="How long your own player has for a move.")
    ] = MOVE_SECONDS
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Delete what was saved of this run, and start again.")
    ] = False
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write the figures as CSV.")
    ] = None
    markdown: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write the tables as Markdown.")
    ] = None
    force: options.ForceOption = False
    as_json: options.JsonOption = False

    @property
    def words(self) -> Words:
        return Words(self.language)

    def contest(self) -> Contest:
        board, seconds = self.chosen(), self.move_seconds
        return Contest(board, seed=self.seed, language=self.language, move_seconds=seconds)

    def play(self, run: Run, store: Store) -> None:
        if run.uses_real_model and self.scheduler is not None:
            raise InputError("arena.errors.model_on_cluster")
        if not 0 < run.contest.move_seconds <= MAX_MOVE_SECONDS:
            raise InputError("arena.errors.bad_seconds", most=MAX_MOVE_SECONDS)
        self._check_exports()
        run = run.checked(load_settings())
        run = run.with_skills(skills_for(run.players, run.contest.language, store))
        file = RunFile.of(run, store.data_folder)
        progress = self._taken_up(run, file)
        # Each worker makes its own calls, so a service gets more than one only by request.
        workers = self.workers or (1 if run.uses_real_model else None)
        try:
            with (
                chosen_pool(workers, self.scheduler, progress.batches_left) as pool,
                progress_bar(self.words("arena.playing"), run.games) as advance,
            ):
                progress = file.play(progress, pool, lambda now: advance(now.tally.games))
        except KeyboardInterrupt:
            fail(self.words("arena.stopped"), INTERRUPTED)
        self._tell(ArenaReport(progress))
        # Only now, so that an export that fails loses nothing.
        file.path.unlink(missing_ok=True)

    def _check_exports(self) -> None:
        if self.csv and self.markdown and is_same_file(self.csv, self.markdown):
            raise InputError("cli.output.twice", path=self.csv)
        if self.csv:
            check_output(self.csv, exports.is_figures_csv, force=self.force)
        if self.markdown:
            check_output(self.markdown, sealed_as(_SEAL), force=self.force)

    def _taken_up(self, run: Run, file: RunFile) -> RunProgress:
        kept = file.model_matches_folder(run)
        if self.fresh:
            file.path.unlink(missing_ok=True)
            if kept.exists():
                shutil.rmtree(kept)
        if run.uses_real_model:
            warn(self.words("arena.model_matches", folder=kept))
            if count := len(list(kept.glob("*.jsonl"))):
                warn(self.words("arena.model_matches_found", count=count))
        if saved := file.read():
            warn(self.words("arena.resumed", done=saved.tally.games, games=run.games))
        return saved or RunProgress(run)

    def _tell(self, report: ArenaReport) -> None:
        words = self.words
        if self.as_json:
            say_json(exports.as_json(report))
        else:
            say(exports.as_text(report, words))
            warn(words("arena.speed", seconds=report.progress.seconds))
        if report.spent.calls:
            warn(report.spent.told(words))
        for player, fault in sorted(report.tally.faults.items()):
            reason = words(f"arena.fault.{fault.kind}", reason=fault.reason)
            warn(words("arena.first_fault", player=player, reason=reason))
        self._check_exports()  # Again, since a run may take days.
        if self.csv:
            write_atomically(self.csv, exports.as_csv(report).encode())
        if self.markdown:
            tables = exports.as_markdown(report, words)
            write_atomically(self.markdown, with_checksum(tables, _SEAL))


def arena(
    games: Annotated[int, typer.Option(min=1, max=MAX_GAMES, metavar="N")] = 100,
    village: options.VillageOption = BOT,
    wolves: options.WolvesOption = BOT,
    seats: Annotated[
        list[str] | None,
        typer.Option("--seat", metavar="SEAT=PLAYER", help="Fill a seat, whatever its role."),
    ] = None,
    *,
    command: RunCommand,
) -> None:
    """Play many seeded matches. After Ctrl+C, the same command carries on."""
    with store_opened(command.language) as (store, _):
        contest = command.contest()
        village, wolves = canonical_name(village), canonical_name(wolves)
        contest = replace(contest, village=village, wolves=wolves, seats=_seats(seats or []))
        command.play(Run(contest, games), store)


def _seats(given: list[str]) -> dict[Seat, str]:
    seats: dict[Seat, str] = {}
    for typed in given:
        seat, _, player = (part.strip() for part in typed.replace("＝", "=", 1).partition("="))
        if not (seat.isdecimal() and len(seat) < 10 and player) or int(seat) in seats:
            raise InputError("arena.errors.bad_seat", typed=typed)
        seats[int(seat)] = canonical_name(player)
    return dict(sorted(seats.items()))


def leaderboard(
    entrants: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PLAYER]...",
            help="Named as for arena. Default: bot, mock, random, and bot@0 once it is outgrown.",
        ),
    ] = None,
    games: Annotated[
        int,
        typer.Option(min=1, max=MAX_GAMES, metavar="N", help="Deals: each pair plays each twice."),
    ] = 30,
    *,
    command: RunCommand,
) -> None:
    """Rate players, each against each on both sides of the same deals."""
    with store_opened(command.language) as (store, _):
        contest = command.contest()
        if not entrants:
            entrants = [BOT, *([f"{BOT}@0"] if store.current().number else []), MOCK.name, RANDOM]
        command.play(Run.leaderboard(contest, games, list(map(canonical_name, entrants))), store)
