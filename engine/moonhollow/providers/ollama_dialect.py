"""Ollama's own chat API. Its copy of OpenAI's cannot set the context, and cuts prompts silently."""

from typing import Any

from moonhollow.providers.chat import Finish, Reply, Request, Usage
from moonhollow.providers.http_service import HttpService, ResponsePart
from moonhollow.providers.request_form import RequestForm


class _OllamaMessage(ResponsePart):
    content: str = ""


class _Chat(ResponsePart):
    message: _OllamaMessage
    done_reason: str = "stop"
    prompt_eval_count: int = 0
    eval_count: int = 0


class OllamaDialect(HttpService):
    chat_path = "/api/chat"
    models_path = "/api/tags"

    def _base_url(self) -> str:
        return self._profile.url.removesuffix("/v1").removesuffix("/api")

    def _write(self, request: Request, form: RequestForm) -> dict[str, Any]:
        body = {
            "model": self._profile.model,
            "messages": [{"role": m.role, "content": m.content} for m in form.messages(request)],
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
        return Reply(
            chat.message.content, finish, Usage(chat.prompt_eval_count, 0, chat.eval_count)
        )
