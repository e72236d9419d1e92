"""An agent finds its match again after a cancelled call, or a server that was stopped."""

import asyncio
import os
import signal
import zlib
from threading import Event

import pytest

from moonhollow.learning.store import Store
from moonhollow.mcp import hosted_match as host
from moonhollow.mcp.seat import AgentSeat
from moonhollow.records.library import Library
from moonhollow.records.match_file import read_match
from tests.mcp_server.agent import launched, seated

WISH = {"board": "party6", "role": "werewolf", "seat": 2}
"""A wolf is asked three times before anyone can die."""


def saved(home):
    return [read_match(path) for path in sorted(Library(home).folder.glob("*.jsonl"))]


def first_choice(report):
    return {"choice": report["ask"]["choices"][0]}


@pytest.fixture
def unbroken(tmp_path):
    """The reports of the first match, when nothing comes between."""
    with seated(tmp_path / "elsewhere") as agent:
        return agent.play_on(agent.call("start_match", **WISH))


def hold_up(monkeypatch, owner, name):
    """Returns an event for when the function has been called, and one that lets it go on."""
    begun, go, function = Event(), Event(), getattr(owner, name)

    def held(*given, **named):
        begun.set()
        assert go.wait(60)
        return function(*given, **named)

    monkeypatch.setattr(owner, name, held)
    return begun, go


def test_a_move_that_is_cancelled_midway_stands_and_its_news_is_told_later(home, monkeypatch):
    with seated(home) as agent:
        first = agent.call("start_match", **WISH)
        begun = Event()

        async def hang_once(seat):
            if not begun.is_set():
                begun.set()
                await asyncio.Future()

        monkeypatch.setattr(AgentSeat, "_wait_for_whole_beat", hang_once)
        running = agent.begin_call("act", **first_choice(first))
        assert begun.wait(60)
        agent.cancel(agent.begin_call("abort_match"))
        agent.cancel(running)
        agent.tools()  # Once this is answered, the cancellations have been read.
        assert "read_news" in agent.call("act", refused=True, **first_choice(first))["error"]
        later = agent.call("read_news")
        assert later["ask"]["turn"] > first["ask"]["turn"]
        assert first["news"] + later["news"] == agent.call("read_news", from_start=True)["news"]
        assert agent.play_on(later)[-1]["status"] == "over"


def test_a_report_that_crossed_its_cancellation_is_told_again(home):
    with seated(home) as agent:
        ignored = agent.call("start_match", **WISH)
        agent.cancel(agent.last_id)
        assert agent.call("read_news") == ignored
        ignored = agent.call("act", **first_choice(ignored))
        agent.cancel(agent.last_id)
        assert agent.call("read_news") == ignored


def test_a_cancelled_wait_for_the_review_holds_up_no_later_call(home, monkeypatch):
    with seated(home) as agent:
        agent.play_on(agent.call("start_match", **WISH))
    begun, go = hold_up(monkeypatch, host, "after_match")
    with seated(home, patience=3600) as agent:
        waiting = agent.begin_call("read_review")
        assert begun.wait(60)
        agent.cancel(waiting)
        assert agent.call("read_news")["status"] == "over"
        go.set()
        assert agent.call("read_review")["status"] == "ready"


def test_a_server_for_every_move_plays_the_same_match_as_one_server(home, unbroken):
    with seated(home) as agent:
        agent.call("start_match", **WISH)
    with seated(home) as agent:
        assert agent.call("read_news") == unbroken[0]
    for _ in range(2):
        with seated(home) as agent:
            agent.call("act", **first_choice(agent.call("read_news")))
    with seated(home) as agent:
        assert agent.call("ask_rule")["board"] == "party6"
        agent.play_on(agent.call("read_news"))
    with seated(home / "one") as agent:
        report = agent.call("start_match", **WISH)
        for _ in range(2):
            report = agent.call("act", **first_choice(report))
        agent.play_on(report)
    assert [record.entries for record in saved(home)] == [saved(home / "one")[0].entries]


def test_a_new_server_takes_a_move_only_for_an_ask_that_the_agent_has_seen(home):
    with seated(home) as agent:
        first = agent.call("start_match", **WISH)
    with seated(home) as agent:
        assert agent.call("act", refused=True, **first_choice(first))["ask"] == first["ask"]
        report = agent.call("act", turn=first["ask"]["turn"], **first_choice(first))
    assert report["names"] == first["names"]
    assert report["ask"] != first["ask"]


def test_the_end_and_the_review_outlive_their_server_and_count_once(home):
    with seated(home) as agent:
        end = agent.play_on(agent.call("start_match", **WISH))[-1]
        review = agent.call("read_review")
    with seated(home) as agent:
        assert agent.call("ask_rule")["board"] == "classic9"
        assert agent.call("read_news")["roles"] == end["roles"]
        assert agent.call("read_review")["review"] == review["review"]
        agent.call("start_match", **WISH)
        agent.call("abort_match")
    assert len(Store(home).reviewed()) == 1
    assert len({record.header.setup.seed for record in saved(home)}) == len(saved(home)) == 2
    with seated(home) as agent:
        assert "start_match" in agent.call("read_news", refused=True)["error"]


def test_a_new_server_may_start_afresh_and_the_waiting_match_joins_the_replays(home, unbroken):
    with seated(home) as agent:
        agent.call("start_match", board="party8", role="seer")
    with seated(home) as agent:
        agent.call("start_match", refused=True, seat=40)
        assert not saved(home)
        assert agent.call("start_match", **WISH) == unbroken[0]
    assert [(r.header.setup.board.name, r.result) for r in saved(home)] == [("party8", None)]


def test_a_running_server_keeps_its_match_and_an_idle_one_takes_none(home):
    with seated(home) as idle, seated(home) as other:
        idle.tools()
        with seated(home) as agent:
            first = agent.call("start_match", **WISH)
            assert "start_match" in other.call("read_news", refused=True)["error"]
        assert other.call("read_news") == first
        assert idle.call("start_match", board="party8", role="seer")["status"] == "your_turn"
    assert not saved(home)


@pytest.mark.parametrize("content", [b"", b"scraps", zlib.compress(b'{"version": 2}')])
def test_a_checkpoint_that_cannot_be_read_is_named_and_left(home, content, caplog):
    path = home / "agents" / "odd.checkpoint"
    path.parent.mkdir(parents=True)
    path.write_bytes(content)
    with seated(home) as agent:
        assert agent.call("start_match", **WISH)["status"] == "your_turn"
    assert path.read_bytes() == content
    assert "odd.checkpoint" in caplog.text


STOPS = {
    "input closed": lambda server: server.stdin.close(),
    "terminated": lambda server: server.terminate(),
    "killed": lambda server: server.kill(),
}
if os.name == "posix":  # Windows can send Ctrl+C only to everything at a console.
    STOPS["interrupted"] = lambda server: server.send_signal(signal.SIGINT)


@pytest.mark.parametrize("stop", STOPS)
def test_however_the_command_is_stopped_the_match_goes_on(home, stop):
    with launched("--seed", "1") as (agent, server):
        agent.call("act", **first_choice(agent.call("start_match", **WISH)))
        before = agent.call("read_news", from_start=True)
        STOPS[stop](server)
        server.wait(60)
        assert server.stderr.read() == b""
    with seated(home) as agent:
        assert agent.call("read_news") == before
        assert agent.play_on(before)[-1]["status"] == "over"
