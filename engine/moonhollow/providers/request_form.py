"""A request's form: the parts that one model takes and the next, at one service, rejects."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from moonhollow.providers.chat import Message, Request
from moonhollow.providers.failures import REQUEST_FIXES, RequestFix
from moonhollow.providers.profiles import Profile

_THINKING_ROOM = 4096
"""Thinking is paid for out of the reply's tokens."""


@dataclass(frozen=True, slots=True)
class RequestForm:
    """How requests are written just now. Each tuple is a ladder whose first rung is in use."""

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
