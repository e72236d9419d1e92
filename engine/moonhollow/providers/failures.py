"""Every way in which a call fails: finding the error in an answer, and what is done about it."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from http import HTTPStatus
from importlib.resources import files
from itertools import chain
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

_LONGEST_ERROR = 2000


class Trouble(StrEnum):
    """What a service's error comes down to."""

    BUSY = auto()
    SERVER_ERROR = auto()
    UNREACHABLE = auto()
    TOO_SLOW = auto()
    BAD_KEY = auto()
    FORBIDDEN = auto()
    EMPTY_BALANCE = auto()
    SPEND_LIMIT = auto()
    DATA_POLICY = auto()
    MISSING_HEADER = auto()
    UNKNOWN_MODEL = auto()
    WRONG_ADDRESS = auto()
    BAD_REQUEST = auto()
    OVERFLOW = auto()
    FILTERED = auto()
    SPOILED = auto()
    CUT_OFF = auto()


class Remedy(StrEnum):
    """What is done about a failed call."""

    RETRY = auto()
    """Wait, and send it again unchanged."""
    SHRINK = auto()
    """The player summarises old days."""
    CHANGE_FORM = auto()
    """Send it in another form. When none is left, stop."""
    LOSE_MOVE = auto()
    """The player asks again, and in the end a bot makes that one move."""
    STOP = auto()
    """Pause the match, and say why."""


REMEDIES = dict.fromkeys(Trouble, Remedy.STOP) | {
    Trouble.BUSY: Remedy.RETRY,
    Trouble.SERVER_ERROR: Remedy.RETRY,
    Trouble.OVERFLOW: Remedy.SHRINK,
    Trouble.BAD_REQUEST: Remedy.CHANGE_FORM,
    Trouble.FILTERED: Remedy.LOSE_MOVE,
    Trouble.SPOILED: Remedy.LOSE_MOVE,
    Trouble.CUT_OFF: Remedy.LOSE_MOVE,
}


@dataclass(frozen=True, slots=True)
class Failure:
    """An error, as the service gave it."""

    status: int
    """200 where it came with none of its own."""
    said: str = ""
    codes: tuple[str, ...] = ()
    """The most telling first."""
    small_print: str = ""
    """It helps to tell what went wrong, but may quote the match, so it is never shown."""
    retry_after: float | None = None


class _Worded(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    words: tuple[str, ...] = ("",)
    """Patterns, any of which may be found in the error."""

    def found_in(self, text: str) -> re.Match[str] | None:
        matches = (re.search(pattern, text, re.IGNORECASE) for pattern in self.words)
        return next(filter(None, matches), None)


class ErrorPattern(_Worded):
    """Words and a status by which an error is known."""

    trouble: Trouble
    status: str = "..."
    """A pattern for the whole status."""
    retry_after: bool | None = None
    """Whether the service must have said when to try again, or must not."""

    def fits(self, failure: Failure) -> bool:
        return bool(
            re.fullmatch(self.status, str(failure.status))
            and self.retry_after in (None, failure.retry_after is not None)
            and self.found_in(f"{failure.said}\n{failure.small_print}")
        )


class RequestFix(_Worded):
    """A rejection that says what form of request the service wants."""

    change: Literal[
        "add_fields",
        "other_length_field",
        "fewer_tokens",
        "no_system_role",
        "no_conversation_field",
        "plainer_json",
        "other_thinking_switch",
    ]
    fields: dict[str, Any] = {}


class _FailureTable(BaseModel):
    patterns: tuple[ErrorPattern, ...]
    fixes: tuple[RequestFix, ...]


_TABLE = _FailureTable.model_validate(
    tomllib.loads((files("moonhollow.providers") / "failures.toml").read_text(encoding="utf-8"))
)
REQUEST_FIXES = _TABLE.fixes


def diagnose(failure: Failure, own_codes: Mapping[str, Trouble] = {}) -> Trouble:
    """The service's own codes count first, then its words, and the status last."""
    by_code = (own_codes[code] for code in failure.codes if code in own_codes)
    by_pattern = (pattern.trouble for pattern in _TABLE.patterns if pattern.fits(failure))
    return next(by_code, None) or next(by_pattern, Trouble.SERVER_ERROR)


class Rejection(Exception):
    """One attempt that failed. It never leaves this package."""

    def __init__(self, trouble: Trouble, said: str = "", retry_after: float | None = None) -> None:
        super().__init__(trouble)
        self.trouble = trouble
        self.said = said
        """The service's own words, with any key hidden."""
        self.retry_after = retry_after

    @property
    def remedy(self) -> Remedy:
        return REMEDIES[self.trouble]


def error_in(body: Mapping[str, Any]) -> object:
    """The error that a body carries, whatever its status, in any of the places services use."""
    match body:
        case {"base_resp": {"status_code": code} as outcome} if code:  # MiniMax
            return {"code": code, "message": outcome.get("status_msg")}
    choices = body.get("choices")
    holders = [body, body.get("x_groq"), *(choices if isinstance(choices, list) else ())]
    errors = (holder.get("error") for holder in holders if isinstance(holder, dict))
    return next(filter(None, errors), None)


def read_failure(status: int, error: object, retry_after: float | None = None) -> Failure:
    """The error may be an object or just a string."""
    if not isinstance(error, dict):
        return Failure(status, str(error)[:_LONGEST_ERROR], retry_after=retry_after)
    fields = dict(error)
    for inner in (error.get("metadata"), error.get("details")):
        if isinstance(inner, dict):
            fields = inner | fields
    if isinstance(problems := fields.get("detail"), list):
        # FastAPI's list of bad fields. It repeats the request, whose words would mislead.
        told = (_texts(each, "loc", "msg") for each in problems if isinstance(each, dict))
        fields["detail"] = " ".join(chain.from_iterable(told))
    said = " ".join(_texts(fields, "message", "msg", "detail", "raw"))[:_LONGEST_ERROR]
    codes = tuple(dict.fromkeys(_texts(fields, "error_type", "error_code", "type", "code")))
    code = str(fields.get("code"))
    if status == HTTPStatus.OK and code.isdecimal() and len(code) == 3:
        status = int(code)
    small_print = " ".join(_texts(fields, "failed_generation", "details"))[:_LONGEST_ERROR]
    said = f"{said} ({', '.join(codes)})" if codes else said
    return Failure(status, said, codes, small_print, retry_after)


def _texts(fields: Mapping[str, Any], *names: str) -> list[str]:
    return [str(fields[name]) for name in names if fields.get(name)]
