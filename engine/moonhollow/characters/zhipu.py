"""Zhipu's picture and vision models, through its SDK. Every call blocks: use `in_background`."""

import base64
import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from typing import Any

import httpx

from moonhollow.providers.addresses import is_loopback
from moonhollow.providers.environment import read_environment
from moonhollow.providers.failures import Trouble, diagnose, error_in, read_failure
from moonhollow.providers.http_client import proxy_for
from moonhollow.providers.keys import Key, find_key, hide, hide_traces
from moonhollow.providers.profiles import Origin, Profile
from moonhollow.records.model_settings import entrust
from moonhollow.records.settings import Settings
from moonhollow.text.errors import InputError

PRESET = "zhipu"
MAX_DOWNLOAD_MB = 20
_ABROAD = "https://api.z.ai/"
_PAINTERS_ABROAD = {"cogview-3-flash": "cogview-4-250304", "cogview-4": "cogview-4-250304"}
_TOLD_AS = {
    Trouble.SPEND_LIMIT: Trouble.EMPTY_BALANCE,
    Trouble.DATA_POLICY: Trouble.BAD_REQUEST,
    Trouble.MISSING_HEADER: Trouble.BAD_REQUEST,
    Trouble.CUT_OFF: Trouble.SPOILED,
}
"""Other services' troubles, which have no words of their own here."""
_MARKUP = re.compile(r"<think>.*?(</think>|$)|<\|(begin|end)_of_box\|>|</?answer>", re.DOTALL)


class ZhipuError(InputError):
    def __init__(self, trouble: Trouble, key: str = "", /, **values: object) -> None:
        super().__init__(key or f"characters.zhipu.{_TOLD_AS.get(trouble, trouble)}", **values)
        self.trouble = trouble


def zhipu_profile(settings: Settings) -> Profile:
    """The Zhipu account that the environment or the settings name, or else its usual address.

    A pasted key is saved for this address, so a file in the current folder can name only Zhipu's.
    """
    named = (
        place.service
        for place in read_environment()
        if place.service
        and (
            place.origin is not Origin.CURRENT_FOLDER
            or place.service.url in place.service.service.urls
        )
    )
    profiles = (*named, settings.usual_profile, *settings.profiles)
    usual = Profile(name=PRESET, preset=PRESET)
    return entrust(next((p for p in profiles if p and p.preset == PRESET), usual), settings)


def painter_at(profile: Profile, model: str) -> str:
    """The model, or its nearest kin where the international address does not offer it."""
    return _PAINTERS_ABROAD.get(model, model) if profile.url.startswith(_ABROAD) else model


@dataclass(frozen=True, slots=True)
class Zhipu:
    """A Zhipu account, with its key."""

    profile: Profile
    key: Key
    seconds: float = 120
    """How long any one request may take."""

    @classmethod
    def connect(cls, settings: Settings) -> "Zhipu | None":
        """None if there is no key."""
        profile = zhipu_profile(settings)
        key = find_key(profile)
        return cls(profile, key) if key else None

    def paint(self, model: str, prompt: str, size: str) -> str:
        """The address of the picture, which does not last."""
        reply = self._ask(
            model, lambda sdk: sdk.images.generations(model=model, prompt=prompt, size=size)
        )
        match reply:
            case {"data": [{"url": str(url)}, *_]} if url:
                return url
            case {"content_filter": [_, *_]}:
                raise ZhipuError(Trouble.FILTERED)
        raise ZhipuError(Trouble.SPOILED)

    def look(self, model: str, jpeg: bytes, question: str) -> str:
        content = [
            {"type": "image_url", "image_url": {"url": base64.b64encode(jpeg).decode()}},
            {"type": "text", "text": question},
        ]
        messages = [{"role": "user", "content": content}]
        reply = self._ask(
            model, lambda sdk: sdk.chat.completions.create(model=model, messages=messages)
        )
        match reply:
            case {"choices": [{"finish_reason": "sensitive"}, *_]}:
                raise ZhipuError(Trouble.FILTERED)
            case {"choices": [{"message": {"content": str(text)}}, *_]}:
                pass
            case {"choices": [{"message": {"content": list(parts)}}, *_]}:
                text = "".join(str(p.get("text") or "") for p in parts if isinstance(p, dict))
            case _:
                text = ""
        if text := _MARKUP.sub("", text).strip():
            return hide(text, self.key.secret)
        raise ZhipuError(Trouble.SPOILED)

    def download(self, url: str) -> bytes:
        """Without the key: pictures are served by another host."""
        failed = ZhipuError(Trouble.SPOILED, "characters.zhipu.bad_download")
        deadline, data = time.monotonic() + self.seconds, bytearray()

        def check(request: httpx.Request) -> None:
            # A service on the internet has no business pointing at this computer.
            if is_loopback(str(request.url)) and not is_loopback(self.profile.url):
                raise failed

        try:
            with (
                self._http(url, follow_redirects=True, event_hooks={"request": [check]}) as http,
                http.stream("GET", url) as response,
            ):
                for chunk in response.raise_for_status().iter_bytes():
                    data += chunk
                    if len(data) > MAX_DOWNLOAD_MB * 2**20 or time.monotonic() > deadline:
                        raise failed
        except (httpx.HTTPError, httpx.InvalidURL, ValueError):
            raise failed from None
        return bytes(data)

    def _ask(self, model: str, call: Callable[[Any], Any]) -> dict[str, Any]:
        import zhipuai  # type: ignore[import-untyped]  # It takes 0.4 s.

        with self._http(self.profile.url) as http:
            # Its own retries go by the status alone, and would resend to an empty balance.
            sdk = zhipuai.ZhipuAI(
                api_key=self.key.secret,
                base_url=self.profile.url,
                timeout=self.seconds,
                max_retries=0,
                http_client=http,
                custom_headers=self.profile.headers,
            )
            try:
                reply: dict[str, Any] = call(sdk).model_dump(warnings=False)
            except zhipuai.APITimeoutError:
                raise ZhipuError(Trouble.TOO_SLOW) from None
            except zhipuai.APIStatusError as error:
                raise self._refusal(model, error.response) from None
            except zhipuai.APIConnectionError:
                raise ZhipuError(Trouble.UNREACHABLE, url=self.profile.url) from None
            except (zhipuai.ZhipuAIError, AttributeError, ValueError):
                # It hands back whatever came, such as a hotel's sign-in page.
                raise ZhipuError(Trouble.SPOILED) from None
        return reply

    def _refusal(self, model: str, response: httpx.Response) -> ZhipuError:
        try:
            error = error_in(response.json())
        except (ValueError, AttributeError):
            error = None
        failure = read_failure(response.status_code, error or "")
        trouble = diagnose(failure, self.profile.service.codes)
        hidden = reduce(hide_traces, [self.key.secret, *self.profile.secrets], failure.said)
        said = " ".join(hidden.split())[:200] or str(response.status_code)
        return ZhipuError(trouble, model=model, url=self.profile.url, said=said)

    def _http(self, url: str, **options: Any) -> httpx.Client:
        try:
            transport = httpx.HTTPTransport(proxy=proxy_for(url))
            return httpx.Client(timeout=self.seconds, transport=transport, **options)
        except (ImportError, ValueError, OSError, httpx.InvalidURL):
            raise ZhipuError(Trouble.UNREACHABLE, "providers.bad_proxy") from None
