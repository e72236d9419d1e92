"""Play-outs: bots play a match on from an opening. The same luck gives the same play-out."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from moonhollow.analysis.decisions import Step, take
from moonhollow.match.runner import play_on
from moonhollow.match.seating import luck_for, seating_for, stand_in_skills
from moonhollow.players.bot import Bot
from moonhollow.players.player import Turn
from moonhollow.players.spec import BOT
from moonhollow.records.entries import Header, Occupant
from moonhollow.records.recorder import Recorder
from moonhollow.rules.answers import Answer, Move
from moonhollow.rules.asks import Ask
from moonhollow.rules.game import Game, Setup
from moonhollow.rules.lots import Lots, derive
from moonhollow.rules.seats import Seat


@dataclass(frozen=True, slots=True)
class Opening:
    """A match so far, as its setup and its answers."""

    setup: Setup
    steps: tuple[Step, ...]


class StandIns:
    """A bot for every seat, with its occupant's personality and the skills of the table's bots."""

    def __init__(self, header: Header, luck: int) -> None:
        self._luck = luck
        usual = stand_in_skills(header)
        self._bots = {}
        for seat, occupant in enumerate(header.occupants, 1):
            seating = seating_for(header, seat, prose=False)
            skills = seating.skills.without_habits() if occupant.spec.is_bot else usual
            own_luck = derive(luck, f"player/{seat}")
            self._bots[seat] = Bot(replace(seating, luck=own_luck, skills=skills))

    def decide(self, turn: Turn) -> Answer:
        return self._bots[turn.ask.seat].decide(turn)

    def move(self, game: Game, ask: Ask) -> Move:
        return self.decide(Turn(ask, game.view(ask.seat), luck_for(self._luck, ask))).move


class _RedrawnLots(Lots):
    """Lots that are the opening's own at first, and then fresh ones."""

    def redraw(self, seed: int) -> None:
        self._seed, self._orders = seed, iter(())


def play_out(
    header: Header, opening: Opening, luck: int, first: Mapping[Seat, Move]
) -> tuple[Seat, ...]:
    """The seats that win. `first` answers the asks that the opening leaves open, for its seats."""
    setup, seats = opening.setup, opening.setup.board.seats
    lots = _RedrawnLots(setup.seed, setup.orders)
    # The players' luck comes from the setup's seed, so that changes while the deal stays.
    lucky = replace(setup, seed=luck, deal=setup.roles)
    recorder = Recorder(Header(lucky, header.language, (Occupant("", BOT),) * len(seats)), lots)
    for step in opening.steps:
        take(recorder.game, step)
    lots.redraw(luck)
    for ask in recorder.game.pending:
        if ask.seat in first:
            recorder.submit(ask, Answer(first[ask.seat]))
    play_on(recorder, dict.fromkeys(seats, StandIns(header, luck)))
    assert recorder.game.result is not None
    return recorder.game.result.winners
