"""The base of the HTTP dialects: the model list, and finding the request form that a model takes.

Each request goes in the best form known. If it is rejected, the service's words are looked up in
failures.toml for a fix, or else plainer forms are tried in turn. What works is kept for the next.
"""

import re
from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self

from pydantic import AliasChoices, BaseModel, Field, ValidationError, model_validator

from moonhollow.providers.chat import (
    Fault,
    Message,
    Reply,
    Request,
    ServiceError,
    Usage,
    estimate_tokens,
)
from moonhollow.providers.failures import REQUEST_FIXES, Rejection, Remedy, RequestFix, Trouble
from moonhollow.providers.http_client import HttpClient
from moonhollow.providers.profiles import Profile
from moonhollow.providers.service import RetryPolicy, Service

_THINKING_ROOM = 4096
"""Thinking is paid for out of the reply's tokens."""
_GUESSES_TO_LEARN = 3
"""A form that was only guessed is kept once this many requests in a row have needed a guess."""


@dataclass(frozen=True, slots=True)
class RequestForm:
    """The parts of a request that one model takes and the next, at one service, rejects.

    Each tuple lists alternatives, of which the first is in use.
    """

    length_fields: tuple[str, ...]
    json_modes: tuple[str, ...]
    thinking_switches: tuple[dict[str, Any], ...]
    extra_tokens: int
    conversation_field: str
    most_tokens: int | None = None
    has_system_role: bool = True
    wanted_fields: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def best(cls, profile: Profile) -> Self:
        preset = profile.service
        return cls(
            preset.length_fields,
            preset.json_modes,
            () if profile.thinking else preset.thinking_off,
            _THINKING_ROOM if profile.thinking else 0,
            preset.conversation_field,
        )

    @property
    def json_mode(self) -> str | None:
        return next(iter(self.json_modes), None)

    def room(self, request: Request) -> int:
        wanted = request.max_tokens + self.extra_tokens
        return min(wanted, self.most_tokens or wanted)

    @property
    def switches(self) -> dict[str, Any]:
        return {**next(iter(self.thinking_switches), {}), **self.wanted_fields}

    def messages(self, request: Request) -> tuple[Message, ...]:
        if self.has_system_role:
            return request.messages
        rules = [each.content for each in request.messages if each.role == "system"]
        first, *rest = (each for each in request.messages if each.role != "system")
        return (Message(first.role, "\n\n".join([*rules, first.content])), *rest)

    def as_asked(self, complaint: str, request: Request) -> Self | None:
        """The form that a rejection asks for, if it asks for one."""
        for fix in REQUEST_FIXES:
            found = fix.found_in(complaint)
            if found and (fixed := self._apply(fix, found, request)) != self:
                return fixed
        return None

    def plainer(self, request: Request) -> Self | None:
        """A guess, for a rejection that gives no reason."""
        guesses = (self._other_thinking_switch(), self._plainer_json(request))
        return next((guess for guess in guesses if guess != self), None)

    def _apply(self, fix: RequestFix, found: re.Match[str], request: Request) -> Self:
        match fix.change:
            case "add_fields":
                return replace(self, wanted_fields={**self.wanted_fields, **fix.fields})
            case "other_length_field":
                return replace(self, length_fields=self.length_fields[1:] or self.length_fields)
            case "fewer_tokens":
                most = int(found["most"])
                return replace(self, most_tokens=most) if most < self.room(request) else self
            case "no_system_role":
                return replace(self, has_system_role=False)
            case "no_conversation_field":
                return replace(self, conversation_field="")
            case "plainer_json":
                return self._plainer_json(request)
            case "other_thinking_switch":
                return self._other_thinking_switch()

    def _plainer_json(self, request: Request) -> Self:
        return self if request.schema is None else replace(self, json_modes=self.json_modes[1:])

    def _other_thinking_switch(self) -> Self:
        return replace(self, thinking_switches=self.thinking_switches[1:])


