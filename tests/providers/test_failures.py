"""What is waited out, what pauses the match, and what the user is told."""

import asyncio
import pickle
from contextlib import aclosing

import pytest

from moonhollow.providers.chat import ContextOverflow, Fault
from moonhollow.providers.connect import check, connect
from moonhollow.providers.failures import REMEDIES, Rejection, Trouble
from moonhollow.providers.http_client import retry_after
from moonhollow.providers.keys import save_key
from moonhollow.providers.profiles import MOCK, Profile
from moonhollow.providers.service import RetryPolicy, as_error
from moonhollow.text.catalogue import Language, Words
from tests.providers.loopback import (
    Loopback,
    Response,
    claude_message,
    completion,
    failure,
    minimax_failure,
    typed_failure,
)
from tests.providers.sandbox import KEY, QUICK, VOTE, ask, refusal

NO_WAIT = {"Retry-After": "0"}
QWEN_THROTTLE = "You exceeded your current quota. See https://help.example/error-code#token-limit"


def gemini_quota(name):
    details = [{"violations": [{"quotaId": name}]}]
    error = {"code": 429, "message": "You exceeded your current quota", "details": details}
    return Response([{"error": error}], 429)


@pytest.mark.parametrize(
    ("preset", "response", "kind"),
    [
        ("openai", failure(401, "Incorrect API key provided"), Fault.BAD_KEY),
        ("openai", failure(403, "Country not supported"), Fault.BAD_KEY),
        ("openai", failure(429, "Quota", type="insufficient_quota"), Fault.EMPTY_BALANCE),
        ("openai", failure(429, code="credit_balance_exhausted"), Fault.EMPTY_BALANCE),
        ("openai", failure(429, code="project_spend_limit_exceeded"), Fault.EMPTY_BALANCE),
        ("openai", failure(429, code="organization_usage_limit_exceeded"), Fault.EMPTY_BALANCE),
        ("deepseek", failure(402, "Insufficient Balance"), Fault.EMPTY_BALANCE),
        ("deepseek", failure(400, "Model Not Exist"), Fault.UNKNOWN_MODEL),
        ("groq", failure(404, code="model_not_found"), Fault.UNKNOWN_MODEL),
        ("openrouter", failure(402, "Add more", code=402), Fault.EMPTY_BALANCE),
        ("openrouter", failure(200, "Add more", code=402), Fault.EMPTY_BALANCE),
        ("zhipu", failure(429, "请充值", code="1113"), Fault.EMPTY_BALANCE),
        ("zhipu", failure(429, "已达到使用上限", code="1308"), Fault.EMPTY_BALANCE),
        ("zhipu", failure(401, "令牌已过期", code="1000"), Fault.BAD_KEY),
        ("zhipu", failure(400, "模型不存在", code="1211"), Fault.UNKNOWN_MODEL),
        ("ollama", Response({"error": "model 'qwen' not found"}, 404), Fault.UNKNOWN_MODEL),
        (
            "vllm",
            Response({"object": "error", "message": "The model `q` does not exist."}, 404),
            Fault.UNKNOWN_MODEL,
        ),
        ("lmstudio", Response({"error": "Unexpected endpoint or method."}), Fault.SETUP),
        ("anthropic", failure(400, "Your credit balance is too low"), Fault.EMPTY_BALANCE),
        (
            "anthropic",
            failure(429, details={"error_code": "enforced_spend_limit_reached"}),
            Fault.EMPTY_BALANCE,
        ),
        ("anthropic", failure(404, "model: claude-9", type="not_found_error"), Fault.UNKNOWN_MODEL),
        ("custom", Response([{"error": {"message": "API key not valid"}}], 400), Fault.BAD_KEY),
        ("minimax", minimax_failure(1008, "insufficient balance"), Fault.EMPTY_BALANCE),
        ("custom", minimax_failure(1008, "insufficient balance"), Fault.EMPTY_BALANCE),
        ("minimax", minimax_failure(2049, "no"), Fault.BAD_KEY),
        (
            "minimax",
            minimax_failure(2013, "invalid params, unknown model 'm'"),
            Fault.UNKNOWN_MODEL,
        ),
        (
            "kimi",
            failure(403, "Suspended", type="exceeded_current_quota_error"),
            Fault.EMPTY_BALANCE,
        ),
        (
            "kimi",
            failure(429, "Suspended", type="exceeded_current_quota_error"),
            Fault.EMPTY_BALANCE,
        ),
        ("kimi", failure(404, "Not found the model k9 or Permission denied"), Fault.UNKNOWN_MODEL),
        ("qwen", failure(400, "Access denied", code="Arrearage"), Fault.EMPTY_BALANCE),
        ("qwen", failure(429, "Free allocated quota exceeded."), Fault.EMPTY_BALANCE),
        ("gemini", gemini_quota("RequestsPerDayPerProject"), Fault.EMPTY_BALANCE),
        ("gemini", failure(400, "User location is not supported"), Fault.BAD_KEY),
        ("azure", failure(404, code="DeploymentNotFound"), Fault.UNKNOWN_MODEL),
        ("openrouter", typed_failure(400, "token_limit_exceeded"), Fault.EMPTY_BALANCE),
        ("custom", Response("<html>Welcome</html>"), Fault.SETUP),
        ("custom", Response({"hello": "world"}), Fault.SETUP),
        ("custom", Response("", 308, {"Location": "/elsewhere"}), Fault.SETUP),
    ],
)
def test_what_cannot_pass_is_not_retried(preset, response, kind, serve):
    server = serve(then=response)
    save_key(server.url, KEY)
    assert refusal(server.profile(preset)).kind is kind
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("preset", "response"),
    [
        ("openai", failure(429, "Rate limit reached for model: gpt-6-luna")),
        ("openai", failure(500, "The model server was not found")),
        ("custom", Response("<html>Bad gateway</html>", 502)),
        ("custom", Response(hang_up=True)),
        ("custom", Response('{"choices": [{"mess')),
        ("deepseek", Response("", blank_lines_for=0.03)),
        ("deepseek", completion("half", "insufficient_system_resource")),
        ("groq", failure(498, "Capacity exceeded")),
        ("groq", completion("half", x_groq={"error": "over capacity"})),
        ("groq", failure(413, "Too large on tokens per minute (TPM)", code="rate_limit_exceeded")),
        ("groq", failure(429, "Rate limit reached on tokens per day (TPD)", headers=NO_WAIT)),
        ("qwen", failure(429, QWEN_THROTTLE, code="insufficient_quota")),
        ("custom", failure(429, QWEN_THROTTLE, code="insufficient_quota")),
        ("gemini", gemini_quota("RequestsPerMinutePerProject")),
        ("minimax", minimax_failure(1002, "Slow down")),
        ("openrouter", typed_failure(400, "provider_overloaded")),
        ("openrouter", failure(408)),
        ("openrouter", failure(402, "Insufficient credits in flight", headers=NO_WAIT)),
        ("openrouter", failure(200, "Provider returned error", code=502)),
        ("openrouter", completion("half", choices=[{"error": {"code": 429, "message": "Wait"}}])),
        ("openrouter", completion("half", "error")),
        ("zhipu", failure(429, "并发过高", code="1302")),
        ("zhipu", failure(400, "网络错误", code="1234")),
        ("zhipu", completion("half", "network_error")),
        ("llamacpp", failure(503, "Loading model", code=503)),
        ("anthropic", failure(529, "Overloaded", type="overloaded_error")),
    ],
)
def test_what_may_pass_is_sent_again_unchanged(preset, response, serve):
    server = serve(response, response, "whole")
    assert ask(server.profile(preset)).text == "whole"
    first, second, third = (seen.body for seen in server.requests)
    assert first == second == third


