"""Where tasks run: in this process, on the local cores, or on a Dask cluster."""

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager, suppress
from importlib import import_module
from itertools import islice, takewhile
from multiprocessing import connection, synchronize
from typing import Any, NamedTuple, TypeVar

from threadpoolctl import threadpool_limits

from moonhollow.arena.cluster import ClusterExecutor, cluster_at
from moonhollow.providers.chat import Fault, ServiceError

T = TypeVar("T")

MAX_WORKERS = 61
"""The most that a process pool takes on Windows."""

_GLANCE_SECONDS = 0.1
_WINDOWS_IDLE_PRIORITY = 0x40
_SAFE_PATH = "PYTHONSAFEPATH"
_SET_BY_US = "moonhollow"
_SPAWNERS: list[threading.Thread] = []
_SPAWNERS_LOCK = threading.Lock()


class Pool(NamedTuple):
    executor: Executor | None = None
    """None is this process."""
    processes: int = 1

    @property
    def size(self) -> int:
        """How many tasks run at once just now."""
        executor = self.executor
        return executor.threads if isinstance(executor, ClusterExecutor) else self.processes


class _GrowingPool(ProcessPoolExecutor):
    """Any task may be the one that begins a process."""

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        with spawning():
            return super().submit(fn, *args, **kwargs)


def cores() -> int:
    """Those that this process may use, which under a job scheduler is not all."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MAX_WORKERS)


@contextmanager
def open_pool(
    workers: int, scheduler: str | None = None, *, polite: bool = False
) -> Iterator[Pool]:
    """A pool that has finished starting. Whatever it is still doing at the end is dropped.

    Polite workers get only the time that nothing else wants. One worker is this process, unless
    it is to be polite.
    """
    if scheduler is not None:
        with cluster_at(scheduler) as cluster:
            yield Pool(cluster)
    elif workers > 1 or polite:
        with _started_pool(workers, polite) as pool:
            yield Pool(pool, workers)
    else:
        with threadpool_limits(1):
            yield Pool()


def results_of(
    tasks: Iterable[Callable[[], T]],
    executor: Executor | None,
    cancelled: Callable[[], bool],
    ahead: Callable[[], int] = lambda: sys.maxsize,
) -> Iterator[T]:
    """In order, until cancelled. The tasks that have not begun by then are withdrawn.

    No more than `ahead()` are handed out at once.
    """
    if executor is None:
        yield from (task() for task in takewhile(lambda _: not cancelled(), tasks))
        return
    submitted = map(executor.submit, tasks)
    futures: deque[Future[T]] = deque()
    try:
        while True:
            futures.extend(islice(submitted, max(0, ahead() - len(futures))))
            if not futures or cancelled():
                return
            if futures[0].done():
                yield futures.popleft().result()
            else:
                wait([futures[0]], _GLANCE_SECONDS)
    finally:
        for future in futures:
            future.cancel()


@contextmanager
def worker_pool(workers: int) -> Iterator[Executor]:
    """For a caller that cannot wait for `open_pool`: the workers start as tasks come.

    They end with the block, even in the middle of a task. Cancel no task: see `_withdraw_tasks`.
    """
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    with spawning():
        pool = _GrowingPool(workers, context, _hold_on, (False, lifeline))
    with lifeline, held:
        try:
            yield pool
        finally:
            pool.shutdown(wait=False)


def settle_in(polite: bool = False) -> None:
    """The first thing that a child process does."""
    _clear_safe_path()
    # The matrices are small, and workers whose BLAS threads fight are several times slower.
    threadpool_limits(1)
    # Ctrl+C reaches every process of the group, and it is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if parent := multiprocessing.parent_process():
        _leave_after(parent.join)
    if not polite:
        return
    if sys.platform == "win32":
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, _WINDOWS_IDLE_PRIORITY)
    else:
        os.nice(19)


@contextmanager
def spawning() -> Iterator[None]:
    """Begin every process within this, and make every pool, whose locks begin one of their own.

    A child starts as `python -c`, which would import `signal.py` and the like from the current
    folder. It also ignores Ctrl+C, even before it has settled in.
    """
    with _safe_path(), _ignoring_ctrl_c():
        yield


@contextmanager
def _safe_path() -> Iterator[None]:
    """Several threads may be within this at once, and the last to leave clears the variable."""
    with _SPAWNERS_LOCK:
        _SPAWNERS.append(threading.current_thread())
        os.environ[_SAFE_PATH] = os.environ.get(_SAFE_PATH) or _SET_BY_US
    try:
        yield
    finally:
        with _SPAWNERS_LOCK:
            _SPAWNERS.remove(threading.current_thread())
            if not _SPAWNERS:
                _clear_safe_path()


def _clear_safe_path() -> None:
    """Any other program that is started from here may need its own folder."""
    if os.environ.get(_SAFE_PATH) == _SET_BY_US:
        del os.environ[_SAFE_PATH]


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


@contextmanager
def _started_pool(workers: int, polite: bool) -> Iterator[Executor]:
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    with spawning():
        arguments = (polite, lifeline, context.Barrier(workers))
        pool = ProcessPoolExecutor(workers, context, _report_for_work, arguments)
    try:
        with spawning():
            roll_call = [pool.submit(os.getpid) for _ in range(workers)]
        wait(roll_call)
        yield pool
    except BrokenExecutor:
        raise ServiceError(Fault.OUTAGE, "arena.errors.worker_died") from None
    finally:
        _withdraw_tasks(pool)
        held.close()
        lifeline.close()


def _withdraw_tasks(pool: Executor) -> None:
    """Python 3.11's pool raises in its own thread if workers end while it holds a cancelled task.

    It holds none once it has dealt with a task that came after them all.
    """
    with suppress(BrokenExecutor):
        last = pool.submit(os.getpid)
        pool.shutdown(wait=False, cancel_futures=True)
        while not (last.running() or last.done()):
            time.sleep(0.001)


def _report_for_work(
    polite: bool, lifeline: "connection.Connection[None, None]", everyone: synchronize.Barrier
) -> None:
    import_module("moonhollow.arena.runs")
    _hold_on(polite, lifeline)
    everyone.wait()


def _hold_on(polite: bool, lifeline: "connection.Connection[None, None]") -> None:
    """The worker lasts until the parent closes its end of the lifeline."""
    settle_in(polite)
    _leave_after(lambda: connection.wait([lifeline]))


def _leave_after(waiting: Callable[[], object]) -> None:
    def watch() -> None:
        waiting()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
