"""Learning from a match that was played in the terminal."""

from collections.abc import Iterator
from contextlib import contextmanager

from moonhollow.analysis.jobs import JobRunner
from moonhollow.analysis.review import QUICK
from moonhollow.cli.analysis import analysis_lines
from moonhollow.cli.output import progress_bar, say
from moonhollow.learning.after_match import after_match
from moonhollow.learning.lessons.from_models import LessonRequester
from moonhollow.learning.reports.wording import describe_training
from moonhollow.learning.store import Store
from moonhollow.learning.training.trainer import BackgroundTraining, Trainer
from moonhollow.records.entries import MatchRecord
from moonhollow.records.settings import load_settings
from moonhollow.text.catalogue import Words

SECONDS_AFTER_A_MATCH = 30.0


def learn_from(record: MatchRecord, match: str, store: Store) -> list[str]:
    """Review a match that is in the library. Gives its analysis, and then what was learned."""
    words, requester = Words(record.header.language), LessonRequester(load_settings())
    with progress_bar(words("learning.cli.reviewing"), 100) as advance:
        runner = JobRunner(on_progress=lambda done, total: advance(100 * done // total))
        learned = after_match(
            record, match, store, effort=QUICK, runner=runner, requester=requester
        )
    return [*analysis_lines(record, record.header.user_seat, words), *learned.lines(words)]


def train_after_match(store: Store, words: Words) -> list[str]:
    """Train for a short while, with the user waiting. Gives how it went."""
    trainer = Trainer(store, seconds=SECONDS_AFTER_A_MATCH)
    with progress_bar(words("learning.cli.training"), 100) as advance:
        trainer.on_progress = lambda _: advance(round(100 * trainer.progress))
        return describe_training(trainer.run(), words)


@contextmanager
def training_meanwhile(store: Store, words: Words) -> Iterator[None]:
    """The training that earlier matches earned runs behind this one, so nobody waits for it."""
    if not store.reviewed():
        yield
        return
    training = BackgroundTraining(store)
    try:
        yield
    finally:
        training.cancel()
    if (report := training.finished.result()).games:
        say("\n".join(describe_training(report, words)))
