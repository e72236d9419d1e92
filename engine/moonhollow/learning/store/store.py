"""The `skills` folder. Reading it writes nothing, and without it there is only generation 0."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import Field

from moonhollow.files import write_atomically
from moonhollow.learning.store.evidence import MAX_HINTS, History, Idea, Ideas, MatchName, Trial
from moonhollow.learning.store.generations import Generation, Number, SidePolicy, Strengths
from moonhollow.learning.store.lessons import MAX_LESSONS, Lesson, within_limit
from moonhollow.learning.store.samples import Samples
from moonhollow.migration.skills import migrate_store
from moonhollow.players.plays import Origin
from moonhollow.players.skills import learns_with
from moonhollow.records.documents import Document, Format, Unreadable
from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Side
from moonhollow.text.errors import InputError

MAX_REVIEWED = 1000
LOCK_SECONDS = 30

T = TypeVar("T")

_GENERATION = Format[Generation]("generation", Generation, version=2)
_LESSONS = Format[tuple[Lesson, ...]](
    "lessons", Annotated[tuple[Lesson, ...], Field(max_length=MAX_LESSONS)]
)
_REVIEWED = Format[tuple[str, ...]]("reviewed", tuple[MatchName, ...])
_SAMPLES = Format[Samples]("choices", Samples)
_FIRST = Generation()


def _part(name: str, format: Format[T], default: T) -> cached_property[Document[T]]:
    """One of the store's documents, as an attribute that is made when it is first used."""
    return cached_property(lambda store: store.document(name, format, default))


