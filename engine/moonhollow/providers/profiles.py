"""Profiles: a named service and model. They are saved in settings and matches, so hold no key."""

import hashlib
import json
import re
import unicodedata
from collections.abc import Mapping
from enum import StrEnum, auto
from typing import Annotated, ClassVar, Self
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    ConfigDict,
    Field,
    JsonValue,
    StringConstraints,
    model_validator,
)

from moonhollow.providers.addresses import clean_url, is_nearby
from moonhollow.providers.presets import FREE, PRESETS, Preset, Prices, list_prices, preset_named
from moonhollow.text.typed import folded
from moonhollow.text.user_files import FieldValueError, UserModel

MAX_PROFILE_NAME = 40
MAX_PARALLEL = 32
CONTEXT_TOKENS = range(1024, 10_000_001)
STARTING_CAP = 2.0
"""Dollars a match: about three usual matches of a mid-priced model."""
HIDDEN = "[key]"

_NO_PART_IN_PLAY = {"name", "prices", "spending_cap", "parallel"}
_SECRET_HEADER = re.compile(r"auth|key|token|secret|cookie|password|signature", re.IGNORECASE)
_KEY = re.compile(r"\b(sk-|gsk_|AIza)[\w-]{20,}")
_OUR_FIELDS = {"model", "messages"}
OTHER_WORDS_FOR_A_CAP = (
    "cap",
    "budget",
    "maxcost",
    "maxspend",
    "costlimit",
    "spendlimit",
    "spendinglimit",
)

_Context = Annotated[int, Field(ge=CONTEXT_TOKENS[0], le=CONTEXT_TOKENS[-1])]


def clean_model(typed: str) -> str:
    name = unicodedata.normalize("NFKC", typed).strip()
    if _KEY.fullmatch(name):
        raise FieldValueError("providers.key_as_model")
    return name


def clean_extra_fields(fields: Mapping[str, JsonValue]) -> dict[str, JsonValue]:
    if ours := _OUR_FIELDS & fields.keys():
        raise FieldValueError("providers.our_field", name=min(ours))
    if _KEY.search(json.dumps(fields)):
        raise FieldValueError("providers.key_as_field")
    return dict(fields)


def clean_headers(typed: Mapping[str, str]) -> dict[str, str]:
    headers = {}
    for number, pair in enumerate(typed.items(), 1):
        name, value = (unicodedata.normalize("NFKC", part).strip() for part in pair)
        if not (re.fullmatch(r"[A-Za-z0-9_.-]+", name) and re.fullmatch(r"[ -~]+", value)):
            raise FieldValueError("providers.bad_header", number=number)
        headers[name] = value
    return headers


_ExtraFields = Annotated[dict[str, JsonValue], AfterValidator(clean_extra_fields)]
_Headers = Annotated[dict[str, str], AfterValidator(clean_headers)]


class Origin(StrEnum):
    """Where variables are set, the nearest place first."""

    PROCESS = auto()
    CURRENT_FOLDER = auto()
    SETTINGS_FOLDER = auto()


