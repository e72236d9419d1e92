"""Bots play a match on from an opening. The same luck gives the same play-out."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from moonhollow.analysis.decisions import Step, take
from moonhollow.players.bot import Bot
from moonhollow.players.cast import Personality
from moonhollow.players.player import Seating, Turn
from moonhollow.players.skills import Skills
from moonhollow.players.spec import PlayerKind
from moonhollow.records.entries import Header
from moonhollow.rules.answers import Answer, Move
from moonhollow.rules.asks import Ask
from moonhollow.rules.events import Winner
from moonhollow.rules.game import Game, Setup
from moonhollow.rules.lots import Lots, derive
from moonhollow.rules.seats import Seat


@dataclass(frozen=True, slots=True)
class Opening:
    """A match so far."""

    setup: Setup
    steps: tuple[Step, ...]


class StandIns:
    """A bot for every seat, with its occupant's personality and the skills of the table's bots."""

    def __init__(self, header: Header, luck: int) -> None:
        self._luck = luck
        usual = next((skills for skills in header.skills.values() if skills.playbooks), Skills())
        self._bots = {}
        for seat, occupant in enumerate(header.occupants, 1):
            is_bot = occupant.spec.kind is PlayerKind.BOT
            skills = header.skills.get(occupant.player, Skills()) if is_bot else usual
            self._bots[seat] = Bot(
                Seating(
                    seat,
                    occupant.personality or Personality.DETECTIVE,
                    header.names,
                    header.language,
                    derive(luck, f"player/{seat}"),
                    prose=False,
                    # A stand-in has none of the person's habits.
                    skills=replace(skills, habits=None),
                )
            )

    def move(self, game: Game, ask: Ask) -> Move:
        luck = derive(self._luck, f"player/{ask.seat}/{ask.number}")
        return self._bots[ask.seat].decide(Turn(ask, game.view(ask.seat), luck)).move


class _Redrawn(Lots):
    """The opening's own lots, and then fresh ones."""

    def redraw(self, seed: int) -> None:
        self._seed, self._orders = seed, iter(())


def play_out(header: Header, opening: Opening, luck: int, first: Mapping[Seat, Move]) -> Winner:
    """`first` answers the asks that are open at the end of the opening, for the seats it names."""
    lots = _Redrawn(opening.setup.seed, opening.setup.orders)
    game = Game(opening.setup, lots)
    for step in opening.steps:
        take(game, step)
    lots.redraw(luck)
    bots = StandIns(header, luck)
    while (result := game.result) is None:
        for ask in game.pending:
            game.submit(ask, Answer(first[ask.seat] if ask.seat in first else bots.move(game, ask)))
        first = {}
    return result.winner