class ResponsePart(BaseModel):
    """Part of a response. Services send null and leave a field out to mean the same."""

    @model_validator(mode="before")
    @classmethod
    def _drop_nulls(cls, data: object) -> object:
        if isinstance(data, dict):
            return {name: value for name, value in data.items() if value is not None}
        return data


class _Model(ResponsePart):
    id: str = Field(validation_alias=AliasChoices("id", "name"))


class _Models(ResponsePart):
    data: list[_Model] = Field(default=[], validation_alias=AliasChoices("data", "models"))


class HttpService(Service):
    chat_path: ClassVar[str]
    models_path: ClassVar[str] = "/models"

    def __init__(self, profile: Profile, retry: RetryPolicy | None = None) -> None:
        super().__init__(profile, retry)
        self._http = HttpClient(profile, self._base_url(), self._headers)
        self._form = RequestForm.best(profile)
        self._guesses = 0

    async def models(self) -> list[str]:
        return await self._with_retries(self._list_models)

    async def aclose(self) -> None:
        await self._http.aclose()

    def _base_url(self) -> str:
        return self._profile.url

    def _headers(self, key: str | None) -> dict[str, str]:
        if not key:
            return {}
        name = self._profile.service.key_header
        return {name: key} if name else {"Authorization": f"Bearer {key}"}

    @abstractmethod
    def _write(self, request: Request, form: RequestForm) -> dict[str, Any]: ...

    @abstractmethod
    def _read(self, body: dict[str, Any], request: Request) -> Reply: ...

    async def _attempt(self, request: Request) -> Reply:
        if not self._profile.model:
            await self._adopt_only_model()
        body = await self._negotiate(request)
        try:
            reply = self._read(body, request)
        except ValidationError:
            raise Rejection(Trouble.WRONG_ADDRESS) from None
        if not reply.usage.prompt:  # The service counts no tokens, but a cap must.
            written = reply.usage.completion or estimate_tokens(reply.text)
            cost = (reply.usage.cost or None) if self._profile.service.reports_cost else None
            reply = replace(reply, usage=Usage(request.estimated_tokens, 0, written, cost))
        return replace(reply, text=self._http.without_key(reply.text))

    async def _negotiate(self, request: Request) -> dict[str, Any]:
        """A form that the service asks for is kept. One odd rejection changes nothing for good."""
        first = asked_for = form = self._form
        while True:
            sent = _merged(self._write(request, form), self._profile.extra_fields)
            try:
                body = await self._http.send(self.chat_path, sent)
                break
            except Rejection as rejection:
                if rejection.remedy is not Remedy.CHANGE_FORM:
                    raise
                if fixed := form.as_asked(rejection.said, request):
                    asked_for, form = fixed if form is asked_for else asked_for, fixed
                elif guess := form.plainer(request):
                    form = guess
                else:
                    raise
        self._guesses = 0 if form is asked_for else self._guesses + 1
        if form is not first:
            self._form = form if self._guesses >= _GUESSES_TO_LEARN else asked_for
        return body

    async def _list_models(self) -> list[str]:
        try:
            listed = _Models.model_validate(await self._http.send(self.models_path)).data
        except ValidationError:
            raise Rejection(Trouble.WRONG_ADDRESS) from None
        # Gemini lists its models with a prefix that it does not need.
        names = {self._http.without_key(model.id).removeprefix("models/") for model in listed}
        return sorted(names.union(self._profile.service.unlisted_models), key=str.casefold)

    async def _adopt_only_model(self) -> None:
        # An Azure deployment's address names its model.
        names = re.findall(r"/deployments/([^/]+)$", self._profile.url) or await self._list_models()
        if len(names) != 1:
            key = "providers.choose_model" if names else "providers.no_models"
            raise ServiceError(Fault.SETUP, key, known=", ".join(names[:5]))
        self._profile = self._profile.model_copy(update={"model": names[0]})


def _merged(body: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(body)
    for name, value in changes.items():
        if value is None:
            merged.pop(name, None)
        elif isinstance(value, dict) and isinstance(merged.get(name), dict):
            merged[name] = _merged(merged[name], value)
        else:
            merged[name] = value
    return merged
