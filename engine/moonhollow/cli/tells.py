"""The `calibrate` command: the copilot's chances against the truth."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from moonhollow.arena import calibration
from moonhollow.arena.calibration import Calibration
from moonhollow.arena.samples import Log, StanceSource, TableRecords, self_play
from moonhollow.belief.tells import Tells, bot_tells
from moonhollow.cli import options
from moonhollow.cli.output import mistakes_reported, progress_bar, say, say_json
from moonhollow.files import read_text
from moonhollow.stats import Interval
from moonhollow.text.catalogue import Language, Words
from moonhollow.text.errors import InputError

DEFAULT_GAMES = 200
_BAR = 30


def calibrate(
    games: Annotated[
        int | None,
        typer.Option(min=1, max=10**5, metavar="N", help="Matches between bots. Default: 200."),
    ] = None,
    records: options.RecordsOption = None,
    more_records: options.MoreRecords = None,
    read: Annotated[
        StanceSource,
        typer.Option(case_sensitive=False, help="Where the records' stances come from."),
    ] = StanceSource.ANNOTATIONS,
    folds: Annotated[
        int | None,
        typer.Option(min=2, max=20, metavar="K", help="Cross-validate: refit for each of K folds."),
    ] = None,
    weights: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Score these tells, as `fit` wrote them.")
    ] = None,
    board: options.BoardOption = None,
    players: options.PlayersOption = None,
    bidding: options.BiddingOption = False,
    rules: options.RuleOption = None,
    seed: options.SeedOption = 0,
    language: options.LanguageOption = Language.EN,
    as_json: options.JsonOption = False,
) -> None:
    """Score the copilot's chances against the truth."""
    with mistakes_reported(language) as words:
        if (records and games is not None) or (more_records and not records):
            raise InputError("calibration.one_source")
        if folds and weights:
            raise InputError("calibration.folds_and_weights")
        logs: Iterable[Log]
        if records:
            played = TableRecords([*records, *(more_records or ())])
            games = len(played)
            logs, tells, method = played.logs(read), played.tells(read), "shipped"
        else:
            table = options.choose_board(board, players, bidding, rules)
            games = games or DEFAULT_GAMES
            logs, tells, method = self_play(table, games, seed, "calibrate"), bot_tells(), "fresh"
        if weights:
            tells, method = Tells.from_json(read_text(weights, megabytes=1)), "given"
        with progress_bar(words("calibration.scoring"), games) as advance:
            if folds:
                result = calibration.cross_validate(list(logs), folds, advance)
                method = "cross_validated"
            else:
                result = calibration.calibrate(logs, tells, advance)
        if as_json:
            say_json(_as_json(result, method))
        else:
            say(_as_text(result, words(f"calibration.method.{method}", folds=folds), words))


def _estimates(result: Calibration) -> dict[str, Interval]:
    return {
        "brier": result.brier,
        "skill": result.skill,
        "calibration_error": result.calibration_error,
        "top_suspect": result.top_suspect,
        "own_ballots": result.own_ballots,
    }


def _as_json(result: Calibration, method: str) -> dict[str, object]:
    estimates = _estimates(result).items()
    return {
        **{name: round(estimate.value, 6) for name, estimate in estimates},
        "intervals": {name: [round(e.low, 6), round(e.high, 6)] for name, e in estimates},
        "games": result.games,
        "votes": result.votes,
        "method": method,
        "reliability": [{k: round(v, 6) for k, v in b._asdict().items()} for b in result.bins],
    }


def _as_text(result: Calibration, method: str, words: Words) -> str:
    lines = [words("calibration.title", games=result.games, votes=result.votes), method, ""]
    for name, estimate in _estimates(result).items():
        lines.append(words(f"calibration.figure.{name}", **estimate._asdict()))
    lines += ["", words("calibration.diagram")]
    for step in result.bins:
        bar = list(("█" * round(step.observed * _BAR)).ljust(_BAR + 1, "·"))
        bar[round(step.predicted * _BAR)] = "|"
        lines.append(words("calibration.bin", bar="".join(bar), **step._asdict()))
    return "\n".join(lines)
