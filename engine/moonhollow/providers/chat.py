"""The `Provider` protocol: what is asked of a language model, and what comes back."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any, Literal, Protocol, Self

from moonhollow.text.errors import InputError


@dataclass(frozen=True, slots=True)
class Message:
    role: Literal["system", "user", "assistant"]
    content: str


@dataclass(frozen=True, slots=True)
class Request:
    messages: tuple[Message, ...]
    schema: Mapping[str, Any] | None = None
    """The JSON schema of the reply. Many services cannot enforce one, so the messages must also
    describe the reply, and use the word JSON. A portable schema requires every property, allows no
    others, and has no numeric or length bounds."""
    max_tokens: int = 1024
    conversation: str = ""
    """The same for requests that share a prefix, so that a service can route them to its cache."""

    @property
    def estimated_tokens(self) -> int:
        return sum(estimate_tokens(message.content) + 4 for message in self.messages)


def estimate_tokens(text: str) -> int:
    """On the high side, for any tokenizer: three letters or one Chinese character a token."""
    return len(text.encode(errors="replace")) // 3


@dataclass(frozen=True, slots=True)
class Usage:
    prompt: int = 0
    """Tokens, the cached ones included."""
    cached: int = 0
    completion: int = 0
    cost: float | None = None
    """Estimated dollars; None where no price is known."""

    def __add__(self, other: Self) -> "Usage":
        costs = [cost for cost in (self.cost, other.cost) if cost is not None]
        return Usage(
            self.prompt + other.prompt,
            self.cached + other.cached,
            self.completion + other.completion,
            sum(costs) if costs else None,
        )


class Finish(StrEnum):
    """How a reply ended."""

    STOP = auto()
    LENGTH = auto()
    """Cut off by `max_tokens`: ask again with more room."""
    REFUSED = auto()
    """The model or the service's filter declined."""
    SPOILED = auto()
    """Blank, or disowned by the service: ask again."""


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    """Never the service's separate reasoning field. It may still hold inline `<think>` tags."""
    finish: Finish = Finish.STOP
    usage: Usage = Usage()


class Provider(Protocol):
    async def complete(self, request: Request) -> Reply:
        """Waits out rate limits and server errors, up to a deadline. Cancelling ends it at once.

        Raises `ServiceError` or `ContextOverflow`.
        """

    async def models(self) -> list[str]: ...

    async def aclose(self) -> None: ...


class Fault(StrEnum):
    """Why a service paused the match."""

    SETUP = auto()
    """The profile is incomplete, or the program it names is missing."""
    BAD_KEY = auto()
    EMPTY_BALANCE = auto()
    OUTAGE = auto()
    UNKNOWN_MODEL = auto()
    BAD_REQUEST = auto()


class ServiceError(InputError):
    """A service's failure that asking again will not cure. It pauses the match."""

    def __init__(self, kind: Fault, key: str, /, **values: object) -> None:
        super().__init__(key, **values)
        self.kind = kind

    def __reduce__(self) -> tuple[object, ...]:
        # So that it can come back from a worker process.
        return type(self), (self.kind, self.key), self.__dict__


class ContextOverflow(InputError):
    """The request is too long for the model. A shorter one may do."""

    def __init__(self, key: str = "providers.overflow", /) -> None:
        super().__init__(key)
