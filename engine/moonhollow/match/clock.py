"""Match time, which stands still while the match is paused or the machine sleeps."""

import asyncio
import time
from collections.abc import Awaitable
from dataclasses import dataclass
from math import inf
from typing import Any

_HEARTBEAT = 1
_ASLEEP_AFTER = 5
"""Seconds without a heartbeat. On Windows, the monotonic clock runs on through sleep."""


@dataclass(frozen=True, slots=True)
class TimeLimits:
    """Seconds until a seat is reminded of its ask, and until it is passed over."""

    nudge: float = 60
    skip: float = 180
    bind_people: bool = True


NO_LIMITS = TimeLimits(inf, inf)


class Clock:
    def __init__(self) -> None:
        self._running = asyncio.Event()
        self._running.set()
        self._banked = 0.0
        self._since = self._beat = time.monotonic()

    @property
    def paused(self) -> bool:
        return not self._running.is_set()

    @property
    def now(self) -> float:
        return self._banked + (0 if self.paused else time.monotonic() - self._since)

    def pause(self) -> None:
        self._banked = self.now
        self._running.clear()

    def resume(self) -> None:
        if self.paused:
            self._since = self._beat = time.monotonic()
            self._running.set()

    async def running(self) -> None:
        await self._running.wait()

    async def sleep_until(self, moment: float) -> None:
        await self._running.wait()
        while (left := moment - self.now) > 0:
            self._beat = time.monotonic()
            await asyncio.sleep(min(left, _HEARTBEAT))
            self._discount_sleep()
            await self._running.wait()

    def _discount_sleep(self) -> None:
        last, self._beat = self._beat, time.monotonic()
        if self._beat - last > _ASLEEP_AFTER:
            self._since += self._beat - last


async def first_of(*awaitables: Awaitable[Any]) -> None:
    """Wait for any one. Tasks passed in run on; bare coroutines are cancelled."""
    futures = [asyncio.ensure_future(awaitable) for awaitable in awaitables]
    try:
        await asyncio.wait(futures, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for future in futures:
            if future not in awaitables:
                future.cancel()
