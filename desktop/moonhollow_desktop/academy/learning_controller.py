"""Learning behind the window, whichever screen is showing: reviews, training, and store access.

Each finished match becomes a `LearningJob`. The jobs are reviewed one by one, and then one run
of training plays all the games that they have earned. A new job stops it, and it loses nothing.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import partial
from pathlib import Path
from threading import Event
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal

from moonhollow import background
from moonhollow.analysis.jobs import JobRunner
from moonhollow.learning.after_match import MatchFindings, after_match
from moonhollow.learning.lessons.from_models import LessonRequester
from moonhollow.learning.reports.remarks import Remark
from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import MatchName
from moonhollow.learning.training.trainer import BackgroundTraining, is_owed_training
from moonhollow.records.documents import Document, Format
from moonhollow.records.library import Library
from moonhollow.records.match_file import read_match
from moonhollow.records.settings import Settings
from moonhollow.text.catalogue import Words
from moonhollow.workers import cores, open_pool
from moonhollow_desktop.context import Context

MAX_BACKLOG = 30

_BACKLOG = Format[tuple[str, ...]]("backlog", tuple[MatchName, ...])
T = TypeVar("T")
POLL_SECONDS = 0.25
GRACE_SECONDS = 0.3
"""For saving what was played, when the window closes."""
MAX_WORKERS = 8


class JobPhase(StrEnum):
    WAITING = auto()
    REVIEWING = auto()
    REVIEWED = auto()
    TRAINING = auto()
    DONE = auto()


@dataclass(slots=True)
class LearningJob:
    """One match's way from its end, through its review, to the training that follows."""

    match: str
    store: Store
    phase: JobPhase = JobPhase.WAITING
    remarks: tuple[Remark, ...] = ()
    """The first of them come before the review is over."""
    findings: MatchFindings | None = None
    training: BackgroundTraining | None = None
    problem: Exception | None = None
    _reviewed_share: float = 0

    @property
    def path(self) -> Path:
        return Library(self.store.data_folder).folder / f"{self.match}.jsonl"

    @property
    def progress(self) -> float:
        """Of the phase, from 0 to 1."""
        return self.training.progress if self.training else self._reviewed_share

    def describe(self, words: Words) -> str:
        key: str = self.phase
        if self.problem:
            key = "failed_late" if self.findings else "failed"
        elif self.phase is JobPhase.DONE and not self.training:
            key = "untrained"
        elif self.phase is JobPhase.TRAINING and self.training and self.training.report.is_paused:
            key = "paused"
        return words(f"academy.job.{key}", games=self.training and self.training.report.games)

    def review(self, settings: Settings, cancelled: Callable[[], bool]) -> None:
        """It blocks, while a worker process does the play-outs."""

        def advance(done: int, total: int) -> None:
            self._reviewed_share = done / total

        def tell(remarks: tuple[Remark, ...]) -> None:
            self.remarks = remarks

        record, requester = read_match(self.path), LessonRequester(settings)
        with open_pool(1, polite=True) as pool:
            runner = JobRunner(pool.executor, advance, cancelled)
            self.findings = after_match(
                record, self.match, self.store, runner=runner, requester=requester, on_noticed=tell
            )
        tell(self.findings.remarks)

    def put_on_backlog(self) -> None:
        _backlog(self.store).update(lambda old: (*self._others(old), self.match)[-MAX_BACKLOG:])

    def take_off_backlog(self) -> None:
        _backlog(self.store).update(self._others)

    def _others(self, matches: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(each for each in matches if each != self.match)


def backlog(store: Store) -> list[LearningJob]:
    """The matches still to be reviewed, less those that have been deleted."""
    jobs = (LearningJob(match, store) for match in _backlog(store).read())
    return [job for job in jobs if job.path.is_file()]


def _backlog(store: Store) -> Document[tuple[str, ...]]:
    return store.document("personal/backlog", _BACKLOG, ())


class LearningController(QObject):
    """Runs the reviews and the training, and is the window's one way to write to the store."""

    changed = Signal()
    """Something has moved on. It is sent a few times a second while there is work."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self.jobs: dict[str, LearningJob] = {}
        self.training: BackgroundTraining | None = None
        """The latest that the user asked for, finished or not."""
        self.earned: BackgroundTraining | None = None
        """The latest run of the games that matches have earned."""
        self._working: asyncio.Task[None] | None = None
        self._may_be_owed = False
        self._closed = Event()
        self._damage_told: set[str] = set()

    @property
    def is_training(self) -> bool:
        return self.training is not None and not self.training.finished.done()

    @property
    def busy_with(self) -> LearningJob | None:
        return next(iter(self._in(JobPhase.REVIEWING, JobPhase.TRAINING)), None)

    async def with_store(self, work: Callable[[Store], T]) -> T:
        """In the order asked, and even if nobody waits for it. A write may wait for a lock."""
        store = self.context.store
        result = await asyncio.shield(background.in_background(partial(work, store), "store"))
        self._tell_damage(store)
        return result

    def learn_from(self, match_name: str) -> None:
        """Review a finished match that is in the library, and then train. It returns at once."""
        if match_name not in self.jobs:
            job = LearningJob(match_name, self.context.store)
            self._post(job.put_on_backlog)
            self._queue(job)

    async def catch_up(self) -> None:
        """Take up the reviews and the training that were cut short when the window last closed."""
        for job in await self.with_store(backlog):
            if job.match not in self.jobs:
                self._queue(job)
        self._start_working()

    def train(self, games: int) -> None:
        """It takes over from the training after a match, and goes on after the Academy is left."""
        if not self.is_training:
            self._stop_earned()
            store, workers = self.context.store, max(1, min(MAX_WORKERS, cores() - 1))
            self.training = BackgroundTraining(store, games=games, workers=workers)
            self.context.spawn(self._follow(self.training.finished, store))
            self.changed.emit()

    def stop_training(self) -> None:
        if self.training:
            self.training.cancel()

    async def stop_all_training(self, seconds: float | None = None) -> None:
        """Stop, and wait until what was played has been saved."""
        runs = [each for each in (self.training, self.earned) if each]
        self._may_be_owed = False
        for each in runs:
            each.cancel()
        if pending := [each.finished for each in runs if not each.finished.done()]:
            await background.in_background(partial(wait, pending, seconds))

    async def close(self) -> None:
        """Call it before the context is closed."""
        self._closed.set()
        await self.stop_all_training(GRACE_SECONDS)

    def _in(self, *phases: JobPhase) -> list[LearningJob]:
        return [job for job in self.jobs.values() if job.phase in phases]

    def _post(self, write: Callable[[], None]) -> None:
        """Under way before this returns, so that closing the window cannot lose it."""
        pending = asyncio.shield(background.in_background(write, "store"))
        self.context.spawn(asyncio.wait_for(pending, None))

    def _queue(self, job: LearningJob) -> None:
        # Only the latest is on show, and its training serves for all.
        for earlier in self._in(JobPhase.DONE, JobPhase.REVIEWED):
            del self.jobs[earlier.match]
        self.jobs[job.match] = job
        self._stop_earned()
        self._start_working()

    def _start_working(self) -> None:
        self._may_be_owed = True
        if self._working is None or self._working.done():
            self._working = self.context.spawn(self._work_through())

    def _stop_earned(self) -> None:
        if self.earned:
            self.earned.cancel()

    async def _work_through(self) -> None:
        while not self._closed.is_set():
            if jobs := self._in(JobPhase.WAITING)[:1]:
                work = self._review(jobs[0])
            elif jobs := self._in(JobPhase.REVIEWED):
                work = self._train_after(jobs)
            elif self._may_be_owed:
                work = self._train_if_owed()
            else:
                return
            try:
                await work
            except Exception as error:
                self.context.report(error)
                for job in jobs:
                    job.phase, job.problem = JobPhase.DONE, error
            self.changed.emit()

    async def _review(self, job: LearningJob) -> None:
        """One that fails stays on the backlog, to be tried when the window next opens."""
        job.phase = JobPhase.REVIEWING
        review = partial(job.review, self.context.settings, self._closed.is_set)
        await self._follow(background.start(review, "review"), job.store)
        if job.findings:
            self._post(job.take_off_backlog)
            job.phase = JobPhase.REVIEWED if job.findings.is_new else JobPhase.DONE

    async def _train_if_owed(self) -> None:
        """For games that were earned before the window opened, or before a review failed."""
        self._may_be_owed = False
        if await self.with_store(is_owed_training) and not self._in(JobPhase.WAITING):
            await self._train_after([])

    async def _train_after(self, jobs: list[LearningJob]) -> None:
        self._may_be_owed = False
        if not (self.is_training or self._closed.is_set()):
            store = jobs[-1].store if jobs else self.context.store
            self.earned = training = BackgroundTraining(store)
            for job in jobs:
                job.phase, job.training = JobPhase.TRAINING, training
            await self._follow(training.finished, store)
        for job in jobs:
            job.phase = JobPhase.DONE

    async def _follow(self, work: Future[Any], store: Store) -> None:
        """Tell of its progress until it ends, and raise what it raised."""
        while not work.done():
            self.changed.emit()
            await asyncio.sleep(POLL_SECONDS)
        self.changed.emit()
        self._tell_damage(store)
        if not self._closed.is_set():
            work.result()

    def _tell_damage(self, store: Store) -> None:
        """Of each file once, however often it is read."""
        for notice in store.take_notices():
            if str(notice) not in self._damage_told:
                self._damage_told.add(str(notice))
                self.context.report(notice)
