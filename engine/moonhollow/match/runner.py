"""The play loop, for matches that nobody watches: as fast as the players think, with no clocks."""

import asyncio
from collections.abc import Mapping

from moonhollow.match.models import Models
from moonhollow.match.seating import calls_models, seat_players, turn_for
from moonhollow.match.session import MatchSession, fall_back
from moonhollow.players.player import Player
from moonhollow.records.entries import Header, MatchRecord
from moonhollow.records.recorder import Recorder
from moonhollow.rules.seats import Seat


def play_match(header: Header, players: Mapping[Seat, Player] | None = None) -> MatchRecord:
    recorder = Recorder(header)
    play_on(recorder, players)
    return recorder.record


def play_on(recorder: Recorder, players: Mapping[Seat, Player] | None = None) -> None:
    """To the end of the match. What would pause a watched one, such as an outage, is raised."""
    players = players or seat_players(recorder.header)
    if calls_models(recorder.header):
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
    """`play_on` for a table with models, which think in parallel."""
    await MatchSession(recorder, players, models=models).run()