@pytest.mark.parametrize(
    ("preset", "response"),
    [
        ("openai", failure(400, code="context_length_exceeded")),
        ("deepseek", failure(400, "This model's maximum context length is 65536 tokens.")),
        ("groq", failure(413, "Request Entity Too Large", code="request_too_large")),
        ("groq", failure(400, "Please reduce the length of the messages or completion.")),
        ("custom", failure(400, "Prompt exceeds max length", code="1261")),
        ("custom", failure(422, "`inputs` tokens + `max_new_tokens` must be <= 4096")),
        ("qwen", failure(400, "Range of input length should be [1, 30720]")),
        ("kimi", failure(400, "Your request exceeded model token limit: 262144")),
        ("minimax", minimax_failure(2013, "invalid params, context window exceeds limit")),
        ("gemini", failure(400, "The input token count (9) exceeds the maximum number of tokens")),
        ("openrouter", typed_failure(400, "context_length_exceeded")),
        ("openrouter", typed_failure(400, "string_too_long")),
        ("zhipu", failure(400, "Prompt 超长", code="1261")),
        ("zhipu", completion("", "model_context_window_exceeded")),
        ("llamacpp", failure(400, type="exceed_context_size_error")),
        ("llamacpp", failure(500, "Context size has been exceeded.")),
        ("ollama", failure(400, "the input length exceeds the context length")),
        ("anthropic", failure(400, "prompt is too long: 208310 tokens > 200000 maximum")),
        ("anthropic", claude_message("", "model_context_window_exceeded")),
    ],
)
def test_overflow_is_told_apart(preset, response, serve):
    server = serve(then=response)
    with pytest.raises(ContextOverflow):
        ask(server.profile(preset))
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("preset", "response", "told"),
    [
        ("anthropic", failure(400, "You have reached your specified API usage limits"), "Raise it"),
        ("anthropic", failure(400, "You have reached your workspace API usage limits"), "Raise it"),
        ("openai", failure(400, code="billing_hard_limit_reached"), "Raise it"),
        ("openrouter", failure(403, "Key limit exceeded (total limit)"), "Raise it"),
        ("custom", failure(400, "Budget has been exceeded! Max budget: 1.0"), "Raise it"),
        ("custom", failure(403, code="insufficient_user_quota"), "Top it up"),
        ("anthropic", failure(400, "anthropic-workspace-id is required"), "profile's headers"),
        ("openrouter", failure(404, "No endpoints found matching your data policy"), "privacy"),
        ("openrouter", failure(404, "No endpoints found for a/b."), "has no model called"),
    ],
)
def test_a_stop_says_what_to_do(preset, response, told, serve):
    server = serve(then=response)
    assert told in str(refusal(server.profile(preset)))
    assert len(server.requests) == 1


