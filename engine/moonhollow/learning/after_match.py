"""All that is learned from one finished match."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from moonhollow.analysis.jobs import IN_PROCESS, JobRunner
from moonhollow.analysis.review import QUICK, Effort, Review, review
from moonhollow.learning.habits import Habit, HabitBook, describe_habit
from moonhollow.learning.lessons.from_models import LessonRequester, ModelReplies
from moonhollow.learning.lessons.votes import LessonChange, hints_from, vote_on_review
from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import Hint
from moonhollow.match.spending import Spent
from moonhollow.records.entries import MatchRecord
from moonhollow.rules.lots import derive
from moonhollow.text.catalogue import Words
from moonhollow.text.errors import InputError


@dataclass(frozen=True, slots=True)
class MatchFindings:
    """What one match taught."""

    review: Review | None = None
    """None if the match had been learned from before."""
    lessons: tuple[LessonChange, ...] = ()
    hints: tuple[Hint, ...] = ()
    habits: tuple[Habit, ...] = ()
    """Those that this match brought to light."""
    spent: Spent = field(default_factory=Spent)
    problems: tuple[InputError, ...] = ()
    """Why a model wrote no lessons, and any damaged file of the store."""

    @property
    def is_new(self) -> bool:
        return self.review is not None

    def lines(self, words: Words) -> list[str]:
        """Plain text, never markup: a lesson may be a model's or the user's own words."""
        if not self.is_new:
            return [words("review.learned.already")]
        lines = list(self._news(words)) or [words("review.learned.nothing")]
        if self.spent.calls:
            lines.append(words("review.learned.spent", usage=self.spent.told(words)))
        return lines + list(dict.fromkeys(problem.message(words) for problem in self.problems))

    def _news(self, words: Words) -> Iterator[str]:
        for habit in self.habits:
            yield words("review.learned.habit", habit=describe_habit(habit, words))
        for change in self.lessons:
            role, text = change.lesson.role, change.lesson.text_in(words.language)
            yield words(
                f"review.learned.{change.effect}", role=words(f"roles.{role}.name"), text=text
            )
        for side in dict.fromkeys(hint.side for hint in self.hints):
            yield words(f"review.learned.train_{side}")


def after_match(
    record: MatchRecord,
    match: str,
    store: Store,
    *,
    effort: Effort = QUICK,
    runner: JobRunner = IN_PROCESS,
    requester: LessonRequester | None = None,
) -> MatchFindings:
    """Learn from a match once, however often this is called. It blocks for some seconds.

    `match` is the stem of its file in the library. Without `requester`, no model is called. If the
    review is cancelled, `Cancelled` is raised and a later call takes the match up again.
    """
    if record.result is None:
        raise InputError("review.errors.unfinished")
    if match in store.reviewed():
        return MatchFindings()
    # First, so that the next match has them even if it starts at once.
    habits = HabitBook(store).learn(record, match)
    reviewed = review(record, effort, seed=derive(record.header.setup.seed, match), runner=runner)
    suggested = hints_from(reviewed, match)
    with store.locked():
        if match in store.reviewed():
            return MatchFindings()
        # Each of these ignores a repeat, so a kill before the mark does no harm.
        lessons = vote_on_review(store, reviewed, match)
        store.add_hints(suggested)
        store.mark_reviewed(match)
    answers = ModelReplies()
    if requester:
        answers = requester.ask(record, match, reviewed, store, runner.cancelled)
    return MatchFindings(
        reviewed,
        (*lessons, *answers.changes),
        tuple(suggested),
        tuple(habits),
        answers.spent,
        (*answers.problems, *store.take_notices()),
    )
