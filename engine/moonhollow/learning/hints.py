"""Hints: the ideas that real matches suggest, while they wait for their turn at the gate."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import Idea, Trial, TrialOutcome, latest_sources
from moonhollow.learning.store.lessons import Lesson, LessonOrigin, LessonStatus
from moonhollow.players.plays import Origin, Play
from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Side

MORE_MATCHES = 2
"""How many further matches must show an idea that has had a trial, for it to have another."""

_STATUS = {TrialOutcome.ACCEPTED: LessonStatus.PASSED, TrialOutcome.REJECTED: LessonStatus.REJECTED}


def add_hints(
    store: Store, ideas: Iterable[Idea], *, instead_of: Origin | None = None
) -> list[Idea]:
    """Gives those that are news. Mining renews all the hints of one origin at once."""
    fresh = worth_trying(store, ideas)
    store.update_hints(
        lambda old: [
            *fresh,
            *(each for each in old if each.origin is not instead_of or each.lesson),
        ]
    )
    return fresh


def worth_trying(store: Store, ideas: Iterable[Idea]) -> list[Idea]:
    """Not those that the side plays by already, or that were tried on much the same matches."""
    latest, trials = store.current(), store.history.read().trials
    tried = [idea for t in trials if t.outcome is not TrialOutcome.UNDECIDED for idea in t.ideas]

    def is_news(idea: Idea) -> bool:
        earlier = [each.matches for each in tried if each.gist == idea.gist]
        if earlier and len(idea.matches.difference(*earlier)) < MORE_MATCHES:
            return False
        if not all(play.suits(idea.side) for play in idea.plays):
            return False
        known = latest.policy(idea.side).plays
        return not any(old.covers(play) for old in known for play in idea.plays)

    return [idea for idea in ideas if is_news(idea)]


def next_hint(store: Store) -> Idea | None:
    return next(iter(worth_trying(store, store.hints.read())), None)


def with_later_sources(ideas: Iterable[Idea], hints: Sequence[Idea]) -> tuple[Idea, ...]:
    """Matches that showed an idea while it was on trial share the credit."""
    later = {(hint.gist, hint.origin): hint.sources for hint in hints}
    return tuple(
        replace(
            idea, sources=latest_sources(*idea.sources, *later.get((idea.gist, idea.origin), ()))
        )
        for idea in ideas
    )


def credited(side: Side, plays: Sequence[Play], hints: Sequence[Idea]) -> tuple[Idea, ...]:
    """What search has found, as ideas. Whoever had shown one of its plays gets the credit."""
    shown = {hint.gist: hint for hint in hints if hint.origin is not Origin.REVIEW}
    own = {play: shown.get(Idea(side, (play,)).gist) for play in plays}
    ideas = [replace(hint, plays=(play,), lesson=None) for play, hint in own.items() if hint]
    rest = tuple(play for play, hint in own.items() if not hint)
    return (*ideas, Idea(side, rest)) if rest else tuple(ideas)


def settle_hints(store: Store, trial: Trial) -> None:
    """Take a finished trial's ideas off the list, and mark the lessons that they stated."""
    if trial.outcome in _STATUS:
        store.update_hints(partial(worth_trying, store))
    else:
        tried = [idea.gist for idea in trial.ideas]
        store.update_hints(lambda hints: [hint for hint in hints if hint.gist not in tried])
    stated = {idea.lesson for idea in trial.ideas if idea.lesson}

    def marked(lesson: Lesson) -> Lesson:
        """One that the user has reworded is no longer what was tried."""
        if lesson.id not in stated or lesson.origin is not LessonOrigin.MODEL:
            return lesson
        return replace(lesson, status=_STATUS[trial.outcome], evidence=trial.evidence)

    for role in Role if stated and trial.outcome in _STATUS else ():
        store.update_lessons(role, lambda lessons: map(marked, lessons))
