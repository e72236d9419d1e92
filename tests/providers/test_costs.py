"""Counting tokens and what they cost."""

import pytest

from moonhollow.providers.chat import Usage
from moonhollow.providers.profiles import Prices
from tests.providers.loopback import (
    Response,
    claude_message,
    completion,
    failure,
)
from tests.providers.sandbox import VOTE, ask

THOUGHT = {"reasoning_tokens": 30}
UPSTREAM = {"upstream_inference_cost": 0.2}


@pytest.mark.parametrize(
    ("preset", "in_usage", "beside"),
    [
        ("openai", {"prompt_tokens_details": {"cached_tokens": 800}}, {}),
        ("deepseek", {"prompt_cache_hit_tokens": 800, "prompt_cache_miss_tokens": 200}, {}),
        ("kimi", {"cached_tokens": 800}, {}),
        ("llamacpp", {"prompt_tokens_details": None}, {"timings": {"cache_n": 800}}),
    ],
)
def test_cached_tokens_are_found_and_priced(preset, in_usage, beside, serve):
    usage = {"prompt_tokens": 1000, "completion_tokens": 50} | in_usage
    server = serve(completion("3", usage=usage, **beside))
    reply = ask(server.profile(preset, prices=Prices(prompt=2, cached=0.5, completion=10)))
    assert reply.usage == Usage(1000, 800, 50, pytest.approx(0.0013))


def test_a_cost_comes_from_a_service_known_to_count_dollars_or_is_unknown(serve):
    server = serve(then=completion("3", usage={"prompt_tokens": 9, "cost": 0.25}))
    prices = Prices(prompt=1, completion=1)
    assert ask(server.profile("openrouter", prices=prices)).usage.cost == 0.25
    assert ask(server.profile()).usage.cost is None
    assert Usage(1, 2, 3) + Usage(1, 1, 1, 0.5) + Usage(cost=0.25) == Usage(2, 3, 4, 0.75)
    assert (Usage() + Usage()).cost is None


@pytest.mark.parametrize(
    ("preset", "in_usage", "output", "dollars"),
    [
        ("openai", {"prompt_tokens_details": {"cache_write_tokens": 400}}, 50, 1150e-6),
        ("openai", {"total_tokens": 1050, "completion_tokens_details": THOUGHT}, 50, 1050e-6),
        ("custom", {"total_tokens": 1080, "completion_tokens_details": THOUGHT}, 80, 1080e-6),
        ("custom", {"completion_tokens_details": {"reasoning_tokens": 300}}, 350, 1350e-6),
        ("gemini", {"total_tokens": 1300}, 300, 1300e-6),
        ("openrouter", {"cost": 0.2, "cost_details": UPSTREAM}, 50, 0.2),
        ("openrouter", {"cost": 0.01, "is_byok": True, "cost_details": UPSTREAM}, 50, 0.21),
        ("openrouter", {"cost": 0, "cost_details": UPSTREAM}, 50, 0.2),
        ("openrouter", {"cost": 0}, 50, 1050e-6),
    ],
)
def test_all_that_is_charged_for_is_counted_once(preset, in_usage, output, dollars, serve):
    usage = {"prompt_tokens": 1000, "completion_tokens": 50} | in_usage
    server = serve(completion("3", usage=usage))
    reply = ask(server.profile(preset, prices=Prices(prompt=1, completion=1)))
    assert reply.usage == Usage(1000, 0, output, pytest.approx(dollars))


def test_list_prices_count_unless_the_profile_has_its_own_and_a_local_model_is_free(serve):
    listed = serve().profile("deepseek", model="deepseek-flash")
    assert ask(listed).usage.cost == pytest.approx((100 * 0.3 + 20 * 1.2) / 1e6)
    assert ask(listed.changed(prices=Prices(prompt=0, completion=1))).usage.cost == 20e-6
    assert ask(listed.changed(model="deepseek-flash-2")).usage.cost is None
    assert ask(listed.changed(preset="llamacpp")).usage.cost == 0


@pytest.mark.parametrize(
    ("preset", "response", "written"),
    [
        ("custom", completion("eleven", usage=None), 2),
        ("custom", completion("eleven", usage={"prompt_tokens": 0, "completion_tokens": 0}), 2),
        ("custom", failure(400, code="json_validate_failed"), 0),
        ("openrouter", completion("eleven", usage={"cost": -1}), 2),
        ("anthropic", claude_message("eleven", usage=None), 2),
        ("ollama", Response({"message": {"content": "eleven"}}), 2),
    ],
)
def test_a_service_that_counts_no_tokens_still_counts_against_the_cap(
    preset, response, written, serve
):
    reply = ask(serve(response).profile(preset, prices=Prices(prompt=1, completion=1)))
    assert reply.usage.cost == pytest.approx((VOTE.estimated_tokens + written) / 1e6)
