"""A lesson's trial on a model. It costs money, so it can be stopped in the middle of a match."""

import asyncio
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from math import inf
from threading import Event

from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import Trial
from moonhollow.learning.store.lessons import Lesson
from moonhollow.learning.training.lesson_trial import try_lesson
from moonhollow.match.bill import Spent, total_spent
from moonhollow.match.models import Models
from moonhollow.match.runner import play_on_async
from moonhollow.match.seating import seat_players
from moonhollow.records.entries import Entry, Header, MatchRecord
from moonhollow.records.recorder import Recorder
from moonhollow.records.settings import Settings
from moonhollow.stats import Score
from moonhollow.text.catalogue import Language

_GLANCE_SECONDS = 0.05


@dataclass(frozen=True, slots=True)
class Budget:
    games: int
    dollars: float = inf


class ModelTrial:
    """It starts at once, on threads of its own. Read it from any thread."""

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
        thread = ThreadPoolExecutor(1, "trial")
        self.finished: Future[Trial] = thread.submit(self._run, store, lesson, player, language)
        thread.shutdown(wait=False)

    @property
    def is_out_of_money(self) -> bool:
        return (self.spent.usage.cost or 0) >= self.budget.dollars

    def stop(self) -> None:
        """The pairs already played are recorded, as undecided."""
        self._stopped.set()

    def _run(self, store: Store, lesson: Lesson, player: str, language: Language) -> Trial:
        with ThreadPoolExecutor(1, "trial-table") as table:
            try:
                return try_lesson(
                    store,
                    lesson,
                    player,
                    self.budget.games,
                    language=language,
                    play=lambda header: asyncio.run(self._play(header)),
                    executor=table,
                    on_progress=self._take,
                    cancelled=self._is_over,
                )
            finally:
                self.stop()

    async def _play(self, header: Header) -> MatchRecord:
        recorder = Recorder(header)
        bots = seat_players(header)
        models = Models(recorder, settings=lambda: self._settings)
        match = asyncio.create_task(play_on_async(recorder, bots, models))

        def pay(entries: Iterable[Entry]) -> None:
            self.spent += total_spent(entries)
            if self.is_out_of_money:
                match.cancel()

        recorder.on_append = pay
        while not (match.done() or self._is_over()):
            await asyncio.wait([match], timeout=_GLANCE_SECONDS)
        match.cancel()
        await match
        return recorder.record

    def _take(self, score: Score) -> None:
        self.score = score

    def _is_over(self) -> bool:
        return self._stopped.is_set() or self.is_out_of_money
