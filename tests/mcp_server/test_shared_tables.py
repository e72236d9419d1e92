"""Several agents at one table, each with a token for its own seat."""

import json
import socket

import pytest

from moonhollow.match import session
from moonhollow.records.library import Library
from moonhollow.records.match_file import read_match
from moonhollow.rules import events as ev
from tests.mcp_server.agent import seated

WISH = {"board": "party6", "agents": 3, "role": "werewolf", "seat": 2}


@pytest.fixture(autouse=True)
def short_nights(monkeypatch):
    monkeypatch.setattr(session, "USUAL_CALL_SECONDS", 0)
    monkeypatch.setattr(session, "MOST_PADDING_SECONDS", 0)


def tokens_of(seating):
    return {each["seat"]: each["token"] for each in seating["seats"]}


def take_turns(agents, stop=lambda reports: False):
    """One caller plays every token in turn, never waiting. Returns all that each was told."""
    told = {token: [] for token in agents}
    while not all(reports and reports[-1]["status"] == "over" for reports in told.values()):
        for token, agent in agents.items():
            told[token].append(report := agent.call("read_news", token=token, wait=0))
            if stop(report):
                return told
            if ask := report.get("ask"):
                move = {"choice": ask["choices"][0], "turn": ask["turn"]}
                told[token].append(agent.call("act", token=token, wait=0, **move))
    return told


def test_three_agents_play_a_match_and_each_hears_only_its_own_seat(home):
    with seated(home, opponents="random") as host:
        seating = host.call("start_match", **WISH)
        assert not {"role", "news", "ask"} & seating.keys()
        tokens = tokens_of(seating)
        told = take_turns(dict.fromkeys(tokens.values(), host))
        assert host.call("read_review")["status"] == "ready"
    (path,) = Library(home).folder.glob("*.jsonl")
    record = read_match(path)
    assert [s for s, o in enumerate(record.header.occupants, 1) if o.player == "agent"] == [*tokens]
    assert record.fallbacks == 0
    speeches = sum(isinstance(event, ev.Spoke) for event in record.events)
    for seat, token in tokens.items():
        role, reports = record.result.roles[seat - 1], told[token]
        assert {(report["seat"], report["role"]) for report in reports} == {(seat, role)}
        kinds = [item.get("kind") for report in reports for item in report["news"]]
        assert ("wolf_talk" in kinds) == role.is_wolf
        assert kinds.count("speak") + kinds.count("defend") == speeches
        assert reports[-1]["winners"] == list(record.result.winners)
        assert not any(other in json.dumps(reports) for other in tokens.values())
    assert token not in path.read_text("utf-8")


def test_a_call_that_waits_holds_up_no_other_seats(home):
    with seated(home, opponents="random") as host:
        tokens = tokens_of(host.call("start_match", board="party6", agents=6))
        pack = [
            s
            for s, t in tokens.items()
            if host.call("read_news", token=t, wait=0)["role"] == "werewolf"
        ]
        waiting = host.begin_call("read_news", token=tokens[pack[0]])
        for token in tokens.values():
            if token != tokens[pack[0]] and (
                ask := host.call("read_news", token=token, wait=0).get("ask")
            ):
                assert ask["kind"] == "treat"
                acting = host.begin_call("act", token=token, choice="none", wait=0)
                break
        replies = {reply["id"]: reply["result"] for reply in (host.read(), host.read())}
    assert replies[waiting]["structuredContent"]["ask"]["kind"] == "wolf_talk"
    assert replies[acting]["structuredContent"]["status"] == "waiting"


