"""All that is learned from one finished match."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from moonhollow.analysis.decisions import bare
from moonhollow.analysis.jobs import IN_PROCESS, JobRunner
from moonhollow.analysis.review import QUICK, Effort, Review, review
from moonhollow.learning.habits import Habit, HabitBook
from moonhollow.learning.hints import add_hints
from moonhollow.learning.lessons.from_models import LessonRequester, ModelReplies
from moonhollow.learning.lessons.votes import LessonChange, hints_from, vote_on_review
from moonhollow.learning.mining import mine, players_of, sample
from moonhollow.learning.reports.remarks import Remark, remarks_on
from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import Idea
from moonhollow.learning.training.trainer import earn_training
from moonhollow.match.spending import Spent
from moonhollow.players.plays import Origin
from moonhollow.records.entries import MatchRecord
from moonhollow.rules.lots import derive
from moonhollow.text.catalogue import Words
from moonhollow.text.errors import InputError
from moonhollow.workers import results_of


@dataclass(frozen=True, slots=True)
class MatchFindings:
    """What one match taught."""

    review: Review | None = None
    """None if the match had been learned from before."""
    lessons: tuple[LessonChange, ...] = ()
    hints: tuple[Idea, ...] = ()
    """Those that this match shows, the most promising first."""
    habits: tuple[Habit, ...] = ()
    """Those that this match brought to light."""
    remarks: tuple[Remark, ...] = ()
    """What the characters say of the hints and the habits."""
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
        said = (words("story.said", name=each.name, text=each.text) for each in self.remarks)
        return [*said, *self.notes(words)]

    def notes(self, words: Words) -> list[str]:
        """All but the remarks."""
        lines = list(self._lessons(words))
        if self.spent.calls:
            lines.append(words("review.learned.spent", usage=self.spent.told(words)))
        return lines + list(dict.fromkeys(problem.message(words) for problem in self.problems))

    def _lessons(self, words: Words) -> Iterator[str]:
        for change in self.lessons:
            role, text = change.lesson.role, change.lesson.text_in(words.language)
            yield words(
                f"review.learned.{change.effect}", role=words(f"roles.{role}.name"), text=text
            )


def after_match(
    record: MatchRecord,
    match: str,
    store: Store,
    *,
    effort: Effort = QUICK,
    runner: JobRunner = IN_PROCESS,
    requester: LessonRequester | None = None,
    on_noticed: Callable[[tuple[Remark, ...]], None] = lambda _: None,
) -> MatchFindings:
    """Learn from a match once, however often this is called. It blocks for some seconds.

    `match` is the stem of its file in the library. Without `requester`, no model is called. If the
    review is cancelled, `Cancelled` is raised and a later call takes the match up again.
    `on_noticed` is given the first remarks, before the review's long wait.
    """
    if record.result is None:
        raise InputError("review.errors.unfinished")
    if match in store.reviewed():
        return MatchFindings()
    # First, so that the next match has them even if it starts at once.
    book = HabitBook(store)
    habits, mined = book.learn(record, match), _mined(record, match, store, runner)
    # With nothing new to speak of, an old habit that has shown again will do.
    told = (
        habits if habits or mined else [h for h in book.habits() if match in book.matches_with(h)]
    )
    if told or mined:
        on_noticed(remarks_on(record.header, told, mined))
    reviewed = review(record, effort, seed=derive(record.header.setup.seed, match), runner=runner)
    with store.locked():
        if match in store.reviewed():
            return MatchFindings()
        # Each of these ignores a repeat, so a kill before the mark does no harm.
        lessons = vote_on_review(store, reviewed, match)
        suggested = add_hints(store, hints_from(reviewed, match))
        store.mark_reviewed(match)
        earn_training(store)
    answers = ModelReplies()
    if requester:
        answers = requester.ask(record, match, reviewed, store, runner.cancelled)
    hints = (*mined, *answers.hints, *suggested)
    return MatchFindings(
        reviewed,
        (*lessons, *answers.changes),
        hints,
        tuple(habits),
        remarks_on(record.header, told, hints),
        answers.spent,
        (*answers.problems, *store.take_notices()),
    )


def _mined(record: MatchRecord, match: str, store: Store, runner: JobRunner) -> list[Idea]:
    """The hints that this match shows. With habits off, the person is not watched at all."""
    hints = []
    for origin, seats in players_of(record).items():
        if origin is not Origin.PERSON or HabitBook(store).is_on:
            task = partial(sample, bare(record), seats)
            for samples in results_of([task], runner.executor, runner.cancelled):
                hints += mine(store, origin, {match: samples})
    shown = (hint for hint in hints if match in hint.matches)
    return sorted(shown, key=lambda hint: -hint.promise)
