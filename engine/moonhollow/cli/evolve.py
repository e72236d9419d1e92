"""The `evolve` command."""

from typing import Annotated

import typer

from moonhollow.cli import options, runs
from moonhollow.cli.output import progress_bar, say, say_json
from moonhollow.cli.store import store_opened, strength_json, trial_json
from moonhollow.learning.reports.figures import point_of
from moonhollow.learning.reports.wording import describe_stage, describe_strength, describe_training
from moonhollow.learning.training.trainer import Trainer
from moonhollow.rules.seats import Side
from moonhollow.text.catalogue import Language


def evolve(
    games: Annotated[
        int, typer.Option(min=1, max=10**7, metavar="N", help="The most to play, tests included.")
    ] = 10_000,
    workers: runs.WorkersOption = None,
    scheduler: runs.SchedulerOption = None,
    *,
    board: options.BoardFlags,
    seed: options.SeedOption = 0,
    language: options.LanguageOption = Language.EN,
    as_json: options.JsonOption = False,
) -> None:
    """Train the bots. It saves as it goes, and the next run carries on from there."""
    with store_opened(language) as (store, words):
        table = board.chosen()
        with (
            runs.chosen_pool(workers, scheduler, games) as pool,
            progress_bar(words("learning.cli.training"), games) as advance,
        ):
            trainer = Trainer(store, games, on_progress=lambda report: advance(report.games))
            report = trainer.run(pool.executor, table, seed)
        latest, strengths = store.current(), store.strengths.read()
        if as_json:
            trials = [trial_json(trial) for trial in report.trials]
            done = {"generation": report.generation, "games": report.games}
            say_json({**done, "trials": trials, "strength": strength_json(latest, strengths)})
            return
        say("\n".join(describe_training(report, words)))
        for side in Side:
            if point := point_of(latest, side, strengths):
                name, rate = words(f"learning.side.{side}"), describe_strength(point, words)
                say(words("learning.cli.strength", side=name, rate=rate))
        if report.stage:
            say(words("learning.cli.under_way", stage=describe_stage(report.stage, words)))
