"""A Dask cluster as a pool of workers. Dask is an optional extra, so it is imported late."""

import asyncio
import logging
import pickle
import time
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager, suppress
from functools import partial
from importlib.metadata import distributions, version
from typing import Any, TypeVar

from moonhollow import background
from moonhollow.text.errors import InputError
from moonhollow.workers import Pool, WorkerError

T = TypeVar("T")

CONNECT_SECONDS = 10.0
"""For the scheduler to answer, and again for its first worker."""

_POLL_SECONDS = 0.2


@contextmanager
def cluster_pool(address: str) -> Iterator[Pool]:
    try:
        from distributed import KilledWorker
        from distributed.client import ClosedClientError
        from distributed.utils import silence_logging_cmgr
    except ImportError:
        raise InputError("arena.errors.no_dask") from None
    # Dask logs a traceback for each failure that is told here in a line.
    with silence_logging_cmgr(logging.CRITICAL), _connect(address.strip()) as client:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            raise WorkerError("arena.errors.no_workers", address=address) from None
        try:
            executor = _ClusterExecutor(client)
            yield Pool(executor, lambda: executor.threads)
        except (CancelledError, ClosedClientError, KilledWorker):
            raise WorkerError("arena.errors.cluster_lost", address=address) from None


class _ClusterExecutor(Executor):
    """An executor for Dask, whose own hangs or trips if the cluster goes during a fetch."""

    def __init__(self, client: Any) -> None:
        self.threads = _threads_of(client)
        """How many tasks the cluster runs at once, which changes as workers come and go."""
        self._client = client
        self._version = version("moonhollow")
        self._open: set[Future[Any]] = set()
        for watch in (self._watch_connection, self._watch_workers):
            background.start(watch)

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        # Another version might play other matches, and then results would depend on the workers.
        # This is nested, and its work is pickled apart, so that any worker can run the check.
        def run_if_same_version(ours: str, work: bytes) -> tuple[str | None, Any]:
            from distributed import get_worker

            installed = next(iter(distributions(name="moonhollow")), None)
            if installed is None or installed.version != ours:
                return get_worker().address, None
            return None, pickle.loads(work)()

        work = pickle.dumps(partial(fn, *args, **kwargs))
        task = self._client.submit(run_if_same_version, self._version, work, pure=False)
        outcome = self._outcome(task)
        future: Future[T] = asyncio.run_coroutine_threadsafe(
            outcome, self._client.loop.asyncio_loop
        )
        self._open.add(future)
        future.add_done_callback(self._open.discard)
        return future

    async def _outcome(self, task: Awaitable[tuple[str | None, Any]]) -> Any:
        unfit, result = await task
        if unfit:
            raise WorkerError("arena.errors.version", worker=unfit, version=self._version)
        return result

    def _watch_connection(self) -> None:
        while self._client.status == "running":
            time.sleep(_POLL_SECONDS)
        for future in self._open.copy():
            future.cancel()

    def _watch_workers(self) -> None:
        while self._client.status == "running":
            with suppress(Exception):  # A cluster that is lost is told of through its tasks.
                self.threads = _threads_of(self._client)
            time.sleep(_POLL_SECONDS)


def _threads_of(client: Any) -> int:
    return max(1, sum(client.nthreads().values()))


def _connect(address: str) -> Any:
    import distributed
    from distributed.comm.addressing import get_address_host_port

    try:
        host, port = get_address_host_port(address, strict=False)
        if not (host and 0 < port < 2**16):
            raise ValueError(address)
    except (ValueError, NotImplementedError):
        raise InputError("arena.errors.bad_address", address=address) from None
    client: Any = distributed.Client
    try:
        return client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, TypeError):  # The second is for tls:// with no certificates configured.
        raise WorkerError("arena.errors.no_scheduler", address=address) from None
