"""How replies are read, whole or streamed, and how they ended."""

import json

import pytest

from moonhollow.providers.chat import Finish, Usage
from tests.providers.loopback import (
    Response,
    claude_message,
    completion,
    failure,
    minimax_failure,
    ollama_message,
    typed_failure,
)
from tests.providers.sandbox import ask


def thought_only(text):
    return completion("", message={"reasoning_content": text})


def test_a_reply_that_is_streamed_regardless_is_put_together(serve):
    chunks = [
        {"choices": [{"delta": {"role": "assistant", "reasoning_content": "I am a wolf"}}]},
        {"choices": [{"delta": {"content": "三\u2028"}}]},
        {"choices": [{"delta": {"content": "号"}, "finish_reason": "stop"}]},
        {"choices": [], "usage": {"prompt_tokens": 9, "completion_tokens": 2}},
    ]
    lines = [": ping", *(f"data: {json.dumps(each, ensure_ascii=False)}" for each in chunks)]
    broken_off, whole = "\n\n".join(lines[:3]), "\r\n\r\n".join([*lines, "data: [DONE]"])
    reply = ask(serve(Response(broken_off), Response(whole)).profile())
    assert (reply.text, reply.usage) == ("三\u2028号", Usage(9, 0, 2))


def test_a_message_that_is_streamed_regardless_is_put_together(serve):
    events = [
        {"type": "message_start", "message": {"usage": {"input_tokens": 9, "output_tokens": 1}}},
        {"type": "content_block_delta", "delta": {"type": "thinking_delta", "thinking": "wolf"}},
        {"type": "content_block_delta", "delta": {"type": "text_delta", "text": "三"}},
        {"type": "content_block_delta", "delta": {"type": "text_delta", "text": "号"}},
        {
            "type": "message_delta",
            "delta": {"stop_reason": "end_turn"},
            "usage": {"input_tokens": None, "output_tokens": 2},
        },
        {"type": "message_stop"},
    ]
    lines = [f"event: {each['type']}\ndata: {json.dumps(each)}\n\n" for each in events]
    broken_off, whole = Response("".join(lines[:3])), Response("".join(lines))
    reply = ask(serve(broken_off, whole).profile("anthropic"))
    assert (reply.text, reply.usage) == ("三号", Usage(9, 0, 2))


@pytest.mark.parametrize(
    ("preset", "response", "text", "finish"),
    [
        (
            "deepseek",
            completion("3", message={"reasoning_content": "I am a wolf"}),
            "3",
            Finish.STOP,
        ),
        ("groq", completion("3", message={"reasoning": "I am a wolf"}), "3", Finish.STOP),
        (
            "mimo",
            completion(None, "length", message={"reasoning_content": "My pack"}),
            "",
            Finish.LENGTH,
        ),
        (
            "custom",
            completion([{"type": "thinking", "text": "wolf"}, {"type": "text", "text": "3"}]),
            "3",
            Finish.STOP,
        ),
        ("custom", completion("3", None), "3", Finish.STOP),
        ("lmstudio", thought_only('{"target": 3}'), '{"target": 3}', Finish.STOP),
        ("lmstudio", thought_only('I am a wolf, so {"target": 3}'), "", Finish.SPOILED),
        ("lmstudio", thought_only('{"plan": "lie"}'), "", Finish.SPOILED),
        ("ollama", ollama_message("{", "length"), "{", Finish.LENGTH),
        ("custom", Response(json.dumps(completion("3").body) + "data: [DONE]"), "3", Finish.STOP),
        ("deepseek", failure(400, "Content Exists Risk"), "", Finish.REFUSED),
        ("anthropic", failure(400, "Output blocked by content filtering"), "", Finish.REFUSED),
        ("custom", failure(403, "Content violates usage guidelines"), "", Finish.REFUSED),
        ("custom", failure(400, "Data may contain inappropriate content"), "", Finish.REFUSED),
        ("custom", failure(400, "可能包含不安全或敏感内容", code="1301"), "", Finish.REFUSED),
        ("qwen", failure(400, "Inappropriate", code="data_inspection_failed"), "", Finish.REFUSED),
        (
            "azure",
            failure(400, "The prompt was filtered", code="content_filter"),
            "",
            Finish.REFUSED,
        ),
        ("gemini", completion(None, "content_filter: PROHIBITED_CONTENT"), "", Finish.REFUSED),
        ("minimax", minimax_failure(1027, "output new_sensitive"), "", Finish.REFUSED),
        ("openrouter", typed_failure(403, "refusal"), "", Finish.REFUSED),
        ("openrouter", typed_failure(400, "max_tokens_exceeded"), "", Finish.LENGTH),
        (
            "groq",
            failure(
                400,
                "Failed to generate JSON.",
                code="json_validate_failed",
                failed_generation="max completion tokens reached before generating a document",
            ),
            "",
            Finish.LENGTH,
        ),
        ("custom", completion("3\ud83d"), "3", Finish.STOP),
        ("deepseek", completion("    "), "    ", Finish.SPOILED),
        ("openrouter", completion("", choices=[]), "", Finish.SPOILED),
        ("mimo", completion("no no no", "repetition_truncation"), "no no no", Finish.SPOILED),
        (
            "groq",
            failure(400, "Failed", code="json_validate_failed", failed_generation="{"),
            "",
            Finish.SPOILED,
        ),
        ("openai", completion(None, message={"refusal": "I cannot."}), "", Finish.REFUSED),
        ("openai", completion(None, "content_filter"), "", Finish.REFUSED),
        ("zhipu", completion("", "sensitive"), "", Finish.REFUSED),
        ("zhipu", failure(400, "敏感内容", code="1301"), "", Finish.REFUSED),
        (
            "mimo",
            completion("The request was rejected because it was considered high risk"),
            "",
            Finish.REFUSED,
        ),
        (
            "mimo",
            completion('{"say": "3 is considered high risk"}'),
            '{"say": "3 is considered high risk"}',
            Finish.STOP,
        ),
        (
            "mimo",
            Response('data:{"error": {"code": "421", "message": "Moderation Block"}}', 400),
            "",
            Finish.REFUSED,
        ),
        (
            "openrouter",
            failure(403, "Your input was flagged for violence", code=403),
            "",
            Finish.REFUSED,
        ),
        ("anthropic", claude_message("{", "max_tokens"), "{", Finish.LENGTH),
        ("anthropic", claude_message("I", "refusal"), "", Finish.REFUSED),
        ("anthropic", claude_message("{}", "schema_enforcement_failed"), "", Finish.SPOILED),
        (
            "anthropic",
            claude_message(
                "",
                content=[{"type": "thinking", "thinking": "wolf"}, {"type": "text", "text": "3"}],
            ),
            "3",
            Finish.STOP,
        ),
    ],
)
def test_how_a_reply_ended(preset, response, text, finish, serve):
    server = serve(response)
    reply = ask(server.profile(preset))
    assert (reply.text, reply.finish, len(server.requests)) == (text, finish, 1)
