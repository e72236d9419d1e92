"""The `fit` command: fitting the tells to finished matches."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from moonhollow.arena.samples import Log, StanceSource, TableRecords, self_play
from moonhollow.belief.fitting import STEPS, fit_tells
from moonhollow.belief.tells import Tells
from moonhollow.belief.training_examples import examples_from
from moonhollow.cli import options
from moonhollow.cli.output import mistakes_reported, progress_bar, say
from moonhollow.cli.output_files import check_output
from moonhollow.files import read_text, write_atomically
from moonhollow.text.catalogue import Language
from moonhollow.text.errors import InputError

MAX_GAMES = 10_000


def fit(
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the weights.")],
    records: options.RecordsOption = None,
    more_records: options.MoreRecords = None,
    games: Annotated[
        int | None, typer.Option(min=1, max=MAX_GAMES, metavar="N", help="Matches of self-play.")
    ] = None,
    heard: Annotated[
        bool, typer.Option("--heard", help="Hear the records' text in both languages instead.")
    ] = False,
    source: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Credit for the games.")
    ] = None,
    board: options.BoardOption = None,
    players: options.PlayersOption = None,
    bidding: options.BiddingOption = False,
    rules: options.RuleOption = None,
    seed: options.SeedOption = 0,
    force: options.ForceOption = False,
    language: options.LanguageOption = Language.EN,
) -> None:
    """Fit the copilot's tells to people's records or to the bots' own play."""
    with mistakes_reported(language) as words:
        if bool(records) == (games is not None) or (more_records and not records):
            raise InputError("calibration.one_source")
        paths = [*(records or ()), *(more_records or ())]
        check_output(out, _holds_weights, force=force, inputs=paths)
        logs: Iterable[Log]
        if games is not None:
            table = options.choose_board(board, players, bidding, rules)
            logs, total = self_play(table, games, seed, "fit"), games
            origin = f"{games} matches of bots on {table.name}, seed {seed}"
        else:
            played = TableRecords(paths)
            readings = (
                [StanceSource.TEXT, StanceSource.TEXT_EN] if heard else [StanceSource.ANNOTATIONS]
            )
            logs, games = chain.from_iterable(map(played.logs, readings)), len(played)
            total = games * len(readings)
            origin = f"{games} games in {', '.join(path.name for path in paths)}"
        examples = []
        with progress_bar(words("calibration.reading"), total) as advance:
            for done, log in enumerate(logs, 1):
                examples += examples_from(log)
                advance(done)
        with progress_bar(words("calibration.fitting"), STEPS) as advance:
            tells = fit_tells(examples, advance)
        write_atomically(out, tells.to_json(source or origin).encode())
        say(words("calibration.fitted", games=games, path=out))


def _holds_weights(path: Path) -> bool:
    return bool(Tells.from_json(read_text(path, megabytes=1)))
