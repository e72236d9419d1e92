"""Lessons earn their place by votes, one a match, and are retired when the votes turn.

A review's verdicts are such votes, and also give hints to training.
"""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from moonhollow.analysis.heuristics import AS_PLAYS, Heuristic
from moonhollow.analysis.review import Review, Verdict
from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import Idea, MatchMoment, latest_sources
from moonhollow.learning.store.lessons import Lesson, LessonOrigin, LessonStatus
from moonhollow.players.plays import Origin
from moonhollow.rules.boards import Role
from moonhollow.text.catalogue import Language, Words

PROMISE = 1.0
"""Of a review's hint. It rests on a few play-outs, so any other comes first."""
RETIRING_DEFICIT = 2
"""Harmful votes, less helpful ones."""
MAX_MODEL_LESSONS = 10
"""In use and untested, for each role."""


class VoteEffect(StrEnum):
    """What a vote did to a lesson."""

    NEW = auto()
    CONFIRMED = auto()
    DOUBTED = auto()
    RETIRED = auto()


@dataclass(frozen=True, slots=True)
class LessonChange:
    """A lesson as a vote has left it."""

    lesson: Lesson
    effect: VoteEffect


def vote(
    store: Store, lesson: Lesson, source: MatchMoment, *, helpful: bool
) -> LessonChange | None:
    """Count a vote on the stored lesson with this id. A helpful one adds a lesson that is new."""
    with store.locked():
        old = next((each for each in store.lessons(lesson.role) if each.id == lesson.id), None)
        has_voted = old and any(each.match == source.match for each in old.sources)
        if has_voted or not (old or helpful):
            return None
        new = _counted(old or lesson, source, helpful)
        kept = store.update_lessons(new.role, lambda lessons: _capped([*lessons, new]))
    if new not in kept or not (new.is_active or (old and old.is_active)):
        return None
    if not new.is_active:
        return LessonChange(new, VoteEffect.RETIRED)
    if old is None:
        return LessonChange(new, VoteEffect.NEW)
    return LessonChange(new, VoteEffect.CONFIRMED if helpful else VoteEffect.DOUBTED)


def _counted(lesson: Lesson, source: MatchMoment, helpful: bool) -> Lesson:
    """Votes never overrule the user, or the gate."""
    sources = latest_sources(*lesson.sources, source)
    lesson = replace(
        lesson,
        helpful=lesson.helpful + helpful,
        harmful=lesson.harmful + (not helpful),
        sources=sources,
    )
    if lesson.origin in (LessonOrigin.REVIEW, LessonOrigin.MODEL):
        deficit = lesson.harmful - lesson.helpful
        if lesson.status is LessonStatus.UNTESTED and deficit >= RETIRING_DEFICIT:
            return replace(lesson, status=LessonStatus.RETIRED)
        if lesson.status is LessonStatus.RETIRED and helpful and deficit < 0:
            return replace(lesson, status=LessonStatus.UNTESTED)
    return lesson


def _capped(lessons: list[Lesson]) -> list[Lesson]:
    """With the least helpful of the models' lessons retired, the oldest first, to make room."""
    by_id = {lesson.id: lesson for lesson in lessons}
    on_trial = [
        lesson
        for lesson in by_id.values()
        if lesson.origin is LessonOrigin.MODEL
        and lesson.is_active
        and lesson.status is LessonStatus.UNTESTED
    ]
    on_trial.sort(key=lambda lesson: lesson.helpful - lesson.harmful)
    spare = on_trial[:-MAX_MODEL_LESSONS]
    return [*by_id.values(), *(replace(lesson, status=LessonStatus.RETIRED) for lesson in spare)]


def vote_on_review(store: Store, review: Review, match: str) -> list[LessonChange]:
    """A verdict that leans one way is a vote on its heuristic. Hindsight has no vote."""
    changes = []
    for verdict in review.verdicts:
        lesson = _lesson(verdict.dilemma.heuristic, verdict.dilemma.decision.role)
        is_reworded = any(
            each.id == lesson.id and each.origin is LessonOrigin.USER
            for each in store.lessons(lesson.role)
        )
        if verdict.support and not is_reworded:
            source = _source(verdict, match)
            changes.append(vote(store, lesson, source, helpful=verdict.support > 0))
    return [change for change in changes if change]


def hints_from(review: Review, match: str) -> list[Idea]:
    """Only where another move looks better: what was done well needs no change."""
    found = []
    for verdict in review.verdicts:
        if verdict.leaning > 0 and (play := AS_PLAYS.get(verdict.dilemma.heuristic)):
            side = verdict.dilemma.decision.role.side
            if (play := play._replace(weight=play.weight * verdict.support)).suits(side):
                found.append(
                    Idea(side, (play,), Origin.REVIEW, (_source(verdict, match),), PROMISE)
                )
    return found


def _lesson(heuristic: Heuristic, role: Role) -> Lesson:
    text = {language: Words(language)(f"review.maxim.{heuristic}") for language in Language}
    return Lesson(id=f"{role}-{heuristic}", role=role, text=text, origin=LessonOrigin.REVIEW)


def _source(verdict: Verdict, match: str) -> MatchMoment:
    return MatchMoment(match, verdict.dilemma.decision.event)
