"""Runs played in this process, and the flags that keep the commands quick."""

from pathlib import Path

from moonhollow.arena.report import Report
from moonhollow.arena.runs import Standing, carry_on
from moonhollow.workers import Pool

RANDOM = ("--village", "random", "--wolves", "random")
SMALL = ("--players", 6)
ALONE = ("--workers", 1)


def report_of(run):
    *_, last = carry_on(Standing(run), Pool(), Path("paid"), lambda: False)
    return Report(last)


def results(outcome):
    """The JSON, less the time that it took."""
    assert outcome.status == 0, outcome.err
    document = outcome.json
    assert document.pop("seconds") > 0
    return document
