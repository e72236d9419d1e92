"""Finding the error in a service's answer, and putting it into words for the user."""

from collections.abc import Mapping
from http import HTTPStatus
from itertools import chain
from typing import Any

from moonhollow.providers.addresses import is_loopback
from moonhollow.providers.chat import ContextOverflow, Fault, ServiceError
from moonhollow.providers.failures import REMEDIES, Failure, Remedy, Trouble
from moonhollow.providers.profiles import Profile

_FAULTS = {
    Trouble.BAD_KEY: Fault.BAD_KEY,
    Trouble.FORBIDDEN: Fault.BAD_KEY,
    Trouble.EMPTY_BALANCE: Fault.EMPTY_BALANCE,
    Trouble.SPEND_LIMIT: Fault.EMPTY_BALANCE,
    Trouble.UNKNOWN_MODEL: Fault.UNKNOWN_MODEL,
    Trouble.WRONG_ADDRESS: Fault.SETUP,
    Trouble.DATA_POLICY: Fault.SETUP,
    Trouble.MISSING_HEADER: Fault.SETUP,
    Trouble.BAD_REQUEST: Fault.BAD_REQUEST,
}
_LONGEST_ERROR = 2000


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

    def as_error(self, profile: Profile) -> ServiceError | ContextOverflow:
        if self.remedy is Remedy.SHRINK:
            return ContextOverflow()
        key = f"providers.trouble.{self.trouble}"
        if self.trouble is Trouble.UNREACHABLE and is_loopback(profile.url):
            key = "providers.not_running"
        elif self.trouble is Trouble.BAD_KEY and not profile.service.over_http:
            key = "providers.signed_out"
        kind = _FAULTS.get(self.trouble, Fault.OUTAGE)
        service = service_name(profile)
        error = ServiceError(kind, key, service=service, url=profile.url, model=profile.model)
        printable = "".join(c if c.isprintable() else " " for c in self.said[:300])
        if said := " ".join(printable.split()):
            return ServiceError(kind, "providers.with_details", problem=error, said=said)
        return error


def service_name(profile: Profile) -> str:
    return profile.url if profile.preset == "custom" else profile.service.title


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
