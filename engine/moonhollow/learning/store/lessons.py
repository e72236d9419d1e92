"""Lessons in words: what a model reads in its prompt, and a person in the Academy."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Annotated

from pydantic import Field

from moonhollow.learning.store.evidence import Name, Sources, TrialEvidence
from moonhollow.rules.boards import Role
from moonhollow.stats import Count
from moonhollow.text.catalogue import Language
from moonhollow.text.errors import InputError

MAX_LESSON_LENGTH = 400
MAX_LESSONS = 60
"""For each role."""
PROMPT_LESSONS = 6
PROMPT_PLAYS = 20
"""Lessons from training are counted apart, so that neither kind crowds out the other."""


class LessonOrigin(StrEnum):
    TRAINING = "rehearsal"
    """A play that passed the gate, put into words."""
    REVIEW = auto()
    MODEL = auto()
    USER = auto()


class LessonStatus(StrEnum):
    UNTESTED = auto()
    PASSED = auto()
    REJECTED = auto()
    RETIRED = auto()


@dataclass(frozen=True, slots=True, kw_only=True)
class Lesson:
    """A sentence of advice for one role, with its votes and its evidence."""

    id: Name
    role: Role
    text: Annotated[
        Mapping[Language, Annotated[str, Field(min_length=1, max_length=MAX_LESSON_LENGTH)]],
        Field(min_length=1),
    ]
    origin: LessonOrigin
    status: LessonStatus = LessonStatus.UNTESTED
    disabled: bool = False
    helpful: Count = 0
    harmful: Count = 0
    sources: Sources = ()
    evidence: TrialEvidence | None = None
    """From its latest trial."""

    def text_in(self, language: Language) -> str:
        """Or in the language that it was written in."""
        return self.text.get(language) or next(iter(self.text.values()))

    @property
    def is_active(self) -> bool:
        return not self.disabled and self.status in (LessonStatus.UNTESTED, LessonStatus.PASSED)


def ranked(lessons: Iterable[Lesson]) -> list[Lesson]:
    """The best first: those in use, and of these the user's, the proven, then the most helpful."""
    return sorted(
        lessons,
        key=lambda lesson: (
            not lesson.is_active,
            lesson.origin is not LessonOrigin.USER,
            lesson.status is not LessonStatus.PASSED,
            lesson.harmful - lesson.helpful,
        ),
    )


def read_by_models(lessons: Iterable[Lesson]) -> list[Lesson]:
    active = [lesson for lesson in ranked(lessons) if lesson.is_active]
    trained = [each for each in active if each.origin is LessonOrigin.TRAINING]
    others = [each for each in active if each.origin is not LessonOrigin.TRAINING]
    return [each for each in active if each in trained[:PROMPT_PLAYS] + others[:PROMPT_LESSONS]]


def for_prompt(lessons: Iterable[Lesson], language: Language) -> tuple[str, ...]:
    return tuple(lesson.text_in(language) for lesson in read_by_models(lessons))


def within_limit(lessons: Iterable[Lesson]) -> tuple[Lesson, ...]:
    """One for each id, less the worst if there are too many. The user's own are never dropped."""
    kept = {lesson.id: lesson for lesson in lessons}
    others = [lesson for lesson in ranked(kept.values()) if lesson.origin is not LessonOrigin.USER]
    # A lesson that the user switched off must stay, or a review would bring it back.
    others.sort(key=lambda lesson: not lesson.disabled)
    while len(kept) > MAX_LESSONS:
        if not others:
            raise InputError("learning.errors.too_many_lessons", limit=MAX_LESSONS)
        del kept[others.pop().id]
    return tuple(kept.values())
