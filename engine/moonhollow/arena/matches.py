"""A contest: a board, who plays on it, and the endless series of seeded matches that follows."""

from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path

from moonhollow.arena.plugins import (
    MOVE_SECONDS,
    PLUGIN_PROCESSES,
    PlayerFault,
    PluginPlayer,
    is_plugin,
)
from moonhollow.match.models import Models
from moonhollow.match.runner import play_match, play_on_async
from moonhollow.match.seating import (
    by_side,
    calls_models,
    cast_table,
    find_factory,
    model_seats,
    seating_for,
)
from moonhollow.players.player import Player
from moonhollow.players.skills import Skills
from moonhollow.players.spec import BOT, parse_player
from moonhollow.records.entries import Header, MatchRecord
from moonhollow.records.library import Journal
from moonhollow.records.model_settings import profile_for
from moonhollow.records.settings import Settings, load_settings
from moonhollow.rules.boards import DEFAULT_BOARD, Board
from moonhollow.rules.events import Winner
from moonhollow.rules.game import Setup
from moonhollow.rules.lots import derive
from moonhollow.rules.seats import Seat
from moonhollow.text.catalogue import Language
from moonhollow.workers import run_until_cancelled


def canonical_name(typed: str) -> str:
    """As `parse_player` spells it, with a profile spelled as it was saved."""
    spec = parse_player(typed)
    if spec.profile is not None:
        return f"{spec.kind}@{profile_for(spec.name, load_settings()).name}"
    return spec.name


@dataclass(frozen=True, slots=True)
class Contest:
    """Who plays whom. Each number, called a deal, gives one match."""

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
    """For plugins."""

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
        self, deal: int, *, prose: bool = False, faults: dict[str, PlayerFault] | None = None
    ) -> MatchRecord:
        header = self.header(deal)
        return play_match(header, self._seat(header, prose, {} if faults is None else faults))

    def winner(self, deal: int) -> Winner:
        """All that an estimate needs to have sent back from a worker."""
        result = self.play(deal).result
        assert result
        return result.winner

    def play_with_models(
        self,
        deal: int,
        path: Path,
        settings: Callable[[], Settings],
        faults: dict[str, PlayerFault],
        cancelled: Callable[[], bool],
    ) -> MatchRecord:
        """Written as it goes and taken up where its file ends, so no call is paid for twice."""
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(Journal(path, None if path.exists() else self.header(deal))) as journal:
            recorder = journal.recorder
            if not recorder.game.result:
                seated, fixed = self._seat(recorder.header, True, faults), settings()
                models = Models(recorder, settings=lambda: fixed)
                run_until_cancelled(play_on_async(recorder, seated, models), cancelled)
            return recorder.record

    def _seat(
        self, header: Header, prose: bool, faults: dict[str, PlayerFault]
    ) -> dict[Seat, Player]:
        """A player for every seat but the models', which the runner sees to."""
        models = model_seats(header)
        names = {seat: each.player for seat, each in enumerate(header.occupants, 1)}
        # A model reads what the bots say, and a plugin may.
        prose = prose or calls_models(header) or any(map(is_plugin, names.values()))

        def player(seat: Seat, name: str) -> Player:
            seating = seating_for(header, seat, prose=prose)
            if not is_plugin(name):
                return find_factory(name)(seating)
            (process := PLUGIN_PROCESSES.of(name)).open()
            return PluginPlayer(process, seating, self.board, self.move_seconds, faults)

        return {seat: player(seat, name) for seat, name in names.items() if seat not in models}
