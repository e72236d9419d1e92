"""A party on loopback, and guests who speak to it as the page does."""

import asyncio
import json
import secrets
from contextlib import asynccontextmanager, closing, suppress
from random import Random

import aiohttp
from yarl import URL

from moonhollow.party.addresses import LOOPBACK
from moonhollow.party.party import Party
from moonhollow.party.saved import Options
from moonhollow.party.server import Server

QUICK = {"speed": 100, "call_seconds": 0.05}
"""Too quick for the night's decisions, which a test that makes them must allow time for."""


@asynccontextmanager
async def serving(folder, most_people=16, **options):
    with closing(Party(folder, Options(**QUICK | options), most_people)) as party:
        server = Server(party)
        async with (
            server.listening([LOOPBACK], party.saved.port),
            aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http,
        ):
            running = asyncio.create_task(party.run())
            party.server, party.http = server, http
            try:
                yield party
            finally:
                running.cancel()
                await asyncio.wait([running])


async def until(condition, seconds=60):
    async with asyncio.timeout(seconds):
        while not (found := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.005)
    return found


class Guest:
    def __init__(self, http, url, language="en", key=None):
        self.http, self.url, self.language = http, URL(url), language
        self.key = key or secrets.token_hex(16)
        self.state, self.lines, self.heard = {}, [], []
        self.on_state = lambda news: None

    def __getitem__(self, part):
        return self.state.get(part)

    async def connect(self):
        address = self.url.with_fragment(None) / "socket"
        self.socket = await self.http.ws_connect(address, origin=str(self.url.origin()))
        self.state = {}
        await self.send("hello", invitation=self.url.fragment, key=self.key, language=self.language)
        self.reading = asyncio.create_task(self._read(self.socket))
        await until(lambda: self.state or self.reading.done())
        return self

    async def join(self, name, **wishes):
        await self.send("join", **{"name": name, "face": "friend-1"} | wishes)
        await until(lambda: self["me"])
        return self

    async def send(self, type, **fields):
        with suppress(ConnectionError):
            await self.socket.send_json({"type": type, **fields})

    async def request(self, type, **fields):
        """The reply, or None if a ping that follows is answered first."""
        start = len(self.heard)
        await self.send(type, **fields)
        await self.send("ping")
        await until(lambda: {"type": "pong"} in self.heard[start:])
        replies = (each for each in self.heard[start:] if each["type"] not in ("state", "pong"))
        return next(replies, None)

    async def closed_with(self):
        await asyncio.wait_for(self.reading, 20)
        return self.socket.close_code

    def any_move(self, rng):
        """A legal answer to the open ask, as the type of a message and its fields."""
        ask = self["ask"]
        sure = {"ask": ask["id"], "is_sure": True}
        if ask["longest"] and not (ask["is_remark"] and rng.random() < 0.7):
            text = f"I think {rng.randint(1, len(self['seats']))} is a wolf. {rng.random()}"
            return "speak", sure | {"text": text, "typed": text}
        if seats := [int(seat) for seat, why_not in ask["why_not"].items() if not why_not]:
            picked = sorted(rng.sample(seats, ask["picks"]))
            return "choose", sure | {"choice": picked if ask["picks"] > 1 else picked[0]}
        choices = [each["choice"] for each in ask["buttons"] if not each["why_not"]]
        return "choose", sure | {"choice": rng.choice(choices or [None])}

    async def play(self, stop=lambda: False):
        """To the result. It reads quickly, but keeps within its allowance of messages."""
        rng, answered = Random(self["me"]["name"]), None
        while await until(
            lambda: self["result"] or stop() or (self["ask"] and self["ask"]["id"] != answered)  # noqa: B023
        ) and not (self["result"] or stop()):
            kind, fields = self.any_move(rng)
            answered = fields["ask"]
            await self.send(kind, **fields)
            await asyncio.sleep(0.1)

    async def _read(self, socket):
        async for frame in socket:
            message = json.loads(frame.data)
            self.heard.append(message)
            if message["type"] == "state":
                self.state |= message
                if log := message.get("log"):
                    self.lines[log["start"] :] = log["lines"]
                self.on_state(message)


async def watcher(party, **how):
    return await Guest(party.http, party.invitation, **how).connect()


async def members(party, *names, **wishes):
    return [await (await watcher(party)).join(name, **wishes) for name in names]
