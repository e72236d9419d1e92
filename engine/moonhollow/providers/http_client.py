"""The HTTP client for one service: its key and proxy, and reading what comes back."""

import asyncio
import ipaddress
import json
import math
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import reduce
from typing import Any
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import httpx
from socksio import ProtocolError as SocksError

from moonhollow.background import in_background
from moonhollow.providers.addresses import is_loopback
from moonhollow.providers.chat import Fault, ServiceError
from moonhollow.providers.environment import read_environment
from moonhollow.providers.failures import Rejection, Trouble, diagnose, error_in, read_failure
from moonhollow.providers.keys import Key, find_key, hide, hide_traces
from moonhollow.providers.profiles import Profile
from moonhollow.text.errors import InputError

_TIMEOUT = httpx.Timeout(None, connect=10)


class HttpClient:
    def __init__(
        self, profile: Profile, url: str, headers: Callable[[str | None], dict[str, str]]
    ) -> None:
        self._profile = profile
        self._url = url
        self._headers = headers
        self._opening = asyncio.Lock()
        self._client: httpx.AsyncClient | None = None
        self._key: Key | None = None
        self._is_key_accepted = False

    async def send(self, path: str, body: dict[str, Any] | None = None) -> dict[str, Any]:
        """POST the body, or GET. Raises `Rejection` for anything but a JSON object of success."""
        client, key = await self._open()
        headers = httpx.Headers(self._headers(key.secret if key else None))
        headers.update(self._profile.headers)
        url = self._url + path
        if query := self._profile.query:
            url += f"{'&' if '?' in path else '?'}{query}"
        try:
            if body is None:
                response = await client.get(url, headers=headers)
            else:
                headers["Content-Type"] = "application/json"
                data = json.dumps(body, ensure_ascii=False).encode(errors="replace")
                response = await client.post(url, headers=headers, content=data)
            answer = self._read(response)
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError, SocksError) as error:
            rejection = Rejection(Trouble.UNREACHABLE, str(error))
        except (httpx.InvalidURL, UnicodeError):
            rejection = Rejection(Trouble.WRONG_ADDRESS)
        except httpx.HTTPError as error:
            rejection = Rejection(Trouble.SERVER_ERROR, str(error))
        except Rejection as error:
            rejection = error
        else:
            self._is_key_accepted = True
            return answer
        # Look the key up again next time: the user may put it right, then press Retry.
        self._is_key_accepted = False
        if rejection.trouble is Trouble.BAD_KEY and not self._secrets:
            raise await in_background(self._no_key)
        said = reduce(hide_traces, self._secrets, rejection.said)
        raise Rejection(rejection.trouble, said, rejection.retry_after)

    def without_key(self, text: str) -> str:
        return reduce(hide, self._secrets, text)

    async def aclose(self) -> None:
        client, self._client = self._client, None
        if client:
            await client.aclose()

    @property
    def _secrets(self) -> list[str]:
        return self._profile.secrets + ([self._key.secret] if self._key else [])

    async def _open(self) -> tuple[httpx.AsyncClient, Key | None]:
        async with self._opening:
            if not self._is_key_accepted:
                self._key = await in_background(self._find_key)
            # Loading the certificates is slow enough to make a window stutter.
            self._client = self._client or await in_background(self._new_client)
            return self._client, self._key

    def _find_key(self) -> Key | None:
        profile = self._profile
        if not profile.url:
            raise ServiceError(Fault.SETUP, "providers.no_url")
        try:
            key = find_key(profile)
        except InputError as error:
            if isinstance(error, ServiceError):
                raise
            raise ServiceError(Fault.SETUP, error.key, **error.values) from None
        needs_key = profile.service.needs_key and profile.url in profile.service.urls
        if needs_key and not (key or profile.secrets):
            raise self._no_key()
        return key

    def _no_key(self) -> ServiceError:
        is_held_back = any(place.key for place in read_environment())
        key = "providers.key_for_elsewhere" if is_held_back else "providers.no_key"
        return ServiceError(Fault.BAD_KEY, key, service=self._profile.title, url=self._profile.url)

    def _new_client(self) -> httpx.AsyncClient:
        try:
            # A client with a transport of its own leaves the environment's proxies unread.
            transport = httpx.AsyncHTTPTransport(proxy=proxy_for(self._url))
            return httpx.AsyncClient(timeout=_TIMEOUT, transport=transport)
        except (ValueError, ImportError, OSError, httpx.InvalidURL):
            raise ServiceError(Fault.SETUP, "providers.bad_proxy") from None

    def _read(self, response: httpx.Response) -> dict[str, Any]:
        text = response.content.decode("utf-8-sig", "replace").strip()
        body = _body_in(text)
        if body is None and response.is_success:
            is_cut_off = not text or text.startswith(("{", "data:", "event:", ":"))
            raise Rejection(Trouble.SERVER_ERROR if is_cut_off else Trouble.WRONG_ADDRESS)
        status = response.status_code
        if body is None:
            error: object = f"HTTP {status} {'' if text.startswith('<') else text}"
        elif not (error := error_in(body)) and response.is_success:
            return body
        failure = read_failure(status, error or body, retry_after(response.headers))
        trouble = diagnose(failure, self._profile.service.codes)
        raise Rejection(trouble, failure.said or f"HTTP {status}", failure.retry_after)


