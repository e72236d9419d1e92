"""A lesson's trial on a model. It costs money, so it can be stopped in the middle of a match."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass
from math import inf
from threading import Event

from moonhollow import background
from moonhollow.learning.lessons.trial import try_lesson
from moonhollow.learning.store import Store
from moonhollow.learning.store.lessons import Lesson
from moonhollow.match.bill import Spent, total_spent
from moonhollow.match.models import Models
from moonhollow.match.runner import play_on_async
from moonhollow.match.seating import seat_players
from moonhollow.records.entries import Entry, Header, MatchRecord
from moonhollow.records.recorder import Recorder
from moonhollow.records.settings import Settings
from moonhollow.stats import Score
from moonhollow.text.catalogue import Language
from moonhollow.workers import run_until_cancelled


@dataclass(frozen=True, slots=True)
class Budget:
    """The most that a trial may play and spend."""

    games: int
    dollars: float = inf


class ModelTrial:
    """A trial in the background. It starts at once, and may be read from any thread."""

    def __init__(
        self,
        store: Store,
        lesson: Lesson,
        player: str,
        budget: Budget,
        settings: Settings,
        language: Language,
    ) -> None:
        self.budget = budget
        self.score = Score()
        self.spent = Spent()
        # A match's cap is what refuses a model whose cost cannot be counted.
        cap = settings.spending_cap or (budget.dollars if budget.dollars < inf else None)
        self._settings = settings.model_copy(update={"spending_cap": cap})
        self._stopped = Event()
        self.finished = background.start(
            lambda: try_lesson(
                store,
                lesson,
                player,
                budget.games,
                language=language,
                play=lambda header: run_until_cancelled(self._play(header), self._is_over),
                on_progress=self._take,
                cancelled=self._is_over,
            ),
            "lesson trial",
        )

    @property
    def is_out_of_money(self) -> bool:
        return (self.spent.usage.cost or 0) >= self.budget.dollars

    def stop(self) -> None:
        """The pairs already played are recorded, as undecided."""
        self._stopped.set()

    async def _play(self, header: Header) -> MatchRecord:
        recorder, match = Recorder(header), asyncio.current_task()

        def pay(entries: Iterable[Entry]) -> None:
            self.spent += total_spent(entries)
            if match and self.is_out_of_money:  # At once, before another call is made.
                match.cancel()

        recorder.on_append = pay
        models = Models(recorder, settings=lambda: self._settings)
        await play_on_async(recorder, seat_players(header), models)
        return recorder.record

    def _take(self, score: Score) -> None:
        self.score = score

    def _is_over(self) -> bool:
        return self._stopped.is_set() or self.is_out_of_money
