"""Every way in which a call fails, and the one thing that is done about each."""

import re
import tomllib
from dataclasses import dataclass
from enum import StrEnum, auto
from importlib.resources import files
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict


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


REMEDIES = {
    Trouble.BUSY: Remedy.RETRY,
    Trouble.SERVER_ERROR: Remedy.RETRY,
    Trouble.OVERFLOW: Remedy.SHRINK,
    Trouble.BAD_REQUEST: Remedy.CHANGE_FORM,
    Trouble.FILTERED: Remedy.LOSE_MOVE,
    Trouble.SPOILED: Remedy.LOSE_MOVE,
    Trouble.CUT_OFF: Remedy.LOSE_MOVE,
    Trouble.UNREACHABLE: Remedy.STOP,
    Trouble.TOO_SLOW: Remedy.STOP,
    Trouble.BAD_KEY: Remedy.STOP,
    Trouble.FORBIDDEN: Remedy.STOP,
    Trouble.EMPTY_BALANCE: Remedy.STOP,
    Trouble.SPEND_LIMIT: Remedy.STOP,
    Trouble.DATA_POLICY: Remedy.STOP,
    Trouble.MISSING_HEADER: Remedy.STOP,
    Trouble.UNKNOWN_MODEL: Remedy.STOP,
    Trouble.WRONG_ADDRESS: Remedy.STOP,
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


def diagnose(failure: Failure, own_codes: dict[str, Trouble] | None = None) -> Trouble:
    """The service's own codes count first, then its words, and the status last."""
    known = own_codes or {}
    by_code = (known[code] for code in failure.codes if code in known)
    by_pattern = (pattern.trouble for pattern in _TABLE.patterns if pattern.fits(failure))
    return next(by_code, None) or next(by_pattern, Trouble.SERVER_ERROR)
