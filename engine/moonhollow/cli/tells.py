"""The `calibrate` and `fit` commands: scoring the copilot's tells, and fitting them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from moonhollow.arena import calibration
from moonhollow.arena.calibration import BotReading, Calibration
from moonhollow.arena.samples import Log, StanceSource, TableRecords, self_play
from moonhollow.belief.fitting import STEPS, fit_tells
from moonhollow.belief.tells import Tells, bot_tells
from moonhollow.belief.training_examples import examples_from
from moonhollow.cli import options
from moonhollow.cli.output import mistakes_reported, progress_bar, say, say_json
from moonhollow.cli.output_files import check_output
from moonhollow.files import read_text, write_atomically
from moonhollow.learning.equipping import skills_for
from moonhollow.learning.store import Store
from moonhollow.players.skills import Skills
from moonhollow.players.spec import PlayerKind, parse_player
from moonhollow.records.settings import load_settings
from moonhollow.stats import Interval
from moonhollow.text.catalogue import Language, Words
from moonhollow.text.errors import InputError

DEFAULT_GAMES = 200
MAX_FITTED_GAMES = 10_000
_BAR = 30


@dataclass(frozen=True)
class RecordFiles:
    """The flag `--records`, with the files after the first, as a shell's `*.jsonl` gives them."""

    records: Annotated[
        list[Path] | None, typer.Option(metavar="FILE...", help="Table records of people's games.")
    ] = None
    more_records: Annotated[list[Path] | None, typer.Argument(hidden=True)] = None

    def paths(self, games: int | None) -> list[Path]:
        """Refuses them beside `--games`."""
        if (self.records and games is not None) or (self.more_records and not self.records):
            raise InputError("calibration.one_source")
        return [*(self.records or ()), *(self.more_records or ())]


def calibrate(
    *,
    games: Annotated[
        int | None,
        typer.Option(min=1, max=10**5, metavar="N", help="Matches between bots. Default: 200."),
    ] = None,
    records: RecordFiles,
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
    player: Annotated[
        str | None,
        typer.Option("--player", metavar="PLAYER", help="Score the way this bot reads the table."),
    ] = None,
    board: options.BoardFlags,
    seed: options.SeedOption = 0,
    language: options.LanguageOption = Language.EN,
    as_json: options.JsonOption = False,
) -> None:
    """Score the copilot's chances, or a bot's, against the truth."""
    with mistakes_reported(language) as words:
        paths = records.paths(games)
        if sum(each is not None for each in (folds, weights, player)) > 1:
            raise InputError("calibration.one_method")
        skills = None if player is None else _skills_of(player)
        logs: Iterable[Log]
        tells: Tells | BotReading
        if paths:
            played = TableRecords(paths)
            games = len(played)
            logs, tells, method = played.logs(read), played.tells(read), "shipped"
        else:
            table, games = board.chosen(), games or DEFAULT_GAMES
            logs, tells, method = self_play(table, games, seed, "calibrate"), bot_tells(), "fresh"
        if weights:
            tells, method = _read_tells(weights), "given"
        if skills:
            tells, method = BotReading(skills, among_people=bool(paths)), "player"
        with progress_bar(words("calibration.scoring"), games) as advance:
            if folds:
                result = calibration.cross_validate(list(logs), folds, advance)
                method = "cross_validated"
            else:
                result = calibration.calibrate(logs, tells, advance)
        if as_json:
            say_json(_as_json(result, method))
        else:
            told = words(f"calibration.method.{method}", folds=folds, player=player)
            say(_as_text(result, told, words))


def _skills_of(player: str) -> Skills:
    spec = parse_player(player)
    if spec.kind is not PlayerKind.BOT:
        raise InputError("calibration.not_a_bot", name=player)
    skills = skills_for([spec.name], Language.EN, Store(load_settings().data_path)).get(
        spec.name, Skills()
    )
    return replace(skills, level=spec.level or skills.level)


def _estimates(result: Calibration) -> dict[str, Interval]:
    names = ("brier", "skill", "calibration_error", "top_suspect", "own_ballots", "lead")
    return {name: getattr(result, name) for name in names}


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


def fit(
    *,
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the weights.")],
    records: RecordFiles,
    games: Annotated[
        int | None,
        typer.Option(min=1, max=MAX_FITTED_GAMES, metavar="N", help="Matches of self-play."),
    ] = None,
    heard: Annotated[
        bool, typer.Option("--heard", help="Hear the records' text in both languages instead.")
    ] = False,
    source: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Credit for the games.")
    ] = None,
    board: options.BoardFlags,
    seed: options.SeedOption = 0,
    force: options.ForceOption = False,
    language: options.LanguageOption = Language.EN,
) -> None:
    """Fit the copilot's tells to people's records or to the bots' own play."""
    with mistakes_reported(language) as words:
        if not (paths := records.paths(games)) and games is None:
            raise InputError("calibration.one_source")
        check_output(out, _read_tells, force=force, inputs=paths)
        logs: Iterable[Log]
        if games is not None:
            table = board.chosen()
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


def _read_tells(path: Path) -> Tells:
    return Tells.from_json(read_text(path, megabytes=1))
