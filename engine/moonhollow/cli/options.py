"""The options that several commands share."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated

import typer

from moonhollow.rules.boards import BOARDS, DEFAULT_BOARD, LEAGUE, Board, board_named, party_board
from moonhollow.rules.views import Viewpoint
from moonhollow.text.catalogue import Language
from moonhollow.text.errors import InputError
from moonhollow.text.typed import folded

_PLAYERS = (
    "bot, bot@N, random, mock, llm, llm@PROFILE, voice, voice@PROFILE, voice@mock "
    "or package.module:factory."
)

BoardOption = Annotated[
    str | None,
    typer.Option(
        "--board",
        metavar="NAME",
        help=f"{', '.join(BOARDS)}, "
        "role counts such as werewolf=2,seer=1,villager=4, or a board's .json file. "
        "Default: classic9.",
    ),
]
SeedOption = Annotated[int, typer.Option("--seed", help="The same seed gives the same result.")]
FreshSeedOption = Annotated[
    int | None, typer.Option("--seed", help="The same seed gives the same match. Default: random.")
]
LanguageOption = Annotated[Language, typer.Option("--lang", case_sensitive=False)]
VillageOption = Annotated[str, typer.Option("--village", metavar="PLAYER", help=_PLAYERS)]
WolvesOption = Annotated[str, typer.Option("--wolves", metavar="PLAYER", help=_PLAYERS)]
ViewOption = Annotated[
    str, typer.Option("--view", metavar="god|public|SEAT", help="Whose knowledge to show.")
]
TranscriptOption = Annotated[
    Path | None,
    typer.Option("--transcript", metavar="FILE", help="Also write a .jsonl, .json or .md file."),
]
RulesOption = Annotated[
    list[str] | None,
    typer.Option("--rule", metavar="NAME=VALUE", help="Set a switch, such as open_floor=true."),
]
ForceOption = Annotated[
    bool, typer.Option("--force", help="Replace a file even if it cannot be made again.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print only JSON.")]


@dataclass(frozen=True)
class BoardFlags:
    """The flags that choose a board. A command takes them as one parameter: see `dispatch`."""

    board: BoardOption = None
    players: Annotated[
        int | None, typer.Option(metavar="N", help="A party table for 6 to 12 players.")
    ] = None
    bidding: Annotated[bool, typer.Option("--bidding", help="Bid for the floor each day.")] = False
    rules: RulesOption = None

    def chosen(self, *usual: str) -> Board:
        """`usual` are the command's own switches, which the user's override."""
        if self.board is not None and self.players is not None:
            raise InputError("errors.board_and_players")
        if self.players is not None:
            board = party_board(self.players)
        elif self.board and _plain(self.board).endswith(".json"):
            from moonhollow.records.board_files import read_board  # pydantic is slow to import.

            board = read_board(Path(self.board))
        else:
            board = DEFAULT_BOARD if self.board is None else board_named(self.board)
        switches = [*usual, *["bidding=true"] * self.bidding, *(self.rules or [])]
        return board.with_rules(board.rules.changed(read_switches(switches)))


def read_switches(typed: Iterable[str]) -> dict[str, str]:
    """From `NAME=VALUE`. Each is tried out, so that a mistake is told at once."""
    switches = {}
    for switch in map(_plain, typed):
        name, _, value = switch.partition("=")
        if not value:
            raise InputError("errors.bad_switch", switch=switch, known=", ".join(asdict(LEAGUE)))
        LEAGUE.changed({name: value})
        switches[name.replace("-", "_")] = value
    return switches


def choose_view(view: str, board: Board) -> Viewpoint:
    views: dict[str, Viewpoint] = {"god": "god", "public": "public"}
    views.update({str(seat): seat for seat in board.seats})
    if _plain(view) not in views:
        raise InputError("errors.bad_view", view=view, seats=len(board.seats))
    return views[_plain(view)]


def _plain(typed: str) -> str:
    return "".join(folded(typed).split())
