"""The `host` command, as its own process, and agents at its table."""

import asyncio
import shutil
import socket
import subprocess
import sys

import aiohttp
import psutil
import pytest

from moonhollow.mcp.relay import call_elsewhere, listening
from moonhollow.party.agents import PartyAgents
from moonhollow.records.library import Library
from moonhollow.records.match_file import read_match
from moonhollow.rules.boards import BOARDS
from tests.mcp_server.test_official_clients import CLIENTS
from tests.party.guests import Guest, serving, until
from tests.party.hosts import hosting, rough_evening

QUICK = ("--speed", 100, "--call-seconds", 0.3, "--board", "classic6")


def test_kills_and_disconnections_lose_no_accepted_move(home):
    accepted, lost = asyncio.run(rough_evening(home, 3, 8, 2, *QUICK))
    assert (accepted > 3, lost) == (True, [])


@pytest.mark.skipif(sys.platform == "win32", reason="a process there cannot be asked to stop")
def test_it_listens_on_loopback_and_forgets_a_lobby_that_is_closed(home):
    with hosting(home) as host:
        sockets = psutil.Process(host.process.pid).net_connections()
        assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}
        assert len(host.url.partition("#")[2]) == 32
        host.process.terminate()
        assert (host.process.wait(30), host.process.stdout.read()) == (0, b"")
    assert not (home / "party" / "party.json").exists()


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--bind", "my laptop"), "not an IP address"),
        (("--public-url", "ftp://a.example"), "not a web address"),
        (("--people", 0), "Nobody"),
        (("--agents", 12), "9 seats"),
        (("--port", "TAKEN"), "in use"),
    ],
)
def test_a_mistake_gets_one_line(moonhollow, flags, cause):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = moonhollow("host", *(taken.getsockname()[1] if x == "TAKEN" else x for x in flags))
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert cause in result.err


def test_an_agents_token_lasts_from_one_match_to_the_next(home):
    async def check():
        async with serving(home, board=BOARDS["classic6"]) as party:
            party.save(agent_tokens=["token"])
            async with listening(home, PartyAgents(party).handlers()):
                early, told = await call_elsewhere(home, "token", "read_news", {"wait": 0}, 0)
                assert early["status"] == "waiting"
                for _ in range(2):
                    party.start()
                    report, told = await call_elsewhere(home, "token", "read_news", {}, told)
                    assert report["seat"] == party.saved.deal.agents[0]
                    assert "names" in report
                    party.to_lobby()

    asyncio.run(check())


@pytest.mark.skipif(
    not (shutil.which("node") and (CLIENTS / "node_modules").is_dir()),
    reason="it needs Node.js, and `npm install` in tests/mcp_server/official_clients",
)
def test_the_official_client_plays_beside_a_person_with_no_window(home):
    async def play(host):
        async with aiohttp.ClientSession() as http:
            ada = await (await Guest(http, host.url).connect()).join("Ada")
            await ada.send("start")
            await until(lambda: ada["match"])
            await ada.play()
            return ada["result"]["winner"]

    with hosting(home, *QUICK, "--agents", 2) as host:
        server = [sys.executable, "-m", "moonhollow", "mcp"]
        agents = [
            subprocess.Popen(["node", CLIENTS / "join.js", token, *server], stdout=subprocess.PIPE)
            for token in host.told["agents"]
        ]
        try:
            winner = asyncio.run(play(host))
            assert [each.communicate(timeout=60)[0].decode().strip() for each in agents] == [
                winner
            ] * 2
        finally:
            for each in agents:
                each.kill()
    (path,) = Library(home).folder.glob("*.jsonl")
    players = sorted(each.player for each in read_match(path).header.occupants)
    assert players == ["agent", "agent", "bot", "bot", "bot", "guest"]
