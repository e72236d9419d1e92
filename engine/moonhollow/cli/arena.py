"""The `arena` and `leaderboard` commands."""

from typing import Annotated

import typer

from moonhollow.arena.matches import Contest, canonical_name
from moonhollow.arena.plugins import MOVE_SECONDS
from moonhollow.arena.runs import Run
from moonhollow.cli import options, runs
from moonhollow.cli.store import store_opened
from moonhollow.learning.store import Store
from moonhollow.players.spec import BOT, RANDOM
from moonhollow.providers.profiles import MOCK
from moonhollow.rules.seats import Seat
from moonhollow.text.catalogue import Language
from moonhollow.text.errors import InputError


def arena(
    games: Annotated[int, typer.Option(min=1, max=runs.MAX_GAMES, metavar="N")] = 100,
    village: options.VillageOption = BOT,
    wolves: options.WolvesOption = BOT,
    seats: Annotated[
        list[str] | None,
        typer.Option("--seat", metavar="SEAT=PLAYER", help="Fill a seat, whatever its role."),
    ] = None,
    board: options.BoardOption = None,
    players: options.PlayersOption = None,
    bidding: options.BiddingOption = False,
    rules: options.RuleOption = None,
    seed: options.SeedOption = 0,
    language: options.LanguageOption = Language.EN,
    workers: runs.WorkersOption = None,
    scheduler: runs.SchedulerOption = None,
    move_seconds: runs.MoveSecondsOption = MOVE_SECONDS,
    fresh: runs.FreshOption = False,
    csv: runs.CsvOption = None,
    markdown: runs.MarkdownOption = None,
    force: options.ForceOption = False,
    as_json: options.JsonOption = False,
) -> None:
    """Play many seeded matches. After Ctrl+C, the same command carries on."""
    with store_opened(language) as (store, words):
        contest = Contest(
            options.choose_board(board, players, bidding, rules),
            canonical_name(village),
            canonical_name(wolves),
            seed,
            language,
            seats=_seats(seats or []),
            move_seconds=move_seconds,
        )
        command = runs.RunCommand(
            store, words, workers, scheduler, fresh, csv, markdown, force, as_json
        )
        command.play(Run(contest, games))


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
        typer.Option(
            min=1, max=runs.MAX_GAMES, metavar="N", help="Deals: each pair plays each twice."
        ),
    ] = 30,
    board: options.BoardOption = None,
    players: options.PlayersOption = None,
    bidding: options.BiddingOption = False,
    rules: options.RuleOption = None,
    seed: options.SeedOption = 0,
    language: options.LanguageOption = Language.EN,
    workers: runs.WorkersOption = None,
    scheduler: runs.SchedulerOption = None,
    move_seconds: runs.MoveSecondsOption = MOVE_SECONDS,
    fresh: runs.FreshOption = False,
    csv: runs.CsvOption = None,
    markdown: runs.MarkdownOption = None,
    force: options.ForceOption = False,
    as_json: options.JsonOption = False,
) -> None:
    """Rate players, each against each on both sides of the same deals."""
    with store_opened(language) as (store, words):
        table = options.choose_board(board, players, bidding, rules)
        contest = Contest(table, seed=seed, language=language, move_seconds=move_seconds)
        names = list(map(canonical_name, entrants or _offline_players(store)))
        command = runs.RunCommand(
            store, words, workers, scheduler, fresh, csv, markdown, force, as_json
        )
        command.play(Run.leaderboard(contest, games, names))


def _offline_players(store: Store) -> list[str]:
    return [BOT, *([f"{BOT}@0"] if store.current().number else []), MOCK.name, RANDOM]