def test_a_token_is_for_one_seat_and_only_the_tables_own_aborts_it(home):
    with seated(home, opponents="random") as host:
        seating = host.call("start_match", **WISH)
        token = seating["seats"][0]["token"]
        for wrong in ({}, {"token": seating["table_token"]}):
            assert "own seat" in host.call("read_news", refused=True, **wrong)["error"]
        assert (
            "No open table" in host.call("act", refused=True, token=token[:-1], choice="1")["error"]
        )
        for wrong in ({}, {"token": token}):
            assert "table_token" in host.call("abort_match", refused=True, **wrong)["error"]
        assert "abort_match" in host.call("start_match", refused=True)["error"]
        assert host.call("read_news", token=f" {token.upper()} ", wait=0)["seat"]
        assert host.call("abort_match", token=seating["table_token"]) == {"status": "aborted"}
        assert host.call("read_news", token=token)["status"] == "aborted"


def test_agents_join_through_servers_of_their_own(home):
    with seated(home, opponents="random") as host, seated(home) as one, seated(home) as two:
        tokens = list(tokens_of(host.call("start_match", **WISH)).values())
        assert one.call("ask_rule", token=tokens[0], question="tie")["board"] == "party6"
        assert "table_token" in one.call("abort_match", refused=True, token=tokens[0])["error"]
        told = take_turns(dict(zip(tokens, (one, two, host), strict=True)))
        assert one.call("read_review", token=tokens[0])["status"] == "ready"
    assert len({reports[-1]["winner"] for reports in told.values()}) == 1
    assert not list(home.glob("agents/*.table"))


def test_the_same_tokens_work_with_the_next_server(home):
    with seated(home, opponents="random") as host:
        tokens = list(tokens_of(host.call("start_match", **WISH)).values())
        take_turns(dict.fromkeys(tokens, host), lambda r: r.get("ask", {}).get("kind") == "vote")
    with seated(home) as host:
        told = take_turns(dict.fromkeys(tokens, host))
    assert all("names" in reports[0] and reports[0]["day"] for reports in told.values())
    assert len(list(Library(home).folder.glob("*.jsonl"))) == 1


def test_a_stopped_table_is_taken_over_only_by_its_tokens_and_aborted_only_by_its_own(home):
    with seated(home, opponents="random") as host:
        seating = host.call("start_match", **WISH)
    token = seating["seats"][0]["token"]
    with seated(home) as stranger, seated(home) as agent, seated(home) as host:
        stranger.call("ask_rule")
        stranger.call("start_match", role="seer")
        agent.call("start_match", role="seer")
        agent.call("abort_match")
        assert agent.call("read_news", token=token, wait=0)["status"] != "aborted"
        assert "in play" in agent.call("start_match", refused=True)["error"]
        assert host.call("abort_match", token=seating["table_token"]) == {"status": "aborted"}
        assert agent.call("read_news", token=token)["status"] == "aborted"


def test_a_table_listens_on_loopback_only_when_shared_and_answers_nothing_without_a_token(home):
    with seated(home, opponents="random") as host:
        host.call("start_match", role="seer")
        assert not list(home.glob("agents/*.table"))
        host.call("abort_match")
        token = host.call("start_match", **WISH)["seats"][0]["token"]
        (file,) = home.glob("agents/*.table")
        assert token not in file.read_text("utf-8")
        request = {"token": "guess", "tool": "read_news", "arguments": {}, "told": 0}
        for line in (json.dumps(request), "GET / HTTP/1.1", "[]"):
            with socket.create_connection(
                ("127.0.0.1", json.loads(file.read_bytes())["port"])
            ) as s:
                s.sendall(line.encode() + b"\n")
                assert s.recv(100) == b""
        assert host.call("read_news", token=token, wait=0)["seat"]


def test_a_file_that_outlived_its_table_is_not_followed(home):
    with seated(home, opponents="random") as host:
        token = host.call("start_match", **WISH)["seats"][0]["token"]
        (file,) = home.glob("agents/*.table")
        left = json.loads(file.read_bytes())
    (checkpoint,) = home.glob("agents/*.checkpoint")
    checkpoint.unlink()
    with socket.create_server(("127.0.0.1", 0)) as stranger, seated(home) as agent:
        file.write_text(json.dumps(left | {"port": stranger.getsockname()[1]}), "utf-8")
        assert "No open table" in agent.call("read_news", refused=True, token=token)["error"]
    assert not file.exists()
