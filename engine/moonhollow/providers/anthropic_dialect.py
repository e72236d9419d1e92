"""Anthropic's Messages API."""

from typing import Any

from moonhollow.providers.chat import Finish, Reply, Request, Usage
from moonhollow.providers.failures import Trouble
from moonhollow.providers.http_service import HttpService, ResponsePart, with_cache_marks
from moonhollow.providers.prices import Prices
from moonhollow.providers.rejections import Rejection
from moonhollow.providers.request_form import RequestForm

_VERSION = "2026-10-21"
_FINISHES = {
    "end_turn": Finish.STOP,
    "stop_sequence": Finish.STOP,
    "max_tokens": Finish.LENGTH,
    "refusal": Finish.REFUSED,
}


class ClaudeUsage(ResponsePart):
    input_tokens: int = 0
    cache_creation_input_tokens: int = 0
    cache_read_input_tokens: int = 0
    output_tokens: int = 0

    def priced(self, prices: Prices | None) -> Usage:
        written, cached = self.cache_creation_input_tokens, self.cache_read_input_tokens
        prompt = self.input_tokens + written + cached
        cost = prices.cost(prompt, cached, self.output_tokens, written) if prices else None
        return Usage(prompt, cached, self.output_tokens, cost)


class _Block(ResponsePart):
    type: str
    text: str = ""


class _ClaudeMessage(ResponsePart):
    content: list[_Block]
    stop_reason: str = "end_turn"
    usage: ClaudeUsage = ClaudeUsage()


class AnthropicDialect(HttpService):
    chat_path = "/messages"
    models_path = "/models?limit=1000"

    def _base_url(self) -> str:
        # Gateways publish their address as Anthropic's own client takes it, without the version.
        return self._profile.url.removesuffix("/v1") + "/v1"

    def _headers(self, key: str | None) -> dict[str, str]:
        return {"anthropic-version": _VERSION} | ({"x-api-key": key} if key else {})

    def _write(self, request: Request, form: RequestForm) -> dict[str, Any]:
        messages = with_cache_marks(form.messages(request))
        body = {
            "model": self._profile.model,
            "messages": [message for message in messages if message["role"] != "system"],
            "max_tokens": form.room(request),
            "stream": False,
            **form.switches,
        }
        if system := [each["content"][0] for each in messages if each["role"] == "system"]:
            body["system"] = system
        if request.schema is not None and form.json_mode:
            shape = {"format": {"type": "json_schema", "schema": dict(request.schema)}}
            body["output_config"] = body.get("output_config", {}) | shape
        return body

    def _read(self, body: dict[str, Any], request: Request) -> Reply:
        message = _ClaudeMessage.model_validate(body)
        if message.stop_reason == "model_context_window_exceeded":
            raise Rejection(Trouble.OVERFLOW)
        finish = _FINISHES.get(message.stop_reason, Finish.SPOILED)
        text = "".join(block.text for block in message.content if block.type == "text")
        usage = message.usage.priced(self._profile.known_prices)
        return Reply(text if finish in (Finish.STOP, Finish.LENGTH) else "", finish, usage)
