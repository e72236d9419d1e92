"""Learning from one match in the window, and the backlog that outlasts the window."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum, auto
from pathlib import Path

from moonhollow.analysis.jobs import JobRunner
from moonhollow.learning.after_match import MatchFindings, after_match
from moonhollow.learning.lessons.from_models import LessonRequester
from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import MatchName
from moonhollow.learning.store.files import Document, Format
from moonhollow.learning.training.trainer import BackgroundTraining
from moonhollow.records.library import Library
from moonhollow.records.match_file import read_match
from moonhollow.records.settings import Settings
from moonhollow.text.catalogue import Words
from moonhollow.workers import open_pool

MAX_BACKLOG = 30

_BACKLOG = Format[tuple[str, ...]]("backlog", tuple[MatchName, ...])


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
        return words(f"academy.job.{key}", games=self.training and self.training.report.games)

    def review(self, settings: Settings, cancelled: Callable[[], bool]) -> None:
        """It blocks, while a worker process does the play-outs."""

        def advance(done: int, total: int) -> None:
            self._reviewed_share = done / total

        record, requester = read_match(self.path), LessonRequester(settings)
        with open_pool(1, polite=True) as pool:
            runner = JobRunner(pool.executor, advance, cancelled)
            self.findings = after_match(
                record, self.match, self.store, runner=runner, requester=requester
            )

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
