"""Whom the server lets in, and what it does with messages that no page would send."""

import asyncio
import json

import aiohttp
import pytest
from aiohttp import WSCloseCode
from yarl import URL

from moonhollow.party import server as servers
from moonhollow.party.addresses import is_meant_for_us, public_link
from moonhollow.party.page_files import page_files
from moonhollow.party.visitor import Farewell
from moonhollow.text.errors import InputError
from tests.party.guests import Guest, members, serving, until, watcher

OWN, PUBLIC = "192.168.1.5", "https://wolves.example.org/den/"


@pytest.mark.parametrize(
    ("host", "origin", "public", "is_let_in"),
    [
        ("192.168.1.5:7319", None, "", True),
        ("192.168.1.5:7319", "http://192.168.1.5:7319", "", True),
        ("LOCALHOST:7319", "http://localhost:7319", "", True),
        ("[::1]:7319", "http://[::1]:7319", "", True),
        ("192.168.1.5:7319", "http://192.168.1.5:8000", "", False),
        ("192.168.1.5:7319", "https://other.example", "", False),
        ("192.168.1.5:7319", "null", "", False),
        ("rebound.example:7319", "http://rebound.example:7319", "", False),
        ("192.168.1.6:7319", None, "", False),
        ("", None, "", False),
        ("localhost:x", None, "", False),
        ("wolves.example.org", "https://wolves.example.org", "", False),
        ("wolves.example.org", "https://wolves.example.org", PUBLIC, True),
        ("127.0.0.1:7319", "https://wolves.example.org", PUBLIC, True),
        ("wolves.example.org", "http://wolves.example.org", PUBLIC, False),
        ("other.example", "https://wolves.example.org", PUBLIC, False),
    ],
)
def test_host_and_origin(host, origin, public, is_let_in):
    assert is_meant_for_us(host, origin, OWN, public) == is_let_in


@pytest.mark.parametrize(
    "typed", [PUBLIC, " HTTPS://Wolves.Example.org/den ", "wolves.example.org/den"]
)
def test_a_public_address_is_understood_however_it_is_pasted(typed):
    assert public_link(typed) == PUBLIC


@pytest.mark.parametrize("typed", ["ftp://a.example", "https://", "a b", "https://me:pw@a.example"])
def test_what_is_no_public_address_is_named(typed):
    with pytest.raises(InputError, match="not a web address"):
        public_link(typed)


def test_every_response_has_the_policy_and_only_the_page_is_served(home):
    async def check():
        async with serving(home) as party:

            async def get(path="", **headers):
                url = URL(party.link + path, encoded=True)
                async with party.http.get(url, headers=headers) as response:
                    assert "default-src 'none'" in response.headers["Content-Security-Policy"]
                    assert party.saved.invitation.encode() not in await response.read()
                    return response.status

            assert {await get(path) for path in page_files()} == {200}
            for path in (
                "party.json",
                "../saved.py",
                "art/../../saved.py",
                "%2e%2e/saved.py",
                "art",
            ):
                assert await get(path) == 404
            assert (
                await get(Host="other.example") == await get(Origin="http://other.example") == 403
            )
            for origin in (None, "http://other.example"):
                with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                    await party.http.ws_connect(party.link + "socket", origin=origin)

    asyncio.run(check())


def test_the_whole_page_with_every_face_is_under_a_megabyte():
    assert sum(len(data) for data, _ in page_files().values()) < 10**6


def test_without_the_invitation_nothing_is_sent_and_a_new_link_keeps_only_members(home):
    async def check():
        async with serving(home) as party:
            for wrong in ("", "0" * 32, party.saved.invitation[:-1]):
                stranger = await Guest(party.http, f"{party.link}#{wrong}").connect()
                assert (await stranger.closed_with(), stranger.heard) == (Farewell.NOT_INVITED, [])
            (ada, bo), onlooker = await members(party, "Ada", "Bo"), await watcher(party)
            assert not any(ada.key in json.dumps(each.heard) for each in (ada, bo, onlooker))
            assert ada.key not in (home / "party" / "party.json").read_text()
            await ada.send("renew")
            assert await onlooker.closed_with() == Farewell.NOT_INVITED
            assert (await bo.connect())["me"]["name"] == "Bo"
            await ada.send("remove", name=bo["me"]["id"])
            assert await bo.closed_with() == Farewell.REMOVED
            bo.url = URL(party.invitation)
            assert await (await bo.connect()).closed_with() == Farewell.REMOVED
            await ada.request("renew")
            bo.url = URL(party.invitation)
            await (await bo.connect()).join("Bo")

    asyncio.run(check())


BAD = [
    "not JSON",
    "[]",
    '{"type": "unheard_of"}',
    '{"type": "join", "name": 5, "face": "friend-1"}',
    '{"type": "join", "name": "Al", "face": "../../x"}',
    '{"type": "join", "name": "\\ud800", "face": "friend-1"}',
    '{"type": "choose", "ask": "1/1", "choice": true}',
    '{"type": "ping", "more": 1}',
    json.dumps({"type": "hear", "typed": "a" * 2001}),
    "[" * 10_000,
    "a" * (servers.MAX_MESSAGE_BYTES + 1),
    b"bytes",
]


def test_a_bad_or_hasty_sender_is_closed_and_nobody_else_notices(home):
    async def check():
        async with serving(home) as party:
            (ada,) = await members(party, "Ada")
            before = len(ada.heard)
            for message in BAD:
                other = await watcher(party)
                send = (
                    other.socket.send_bytes if isinstance(message, bytes) else other.socket.send_str
                )
                await send(message)
                refusals = WSCloseCode.POLICY_VIOLATION, WSCloseCode.MESSAGE_TOO_BIG
                assert await other.closed_with() in refusals, message[:40]
            hasty = await watcher(party)
            for _ in range(5 * servers.BURST):
                await hasty.send("ping")
            await hasty.closed_with()
            assert len(hasty.heard) < 2 * servers.BURST
            assert await ada.request("next") is None
            assert ada.heard[before:] == [{"type": "pong"}]

    asyncio.run(check())


def test_watchers_silent_sockets_and_tabs_are_limited_and_never_shut_a_member_out(
    home, monkeypatch
):
    monkeypatch.setattr(servers, "MOST_WATCHERS", 2)
    monkeypatch.setattr(servers, "MOST_STRANGERS", 2)

    async def check():
        async with serving(home) as party:
            (ada,) = await members(party, "Ada")
            *_, late = [await watcher(party) for _ in range(3)]
            assert await late.closed_with() == Farewell.FULL
            address, origin = party.link + "socket", party.link.rstrip("/")
            first, *_ = [await party.http.ws_connect(address, origin=origin) for _ in range(3)]
            assert (await first.receive(20)).data == WSCloseCode.TRY_AGAIN_LATER
            tabs = [await watcher(party, key=ada.key) for _ in range(servers.MOST_TABS)]
            assert await ada.closed_with() == Farewell.REPLACED
            await until(lambda: all(tab["me"] for tab in tabs))

    asyncio.run(check())


@pytest.mark.parametrize("command", ["start", "pause", "lobby", "renew", "remove", "set"])
def test_only_the_first_to_join_runs_the_lobby(home, command):
    async def check():
        async with serving(home) as party:
            ada, bo = await members(party, "Ada", "Bo")
            before = party.saved
            for other in (bo, await watcher(party)):
                refusal = await other.request(command, name=ada["me"]["id"])
                assert refusal["text"] == "Only the host can do that."
            assert party.saved == before

    asyncio.run(check())
