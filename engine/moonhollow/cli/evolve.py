"""The `evolve` command."""

from typing import Annotated

import typer

from moonhollow.cli import options, runs
from moonhollow.cli.output import progress_bar, say, say_json
from moonhollow.cli.store import store_opened, strength_json, trial_json
from moonhollow.learning.reports.figures import point_of
from moonhollow.learning.reports.wording import describe_stage, describe_strength, describe_training
from moonhollow.learning.store import Store
from moonhollow.learning.training.trainer import Trainer, TrainingReport
from moonhollow.rules.seats import Side
from moonhollow.text.catalogue import Language, Words


def evolve(
    games: Annotated[
        int, typer.Option(min=1, max=10**7, metavar="N", help="The most to play, tests included.")
    ] = 10_000,
    workers: runs.WorkersOption = None,
    scheduler: runs.SchedulerOption = None,
    board: options.BoardOption = None,
    players: options.PlayersOption = None,
    bidding: options.BiddingOption = False,
    rules: options.RuleOption = None,
    seed: options.SeedOption = 0,
    language: options.LanguageOption = Language.EN,
    as_json: options.JsonOption = False,
) -> None:
    """Train the bots. It saves as it goes, and the next run carries on from there."""
    with store_opened(language) as (store, words):
        table = options.choose_board(board, players, bidding, rules)
        with (
            runs.chosen_pool(workers, scheduler, games) as pool,
            progress_bar(words("learning.cli.training"), games) as advance,
        ):
            trainer = Trainer(store, games, on_progress=lambda report: advance(report.games))
            report = trainer.run(pool.executor, table, seed)
        if as_json:
            say_json(_as_json(report, store))
        else:
            say(_as_text(report, store, words))


def _as_json(report: TrainingReport, store: Store) -> dict[str, object]:
    return {
        "generation": report.generation,
        "games": report.games,
        "trials": [trial_json(trial) for trial in report.trials],
        "strength": strength_json(store.current(), store.strengths.read()),
    }


def _as_text(report: TrainingReport, store: Store, words: Words) -> str:
    lines = describe_training(report, words)
    for side in Side:
        if point := point_of(store.current(), side, store.strengths.read()):
            name, rate = words(f"learning.side.{side}"), describe_strength(point, words)
            lines.append(words("learning.cli.strength", side=name, rate=rate))
    if report.stage:
        lines.append(words("learning.cli.under_way", stage=describe_stage(report.stage, words)))
    return "\n".join(lines)
