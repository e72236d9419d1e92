from pathlib import Path

import pytest

from moonhollow.records.match_file import read_match
from tests.llm.table import sensibly
from tests.providers.loopback import Loopback, completion, failure

KEY = "sk-test-0123456789abcdef"
SIMULATE = ("simulate", "--players", 6, "--seed", 1, "--transcript", "match.jsonl", "--json")
MODELS = ("--village", "llm", "--wolves", "LLM")


@pytest.fixture
def serve(monkeypatch):
    def start(*script, then=sensibly):
        server = Loopback(*script, then=then)
        monkeypatch.setenv("MOONHOLLOW_BASE_URL", server.url)
        monkeypatch.setenv("MOONHOLLOW_MODEL", "test-model")
        monkeypatch.setenv("MOONHOLLOW_API_KEY", KEY)
        return server

    return start


@pytest.mark.parametrize("language", ["en", "zh"])
def test_replay_rebuilds_every_request_as_it_was_sent(language, moonhollow, serve):
    too_long = failure(400, "maximum context length exceeded", code="context_length_exceeded")
    with serve("no", completion('{"mot', "length"), *[sensibly] * 14, too_long) as server:
        played = moonhollow(*SIMULATE, *MODELS, "--lang", language).json
    assert (played["calls"], played["fallbacks"]) == (len(server.requests), 0)
    assert played["tokens"]["prompt"] == 100 * (played["calls"] - 1)
    rebuilt = [
        moonhollow("replay", "match.jsonl", "--prompt", number, "--json").json
        for number in range(1, played["calls"] + 1)
    ]
    assert {each["flaw"] for each in rebuilt} == {None, "not_json", "truncated", "overflow"}
    assert all(each["exact"] for each in rebuilt)
    assert sorted(repr((r["messages"], r["schema"], r["max_tokens"])) for r in rebuilt) == sorted(
        repr((seen.body["messages"], seen.schema, seen.body["max_tokens"]))
        for seen in server.requests
    )
    assert KEY not in Path("match.jsonl").read_text("utf-8")
    assert moonhollow("replay", "match.jsonl", "--verify").status == 0


def test_replay_says_when_it_cannot_rebuild_a_request(moonhollow):
    calls = moonhollow(*SIMULATE, "--wolves", "mock").json["calls"]
    assert "== system ==" in moonhollow("replay", "match.jsonl", "--prompt", calls).out
    for number in (0, calls + 1):
        outcome = moonhollow("replay", "match.jsonl", "--prompt", number)
        assert (outcome.status, f"holds {calls} model requests" in outcome.err) == (2, True)
    path = Path("match.jsonl")
    path.write_bytes(path.read_bytes().replace(b'"name": "', b'"name": "Old ', 2))
    outcome = moonhollow("replay", "match.jsonl", "--prompt", 1)
    assert (outcome.status, "not exactly what was sent" in outcome.err) == (1, True)


@pytest.mark.parametrize("status", [401, 402])
def test_a_failed_service_ends_the_command_and_keeps_the_match(status, moonhollow, serve):
    with serve(*[sensibly] * 9, then=failure(status, f"No good: {KEY}")):
        outcome = moonhollow(*SIMULATE, *MODELS)
    assert (outcome.status, outcome.out, len(outcome.err.splitlines())) == (1, "", 2)
    assert "--continue" in outcome.err
    assert KEY not in outcome.err
    record = read_match(Path("match.jsonl"))
    assert (len(record.calls), record.fallbacks, record.result) == (9, 0, None)


@pytest.mark.parametrize("player", ["llm", "llm@nobody"])
def test_a_model_with_no_profile_is_a_mistake_that_overwrites_nothing(player, moonhollow):
    Path("match.jsonl").write_bytes(b"precious")
    outcome = moonhollow(*SIMULATE, "--wolves", player)
    assert (outcome.status, len(outcome.err.splitlines())) == (2, 1)
    assert Path("match.jsonl").read_bytes() == b"precious"


def test_the_mock_is_repeatable_and_beats_chance(moonhollow):
    arena = ("arena", "--players", 6, "--games", 12, "--workers", 1, "--json")
    mock = moonhollow(*arena, "--village", "mock", "--wolves", "random").json
    chance = moonhollow(*arena, "--village", "random", "--wolves", "random").json
    assert mock["fallbacks"] == 0
    assert mock["village_wins"] > chance["village_wins"] + 3
    simulate = ("simulate", "--players", 6, "--seed", 2, "--village", "mock", "--wolves", "mock")
    assert moonhollow(*simulate).out == moonhollow(*simulate).out


def test_a_voice_plays_in_simulate_and_the_arena_and_its_requests_can_be_rebuilt(moonhollow):
    table = "--players", 6, "--seed", 1, "--rule", "open_floor=true", "--village", "voice@mock"
    played = moonhollow("simulate", *table, "--transcript", "match.jsonl")
    assert (played.status, "A model worded" in played.err) == (0, True)
    assert "The floor is open." in played.out
    rebuilt = moonhollow("replay", "match.jsonl", "--verify", "--prompt", 2)
    assert (rebuilt.status, "Your draft:" in rebuilt.out) == (0, True)
    contest = moonhollow("arena", *table, "--games", 2, "--workers", 1)
    assert (contest.status, "model calls" in contest.err) == (0, True)
    assert moonhollow("simulate", "--village", "voice").status == 2
