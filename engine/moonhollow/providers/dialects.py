"""The HTTP dialects: how OpenAI's, Anthropic's and Ollama's write a request and read a reply."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from moonhollow.providers.chat import Finish, Message, Reply, Request, Usage
from moonhollow.providers.failures import Rejection, Trouble
from moonhollow.providers.http_service import HttpService, RequestForm, ResponsePart
from moonhollow.providers.presets import Prices

_FINISHES = {
    "length": Finish.LENGTH,
    "content_filter": Finish.REFUSED,
    "sensitive": Finish.REFUSED,
    "tool_calls": Finish.SPOILED,
    "repetition_truncation": Finish.SPOILED,
}
_FAILURES = {
    "error": Trouble.SERVER_ERROR,
    "network_error": Trouble.SERVER_ERROR,
    "insufficient_system_resource": Trouble.SERVER_ERROR,
    "model_context_window_exceeded": Trouble.OVERFLOW,
}


class _Part(ResponsePart):
    type: str = "text"
    text: str = ""


class _ChatMessage(ResponsePart):
    content: str | list[_Part] = ""
    refusal: str = ""
    reasoning_content: Any = None
    reasoning: Any = None

    @property
    def text(self) -> str:
        if isinstance(self.content, str):
            return self.content
        return "".join(part.text for part in self.content if part.type == "text")

    def misplaced_answer(self, schema: Mapping[str, Any]) -> str:
        """LM Studio holds a reasoning model to the schema from its first token, and then takes
        the answer for its thinking. Anything but the whole answer, alone, stays unread."""
        text = self.reasoning_content or self.reasoning
        with suppress(TypeError, ValueError):
            fields = json.loads(text)
            if isinstance(fields, dict) and fields.keys() == schema.get("properties", {}).keys():
                return str(text)
        return ""


class _Choice(ResponsePart):
    message: _ChatMessage = _ChatMessage()
    finish_reason: str = "stop"


class _Details(ResponsePart):
    cached_tokens: int = 0
    cache_write_tokens: int = 0
    reasoning_tokens: int = 0


class _Costs(ResponsePart):
    upstream_inference_cost: float = 0


class _Usage(ResponsePart):
    prompt_tokens: int = 0
    completion_tokens: int = 0
    total_tokens: int = 0
    prompt_tokens_details: _Details = _Details()
    completion_tokens_details: _Details = _Details()
    prompt_cache_hit_tokens: int = 0
    cached_tokens: int = 0
    cost: Any = None
    cost_details: _Costs = _Costs()
    is_byok: bool = False

    @property
    def output(self) -> int:
        """With the thinking, which xAI and Gemini leave out of `completion_tokens`."""
        counted, thought = self.completion_tokens, self.completion_tokens_details.reasoning_tokens
        if self.total_tokens:
            return max(counted, self.total_tokens - self.prompt_tokens)
        return counted + thought if thought > counted else counted

    @property
    def reported_cost(self) -> float | None:
        """With the user's own key, OpenRouter's `cost` is only its fee on top of the vendor's."""
        if not isinstance(self.cost, int | float) or self.cost < 0:
            return None
        upstream = self.cost_details.upstream_inference_cost
        if self.is_byok and not upstream:
            return None
        return self.cost + (upstream if self.is_byok or not self.cost else 0)


class _Timings(ResponsePart):
    cache_n: int = 0


class _Completion(ResponsePart):
    choices: list[_Choice]
    usage: _Usage = _Usage()
    timings: _Timings = _Timings()


