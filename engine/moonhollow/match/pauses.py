"""Pauses: when play with models cannot go on, and what may be done about it."""

import logging
from dataclasses import dataclass
from typing import Protocol, TypeAlias, cast

from moonhollow.text.errors import InputError
from moonhollow.text.typed import one_line

logger = logging.getLogger(__name__)


class CapReached(InputError):
    def __init__(self, key: str = "llm.cap", /, **values: object) -> None:
        super().__init__(key, **values)

    @property
    def cap(self) -> float:
        return cast(float, self.values["cap"])

    @property
    def profile(self) -> str | None:
        """Whose cap it is. None for the cap on the whole match."""
        return cast(str | None, self.values.get("profile"))


@dataclass(frozen=True, slots=True)
class Retry:
    """With the settings as they now are. After the spending cap, it allows as much again."""


@dataclass(frozen=True, slots=True)
class ChangeModel:
    player: str
    """`mock`, `llm` or `llm@PROFILE`."""


@dataclass(frozen=True, slots=True)
class BotsTakeOver:
    pass


Remedy: TypeAlias = Retry | ChangeModel | BotsTakeOver


class PauseHandler(Protocol):
    """Whoever answers for the models at a table. It is never told of a seat."""

    async def paused(self, reason: InputError) -> Remedy:
        """The match is saved. The remedy is for the model at fault; at the match's cap, for all."""

    def struggling(self, profile: str) -> None:
        """Bots have had to make several of this model's moves."""

    def voice_stopped(self, notice: str) -> None:
        """A voice's model will be called no more. The match goes on in the bots' own words."""


class Unattended:
    async def paused(self, reason: InputError) -> Remedy:
        raise reason

    def struggling(self, profile: str) -> None:
        pass

    def voice_stopped(self, notice: str) -> None:
        logger.warning(one_line(notice))