class Store:
    """The skill store. It is safe to use from several threads and processes at once.

    Making one costs next to nothing, as `moonhollow.play` does so for every match.
    """

    history = _part("trials", Format[History]("trials", History, version=2), History())
    strengths = _part("strength", Format[Strengths]("strength", Strengths, version=2), {})
    hints = _part("personal/hints", Format[tuple[Idea, ...]]("hints", Ideas, version=2), ())
    """The ideas that wait for a trial, the most promising first."""
    asks_models = _part("personal/model-lessons", Format[bool]("model-lessons", bool), True)
    """Whether model seats are asked for lessons after a match."""
    _line = _part("line", Format[tuple[int, ...]]("line", tuple[Number, ...]), ())
    _reviewed = _part("personal/reviewed", _REVIEWED, ())

    def __init__(self, data_folder: Path, name: str = "skills") -> None:
        self.data_folder = data_folder
        self.folder = data_folder / name
        self._locks: dict[Path, Any] = {}
        self._damaged: dict[Path, None] = {}

    def document(self, name: str, format: Format[T], default: T) -> Document[T]:
        """What is under `personal/` is never exported, and an import leaves it as it is."""
        path, migrate = self.folder / f"{name}.json", partial(migrate_store, self.folder)
        return Document(path, format, default, self.locked, self._note_damage, migrate)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Holds off every other writer. It may be nested."""
        from filelock import FileLock, Timeout  # Slow to import, and readers need no lock.

        self.data_folder.mkdir(parents=True, exist_ok=True)
        # Beside the folder, so that it holds while the folder is set aside.
        path = self.folder.with_name(f"{self.folder.name}.lock")
        lock = self._locks.setdefault(path, FileLock(path, timeout=LOCK_SECONDS))
        try:
            held = lock.acquire()
        except Timeout:
            raise InputError("learning.errors.busy") from None
        with held:
            yield

    def take_notices(self) -> list[InputError]:
        """A line to show for each damaged file met since the last call."""
        damaged, self._damaged = self._damaged, {}
        return [InputError("learning.errors.damaged", path=path) for path in damaged]

    def current(self) -> Generation:
        """The generation in force or, if its file is damaged, the last good one before it."""
        if not self.folder.exists():
            return _FIRST
        for number in reversed(self._line.read() or self._numbers()):
            if generation := self._read(number):
                return generation
        return _FIRST

    def generation(self, number: int) -> Generation:
        if number in (0, *self._numbers()):
            if generation := self._read(number):
                return generation
            raise InputError("learning.errors.damaged_generation", number=number)
        raise InputError("learning.errors.no_generation", number=number, now=self.current().number)

    def generations(self, among: Iterable[int] | None = None) -> list[Generation]:
        """Every good one from 0 up, those that were rolled back included."""
        numbers = {0, *self._numbers()}
        numbers &= numbers if among is None else set(among)
        return [generation for number in sorted(numbers) if (generation := self._read(number))]

    def add_generation(self, side: Side, policy: SidePolicy) -> Generation:
        """A child of the generation in force, in which one side has changed. It takes over."""
        with self.locked():
            parent, numbers = self.current(), self._numbers()
            number = max([0, *numbers, *self._line.read()]) + 1
            changed: dict[str, Any] = {side.value: replace(policy, since=number)}
            child = replace(parent, number=number, ancestors=parent.line, **changed)
            self.write_generation(child)
            self._line.write(child.line)
            return child

    def write_generation(self, generation: Generation) -> None:
        write_atomically(self._path(generation.number), _GENERATION.encode(generation))

    def put_in_force(self, number: int) -> Generation:
        with self.locked():
            generation = self.generation(number)
            self._line.write(generation.line)
            return generation

    def add_trial(self, trial: Trial) -> Trial:
        """Gives it back with its number."""
        return self.history.update(lambda history: history.with_trial(trial)).trials[-1]

    def lessons(self, role: Role) -> tuple[Lesson, ...]:
        return self._lessons(role).read()

    def lessons_for(self, role: Role) -> tuple[Lesson, ...]:
        """The role's own lessons, and then those that it shares, unless they say the same."""
        own = self.lessons(role)
        shared = () if learns_with(role) is role else self.lessons(learns_with(role))
        return (*own, *(each for each in shared if all(each.text != x.text for x in own)))

    def update_lessons(
        self, role: Role, change: Callable[[tuple[Lesson, ...]], Iterable[Lesson]]
    ) -> tuple[Lesson, ...]:
        """Of two lessons with one id, the later replaces the earlier."""
        return self._lessons(role).update(lambda lessons: within_limit(change(lessons)))

    def add_lessons(self, role: Role, lessons: Iterable[Lesson]) -> None:
        self.update_lessons(role, lambda old: [*old, *lessons])

    def update_hints(self, change: Callable[[tuple[Idea, ...]], Iterable[Idea]]) -> None:
        """Of two with one gist the more promising stays, and the weakest are crowded out."""

        def best(old: tuple[Idea, ...]) -> tuple[Idea, ...]:
            hints: dict[object, Idea] = {}
            for hint in sorted(change(old), key=lambda hint: -hint.promise):
                hints.setdefault(hint.gist, hint)
            return tuple(hints.values())[:MAX_HINTS]

        self.hints.update(best)

    def samples(self, origin: Origin) -> Document[Samples]:
        return self.document(f"personal/choices-{origin}", _SAMPLES, {})

    def reviewed(self) -> tuple[str, ...]:
        """The latest matches that were learned from, oldest first."""
        return self._reviewed.read()

    def mark_reviewed(self, match: str) -> bool:
        """False if it had been already."""
        with self.locked():
            if match in (names := self.reviewed()):
                return False
            self._reviewed.write((*names, match)[-MAX_REVIEWED:])
            return True

    def _lessons(self, role: Role) -> Document[tuple[Lesson, ...]]:
        return self.document(f"lessons/{role}", _LESSONS, ())

    def _path(self, number: int) -> Path:
        return self.folder / "generations" / f"{number}.json"

    def _numbers(self) -> list[int]:
        names = (path.stem for path in self.folder.glob("generations/[1-9]*.json"))
        return sorted(int(name) for name in names if name.isdecimal())

    def _read(self, number: int) -> Generation | None:
        if number == 0:
            return _FIRST
        path = self._path(number)
        with suppress(Unreadable, FileNotFoundError):
            facts = path.stat()
            generation = _read_generation(path, (facts.st_ino, facts.st_size, facts.st_mtime_ns))
            if generation.number == number:
                return generation
        self._note_damage(path)
        return None

    def _note_damage(self, path: Path) -> None:
        self._damaged[path] = None


@lru_cache(maxsize=32)
def _read_generation(path: Path, _stamp: object) -> Generation:
    """Every match reads one. It changes only if the store is replaced, which its stamp shows."""
    return _GENERATION.read(path)