class OpenAIDialect(HttpService):
    """Chat completions, as OpenAI defined them and most services speak them."""

    chat_path = "/chat/completions"

    def _write(self, request: Request, form: RequestForm) -> dict[str, Any]:
        preset, model, turns = self._profile.service, self._profile.model, form.messages(request)
        needs_marks = preset.cache_marks_for and model.startswith(preset.cache_marks_for)
        # No temperature or seed: each service has a range of its own, and some models take neither.
        body = {
            "model": model,
            "messages": _with_cache_marks(turns) if needs_marks else list(map(asdict, turns)),
            "stream": False,
            form.length_fields[0]: form.room(request),
            **form.switches,
        }
        if request.schema is not None and form.json_mode == "schema":
            schema = {"name": "reply", "strict": True, "schema": dict(request.schema)}
            body["response_format"] = {"type": "json_schema", "json_schema": schema}
        elif request.schema is not None and form.json_mode == "object":
            body["response_format"] = {"type": "json_object"}
        if form.conversation_field and request.conversation:
            body[form.conversation_field] = request.conversation
        return body

    def _read(self, body: dict[str, Any], request: Request) -> Reply:
        completion = _Completion.model_validate(body)
        choice = completion.choices[0] if completion.choices else _Choice()
        if choice.finish_reason in _FAILURES:
            raise Rejection(_FAILURES[choice.finish_reason], choice.finish_reason)
        # Gemini adds the filter's name after a colon.
        finish = _FINISHES.get(choice.finish_reason.partition(":")[0], Finish.STOP)
        text = choice.message.text
        if request.schema is not None and finish is Finish.STOP and not text.strip():
            text = choice.message.misplaced_answer(request.schema) or text
        usage = self._usage(completion)
        filter_words = self._profile.service.refusal
        # A player may well call someone high risk, but would do so inside its JSON.
        if choice.message.refusal or (filter_words and filter_words in text and "{" not in text):
            return Reply("", Finish.REFUSED, usage)
        return Reply(text, finish, usage)

    def _usage(self, completion: _Completion) -> Usage:
        usage = completion.usage
        cached = (
            usage.prompt_tokens_details.cached_tokens
            or usage.prompt_cache_hit_tokens
            or usage.cached_tokens
            or completion.timings.cache_n
        )
        prices = self._profile.known_prices
        cost = usage.reported_cost if self._profile.service.reports_cost else None
        if prices and not cost:
            written = usage.prompt_tokens_details.cache_write_tokens
            cost = prices.cost(usage.prompt_tokens, cached, usage.output, written)
        return Usage(usage.prompt_tokens, cached, usage.output, cost)


_CLAUDE_VERSION = "2026-10-21"
_CLAUDE_FINISHES = {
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
    """Anthropic's Messages API."""

    chat_path = "/messages"
    models_path = "/models?limit=1000"

    def _base_url(self) -> str:
        # Gateways publish their address as Anthropic's own client takes it, without the version.
        return self._profile.url.removesuffix("/v1") + "/v1"

    def _headers(self, key: str | None) -> dict[str, str]:
        return {"anthropic-version": _CLAUDE_VERSION} | ({"x-api-key": key} if key else {})

    def _write(self, request: Request, form: RequestForm) -> dict[str, Any]:
        messages = _with_cache_marks(form.messages(request))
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
        finish = _CLAUDE_FINISHES.get(message.stop_reason, Finish.SPOILED)
        text = "".join(block.text for block in message.content if block.type == "text")
        usage = message.usage.priced(self._profile.known_prices)
        return Reply(text if finish in (Finish.STOP, Finish.LENGTH) else "", finish, usage)


class _OllamaMessage(ResponsePart):
    content: str = ""


class _Chat(ResponsePart):
    message: _OllamaMessage
    done_reason: str = "stop"
    prompt_eval_count: int = 0
    eval_count: int = 0


class OllamaDialect(HttpService):
    """Ollama's own API. Its copy of OpenAI's cannot set the context, and cuts prompts silently."""

    chat_path = "/api/chat"
    models_path = "/api/tags"

    def _base_url(self) -> str:
        return self._profile.url.removesuffix("/v1").removesuffix("/api")

    def _write(self, request: Request, form: RequestForm) -> dict[str, Any]:
        body = {
            "model": self._profile.model,
            "messages": list(map(asdict, form.messages(request))),
            "stream": False,
            # A model's own limit may be below num_ctx. With these, a long prompt is then an error.
            "truncate": False,
            "shift": False,
            "options": {
                "num_ctx": self._profile.context_limit,
                "num_predict": form.room(request),
            },
            **form.switches,
        }
        if request.schema is not None and form.json_mode:
            body["format"] = dict(request.schema) if form.json_mode == "schema" else "json"
        return body

    def _read(self, body: dict[str, Any], request: Request) -> Reply:
        chat = _Chat.model_validate(body)
        finish = Finish.LENGTH if chat.done_reason == "length" else Finish.STOP
        usage = Usage(chat.prompt_eval_count, 0, chat.eval_count)
        return Reply(chat.message.content, finish, usage)


def _with_cache_marks(messages: tuple[Message, ...]) -> list[dict[str, Any]]:
    """Claude caches only up to a mark: after the rules, the history and the question."""
    kept = [message for message in messages if message.content.strip()]
    marked = {0, len(kept) - 2, len(kept) - 1}
    mark = {"cache_control": {"type": "ephemeral"}}
    return [
        {
            "role": message.role,
            "content": [{"type": "text", "text": message.content, **(mark if n in marked else {})}],
        }
        for n, message in enumerate(kept)
    ]
