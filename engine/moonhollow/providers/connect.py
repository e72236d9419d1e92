"""Making the provider for a profile, and trying it with one small request."""

import pkgutil
import time
from contextlib import aclosing
from dataclasses import dataclass
from typing import Protocol

from moonhollow.providers.chat import Finish, Message, Provider, Request
from moonhollow.providers.profiles import Profile
from moonhollow.providers.service import RetryPolicy
from moonhollow.text.catalogue import Words
from moonhollow.text.errors import InputError

_DIALECTS = {
    "openai": "dialects:OpenAIDialect",
    "anthropic": "dialects:AnthropicDialect",
    "ollama": "dialects:OllamaDialect",
    "claude-code": "claude_code:ClaudeCode",
}
"""By name, so that a command with no model does not wait for the HTTP client and the keyring."""
_TEST_REQUEST = Request(
    (
        Message("system", "You are about to play a party game. Answer in JSON only."),
        Message("user", 'Are you ready? Answer with this JSON: {"ready": true}'),
    ),
    {
        "type": "object",
        "properties": {"ready": {"type": "boolean"}},
        "required": ["ready"],
        "additionalProperties": False,
    },
    max_tokens=512,
)
_LISTING = RetryPolicy(deadline=15, server_errors=2)
_TESTING = RetryPolicy(deadline=60, server_errors=2)


class Connector(Protocol):
    """`connect`, or what stands in for it."""

    def __call__(self, profile: Profile, retry: RetryPolicy | None = None) -> Provider: ...


def connect(profile: Profile, retry: RetryPolicy | None = None) -> Provider:
    """It sends nothing: the first call finds the key, and raises if there is none."""
    if (dialect := profile.service.dialect) == "mock":
        from moonhollow.providers.mock import MockProvider

        return MockProvider()
    make = pkgutil.resolve_name(f"moonhollow.providers.{_DIALECTS[dialect]}")
    provider: Provider = make(profile, retry)
    return provider


@dataclass(frozen=True, slots=True)
class CheckResult:
    problem: InputError | None = None
    seconds: float = 0

    def message(self, words: Words) -> str:
        if self.problem:
            return self.problem.message(words)
        return words("providers.check.works", seconds=f"{self.seconds:.1f}")


async def check(profile: Profile) -> CheckResult:
    if profile.service.dialect == "mock":
        return CheckResult()
    started = time.monotonic()
    try:
        async with aclosing(connect(profile, _TESTING)) as provider:
            reply = await provider.complete(_TEST_REQUEST)
    except InputError as error:
        return CheckResult(error)
    if reply.finish is not Finish.STOP:
        return CheckResult(InputError(f"providers.check.{reply.finish}"))
    if "{" not in reply.text and "｛" not in reply.text:
        return CheckResult(InputError("providers.check.not_json"))
    return CheckResult(None, time.monotonic() - started)


async def list_models(profile: Profile) -> list[str]:
    async with aclosing(connect(profile, _LISTING)) as provider:
        return await provider.models()
