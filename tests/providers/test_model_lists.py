"""Reading each service's list of models."""

import asyncio

import pytest

from moonhollow.providers.connect import list_models
from tests.providers.loopback import Response
from tests.providers.sandbox import VOTE, ask_each, refusal


@pytest.mark.parametrize(
    ("preset", "listed"),
    [
        ("custom", Response([{"id": "b"}, {"id": "a"}])),
        ("gemini", ["models/a", "models/b"]),
        ("ollama", ["a", "b"]),
    ],
)
def test_each_shape_of_model_list_is_read(preset, listed, serve):
    assert asyncio.run(list_models(serve(models=listed).profile(preset))) == ["a", "b"]


def test_the_model_list_has_the_free_models_that_zhipu_omits(serve):
    server = serve(models=["glm-5.3", "GLM-5.2"])
    assert asyncio.run(list_models(server.profile("anthropic"))) == ["GLM-5.2", "glm-5.3"]
    assert "glm-4.7-flash" in asyncio.run(list_models(server.profile("zhipu")))


def test_with_no_model_named_only_a_lone_one_is_assumed(serve):
    server = serve(models=["qwen.gguf"])
    ask_each(server.profile("llamacpp", model=""), VOTE, VOTE)
    assert [seen.body["model"] for seen in server.requests] == ["qwen.gguf"] * 2
    assert len(server.listings) == 1
    assert "large, small" in str(refusal(serve(models=["small", "large"]).profile(model="")))
    assert "no models" in str(refusal(serve(models=Response({"data": None})).profile(model="")))
