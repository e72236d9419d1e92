"""Runs played in this process, and the flags that keep the commands quick."""

from pathlib import Path

from moonhollow.arena.report import ArenaReport
from moonhollow.arena.runs import RunProgress, play_batches
from moonhollow.workers import Pool

RANDOM = ("--village", "random", "--wolves", "random")
SMALL = ("--players", 6)
ALONE = ("--workers", 1)


def report_of(run):
    *_, last = play_batches(RunProgress(run), Pool(), Path("paid"), lambda: False)
    return ArenaReport(last)


def results(outcome):
    """The JSON, less the time that it took."""
    assert outcome.status == 0, outcome.err
    document = outcome.json
    assert document.pop("seconds") > 0
    return document
