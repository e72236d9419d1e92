"""The base of every real provider: it retries an attempt, prices it, and explains a failure."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import TypeVar

import tenacity

from moonhollow.providers.addresses import is_loopback
from moonhollow.providers.chat import (
    ContextOverflow,
    Fault,
    Finish,
    Reply,
    Request,
    ServiceError,
    Usage,
)
from moonhollow.providers.failures import Rejection, Remedy, Trouble
from moonhollow.providers.profiles import Profile

T = TypeVar("T")

_FINISHES = {Trouble.FILTERED: Finish.REFUSED, Trouble.CUT_OFF: Finish.LENGTH}
_FAULTS = {
    Trouble.BAD_KEY: Fault.BAD_KEY,
    Trouble.FORBIDDEN: Fault.BAD_KEY,
    Trouble.EMPTY_BALANCE: Fault.EMPTY_BALANCE,
    Trouble.SPEND_LIMIT: Fault.EMPTY_BALANCE,
    Trouble.UNKNOWN_MODEL: Fault.UNKNOWN_MODEL,
    Trouble.WRONG_ADDRESS: Fault.SETUP,
    Trouble.DATA_POLICY: Fault.SETUP,
    Trouble.MISSING_HEADER: Fault.SETUP,
    Trouble.BAD_REQUEST: Fault.BAD_REQUEST,
}
_LONGEST_BACKOFF = 20


@dataclass(frozen=True, slots=True)
class RetryPolicy:
    """How long a service that is busy or faltering is tried."""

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


class Service(ABC):
    def __init__(self, profile: Profile, retry: RetryPolicy | None = None) -> None:
        self._profile = profile
        self._retry = retry or RetryPolicy(profile.service.deadline)

    async def complete(self, request: Request) -> Reply:
        limit = self._profile.context_limit
        if limit and request.estimated_tokens + request.max_tokens > limit:
            raise ContextOverflow
        reply = await self._with_retries(lambda: self._reply(request))
        # Half of an escaped emoji could not be saved.
        text = reply.text.encode(errors="ignore").decode()
        is_blank = reply.finish is Finish.STOP and not text.strip()
        usage, prices = reply.usage, self._profile.known_prices
        if usage.cost is None and prices:
            usage = replace(usage, cost=prices.cost(usage.prompt, usage.cached, usage.completion))
        return Reply(text, Finish.SPOILED if is_blank else reply.finish, usage)

    @abstractmethod
    async def _attempt(self, request: Request) -> Reply:
        """Raises `Rejection`."""

    async def _reply(self, request: Request) -> Reply:
        try:
            return await self._attempt(request)
        except Rejection as rejection:
            if rejection.remedy is not Remedy.LOSE_MOVE:
                raise
            finish = _FINISHES.get(rejection.trouble, Finish.SPOILED)
        if finish is Finish.REFUSED:
            return Reply("", finish)
        # The model did its work, which may be charged for, though the error counts no tokens.
        written = request.max_tokens if finish is Finish.LENGTH else 0
        return Reply("", finish, Usage(request.estimated_tokens, 0, written))

    async def _with_retries(self, attempt: Callable[[], Awaitable[T]]) -> T:
        try:
            return await self._retry.run(attempt)
        except Rejection as rejection:
            raise as_error(rejection, self._profile) from None


def as_error(rejection: Rejection, profile: Profile) -> ServiceError | ContextOverflow:
    """The last failed attempt, in words for the user."""
    if rejection.remedy is Remedy.SHRINK:
        return ContextOverflow()
    key = f"providers.trouble.{rejection.trouble}"
    if rejection.trouble is Trouble.UNREACHABLE and is_loopback(profile.url):
        key = "providers.not_running"
    elif rejection.trouble is Trouble.BAD_KEY and not profile.service.over_http:
        key = "providers.signed_out"
    kind = _FAULTS.get(rejection.trouble, Fault.OUTAGE)
    error = ServiceError(kind, key, service=profile.title, url=profile.url, model=profile.model)
    printable = "".join(c if c.isprintable() else " " for c in rejection.said[:300])
    if said := " ".join(printable.split()):
        return ServiceError(kind, "providers.with_details", problem=error, said=said)
    return error
