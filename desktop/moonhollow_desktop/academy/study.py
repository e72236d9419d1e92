"""One match's way from its end to what is learned from it."""

from dataclasses import dataclass
from enum import StrEnum, auto
from functools import partial
from threading import Event

from moonhollow.analysis.jobs import Runner
from moonhollow.learning.after_match import Learned, after_match
from moonhollow.learning.lessons.asking import Asking
from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import MatchName
from moonhollow.learning.store.files import Document, Format
from moonhollow.learning.training.trainer import Report
from moonhollow.records.library import Library
from moonhollow.records.match_file import read_match
from moonhollow.records.settings import Settings
from moonhollow.workers import open_pool

MAX_BACKLOG = 30

_BACKLOG = Format[tuple[str, ...]]("backlog", tuple[MatchName, ...])


class Phase(StrEnum):
    WAITING = auto()
    REVIEWING = auto()
    REVIEWED = auto()
    REHEARSING = auto()
    DONE = auto()


@dataclass(slots=True)
class Study:
    match: str
    store: Store
    phase: Phase = Phase.WAITING
    progress: float = 0
    """Of the phase, from 0 to 1."""
    learned: Learned | None = None
    report: Report | None = None
    """Of its rehearsal."""
    problem: Exception | None = None

    def review(self, settings: Settings, called_off: Event) -> None:
        """It blocks, while a worker process does the play-outs."""
        record = read_match(Library(self.store.data_folder).folder / f"{self.match}.jsonl")
        with open_pool(1, polite=True) as pool:
            runner = Runner(pool.executor, self._advance, called_off.is_set)
            self.learned = after_match(
                record, self.match, self.store, runner=runner, asking=Asking(settings)
            )

    def _advance(self, done: int, total: int) -> None:
        self.progress = done / total


def backlog(store: Store) -> list[str]:
    """The matches still to be reviewed, less those that have been deleted."""
    folder = Library(store.data_folder).folder
    return [match for match in _backlog(store).read() if (folder / f"{match}.jsonl").is_file()]


def put_on_backlog(match: str, store: Store) -> None:
    _backlog(store).update(lambda matches: (*_without(match, matches), match)[-MAX_BACKLOG:])


def take_off_backlog(match: str, store: Store) -> None:
    _backlog(store).update(partial(_without, match))


def _without(match: str, matches: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(each for each in matches if each != match)


def _backlog(store: Store) -> Document[tuple[str, ...]]:
    return store.document("personal/backlog", _BACKLOG, ())
