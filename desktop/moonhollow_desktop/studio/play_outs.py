"""Plays out a What if in worker processes, which last only as long as it does."""

import asyncio
from collections.abc import Callable
from concurrent.futures import BrokenExecutor

from moonhollow.analysis.comparisons import Comparison
from moonhollow.analysis.jobs import Job, Round
from moonhollow.text.errors import InputError
from moonhollow.workers import cores, worker_pool

_UNIT = 8


async def play_out(job: Job, show: Callable[[Comparison, float], None]) -> None:
    """`show` is given the comparison so far, and the share of the job that it rests on."""
    rounds: list[Round] = []
    # One core is left to the window.
    with worker_pool(max(1, cores() - 1)) as pool:
        try:
            for unit in [pool.submit(unit.play) for unit in job.split(_UNIT)]:
                rounds += await asyncio.wrap_future(unit)
                show(Comparison.of(job, rounds), len(rounds) / len(job.rounds))
        except BrokenExecutor:
            raise InputError("studio.worker_lost") from None
