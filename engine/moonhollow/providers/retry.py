"""Retrying a service that is busy or faltering, within a deadline."""

import asyncio
import math
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import TypeVar

import tenacity

from moonhollow.providers.failures import Remedy, Trouble
from moonhollow.providers.rejections import Rejection

T = TypeVar("T")

_LONGEST_BACKOFF = 20


@dataclass(frozen=True, slots=True)
class RetryPolicy:
    deadline: float
    """Seconds for everything. A read timeout would not do: a queued call is sent blank lines."""
    first_wait: float = 0.5
    server_errors: int = 6
    """This many make an outage. A rate limit is waited out until the deadline."""

    async def run(self, attempt: Callable[[], Awaitable[T]]) -> T:
        backoff = tenacity.wait_exponential(self.first_wait, _LONGEST_BACKOFF)
        jitter = tenacity.wait_random(0, self.first_wait)
        seen: list[Rejection] = []

        def is_temporary(error: BaseException) -> bool:
            if not isinstance(error, Rejection) or error.remedy is not Remedy.RETRY:
                return False
            seen.append(error)
            return sum(each.trouble is not Trouble.BUSY for each in seen) < self.server_errors

        retrying = tenacity.AsyncRetrying(
            retry=tenacity.retry_if_exception(is_temporary),
            wait=lambda state: max(seen[-1].retry_after or 0, backoff(state)) + jitter(state),
            stop=tenacity.stop_before_delay(self.deadline),
            reraise=True,
        )
        try:
            async with asyncio.timeout(self.deadline):
                async for each in retrying:
                    with each:
                        outcome = await attempt()
        except TimeoutError:
            raise Rejection(Trouble.TOO_SLOW) from None
        return outcome


def retry_after(headers: Mapping[str, str]) -> float | None:
    """Seconds to wait, from a header that gives either those or a date."""
    value = headers.get("retry-after", "")
    with suppress(ValueError):
        return max(0, seconds) if math.isfinite(seconds := float(value)) else None
    with suppress(ValueError):
        # By the service's own clock where it shows it, since ours may be wrong.
        now = _date(headers["date"]) if "date" in headers else datetime.now(UTC)
        return max(0, (_date(value) - now).total_seconds())
    return None


def _date(text: str) -> datetime:
    date = parsedate_to_datetime(text)
    return date if date.tzinfo else date.replace(tzinfo=UTC)
