"""All that the Academy shows, read in one go away from the window's thread."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from moonhollow.learning.habits import HabitBook
from moonhollow.learning.lessons.asking import model_lessons_switch
from moonhollow.learning.reports.changes import drift
from moonhollow.learning.reports.strength import Curve, curve
from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import History
from moonhollow.learning.store.generations import Generation, Strengths
from moonhollow.learning.store.lessons import Lesson, ranked
from moonhollow.learning.training.stages import Training, training_in
from moonhollow.records.library import Library
from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Side
from moonhollow.text.catalogue import Words


@dataclass(frozen=True, slots=True)
class Snapshot:
    current: Generation
    generations: Mapping[int, Generation]
    strengths: Strengths
    curve: Curve
    drift: Mapping[Side, Mapping[str, Mapping[int, float]]]
    history: History
    training: Training
    lessons: Mapping[Role, list[Lesson]]
    replays: Mapping[str, Path]
    """The lessons' source matches that are still in the library."""
    habits: list[str]
    habits_are_on: bool
    matches_remembered: int
    models_write_lessons: bool

    @classmethod
    def of(cls, words: Words, store: Store) -> "Snapshot":
        lessons = {role: ranked(store.lessons(role)) for role in Role}
        sources = {s.match for each in lessons.values() for lesson in each for s in lesson.sources}
        paths = Library(store.data_folder).folder.glob("*.jsonl")
        current, book = store.current(), HabitBook(store)
        return cls(
            current,
            {generation.number: generation for generation in [*store.generations(), current]},
            store.strengths.read(),
            curve(store),
            {side: drift(store, side) for side in Side},
            store.history.read(),
            training_in(store).read(),
            lessons,
            {path.stem: path for path in paths if path.stem in sources},
            book.describe(words),
            book.is_on,
            book.matches,
            model_lessons_switch(store).read(),
        )
