"""The table of services, read from presets.toml."""

import re
import tomllib
from importlib.resources import files
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, TypeAdapter

from moonhollow.providers.failures import Trouble
from moonhollow.text.typed import folded
from moonhollow.text.user_files import FieldValueError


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
