"""Keeping the progress file up to date with the library, without holding up the window."""

import asyncio
import logging
import time
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, Signal

from moonhollow.background import in_background
from moonhollow.journey.evenings import Journey
from moonhollow.progress.counting import progress_from, progress_in_file, stars_from, uncounted
from moonhollow.progress.file import QUEUE, Progress, ProgressFile
from moonhollow.progress.ledger import choices_in
from moonhollow.progress.par import Compared
from moonhollow.progress.rating import Ratings
from moonhollow.records.entries import MatchRecord
from moonhollow.records.index import ListedMatch
from moonhollow.records.library import Library
from moonhollow.workers import worker_pool
from moonhollow_desktop.context import Context

BATCH = 10
"""Earlier matches, counted between one saving and the next."""
_RATING = "rating"
"""A queue of its own, so that a star is never kept waiting by a rating."""

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Appraisal:
    """What a match that has just ended came to."""

    match: str
    choices: Sequence[Compared]
    ratings: Ratings


class ProgressKeeper(QObject):
    changed = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.waiting = 0
        """How many earlier matches have yet to be counted."""
        self._context = context
        self._catching_up: asyncio.Task[None] | None = None
        self._damage_told: set[str] = set()

    async def read(self) -> Progress:
        file = self._context.progress
        progress = await in_background(file.read, QUEUE)
        self._tell_damage(file)
        return progress

    async def journey(self) -> Journey:
        return Journey((await self.read()).stars, self._context.settings.is_veteran)

    def count(self, record: MatchRecord, name: str) -> asyncio.Task[Appraisal]:
        """If the window closes first, `catch_up` counts it the next time."""
        file = self._context.progress
        starring = in_background(lambda: file.add(stars_from(record)), QUEUE)

        def appraise() -> Appraisal:
            choices, gained = choices_in(record), Progress()
            if record.header.parent is None:
                # It is the latest, whatever the clock has been set to.
                when = max([time.time(), *(m.time + 1 for m in file.read().matches.values())])
                gained = progress_from(record, name, when, choices)
            return Appraisal(name, choices, Ratings.of(file.add(gained).matches))

        async def count() -> Appraisal:
            await starring
            appraisal = await in_background(appraise, _RATING)
            self._tell_damage(file)
            return appraisal

        return self._context.spawn(count())

    def catch_up(self) -> None:
        """With matches from an earlier version, from the terminal, or from a table of friends."""
        if self._catching_up is None or self._catching_up.done():
            self._catching_up = self._context.spawn(self._count_the_rest())

    async def _count_the_rest(self) -> None:
        file, library = self._context.progress, self._context.library
        left = await in_background(lambda: uncounted(library, file.read()), _RATING)
        if not left:
            return
        try:
            with worker_pool(1) as pool:
                for start in range(0, len(left), BATCH):
                    self.waiting = len(left) - start
                    self.changed.emit()
                    gained = await _counted(left[start : start + BATCH], library, pool)
                    await in_background(partial(file.add, gained), QUEUE)
        finally:
            self.waiting = 0
        self.changed.emit()

    def _tell_damage(self, file: ProgressFile) -> None:
        for notice in file.take_notices():
            if str(notice) not in self._damage_told:
                self._damage_told.add(str(notice))
                self._context.report(notice)


async def _counted(matches: Sequence[ListedMatch], library: Library, pool: Executor) -> Progress:
    gained = Progress()
    for match in matches:
        work = partial(progress_in_file, library.folder / match.file, match.time)
        try:
            job = await in_background(partial(pool.submit, work))  # The first starts a process.
            gained = gained.merged(await asyncio.wrap_future(job))
        except Exception as error:  # Whatever is wrong with one match, the rest must be counted.
            logger.info("Cannot count %s: %r", match.name, error)
    return gained
