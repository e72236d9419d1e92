"""A board, who plays on it, and the endless series of seeded matches that follows."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from moonhollow.arena.plugins import LODGINGS, MOVE_SECONDS, Guest, Slip, is_guest
from moonhollow.match.runner import play_match
from moonhollow.match.seating import by_side, cast_table, find_factory, model_seats, seating_for
from moonhollow.players.player import Player
from moonhollow.players.skills import Skills
from moonhollow.players.spec import BOT, parse_player
from moonhollow.records.entries import Header, MatchRecord
from moonhollow.records.model_settings import profile_for
from moonhollow.records.settings import load_settings
from moonhollow.rules.boards import DEFAULT_BOARD, Board
from moonhollow.rules.game import Setup
from moonhollow.rules.lots import derive
from moonhollow.rules.seats import Seat
from moonhollow.text.catalogue import Language


def one_spelling(typed: str) -> str:
    """As `parse_player` spells it, with a profile spelled as it was saved."""
    spec = parse_player(typed)
    if spec.profile is not None:
        return f"llm@{profile_for(spec.name, load_settings()).name}"
    return spec.name


@dataclass(frozen=True, slots=True)
class Contest:
    board: Board = DEFAULT_BOARD
    village: str = BOT
    wolves: str = BOT
    seed: int = 0
    language: Language = Language.EN
    skills: Mapping[str, Skills] = field(default_factory=dict)
    """What each player has learned, by its name."""
    seats: Mapping[Seat, str] = field(default_factory=dict)
    """Who has these seats, whichever side the deal puts them on."""
    move_seconds: float = MOVE_SECONDS
    """For one's own players."""

    @property
    def players(self) -> tuple[str, ...]:
        sides = () if len(self.seats) == len(self.board.roles) else (self.village, self.wolves)
        return tuple(dict.fromkeys([*sides, *(self.seats[seat] for seat in sorted(self.seats))]))

    def setup(self, deal: int) -> Setup:
        """Seeds are derived, so contests with neighbouring seeds share no match."""
        return Setup(self.board, derive(self.seed, f"arena/{deal}"))

    def header(self, deal: int) -> Header:
        setup = self.setup(deal)
        players = {**by_side(setup, self.village, self.wolves), **self.seats}
        return replace(cast_table(setup, self.language, players), skills=self.skills)

    def play(
        self, deal: int, *, prose: bool = False, slips: dict[str, Slip] | None = None
    ) -> MatchRecord:
        header = self.header(deal)
        return play_match(header, self.seat(header, prose, {} if slips is None else slips))

    def seat(self, header: Header, prose: bool, slips: dict[str, Slip]) -> dict[Seat, Player]:
        """A player for every seat but the models', which the driver sees to."""
        models = model_seats(header)
        names = {seat: each.player for seat, each in enumerate(header.occupants, 1)}
        # A model reads what the bots say, and one's own player may.
        prose = prose or bool(models) or any(map(is_guest, names.values()))

        def player(seat: Seat, name: str) -> Player:
            seating = seating_for(header, seat, prose=prose)
            if not is_guest(name):
                return find_factory(name)(seating)
            (lodging := LODGINGS.of(name)).open()
            return Guest(lodging, seating, self.board, self.move_seconds, slips)

        return {seat: player(seat, name) for seat, name in names.items() if seat not in models}
