"""What each service is sent."""

from dataclasses import replace

import pytest

from moonhollow.providers.chat import ContextOverflow, Message, Request, Usage
from moonhollow.providers.keys import save_key
from moonhollow.providers.profiles import Prices
from tests.providers.loopback import (
    claude_message,
)
from tests.providers.sandbox import KEY, SCHEMA, VOTE, ask

STRICT = {"type": "json_schema", "json_schema": {"name": "reply", "strict": True, "schema": SCHEMA}}
OBJECT = {"type": "json_object"}
SHORT, LONG = {"max_tokens": 300}, {"max_completion_tokens": 300}
DISABLED = {"thinking": {"type": "disabled"}}
NO_EFFORT = {"reasoning_effort": "none"}
TEMPLATE = {"chat_template_kwargs": {"enable_thinking": False}}
MARK = {"type": "ephemeral"}


@pytest.mark.parametrize(
    ("preset", "json_mode", "fields"),
    [
        ("openai", STRICT, LONG | NO_EFFORT | {"prompt_cache_key": "seat-4"}),
        ("deepseek", OBJECT, SHORT | DISABLED),
        ("mimo", OBJECT, LONG | DISABLED),
        ("groq", STRICT, LONG | NO_EFFORT),
        ("openrouter", STRICT, SHORT | {"reasoning": {"effort": "none"}, "session_id": "seat-4"}),
        ("zhipu", OBJECT, SHORT | DISABLED),
        ("gemini", STRICT, SHORT | {"reasoning_effort": "minimal"}),
        ("qwen", OBJECT, SHORT | {"enable_thinking": False}),
        ("kimi", OBJECT, LONG | DISABLED | {"prompt_cache_key": "seat-4"}),
        ("minimax", None, LONG | {"reasoning_effort": "low"}),
        ("llamacpp", STRICT, SHORT | TEMPLATE),
        ("vllm", STRICT, SHORT | TEMPLATE),
        ("lmstudio", STRICT, SHORT),
        ("custom", STRICT, SHORT),
    ],
)
def test_each_service_is_sent_its_own_fields_and_no_others(preset, json_mode, fields, serve):
    server = serve("三号")
    save_key(server.url, KEY)
    assert ask(server.profile(preset)).text == "三号"
    [seen] = server.requests
    messages = [{"role": each.role, "content": each.content} for each in VOTE.messages]
    usual = {"model": "test-model", "messages": messages, "stream": False}
    assert seen.body == usual | fields | ({"response_format": json_mode} if json_mode else {})
    assert seen.headers["authorization"] == f"Bearer {KEY}"


def test_thinking_left_on_gets_room_and_plain_text_asks_for_no_json(serve):
    server = serve()
    ask(server.profile("deepseek", thinking=True), replace(VOTE, schema=None))
    [seen] = server.requests
    assert seen.body.keys() == {"model", "messages", "max_tokens", "stream"}
    assert seen.body["max_tokens"] > 4000
    assert "authorization" not in seen.headers


def test_extra_fields_and_headers_are_merged_into_the_request(serve):
    server = serve()
    fields = {"temperature": 0.5, "options": {"top_k": 20}, "think": None}
    save_key(server.url, KEY)
    headers = {"X-Team": "wolves", "authorization": "Basic abc"}
    ask(server.profile("ollama", extra_fields=fields, headers=headers))
    [seen] = server.requests
    assert seen.body["options"] == {"num_ctx": 16384, "num_predict": 300, "top_k": 20}
    assert (seen.body["temperature"], "think" in seen.body) == (0.5, False)
    assert (seen.headers["x-team"], seen.headers["authorization"]) == ("wolves", "Basic abc")


def test_azure_takes_its_address_as_the_portal_shows_it(serve):
    server = serve()
    host = server.url.removesuffix("/v1")
    target = "/openai/deployments/mine/chat/completions?api-version=2025-01-01-preview"
    profile = server.profile("azure", base_url=host + target, model="")
    save_key(profile.url, KEY)
    ask(profile)
    [seen] = server.requests
    assert (seen.path, seen.headers["api-key"], seen.body["model"]) == (target, KEY, "mine")
    assert server.profile("azure", base_url=f"{host}/").url == f"{host}/openai/v1"


def test_anthropic_gets_its_own_shape_of_request(serve):
    usage = {
        "input_tokens": 100,
        "cache_creation_input_tokens": 400,
        "cache_read_input_tokens": 1000,
        "output_tokens": 10,
    }
    server = serve(claude_message("3", usage=usage))
    profile = server.profile("anthropic", prices=Prices(prompt=1, cached=0.1, completion=5))
    save_key(server.url, KEY)
    turns = [("user", "a"), ("assistant", " "), ("user", "b"), ("assistant", "c"), ("user", "d")]
    request = Request((VOTE.messages[0], *(Message(*turn) for turn in turns)), SCHEMA, 300)
    assert ask(profile, request).usage == Usage(1500, 1000, 10, pytest.approx(750e-6))
    [seen] = server.requests
    assert (seen.path, seen.headers["x-api-key"]) == ("/v1/messages", KEY)
    assert seen.headers["anthropic-version"] == "2026-10-21"
    assert seen.body.keys() == {
        "model",
        "max_tokens",
        "stream",
        "system",
        "messages",
        "output_config",
    }
    assert seen.body["system"] == [{"type": "text", "text": "The rules.", "cache_control": MARK}]
    assert (seen.schema, seen.body["output_config"]["effort"]) == (SCHEMA, "low")
    blocks = [message["content"][0] for message in seen.body["messages"]]
    marks = {block["text"]: block.get("cache_control") for block in blocks}
    assert marks == {"a": None, "b": None, "c": MARK, "d": MARK}


def test_claude_through_openrouter_is_told_to_cache(serve):
    server = serve()
    ask(server.profile("openrouter", model="anthropic/claude-haiku-5-5"))
    assert server.requests[0].body["messages"][0]["content"][0]["cache_control"] == MARK


def test_ollama_is_told_its_context_and_not_to_cut_the_prompt(serve):
    server = serve("3")
    assert ask(server.profile("ollama", context_tokens=8192)).usage == Usage(100, 0, 20, 0)
    [seen] = server.requests
    assert (seen.path, seen.schema) == ("/api/chat", SCHEMA)
    assert seen.body["options"] == {"num_ctx": 8192, "num_predict": 300}
    assert [seen.body[name] for name in ("stream", "truncate", "shift", "think")] == [False] * 4
    with pytest.raises(ContextOverflow):
        ask(server.profile("ollama", context_tokens=4096), Request((Message("user", "狼" * 5000),)))
    assert len(server.requests) == 1