class Profile(UserModel):
    # A refused address may hold a password, which the error must not repeat.
    model_config = ConfigDict(hide_input_in_errors=True)
    mistaken_keys: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(OTHER_WORDS_FOR_A_CAP, "spending_cap"),
        **dict.fromkeys(("provider", "service"), "preset"),
        **dict.fromkeys(("url", "address", "apibase", "apiurl", "endpoint", "host"), "base_url"),
        **dict.fromkeys(("modelname", "modelid"), "model"),
        **dict.fromkeys(("context", "numctx", "contextlength", "contextwindow"), "context_tokens"),
        **dict.fromkeys(("extrabody", "temperature", "maxtokens"), "extra_fields"),
        "pricing": "prices",
        "extraheaders": "headers",
    }

    name: Annotated[
        str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_PROFILE_NAME)
    ]
    preset: Annotated[str, AfterValidator(preset_named)] = "custom"
    base_url: Annotated[str, AfterValidator(clean_url)] = ""
    """Empty for the preset's usual address."""
    model: Annotated[str, AfterValidator(clean_model)] = ""
    """Empty for the preset's default, or the only model that the service lists."""
    prices: Prices | None = None
    """The user's own. Read `known_prices`, which also knows the list prices."""
    spending_cap: float | None = Field(default=None, gt=0, allow_inf_nan=False)
    """Dollars a match, for this profile's calls."""
    context_tokens: _Context | None = None
    """Read `context_limit`, which also knows the preset's."""
    parallel: int = Field(default=4, ge=1, le=MAX_PARALLEL)
    belief_read: bool = True
    """Whether prompts carry the belief model's read of the table."""
    thinking: bool = False
    """Whether to leave a reasoning model's slow, costly thinking on."""
    extra_fields: _ExtraFields = Field(default_factory=dict)
    """Merged into the body of each request. None removes a field."""
    headers: _Headers = Field(default_factory=dict, repr=False)
    """Sent with each request. They may be secret: record a profile `without_secrets`."""

    # Private, so that no file can claim the key for an address of its choosing.
    _entrusted: tuple[str, Origin] | None = None

    @model_validator(mode="before")
    @classmethod
    def _holds_no_key(cls, data: object) -> object:
        for name in data if isinstance(data, dict) else ():
            if re.fullmatch(r"(api.?)?(key|token)", folded(str(name))):
                raise FieldValueError("providers.key_in_profile")
        return data

    @property
    def service(self) -> Preset:
        return PRESETS[self.preset]

    @property
    def title(self) -> str:
        """What messages call its service."""
        return self.url if self.preset == "custom" else self.service.title

    @property
    def url(self) -> str:
        """Without the query. This is the address that a key belongs to."""
        given, preset = self.base_url.partition("?")[0], self.service
        usual = next(iter(preset.urls), "")
        if not given or given in preset.urls:
            return given or usual
        if not urlsplit(given).path:
            return given + urlsplit(usual or preset.example_url).path
        return given

    @property
    def query(self) -> str:
        return self.base_url.partition("?")[2]

    @property
    def address(self) -> str:
        """With the query."""
        return f"{self.url}?{self.query}" if self.query else self.url

    @property
    def context_limit(self) -> int | None:
        """Tokens that a request and its reply must fit in. None leaves the service to object."""
        return self.context_tokens or self.service.context_tokens

    @property
    def identity(self) -> str:
        """The same for two profiles that play alike. A new field counts unless it is left out."""
        fields = self.model_dump(mode="json", exclude=_NO_PART_IN_PLAY, exclude_defaults=True)
        resolved = {
            "preset": self.preset,
            "base_url": self.address,
            "model": self.model or self.service.default_model,
            "context_tokens": self.context_limit,
            # A header may choose the model, under any name. One that holds a key cannot.
            "headers": {
                name.lower(): hashlib.sha256(value.encode()).hexdigest()[:12]
                for name, value in self.headers.items()
                if name not in self.secret_headers
            },
        }
        return json.dumps(fields | resolved, sort_keys=True)

    @property
    def is_free(self) -> bool:
        """A custom address is not, even on this computer: it may be a gateway to a paid service."""
        preset = self.service
        is_relayed = self.model.endswith(preset.relayed_models)
        return self.preset == "mock" or (preset.is_local and is_nearby(self.url) and not is_relayed)

    @property
    def usual_prices(self) -> Prices | None:
        """What counts if the user gives none."""
        return FREE if self.is_free else list_prices(self.preset, self.model)

    @property
    def known_prices(self) -> Prices | None:
        return self.prices or self.usual_prices

    @property
    def has_unknown_cost(self) -> bool:
        """Whether its calls may cost money that a spending cap cannot count."""
        return not (self.known_prices or self.service.reports_cost)

    @property
    def starting_cap(self) -> float | None:
        """For a new profile. A server of the user's own gets none, unless it can be counted."""
        is_here = bool(self.url) and is_nearby(self.url) and not self.service.is_local
        is_own_server = is_here and self.has_unknown_cost
        return None if self.is_free or is_own_server else STARTING_CAP

    @property
    def secret_headers(self) -> dict[str, str]:
        """Those that are named like credentials."""
        return {name: value for name, value in self.headers.items() if _SECRET_HEADER.search(name)}

    @property
    def secrets(self) -> list[str]:
        """Without any scheme, such as `Bearer`."""
        return [value.split()[-1] for value in self.secret_headers.values()]

    def without_secrets(self) -> Self:
        return self.changed(headers=dict.fromkeys(self.headers, HIDDEN))

    def is_entrusted_by(self, origin: Origin) -> bool:
        """Whether the MOONHOLLOW_API_KEY that is set there is meant for this address."""
        return self._entrusted == (self.url, origin)

    def entrusted(self, origin: Origin = Origin.PROCESS) -> Self:
        profile = self.model_copy()
        profile._entrusted = (self.url, origin)
        return profile


def same_name(one: str, other: str) -> bool:
    first, second = (folded(n).split() for n in (one, other))
    return first == second


MOCK = Profile(name="mock", preset="mock", model="mock")
