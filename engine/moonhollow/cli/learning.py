"""Learning from a match that was played in the terminal."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from threadpoolctl import threadpool_limits

from moonhollow.analysis.jobs import Runner
from moonhollow.analysis.review import QUICK
from moonhollow.analysis.wording import Wording
from moonhollow.cli.output import say
from moonhollow.cli.progress import progress_bar
from moonhollow.learning.after_match import after_match
from moonhollow.learning.lessons.asking import Asking
from moonhollow.learning.reports.wording import tell_spell
from moonhollow.learning.store import Store
from moonhollow.learning.training.background import AFTER_A_MATCH, Rehearsal
from moonhollow.learning.training.trainer import train
from moonhollow.records.entries import MatchRecord
from moonhollow.records.settings import load_settings
from moonhollow.text.catalogue import Words


def learn_from(record: MatchRecord, match: str, store: Store) -> list[str]:
    """Review a match that is in the library. Gives the verdicts, and then what was learned."""
    words, asking = Words(record.header.language), Asking(load_settings())
    with threadpool_limits(1), progress_bar(words("learning.cli.reviewing"), 100) as advance:
        runner = Runner(on_progress=lambda done, total: advance(100 * done // total))
        learned = after_match(record, match, store, effort=QUICK, runner=runner, asking=asking)
    verdicts = learned.review.verdicts if learned.review else ()
    return [*map(Wording(record, words).verdict, verdicts), *learned.lines(words)]


def rehearse(store: Store, words: Words) -> list[str]:
    """Train for as long as the window does after a match. Gives how it went."""
    start = time.monotonic()

    def elapsed() -> float:
        return time.monotonic() - start

    label = words("learning.cli.training")
    with threadpool_limits(1), progress_bar(label, round(AFTER_A_MATCH)) as advance:
        report = train(
            store,
            sys.maxsize,
            on_progress=lambda _: advance(round(elapsed())),
            cancelled=lambda: elapsed() >= AFTER_A_MATCH,
        )
    return tell_spell(report, words)


@contextmanager
def rehearsing_meanwhile(store: Store, words: Words) -> Iterator[None]:
    """The last match's rehearsal runs behind this one, so that nobody waits for it."""
    if not store.reviewed():
        yield
        return
    rehearsal = Rehearsal.after_a_match(store)
    try:
        yield
    finally:
        rehearsal.cancel()
    if (report := rehearsal.finished.result()).games:
        say("\n".join(tell_spell(report, words)))
