"""From a review's verdicts to lessons by role, and to hints for rehearsal."""

from moonhollow.analysis.heuristics import LEVERS, Maxim
from moonhollow.analysis.review import Review, Verdict
from moonhollow.learning.lessons.counting import Change, vote
from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import Source
from moonhollow.learning.store.lessons import Lesson, Origin
from moonhollow.learning.training.hints import Hint
from moonhollow.rules.boards import Role
from moonhollow.text.catalogue import Language, Words


def distil(store: Store, review: Review, match: str) -> list[Change]:
    """Each verdict that leans one way is a vote on its maxim. Hindsight has no vote."""
    changes = []
    for verdict in review.verdicts:
        lesson = _lesson(verdict.dilemma.maxim, verdict.dilemma.decision.role)
        is_reworded = any(
            each.id == lesson.id and each.origin is Origin.USER
            for each in store.lessons(lesson.role)
        )
        if verdict.support and not is_reworded:
            source = _source(verdict, match)
            changes.append(vote(store, lesson, source, helpful=verdict.support > 0))
    return [change for change in changes if change]


def hints(review: Review, match: str) -> list[Hint]:
    """Only where another move looks better: what was done well needs no change."""
    found = []
    for verdict in review.verdicts:
        if verdict.leaning > 0 and (lever := LEVERS.get(verdict.dilemma.maxim)):
            side, more = verdict.dilemma.decision.role.side, lever.more == (verdict.support > 0)
            found.append(Hint(side, lever.tactic, more, _source(verdict, match)))
    return found


def _lesson(maxim: Maxim, role: Role) -> Lesson:
    text = {language: Words(language)(f"review.maxim.{maxim}") for language in Language}
    return Lesson(id=f"{role}-{maxim}", role=role, text=text, origin=Origin.REVIEW)


def _source(verdict: Verdict, match: str) -> Source:
    return Source(match, verdict.dilemma.decision.event)
