"""Games played away from the app, as entered in the Advisor. Each file is one position."""

from datetime import datetime
from pathlib import Path

from pydantic import Field, TypeAdapter

from moonhollow.files import write_atomically
from moonhollow.records.jsonl import numbered_objects, parse_line
from moonhollow.records.positions import Position, parse_position
from moonhollow.records.table_records import Seat

VERSION = 2
_STARTS_A_DAY = {"night", "dawn"}
_AFTER_SUNRISE = {"dawn", "ballot", "self_destruct", "duel"}


class AdvisorGame(Position):
    """A position with the players' names, as the Advisor saves it."""

    version: int = Field(default=VERSION, le=VERSION)
    names: dict[Seat, str] = Field(default_factory=dict)

    def day_of_next(self, kind: str) -> int:
        """The day that an event of this type would belong to, so that nobody has to count."""
        day = self.events[-1].day if self.events else 1
        today = {event.type for event in self.events if event.day == day}
        return day + (kind in _STARTS_A_DAY and not today.isdisjoint(_AFTER_SUNRISE))


_GAME = TypeAdapter(AdvisorGame)


class AdvisorGames:
    """The folder of the Advisor's games."""

    def __init__(self, data_folder: Path) -> None:
        self._folder = data_folder / "advisor"

    def new_path(self) -> Path:
        return self._folder / f"{datetime.now():%Y%m%d-%H%M%S-%f}.jsonl"

    def latest(self) -> Path | None:
        return max(self._folder.glob("*.jsonl"), default=None)


def read_game(path: Path) -> AdvisorGame:
    number, line = next(numbered_objects(path))
    game = parse_line(_GAME, number, line)
    parse_position(number, line)
    return game


def write_game(path: Path, game: AdvisorGame) -> None:
    game = game.model_copy(update={"version": VERSION})
    write_atomically(path, f"{game.model_dump_json()}\n".encode())
