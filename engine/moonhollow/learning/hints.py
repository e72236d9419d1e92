"""Hints: the ideas that real matches suggest, while they wait for their turn at the gate."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import Idea, Trial, TrialReason, latest_sources
from moonhollow.learning.store.lessons import Lesson, LessonOrigin, LessonStatus
from moonhollow.players.plays import Origin, Play
from moonhollow.players.spec import BOT
from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Side

_STATUS = {TrialReason.BETTER: LessonStatus.PASSED, TrialReason.WORSE: LessonStatus.REJECTED}
"""What does nothing for bots may still help a model, so only harm counts against a lesson."""


def add_hints(
    store: Store, ideas: Iterable[Idea], *, instead_of: Origin | None = None
) -> list[Idea]:
    """Gives those that are worth a trial. The rest are kept until more matches have shown them.

    Mining renews all the hints of one origin at once.
    """
    with store.locked():
        kept = [each for each in store.hints.read() if each.origin is not instead_of or each.lesson]
        earlier = {(each.gist, each.origin): each.sources for each in kept}
        fresh = [
            replace(x, sources=latest_sources(*earlier.get((x.gist, x.origin), ()), *x.sources))
            for x in ideas
        ]
        store.update_hints(lambda _: [*fresh, *kept])
    return worth_trying(store, fresh)


def worth_trying(store: Store, ideas: Iterable[Idea]) -> list[Idea]:
    """Not those that the side plays by already, or that were tried on much the same matches.

    Each trial doubles the further matches that must show an idea, lest luck pass it in the end.
    """
    latest, trials = store.current(), store.history.read().trials
    tried = [idea for t in trials if t.reason is not TrialReason.OVERTAKEN for idea in t.ideas]

    def is_news(idea: Idea) -> bool:
        alike = (x for x in tried if x.gist == idea.gist and x.lesson == idea.lesson)
        earlier = [each.matches for each in alike]
        if earlier and len(idea.matches.difference(*earlier)) < 2 ** len(earlier):
            return False
        known = latest.policy(idea.side).plays
        return all(p.suits(idea.side) and not any(k.covers(p) for k in known) for p in idea.plays)

    return [idea for idea in ideas if is_news(idea)]


def waiting_hints(store: Store) -> list[Idea]:
    """The next to be tried comes first."""
    return worth_trying(store, store.hints.read())


def with_later_sources(ideas: Iterable[Idea], hints: Sequence[Idea]) -> tuple[Idea, ...]:
    """Matches that showed an idea while it was on trial share the credit."""
    later = {(hint.gist, hint.origin): hint.sources for hint in hints}
    return tuple(
        replace(
            idea, sources=latest_sources(*idea.sources, *later.get((idea.gist, idea.origin), ()))
        )
        for idea in ideas
    )


def credited(side: Side, plays: Sequence[Play], shown: Sequence[Idea]) -> tuple[Idea, ...]:
    """What search has found, as ideas. The first to have shown one of its plays gets the credit.

    A few matches seldom pin down the situation, so a narrower or wider one counts.
    """
    shown = [each for each in shown if each.side is side and each.origin is not Origin.REVIEW]

    def source(play: Play) -> Idea | None:
        alike = (x for x in shown if any(p.covers(play) or play.covers(p) for p in x.plays))
        return next(alike, None)

    own = {play: source(play) for play in plays}
    ideas = [replace(hint, plays=(play,), lesson=None) for play, hint in own.items() if hint]
    rest = tuple(play for play, hint in own.items() if not hint)
    return (*ideas, Idea(side, rest)) if rest else tuple(ideas)


def settle_hints(store: Store, trial: Trial) -> None:
    """Take a finished trial's ideas off the list, and mark the lessons that they stated."""
    if trial.reason is TrialReason.OVERTAKEN:
        return
    tried = [idea.gist for idea in trial.ideas]
    store.update_hints(lambda hints: [hint for hint in hints if hint.gist not in tried])
    stated = {idea.lesson for idea in trial.ideas if idea.lesson}

    def marked(lesson: Lesson) -> Lesson:
        """The user's rewording stands, and so does a trial on a model, which says more."""
        is_settled = lesson.evidence is not None and lesson.evidence.player != BOT
        if lesson.id not in stated or lesson.origin is not LessonOrigin.MODEL or is_settled:
            return lesson
        status = _STATUS.get(trial.reason, lesson.status)
        return replace(lesson, status=status, evidence=trial.evidence)

    for role in Role if stated else ():
        store.update_lessons(role, lambda lessons: map(marked, lessons))
