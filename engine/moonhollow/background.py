"""The one way to run work on another thread, and the one error for work that was called off.

For work on other processes, see `workers`.
"""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from typing import TypeVar

T = TypeVar("T")

THINKING = "thinking"
"""The queue for short computing, of which two at once would only slow each other."""

_QUEUES_LOCK = threading.Lock()


class Cancelled(Exception):
    """Long work was called off before it had a result."""


def start(work: Callable[[], T], queue: str | None = None) -> Future[T]:
    """Work in one named queue is done in order, and is finished before the program exits.

    Work with no queue starts at once and never holds up the exit, so it may wait for ever, as on
    a keyring that asks for a password.
    """
    if queue is not None:
        with _QUEUES_LOCK:
            return _thread_for(queue).submit(work)
    outcome: Future[T] = Future()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return outcome


def in_background(work: Callable[[], T], queue: str | None = None) -> asyncio.Future[T]:
    """`start`, to be awaited. Cancelling it withdraws work that is still waiting in its queue."""
    return asyncio.wrap_future(start(work, queue))


@cache
def _thread_for(queue: str) -> ThreadPoolExecutor:
    return ThreadPoolExecutor(1, queue)


async def aside(work: Callable[[], T], queue: str | None) -> T:
    """On that queue, or at once where there is no event loop to keep free."""
    return await in_background(work, queue) if queue else work()
