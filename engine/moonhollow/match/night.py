"""Models are slow, so the night's decisions overlap, and how long each took is kept from view."""

from collections.abc import Callable, Collection

from moonhollow.match.clock import Clock
from moonhollow.match.seating import model_seats
from moonhollow.records.entries import Shown
from moonhollow.records.recorder import Recorder
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import Ask
from moonhollow.rules.boards import Role
from moonhollow.rules.events import DayBroke, RoleCalled
from moonhollow.rules.night import NIGHT_KINDS, WOLF_TALK_ROUNDS
from moonhollow.rules.seats import Seat

_CALLS_IN_A_ROW = {Role.WEREWOLF: WOLF_TALK_ROUNDS + 1, Role.WITCH: 1}
"""The other roles decide alongside these."""


def asks_ahead(recorder: Recorder, seats: Collection[Seat]) -> list[Ask]:
    """Tonight's later asks that can be put now, as their seats will learn nothing before then."""
    game = recorder.game
    if not seats or game.pending[0].kind not in NIGHT_KINDS:
        return []
    rehearsal = Recorder.restore(recorder.record).game
    ahead = []
    while (asks := rehearsal.pending) and asks[0].kind in NIGHT_KINDS:
        for ask in asks:
            news = rehearsal.view(ask.seat).events[len(game.view(ask.seat).events) :]
            if ask.seat in seats and all(isinstance(event, RoleCalled) for event in news):
                ahead.append(ask)
        for ask in asks:
            rehearsal.submit(ask, Answer(ask.harmless))
    return ahead


class Curtain:
    """Holds the show while models decide at night, for as long as if every role were a model's.

    Otherwise a wait at "The Witch wakes" would tell that she lives, and that a model plays her.
    """

    def __init__(self, recorder: Recorder, clock: Clock, call_seconds: Callable[[], float]) -> None:
        self._game = recorder.game
        self._person = recorder.header.user_seat
        self._is_needed = bool(model_seats(recorder.header))
        self._clock = clock
        self._call_seconds = call_seconds
        self._fell: float | None = None
        mornings = [i for i, event in enumerate(self._game.events) if isinstance(event, DayBroke)]
        shown = [entry.count for entry in recorder.entries if isinstance(entry, Shown)]
        self._released = max([0, *mornings, *shown])

    @property
    def showable(self) -> int:
        """How many of the log's events may be shown."""
        log = self._game.events
        held = (i for i in range(self._released, len(log)) if isinstance(log[i], RoleCalled))
        return next(held, len(log)) if self._is_needed else len(log)

    async def rise_if_due(self) -> bool:
        """It is due at daybreak, and when the person is asked. Call it between batches of asks."""
        held = self._game.events[self.showable :]
        if not held:
            return False
        if self._fell is None:
            self._fell = self._clock.now
        done = [event.role for event in held if isinstance(event, RoleCalled)]
        if not any(isinstance(event, DayBroke) for event in held):
            if all(ask.seat != self._person for ask in self._game.pending):
                return False
            done.pop()
        calls = max(bool(done), sum(_CALLS_IN_A_ROW.get(role, 0) for role in done))
        await self._clock.sleep_until(self._fell + calls * self._call_seconds())
        self._fell, self._released = None, len(self._game.events)
        return True
