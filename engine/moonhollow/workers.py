"""The one way to start other processes, and to run tasks in them.

Every child is a `ChildProcess`: the pools of the arena, training and analysis are made of them,
and each plugin plays in one. For work on another thread, see `background`.

loky is not used: even with PYTHONSAFEPATH in its `env`, its helper process runs a stray
`signal.py` or `pickle.py` from the current folder, so it would need these same guards.
"""

import asyncio
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Coroutine, Iterable, Iterator
from concurrent import futures
from concurrent.futures import Executor, Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice, takewhile
from multiprocessing.context import SpawnContext, SpawnProcess
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

from moonhollow import background
from moonhollow.text.errors import InputError

T = TypeVar("T")

MAX_WORKERS = 61
"""The most that a process pool takes on Windows."""

_POLL_SECONDS = 0.1
_NICENESS = 10
"""Any lower a priority, and on a busy machine no training would ever be done."""
_SAFE_PATH, _SET_BY_US = "PYTHONSAFEPATH", "moonhollow"
_STARTING = threading.Lock()


class WorkerError(InputError):
    """A worker process or a cluster was lost, or cannot be used."""


class ChildProcess(SpawnProcess):
    """A process that ignores Ctrl+C and the current folder's files, and ends with its parent."""

    polite = False
    """Whether it gives way to whatever else wants the processor."""

    def start(self) -> None:
        # A Dask worker is a daemon, to which multiprocessing would refuse a child.
        multiprocessing.current_process().daemon = False
        with _starting_safely():
            super().start()

    def run(self) -> None:
        _clear_safe_path()
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        background.start(_exit_with_parent)
        if self.polite:
            _lower_priority()
        # Workers whose BLAS threads fight are several times slower. Only a loaded one is limited.
        import numpy  # noqa: F401

        threadpool_limits(1)
        super().run()


@dataclass(frozen=True, slots=True)
class Pool:
    """Where tasks run: on an executor, or else in this process."""

    executor: Executor | None = None
    size: Callable[[], int] = lambda: 1
    """How many tasks run at once just now. A cluster's changes as workers come and go."""


def cores() -> int:
    """Those that this process may use, which under a job scheduler is not all."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MAX_WORKERS)


def is_on_battery() -> bool:
    import psutil  # Only work in the background needs it.

    battery = psutil.sensors_battery()
    return battery is not None and battery.power_plugged is False


@contextmanager
def worker_pool(workers: int, *, polite: bool = False) -> Iterator[Executor]:
    """Processes that start as tasks come, and end with the block even in the middle of a task.

    Neither entering nor leaving waits for them.
    """
    context = _PoolContext(polite)
    with _starting_safely():  # The pool's locks start a helper process.
        pool = _ProcessPool(workers, context)
    try:
        yield pool
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for child in context.children:
            if child.pid:
                child.kill()


@contextmanager
def open_pool(workers: int, *, polite: bool = False) -> Iterator[Pool]:
    """A `worker_pool` that tells of a lost worker. One worker is this process, unless polite."""
    if workers == 1 and not polite:
        with threadpool_limits(1):
            yield Pool()
        return
    try:
        with worker_pool(workers, polite=polite) as executor:
            yield Pool(executor, lambda: workers)
    except futures.BrokenExecutor:
        raise WorkerError("arena.errors.worker_died") from None


def results_of(
    tasks: Iterable[Callable[[], T]],
    executor: Executor | None,
    cancelled: Callable[[], bool],
    ahead: Callable[[], int] = lambda: sys.maxsize,
) -> Iterator[T]:
    """The tasks' results in order, until cancelled. Those not begun by then are withdrawn.

    No more than `ahead()` are handed out at once.
    """
    if executor is None:
        yield from (task() for task in takewhile(lambda _: not cancelled(), tasks))
        return
    submitted = map(executor.submit, tasks)
    pending: deque[Future[T]] = deque()
    try:
        while True:
            pending.extend(islice(submitted, max(0, ahead() - len(pending))))
            if not pending or cancelled():
                return
            if pending[0].done():
                yield pending.popleft().result()
            else:
                futures.wait([pending[0]], _POLL_SECONDS)
    finally:
        for future in pending:
            future.cancel()


def run_until_cancelled(work: Coroutine[Any, Any, T], cancelled: Callable[[], bool]) -> T:
    """Run a task that awaits, such as a model's match, on a loop of its own in this thread.

    Raises `Cancelled` once `cancelled` says so, without waiting for a call that is in flight.
    """

    async def watch() -> T:
        task = asyncio.create_task(work)
        while not task.done():
            if cancelled():
                task.cancel()
            await asyncio.wait([task], timeout=_POLL_SECONDS)
        if task.cancelled():
            raise background.Cancelled
        return task.result()

    return asyncio.run(watch())


class _PoolContext(SpawnContext):
    """Makes a pool's workers, and remembers them."""

    def __init__(self, polite: bool) -> None:
        self._polite = polite
        self.children: list[ChildProcess] = []

    def Process(self, **arguments: Any) -> ChildProcess:  # type: ignore[override]
        child = ChildProcess(**arguments)
        child.polite = self._polite
        self.children.append(child)
        return child


class _ProcessPool(futures.ProcessPoolExecutor):
    """Python 3.11's pool raises in its own thread if a worker ends after a task was cancelled."""

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future = super().submit(fn, *args, **kwargs)
        vars(future)["set_exception"] = partial(_fail_unless_cancelled, future)
        return future


def _fail_unless_cancelled(future: Future[Any], error: BaseException) -> None:
    with suppress(futures.InvalidStateError):
        Future.set_exception(future, error)


@contextmanager
def _starting_safely() -> Iterator[None]:
    """What a child must inherit, since it matters before any of our code runs there.

    It starts as `python -c`, which would import `signal.py` and the like from the current folder.
    And Ctrl+C reaches every process of the group, but is the parent's to handle.
    """
    is_main = threading.current_thread() is threading.main_thread()
    with _STARTING:
        os.environ[_SAFE_PATH] = os.environ.get(_SAFE_PATH) or _SET_BY_US
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN) if is_main else None
        try:
            yield
        finally:
            if is_main:
                signal.signal(signal.SIGINT, handler)
            _clear_safe_path()


def _clear_safe_path() -> None:
    """Any other program that is started from here may need its own folder."""
    if os.environ.get(_SAFE_PATH) == _SET_BY_US:
        del os.environ[_SAFE_PATH]


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _lower_priority() -> None:
    import psutil

    process = psutil.Process()
    if sys.platform == "win32":
        process.nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        process.nice(max(process.nice(), _NICENESS))
