"""The services and their list prices, read from presets.toml and prices.toml."""

import datetime
import re
import tomllib
from collections.abc import Mapping
from importlib.resources import files
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from moonhollow.providers.failures import Trouble
from moonhollow.text.typed import folded
from moonhollow.text.user_files import FieldValueError, UserModel

_CACHE_WRITE_SURCHARGE = 0.25
"""Of the input price, at both OpenAI and Anthropic."""
_MATCH_PROMPT_TOKENS = 300_000
_MATCH_REPLY_TOKENS = 12_000

_Price = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class Preset(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    title: str
    dialect: Literal["openai", "anthropic", "ollama", "claude-code", "mock"] = "openai"
    urls: tuple[str, ...] = ()
    """The service's own addresses, the usual one first."""
    example_url: str = ""
    """For a service at which each user has an address of their own."""
    is_local: bool = False
    """Whether it is a server that users run themselves, which charges nothing."""
    relayed_models: tuple[str, ...] = ()
    """The ends of the names of models that a local server passes on to a paid service."""
    needs_key: bool = True
    key_header: str = ""
    """Where the key goes, if not in `Authorization`."""
    key_variables: tuple[str, ...] = ()
    """Variables that may hold a key, which then goes to `urls` and nowhere else."""
    models: tuple[str, ...] = ()
    """Suggestions. Names go stale, so the service's own list replaces them."""
    unlisted_models: tuple[str, ...] = ()
    default_model: str = ""
    length_fields: tuple[str, ...] = ("max_tokens",)
    """Names for the limit on a reply, best first."""
    json_modes: tuple[Literal["schema", "object"], ...] = ("schema", "object")
    """Ways to ask for JSON, best first. Support varies by model, so a rejected one is dropped."""
    thinking_off: tuple[dict[str, Any], ...] = ()
    """Fields that cut thinking short, best first, and dropped in the same way."""
    conversation_field: str = ""
    cache_marks_for: str = ""
    """The start of the names of models that cache only when told to."""
    caches_schema: bool = False
    """Whether the schema goes ahead of the prompt, so that a new one would miss the whole cache."""
    enforces_bounds: bool = False
    """Whether a schema can limit lengths. A small model would spend all its room on the motive."""
    reports_cost: bool = False
    """Whether each reply says what it cost, in dollars."""
    codes: dict[str, Trouble] = {}
    """Error codes of its own. They count before the patterns in failures.toml."""
    refusal: str = ""
    """Words of a filter that answers as if it were the model."""
    context_tokens: int | None = None
    """What to ask for, where the request sets the context."""
    deadline: float = 120
    """Seconds for one call, retries included."""

    @property
    def over_http(self) -> bool:
        return self.dialect in ("openai", "anthropic", "ollama")


PRESETS = TypeAdapter(dict[str, Preset]).validate_python(
    tomllib.loads((files("moonhollow.providers") / "presets.toml").read_text(encoding="utf-8"))
)


def preset_named(name: str) -> str:
    """The preset that a person means by `DeepSeek`, `llama.cpp` or `lm_studio`."""
    for known, preset in PRESETS.items():
        if _letters(name) in (_letters(known), _letters(preset.title)):
            return known
    shown = name if len(name) < 20 else f"{name[:3]}…"  # It may be a key, on the wrong line.
    raise FieldValueError("providers.unknown_preset", name=shown, known=", ".join(PRESETS))


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", folded(name))


class Prices(UserModel):
    """A model's prices, in dollars a million tokens."""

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