def test_every_trouble_has_an_outcome():
    assert REMEDIES.keys() == set(Trouble)


def test_retry_after_is_honoured(serve):
    server = serve(failure(429, headers={"Retry-After": "0.3"}))
    ask(server.profile())
    assert server.requests[1].at - server.requests[0].at >= 0.3


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({"retry-after": "7"}, 7),
        ({"retry-after": "-7"}, 0),
        (
            {
                "retry-after": "Wed, 21 Oct 2015 07:28:30 GMT",
                "date": "Wed, 21 Oct 2015 07:28:00 GMT",
            },
            30,
        ),
        ({"retry-after": "Wed Oct 21 07:28:30 2015"}, 0),
        ({"retry-after": "soon"}, None),
        ({"retry-after": "nan"}, None),
        ({}, None),
    ],
)
def test_retry_after_gives_seconds_or_a_date(headers, seconds):
    assert retry_after(headers) == seconds


def test_a_wait_that_would_pass_the_deadline_is_not_begun(serve):
    server = serve(then=failure(429, headers={"Retry-After": "3600"}))
    assert "still limiting" in str(refusal(server.profile()))
    assert len(server.requests) == 1


def test_server_errors_become_an_outage_but_rate_limits_are_waited_out(serve):
    server = serve(then=failure(500, "Oops"))
    error = refusal(server.profile("deepseek"))
    assert (error.kind, len(server.requests)) == (Fault.OUTAGE, 6)
    assert str(error) == "DeepSeek keeps failing, and may be down. Try again later. Details: Oops"
    assert ask(serve(*[failure(429)] * 7, "at last").profile()).text == "at last"


def test_keep_alives_are_skipped_but_do_not_stretch_the_deadline(serve):
    body = completion("3").body
    server = serve(Response(body, blank_lines_for=0.05), Response(body, blank_lines_for=60))
    assert ask(server.profile("deepseek")).text == "3"
    assert "in time" in str(refusal(server.profile("deepseek"), RetryPolicy(deadline=0.5)))


def test_a_stopped_server_is_an_outage_at_once():
    with Loopback() as server:
        profile = server.profile()
    error = refusal(profile, RetryPolicy(deadline=20, first_wait=30))
    assert error.kind is Fault.OUTAGE
    assert "Start the server" in str(error)


@pytest.mark.parametrize(
    "response", [Response(blank_lines_for=60), failure(429, headers={"Retry-After": "15"})]
)
def test_cancelling_ends_calls_that_ran_side_by_side(response, serve):
    server = serve(then=response)

    async def cancel():
        async with aclosing(connect(server.profile(), QUICK)) as provider:
            calls = [asyncio.create_task(provider.complete(VOTE)) for _ in range(4)]
            while len(server.requests) < 4:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
            for call in calls:
                call.cancel()
            await asyncio.wait(calls, timeout=5)
            return [call.cancelled() for call in calls]

    assert asyncio.run(cancel()) == [True] * 4


@pytest.mark.parametrize("trouble", Trouble)
def test_every_trouble_has_words_that_survive_a_worker_process(trouble):
    error = as_error(Rejection(trouble, "{odd}\x1b[31m\nwords"), Profile(name="a", preset="groq"))
    copy = pickle.loads(pickle.dumps(error))
    for language in Language:
        assert copy.message(Words(language)) == error.message(Words(language))
        assert copy.message(Words(language)).isprintable()


@pytest.mark.parametrize(
    ("step", "told"),
    [
        ('{"ready": true}', "It works"),
        ("Ready when you are!", "did not reply in JSON"),
        (" ", "the reply was empty"),
        (completion(None, "length"), "ran out of room"),
        (completion(None, "content_filter"), "refused a harmless question"),
        (failure(401), "needs a key"),
        (failure(402), "balance or quota"),
        (failure(404, code="model_not_found"), "no model called test-model"),
    ],
)
def test_the_check_says_what_is_wrong(step, told, serve):
    verdict = asyncio.run(check(serve(step).profile()))
    assert told in verdict.message(Words())
    assert (verdict.problem is None) == (told == "It works")


def test_the_check_knows_a_wrong_address_from_a_missing_one(serve):
    server = serve()
    wrong = asyncio.run(check(server.profile(base_url=server.url.removesuffix("/v1"))))
    assert "most end in /v1" in wrong.message(Words())
    assert "has no address" in asyncio.run(check(Profile(name="new"))).message(Words())
    assert asyncio.run(check(MOCK)).problem is None
