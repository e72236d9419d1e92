"""One match between an agent and bots."""

from collections.abc import Sequence

from moonhollow.match.live import fall_back
from moonhollow.match.seating import find_factory, seating_for, turn_for
from moonhollow.mcp.checkpoint import Checkpoint
from moonhollow.players.spec import AGENT
from moonhollow.records.entries import Answered
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import Ask
from moonhollow.rules.events import Event, MatchEnded, Public
from moonhollow.rules.views import View


class Sitting:
    """Between calls the match stands at the agent's ask, or at its end."""

    def __init__(self, start: Checkpoint) -> None:
        header = start.header
        self.seat = [occupant.player for occupant in header.occupants].index(AGENT) + 1
        self.recorder = start.restore()
        self.is_aborted = False
        self.told = 0
        """How many of the view's events this server has reported."""
        self._start = start
        self._game = self.recorder.game
        self._others = {
            other: find_factory(occupant.player)(seating_for(header, other))
            for other, occupant in enumerate(header.occupants, 1)
            if other != self.seat
        }
        self._play_on()

    @property
    def checkpoint(self) -> Checkpoint:
        answers = tuple(entry for entry in self.recorder.entries if isinstance(entry, Answered))
        return self._start.model_copy(update={"answers": answers})

    @property
    def has_news(self) -> bool:
        return self.told < len(self.view.events)

    @property
    def ask(self) -> Ask | None:
        asks = () if self.is_aborted else self._game.pending
        return next((ask for ask in asks if ask.seat == self.seat), None)

    @property
    def result(self) -> MatchEnded | None:
        return self._game.result

    @property
    def view(self) -> View:
        """A dead seat's view stops. Once the match is over, the rest of it is told as well."""
        view = self._game.view(self.seat)
        if self.result is None:
            return view
        public = [event for event in self._game.events if isinstance(event, Public)]
        seen = sum(isinstance(event, Public) for event in view.events)
        return View(self.seat, (*view.events, *public[seen:]))

    def take_news(self, *, from_start: bool = False) -> Sequence[Event]:
        events = self.view.events
        start, self.told = 0 if from_start else self.told, len(events)
        return events[start:]

    def answer(self, ask: Ask, answer: Answer) -> None:
        """A refused answer raises `RuleError` and changes nothing."""
        self.recorder.submit(ask, answer)
        self._play_on()

    def _play_on(self) -> None:
        while (asks := self._game.pending) and self.ask is None:
            for ask in asks:
                try:
                    turn = turn_for(self._game, ask)
                    self.recorder.submit(ask, self._others[ask.seat].decide(turn))
                except Exception as error:
                    fall_back(self.recorder, ask, error)
