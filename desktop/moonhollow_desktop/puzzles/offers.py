"""A puzzle as the screen offers it, with the faces at its table. Making one takes a moment."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from moonhollow.players.cast import TRAVELLER, deal_characters
from moonhollow.puzzles.mistakes import Mistake, mistake_puzzle
from moonhollow.puzzles.puzzle import Puzzle
from moonhollow.puzzles.record import daily_key, ladder_key
from moonhollow.puzzles.series import daily_puzzle, ladder_puzzle
from moonhollow.rules.lots import derive
from moonhollow.rules.seats import Seat
from moonhollow.showing.captions import Face, faces_of
from moonhollow.text.catalogue import Words


@dataclass(frozen=True, slots=True)
class Offer:
    key: str
    """Under which the record keeps the attempt."""
    shared_as: str
    puzzle: Puzzle
    faces: Mapping[Seat, Face]
    day: date | None = None
    """If it is a daily puzzle."""

    @property
    def names(self) -> dict[Seat, str]:
        """The person goes by their seat, since "You is good" would not do."""
        return {seat: face.name for seat, face in self.faces.items()} | {
            self.puzzle.position.seat: ""
        }


def daily_offer(day: date, words: Words) -> Offer:
    puzzle, key = daily_puzzle(day), daily_key(day)
    return Offer(
        key, words("puzzle.result.daily", date=day), puzzle, _cast(key, puzzle, words), day
    )


def ladder_offer(rung: int, words: Words) -> Offer:
    puzzle, key = ladder_puzzle(rung), ladder_key(rung)
    return Offer(key, words("puzzle.result.ladder", rung=rung), puzzle, _cast(key, puzzle, words))


def mistake_offer(mistake: Mistake, words: Words) -> Offer:
    faces = faces_of(mistake.record.header.occupants, words)
    return Offer(mistake.key, words("puzzle.result.mistake"), mistake_puzzle(mistake), faces)


def _cast(key: str, puzzle: Puzzle, words: Words) -> dict[Seat, Face]:
    seats, me = puzzle.position.played_board().seats, puzzle.position.seat
    characters = zip(seats, deal_characters(derive(0, key)), strict=False)
    faces = {seat: Face(each, words(f"cast.name.{each}"), "") for seat, each in characters}
    return faces | {me: Face(TRAVELLER, words("cast.name.you"), "")}
