"""Rolling the skill store back, moving it between machines, and starting again."""

import shutil
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Annotated

from pydantic import Field

from moonhollow.files import move, write_atomically
from moonhollow.learning.habits import HabitBook
from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import History
from moonhollow.learning.store.generations import Generation, Number, Strengths
from moonhollow.learning.store.lessons import MAX_LESSONS, Lesson, LessonOrigin
from moonhollow.learning.training.lessons import update_training_lessons
from moonhollow.records.documents import Format
from moonhollow.rules.boards import Role
from moonhollow.text.errors import InputError


@dataclass(frozen=True, slots=True)
class StoreExport:
    """A store as one file, without what it knows of the person."""

    current: Number
    generations: Annotated[tuple[Generation, ...], Field(fail_fast=True)]
    """From 1 up: generation 0 comes with the program."""
    lessons: Annotated[tuple[Lesson, ...], Field(max_length=MAX_LESSONS * len(Role))] = ()
    history: History = field(default_factory=History)
    strengths: Strengths = field(default_factory=dict)

    def __post_init__(self) -> None:
        numbers = [0, *(generation.number for generation in self.generations)]
        if len(set(numbers)) < len(numbers):
            raise ValueError("two generations have the same number")
        if self.current not in numbers:
            raise ValueError("the current generation is missing")

    @classmethod
    def of(cls, store: Store) -> "StoreExport":
        return cls(
            store.current().number,
            tuple(store.generations()[1:]),
            tuple(lesson for role in Role for lesson in store.lessons(role)),
            store.history.read().without_the_person(),
            store.strengths.read(),
        )


_EXPORT = Format[StoreExport]("skills", StoreExport, version=3)


def roll_back(store: Store, number: int) -> Generation:
    """Put any generation in force. Later ones are kept, so this can be undone."""
    if not store.folder.exists():
        return store.generation(number)
    with store.locked():
        generation = store.put_in_force(number)
        update_training_lessons(store)
    return generation


def export_store(store: Store, path: Path) -> None:
    write_atomically(path, _EXPORT.encode(StoreExport.of(store)))


def is_earlier_export(store: Store, path: Path) -> bool:
    """Whether the file is an export whose generations and written lessons the store still has."""
    try:
        old, now = _EXPORT.read(path), StoreExport.of(store)
    except InputError:
        return False
    texts = {lesson.id: lesson.text for lesson in now.lessons}
    written = (
        each for each in old.lessons if each.origin in (LessonOrigin.USER, LessonOrigin.MODEL)
    )
    generations = {each.number: each for each in now.generations}
    return all(generations.get(each.number) == each for each in old.generations) and all(
        texts.get(lesson.id) == lesson.text for lesson in written
    )


def import_store(store: Store, path: Path) -> Path | None:
    """Take an exported file, or a store that was set aside. Gives where the old store is kept."""
    exported = _read_set_aside(path) if path.is_dir() else _EXPORT.read(path, by_hand=True)
    incoming = Store(store.data_folder, "skills-incoming")
    with store.locked():
        shutil.rmtree(incoming.folder, ignore_errors=True)
        incoming.folder.mkdir()
        for generation in exported.generations:
            incoming.write_generation(generation)
        incoming.put_in_force(exported.current)
        for role in Role:
            incoming.add_lessons(role, [each for each in exported.lessons if each.role is role])
        incoming.history.write(exported.history)
        incoming.strengths.write(exported.strengths)
        if (personal := store.folder / "personal").is_dir():
            shutil.copytree(personal, incoming.folder / personal.name)
        kept = _set_aside(store)
        move(incoming.folder, store.folder)
    return kept


def reset(store: Store) -> Path | None:
    """Back to generation 0. The store is only set aside: this gives where, if there was one."""
    if not store.folder.exists():
        return None
    with store.locked():
        book, switch = HabitBook(store), store.asks_models
        notes_habits, asks_models = book.is_on, switch.read()
        kept = _set_aside(store)
        # What the user turned off stays off.
        book.switch(notes_habits)
        switch.write(asks_models)
    return kept


def _set_aside(store: Store) -> Path | None:
    places = (store.data_folder / f"skills-set-aside-{number}" for number in count(1))
    free = next(place for place in places if not place.exists())
    return move(store.folder, free) if store.folder.exists() else None


def _read_set_aside(folder: Path) -> StoreExport:
    exported = StoreExport.of(Store(folder.absolute().parent, folder.absolute().name))
    if not (exported.generations or exported.lessons):
        raise InputError("learning.errors.other_format", path=folder)
    return exported
