"""The base of every real provider: it retries an attempt, prices it, and explains a failure."""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar

from moonhollow.providers.chat import ContextOverflow, Finish, Reply, Request, Usage
from moonhollow.providers.failures import Remedy, Trouble
from moonhollow.providers.profiles import Profile
from moonhollow.providers.rejections import Rejection
from moonhollow.providers.retry import RetryPolicy

T = TypeVar("T")

_FINISHES = {Trouble.FILTERED: Finish.REFUSED, Trouble.CUT_OFF: Finish.LENGTH}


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
            raise rejection.as_error(self._profile) from None