def _body_in(text: str) -> dict[str, Any] | None:
    try:
        body = json.loads(text.removesuffix("data: [DONE]"))  # Some gateways end every body so.
    except ValueError:
        return joined_stream(text)
    match body:
        case dict():
            return body
        case [{"error": error}, *_]:  # Gemini's errors
            return {"error": error}
        case list():  # Together's models
            return {"data": body}
    return None


def proxy_for(url: str) -> str | None:
    """httpx reads the same variables, but one entry that it does not know makes it refuse all."""
    parts, proxies = urlsplit(url), getproxies()
    proxy = (proxies.get(parts.scheme) or proxies.get("all") or "").strip()
    if not proxy or is_loopback(url) or proxy_bypass(parts.netloc):
        return None
    if any(
        _covers(entry.strip(), parts.hostname or "") for entry in proxies.get("no", "").split(",")
    ):
        return None
    # GNOME and Clash write socks:// for SOCKS5.
    return re.sub(r"(?i)^socks://", "socks5://", proxy) if "://" in proxy else f"http://{proxy}"


def _covers(entry: str, host: str) -> bool:
    """The entries of NO_PROXY that urllib passes over: wildcards, and ranges of addresses."""
    with suppress(ValueError):
        return ipaddress.ip_address(host) in ipaddress.ip_network(entry, strict=False)
    return entry.startswith("*") and host.endswith(entry[1:].lower())


def joined_stream(text: str) -> dict[str, Any] | None:
    """Some servers stream whatever they are told. The whole body, or None if it broke off."""
    chunks = []
    # Not splitlines, which would also split at characters that JSON leaves unescaped.
    for line in text.split("\n"):
        with suppress(ValueError):
            if isinstance(chunk := json.loads(line.removeprefix("data:")), dict):
                chunks.append(chunk)
    if failed := next(filter(error_in, chunks), None):
        return failed
    if any(chunk.get("type") == "message_start" for chunk in chunks):
        return _anthropic_message(chunks)
    return _chat_completion(chunks, is_done=text.endswith("[DONE]"))


def _chat_completion(chunks: list[dict[str, Any]], *, is_done: bool) -> dict[str, Any] | None:
    message: dict[str, str] = {}
    finish = usage = None
    for chunk in chunks:
        usage = chunk.get("usage") or usage
        match chunk.get("choices"):
            case [{"delta": dict(delta)} as choice, *_]:
                for name, piece in delta.items():
                    if isinstance(piece, str):
                        message[name] = message.get(name, "") + piece
                finish = choice.get("finish_reason") or finish
            case [{"message": dict()}, *_]:
                return chunk
    if not (finish or is_done):
        return None
    return {"choices": [{"message": message, "finish_reason": finish}], "usage": usage}


def _anthropic_message(chunks: list[dict[str, Any]]) -> dict[str, Any] | None:
    text, stop_reason = "", None
    usage: dict[str, object] = {}
    for chunk in chunks:
        match chunk:
            case {"message": {"usage": dict(counts)}} | {"usage": dict(counts)}:
                usage |= {name: count for name, count in counts.items() if count is not None}
        match chunk.get("delta"):
            case {"text": str(piece)}:
                text += piece
            case {"stop_reason": str(reason)}:
                stop_reason = reason
    content = [{"type": "text", "text": text}]
    return {"content": content, "stop_reason": stop_reason, "usage": usage} if stop_reason else None


def retry_after(headers: Mapping[str, str]) -> float | None:
    """Seconds to wait, from a header that gives either those or a date."""
    value = headers.get("retry-after", "")
    with suppress(ValueError):
        return max(0, seconds) if math.isfinite(seconds := float(value)) else None
    with suppress(ValueError):
        # By the service's own clock where it shows it, since ours may be wrong.
        now = _date(headers["date"]) if "date" in headers else datetime.now(UTC)
        return max(0, (_date(value) - now).total_seconds())
    return None


def _date(text: str) -> datetime:
    date = parsedate_to_datetime(text)
    return date if date.tzinfo else date.replace(tzinfo=UTC)
