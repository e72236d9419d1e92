"""The driver for matches that nobody watches: as fast as the players think, with no clocks."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass

from moonhollow.match.live import LiveMatch, fall_back
from moonhollow.match.models import Models
from moonhollow.match.seating import model_seats, seat_players, turn_for
from moonhollow.players.player import Player, Turn
from moonhollow.records.entries import Header, MatchRecord
from moonhollow.records.recorder import Recorder
from moonhollow.rules.answers import Answer
from moonhollow.rules.seats import Seat


def play_match(header: Header, players: Mapping[Seat, Player] | None = None) -> MatchRecord:
    recorder = Recorder(header)
    play_on(recorder, players)
    return recorder.record


def play_on(recorder: Recorder, players: Mapping[Seat, Player] | None = None) -> None:
    """A player that raises, or answers illegally, loses that one move.

    What would pause a live match, such as a `ServiceError`, is raised.
    """
    players = players or seat_players(recorder.header)
    if model_seats(recorder.header):
        asyncio.run(play_on_async(recorder, players))
    game = recorder.game
    while asks := game.pending:
        for ask in asks:
            try:
                recorder.submit(ask, players[ask.seat].decide(turn_for(game, ask)))
            except Exception as error:
                fall_back(recorder, ask, error)


async def play_on_async(
    recorder: Recorder, players: Mapping[Seat, Player], models: Models | None = None
) -> None:
    """`play_on` for a table with models, which think in parallel. It has no clocks."""
    at_once = {seat: AtOnce(player) for seat, player in players.items()}
    await LiveMatch.unwatched(recorder, at_once, models).run()


@dataclass(frozen=True, slots=True)
class AtOnce:
    player: Player

    async def decide(self, turn: Turn) -> Answer:
        return self.player.decide(turn)
