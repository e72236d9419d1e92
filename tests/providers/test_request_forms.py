"""Finding the form of request that a model takes, from what it rejects."""

import pytest

from moonhollow.providers.chat import Fault
from tests.providers.loopback import (
    Response,
    failure,
)
from tests.providers.sandbox import SCHEMA, VOTE, ask_each, refusal

STRICT = {"type": "json_schema", "json_schema": {"name": "reply", "strict": True, "schema": SCHEMA}}
OBJECT = {"type": "json_object"}
SHORT, LONG = {"max_tokens": 300}, {"max_completion_tokens": 300}
NO_EFFORT = {"reasoning_effort": "none"}


@pytest.mark.parametrize(
    ("preset", "rejection", "now", "gone"),
    [
        (
            "openai",
            failure(400, "'reasoning_effort' does not support 'none'"),
            {"reasoning_effort": "low", "response_format": STRICT},
            None,
        ),
        (
            "zhipu",
            failure(400, "该模型不支持关闭思考", code="1210"),
            {"reasoning_effort": "low", "response_format": OBJECT},
            "thinking",
        ),
        (
            "openrouter",
            failure(400, "Reasoning is mandatory", code=400),
            {"reasoning": {"effort": "low"}},
            None,
        ),
        (
            "groq",
            failure(400, "json_schema is not supported by this model: qwen"),
            {"response_format": OBJECT} | NO_EFFORT,
            None,
        ),
        (
            "lmstudio",
            Response({"error": "'response_format.type' must be 'text'"}, 400),
            {},
            "response_format",
        ),
        (
            "custom",
            failure(400, "Use 'max_completion_tokens' instead."),
            LONG | {"response_format": STRICT},
            "max_tokens",
        ),
        (
            "custom",
            failure(400, "parameter.enable_thinking must be set to false for non-streaming calls"),
            {"enable_thinking": False, "response_format": STRICT},
            None,
        ),
        (
            "qwen",
            failure(400, "The value of the enable_thinking parameter is restricted to True."),
            {"response_format": OBJECT},
            "enable_thinking",
        ),
        (
            "qwen",
            failure(400, "This model only support stream mode, please enable the stream parameter"),
            {"stream": True, "enable_thinking": False},
            None,
        ),
        (
            "qwen",
            failure(400, "Range of max_tokens should be [1, 256]"),
            {"max_tokens": 256, "response_format": OBJECT},
            None,
        ),
        (
            "openai",
            failure(400, "Unrecognized request argument supplied: prompt_cache_key"),
            NO_EFFORT | {"response_format": STRICT},
            "prompt_cache_key",
        ),
        (
            "openrouter",
            failure(404, "No endpoints found that support structured outputs", code=404),
            {"response_format": OBJECT},
            None,
        ),
        (
            "custom",
            Response({"detail": [{"loc": ["response_format"], "input": "I flagged 3."}]}, 422),
            {"response_format": OBJECT},
            None,
        ),
        (
            "ollama",
            Response({"error": "invalid JSON schema in format"}, 500),
            {"format": "json", "think": False},
            None,
        ),
        (
            "anthropic",
            failure(400, "This model does not support the effort parameter."),
            {"output_config": {"format": {"type": "json_schema", "schema": SCHEMA}}},
            None,
        ),
    ],
)
def test_an_option_that_a_model_rejects_is_dropped_for_good(preset, rejection, now, gone, serve):
    server = serve(rejection)
    ask_each(server.profile(preset), VOTE, VOTE)
    _, second, third = (seen.body for seen in server.requests)
    assert second == third
    assert now.items() <= second.items()
    assert gone not in second


@pytest.mark.parametrize(
    "rejection",
    [
        failure(400, "System role not supported"),
        failure(400, "'messages[0].role' does not support 'system' with this model."),
        failure(400, "Developer instruction is not enabled for models/gemma-3-27b-it"),
        failure(500, "Conversation roles must alternate user/assistant/user/assistant/..."),
    ],
)
def test_a_model_with_no_system_role_gets_the_rules_from_the_user(rejection, serve):
    server = serve(rejection)
    ask_each(server.profile("vllm"), VOTE, VOTE)
    first, second, third = (seen.body for seen in server.requests)
    joined = [{"role": "user", "content": "The rules.\n\n请投票, in JSON."}]
    assert second == third == first | {"messages": joined}


def test_one_rejection_without_a_reason_changes_nothing_for_good(serve):
    server = serve(failure(400, "Invalid message format"))
    ask_each(server.profile("deepseek"), VOTE, VOTE)
    first, guessed, later = (seen.body for seen in server.requests)
    assert guessed != first == later


def test_a_guess_that_is_needed_every_time_is_kept(serve):
    def picky(seen):
        return failure(400, "API 调用参数有误", code="1210") if "thinking" in seen.body else "3"

    server = serve(then=picky)
    ask_each(server.profile("zhipu"), *[VOTE] * 5)
    assert ["thinking" in seen.body for seen in server.requests] == [True, False] * 3 + [False] * 2


def test_a_request_rejected_in_every_form_is_never_resent_unchanged(serve):
    server = serve(then=failure(400, "No."))
    assert refusal(server.profile("openai")).kind is Fault.BAD_REQUEST
    bodies = [str(seen.body) for seen in server.requests]
    assert len(bodies) == len(set(bodies)) == 5
