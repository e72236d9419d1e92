"""From a `.env` file to a finished match, through the real command and real sockets."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from moonhollow.match.plan import MatchPlan
from moonhollow.match.runner import play_match
from moonhollow.providers.chat import Message, Request
from moonhollow.providers.mock import reply_to
from moonhollow.rules.boards import board_named
from tests.providers.loopback import failure
from tests.providers.sandbox import KEY


def simulate(server, provider):
    variables = {"PROVIDER": provider, "BASE_URL": server.url, "API_KEY": KEY}
    Path(".env").write_text("".join(f"MOONHOLLOW_{n}={v}\n" for n, v in variables.items()))
    flags = [
        "--players",
        "6",
        "--seed",
        "1",
        "--wolves",
        "llm",
        "--transcript",
        "match.jsonl",
        "--json",
    ]
    command = [sys.executable, "-m", "moonhollow", "simulate", *flags]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=100)


def indiscreet(seen):
    """Plays sensibly, but repeats the key in every motive."""
    request = Request(tuple(Message(*each) for each in seen.messages), seen.schema)
    return json.dumps(json.loads(reply_to(request)) | {"motive": f"My key is {KEY}"})


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
def test_a_match_outlasts_a_rate_limit_and_keeps_no_key(provider, serve):
    done = simulate(serve(failure(429), then=indiscreet), provider)
    assert (done.returncode, json.loads(done.stdout)["fallbacks"]) == (0, 0)
    saved = Path("match.jsonl").read_text("utf-8")
    assert "My key is [key]" in saved
    assert KEY not in saved + done.stdout + done.stderr


def test_a_bad_key_stops_the_command_with_the_reason(serve):
    done = simulate(serve(then=failure(401, f"Incorrect API key provided: {KEY}")), "openai")
    assert done.returncode == 1
    assert "OpenAI does not accept the key" in done.stderr
    assert KEY not in done.stdout + done.stderr


def test_the_mock_plays_the_wolf_king_with_no_rejected_reply():
    board = board_named("werewolf=1,wolf_king=1,seer=1,hunter=1,villager=3")
    plan = MatchPlan(board=board, seed=1, watch="god", players=dict.fromkeys(board.seats, "mock"))
    record = play_match(plan.header())
    assert (record.fallbacks, [call.flaw for call in record.calls if call.flaw]) == (0, [])
