"""The user's edits to lessons: adding, rewording, disabling and deleting."""

from collections.abc import Callable
from dataclasses import replace

from moonhollow.learning.lessons.text_checks import lesson_id, tidy
from moonhollow.learning.store import Store
from moonhollow.learning.store.lessons import MAX_LESSON_LENGTH, Lesson, LessonOrigin
from moonhollow.rules.boards import Role
from moonhollow.text.catalogue import Language
from moonhollow.text.errors import InputError


def add_lesson(store: Store, role: Role, text: str, language: Language) -> Lesson:
    text = _checked(text)
    with store.locked():
        lessons = store.lessons(role)
        if any(text in lesson.text.values() for lesson in lessons):
            raise InputError("review.errors.same_lesson")
        name = lesson_id(role, text)
        # A lesson keeps its id when it is reworded.
        while any(lesson.id == name for lesson in lessons):
            name = lesson_id(role, name)
        lesson = Lesson(id=name, role=role, text={language: text}, origin=LessonOrigin.USER)
        store.add_lessons(role, [lesson])
    return lesson


def edit_lesson(store: Store, role: Role, name: str, text: str, language: Language) -> Lesson:
    """New words make it the user's own, in that language alone, with no votes and no trial."""
    text = _checked(text)

    def reworded(old: Lesson) -> Lesson:
        if text == old.text_in(language):
            return old
        fresh = Lesson(id=name, role=role, text={language: text}, origin=LessonOrigin.USER)
        return replace(fresh, disabled=old.disabled, sources=old.sources)

    return _change(store, role, name, reworded)


def set_disabled(store: Store, role: Role, name: str, disabled: bool) -> Lesson:
    return _change(store, role, name, lambda old: replace(old, disabled=disabled))


def delete_lesson(store: Store, role: Role, name: str) -> None:
    """Only the user's own. Any other would be learned again, so is disabled instead."""
    with store.locked():
        if _find(store, role, name).origin is not LessonOrigin.USER:
            raise InputError("review.errors.not_own_lesson")
        store.update_lessons(role, lambda lessons: [each for each in lessons if each.id != name])


def _change(store: Store, role: Role, name: str, change: Callable[[Lesson], Lesson]) -> Lesson:
    with store.locked():
        lesson = change(_find(store, role, name))
        store.add_lessons(role, [lesson])
    return lesson


def _find(store: Store, role: Role, name: str) -> Lesson:
    for lesson in store.lessons(role):
        if lesson.id == name:
            return lesson
    raise InputError("review.errors.no_lesson")


def _checked(text: str) -> str:
    text = tidy(text)
    if not text:
        raise InputError("review.errors.empty_lesson")
    if len(text) > MAX_LESSON_LENGTH:
        raise InputError("review.errors.long_lesson", limit=MAX_LESSON_LENGTH)
    return text
