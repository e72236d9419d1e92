"""The progress file. All in it only ever grows, so two copies can be merged and nothing is lost."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock, Timeout

from moonhollow.progress.ledger import Counted
from moonhollow.puzzles.record import PuzzleRecord
from moonhollow.records.documents import Document, Format
from moonhollow.text.errors import InputError

LOCK_SECONDS = 30
QUEUE = "progress"
"""The window reads and saves on this one, so that a reading sees every saving before it."""


@dataclass(frozen=True, slots=True)
class Progress:
    matches: Mapping[str, Counted] = field(default_factory=dict)
    """By the stem of each one's file."""
    stars: Mapping[str, frozenset[str]] = field(default_factory=dict)
    """By evening, the goals that have been met."""
    puzzles: PuzzleRecord = field(default_factory=PuzzleRecord)

    def merged(self, other: "Progress") -> "Progress":
        none, evenings = frozenset[str](), {**self.stars, **other.stars}
        return Progress(
            {**other.matches, **self.matches},
            {name: self.stars.get(name, none) | other.stars.get(name, none) for name in evenings},
            self.puzzles.merged(other.puzzles),
        )

    @property
    def guess_points(self) -> int:
        return sum(match.guess_points for match in self.matches.values())


FORMAT = Format[Progress]("progress", Progress)


class ProgressFile:
    """Safe to use from several threads and processes at once."""

    def __init__(self, data_folder: Path) -> None:
        self.path = data_folder / "progress.json"
        self._damaged: dict[Path, None] = {}
        self._document = Document(
            self.path, FORMAT, Progress(), self._locked, self._damaged.setdefault
        )

    def read(self) -> Progress:
        return self._document.read()

    def update(self, change: Callable[[Progress], Progress]) -> Progress:
        return self._document.update(change)

    def add(self, gained: Progress) -> Progress:
        return self.update(lambda progress: progress.merged(gained))

    def take_notices(self) -> list[InputError]:
        """A line to show for each damaged copy met since the last call."""
        notices = [InputError("progress.damaged", path=path) for path in self._damaged]
        self._damaged.clear()
        return notices

    @contextmanager
    def _locked(self) -> Iterator[None]:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            held = FileLock(self.path.with_suffix(".lock"), timeout=LOCK_SECONDS).acquire()
        except Timeout:
            raise InputError("progress.busy") from None
        with held:
            yield
