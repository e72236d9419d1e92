"""What tokens cost, and the services' list prices, read from prices.toml."""

import datetime
import tomllib
from collections.abc import Mapping
from importlib.resources import files
from typing import Annotated, ClassVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from moonhollow.text.user_files import UserModel

_CACHE_WRITE_SURCHARGE = 0.25
"""Of the input price, at both OpenAI and Anthropic."""
_MATCH_PROMPT_TOKENS = 300_000
_MATCH_REPLY_TOKENS = 12_000

_Price = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class Prices(UserModel):
    """A model's prices, in dollars a million tokens."""

    model_config = ConfigDict(frozen=True)
    mistaken_keys: ClassVar[Mapping[str, str]] = {
        "input": "prompt",
        "output": "completion",
        **dict.fromkeys(("cachedinput", "cacheread"), "cached"),
    }

    prompt: _Price
    completion: _Price
    cached: _Price | None = None
    """None charges cached tokens like any others."""

    def cost(self, prompt: int, cached: int, completion: int, written: int = 0) -> float:
        """`prompt` includes the tokens read from the cache, and those `written` to it."""
        rate = self.prompt if self.cached is None else self.cached
        fresh = max(0, prompt - cached) + _CACHE_WRITE_SURCHARGE * written
        return (fresh * self.prompt + cached * rate + completion * self.completion) / 1e6

    @property
    def match_cost(self) -> float:
        """Of a usual match with eight model seats, if nothing is cached."""
        return self.cost(_MATCH_PROMPT_TOKENS, 0, _MATCH_REPLY_TOKENS)


FREE = Prices(prompt=0, completion=0)


class PriceList(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    source: str
    date: datetime.date
    models: dict[str, Prices]
    """By name, in lower case."""


PRICE_LISTS = TypeAdapter(dict[str, PriceList]).validate_python(
    tomllib.loads((files("moonhollow.providers") / "prices.toml").read_text(encoding="utf-8"))
)


def list_prices(preset: str, model: str) -> Prices | None:
    """Only for the very name: a model one version on may cost several times as much."""
    listed = PRICE_LISTS.get(preset)
    return listed.models.get(model.lower()) if listed else None
