"""The web server: the page, one socket a browser, and the guards in front of both."""

import asyncio
import errno
import json
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress

from aiohttp import WSCloseCode, WSMsgType, web
from aiohttp.typedefs import Handler
from pydantic import ValidationError

from moonhollow.background import in_background
from moonhollow.mcp.relay import listening
from moonhollow.party import messages as sent
from moonhollow.party.addresses import is_meant_for_us, link_to
from moonhollow.party.agents import PartyAgents
from moonhollow.party.page_files import page_files
from moonhollow.party.party import Party
from moonhollow.party.telling import Json
from moonhollow.party.visitor import Farewell, Visitor
from moonhollow.text.catalogue import Language, Words
from moonhollow.text.errors import InputError

USUAL_PORT = 7319
MAX_MESSAGE_BYTES = 24_000
MOST_WATCHERS, MOST_TABS, MOST_STRANGERS = 100, 4, 100
"""Strangers are sockets that have yet to say hello. One too many closes the oldest."""
HELLO_SECONDS, HEARTBEAT_SECONDS = 10, 20
BURST, PER_SECOND = 60, 10
"""A connection's allowance of messages, and how fast it comes back."""
_COSTS = {"hear": 3, "advice": 8, "story": 15, "join": 6}
"""What takes real work counts as several messages."""

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Server": "Moonhollow",
}


class Server:
    def __init__(self, party: Party) -> None:
        self.party = party
        self.port = 0
        self.has_moved = False
        """Whether the party's earlier port was taken, so that its links no longer work."""
        self._own = ""
        self._strangers: list[web.WebSocketResponse] = []
        self._visitors: dict[web.WebSocketResponse, Visitor] = {}
        self._closing: set[asyncio.Task[bool]] = set()

    @asynccontextmanager
    async def listening(self, addresses: Sequence[str], port: int | None) -> AsyncIterator[None]:
        """With no port it takes the party's earlier one, or the usual one, or any that is free."""
        app = web.Application(middlewares=[self._guard], client_max_size=1)
        app.add_routes([web.get("/socket", self._socket), web.get("/{path:.*}", self._file)])
        app.on_response_prepare.append(_add_headers)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5, keepalive_timeout=30)
        await in_background(page_files)
        await runner.setup()
        async with AsyncExitStack() as stack:
            stack.push_async_callback(runner.cleanup)
            stack.push_async_callback(self._close_all)
            ports = [self.party.saved.port or USUAL_PORT, 0] if port is None else [port]
            await self._bind(runner, addresses, ports)
            self.has_moved = self.party.saved.port not in (0, self.port) and port is None
            self.party.save(port=self.port)
            self.show_address(addresses[0])
            if handlers := PartyAgents(self.party).handlers():
                await stack.enter_async_context(listening(self.party.data_folder, handlers))
            yield

    def show_address(self, address: str) -> None:
        """The one of this computer's that invitations name."""
        self._own = link_to(address, self.port)
        self.use_public_link(self.party.saved.public_link)

    def use_public_link(self, link: str) -> None:
        """A tunnel's or a proxy's. An empty one goes back to this computer's own."""
        self.party.link = link or self._own
        self.party.save(public_link=link)

    async def _bind(
        self, runner: web.AppRunner, addresses: Sequence[str], ports: list[int]
    ) -> None:
        for port in ports:
            try:
                for address in addresses:
                    await web.TCPSite(runner, address, port).start()
                    port = self.port = runner.addresses[0][1]
                return
            except OSError as error:
                for site in list(runner.sites):
                    await site.stop()
                key = "port_taken" if error.errno == errno.EADDRINUSE else "cannot_listen"
                refusal = InputError(f"party.error.{key}", address=address, port=port)
        raise refusal

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        host, origin = request.headers.get("Host", ""), request.headers.get("Origin")
        own = (request.get_extra_info("sockname") or [""])[0]
        lacks_origin = origin is None and request.path == "/socket"
        if lacks_origin or not is_meant_for_us(host, origin, own, self.party.saved.public_link):
            raise web.HTTPForbidden(text=_WRONG_ADDRESS)
        return await handler(request)

    async def _file(self, request: web.Request) -> web.Response:
        path = request.match_info["path"]
        if path not in page_files():
            raise web.HTTPNotFound
        data, kind = page_files()[path]
        caching = "max-age=3600" if path.startswith("art/") else "no-cache"
        return web.Response(body=data, headers={"Content-Type": kind, "Cache-Control": caching})

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        # Uncompressed, so that a message's limit is on what it costs to read.
        socket = web.WebSocketResponse(
            timeout=1, heartbeat=HEARTBEAT_SECONDS, compress=False, max_msg_size=MAX_MESSAGE_BYTES
        )
        await socket.prepare(request)

        async def send(message: Json) -> None:
            with suppress(ConnectionError):
                await socket.send_str(json.dumps(message, ensure_ascii=False))

        code: int = WSCloseCode.POLICY_VIOLATION
        if hello := await self._hello(socket):
            visitor = Visitor(self.party, hello, send)
            code = (
                visitor.farewell or self._make_room(visitor) or await self._serve(socket, visitor)
            )
        await socket.close(code=code, drain=False)
        return socket

    async def _hello(self, socket: web.WebSocketResponse) -> sent.Hello | None:
        self._strangers.append(socket)
        for oldest in self._strangers[:-MOST_STRANGERS]:
            self._close_soon(oldest, WSCloseCode.TRY_AGAIN_LATER)
        try:
            async with asyncio.timeout(HELLO_SECONDS):
                message = await _receive(socket)
            return message if isinstance(message, sent.Hello) else None
        except TimeoutError:
            return None
        finally:
            self._strangers.remove(socket)

    def _make_room(self, visitor: Visitor) -> Farewell | None:
        """Watchers can never crowd out a member."""
        tabs = [socket for socket, each in self._visitors.items() if each.key == visitor.key]
        for socket in tabs[: 1 - MOST_TABS]:
            self._close_soon(socket, Farewell.REPLACED)
        watchers = sum(each.member is None for each in self._visitors.values())
        return Farewell.FULL if watchers >= MOST_WATCHERS and not visitor.member else None

    async def _serve(self, socket: web.WebSocketResponse, visitor: Visitor) -> int:
        async def read() -> int:
            allowance, counted = float(BURST), time.monotonic()
            while message := await _receive(socket):
                now = time.monotonic()
                allowance = min(BURST, allowance + (now - counted) * PER_SECOND)
                allowance, counted = allowance - _COSTS.get(message.type, 1), now
                if allowance < 0:
                    break
                await visitor.take(message)
            return WSCloseCode.POLICY_VIOLATION

        self._visitors[socket] = visitor
        tasks = [asyncio.create_task(visitor.keep_up_to_date()), asyncio.create_task(read())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            return done.pop().result()
        finally:
            del self._visitors[socket]
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    def _close_soon(self, socket: web.WebSocketResponse, code: int) -> None:
        task = asyncio.create_task(socket.close(code=code, drain=False))
        self._closing.add(task)
        task.add_done_callback(self._closing.discard)

    async def _close_all(self) -> None:
        for socket in (*self._strangers, *self._visitors):
            self._close_soon(socket, WSCloseCode.GOING_AWAY)
        await asyncio.gather(*self._closing, return_exceptions=True)


_WRONG_ADDRESS = "\n".join(Words(each)("party.error.wrong_address") for each in Language)


async def _receive(socket: web.WebSocketResponse) -> sent.Message | None:
    """None for anything but a message that the page could have sent."""
    frame = await socket.receive()
    with suppress(ValidationError):
        return sent.MESSAGE.validate_json(frame.data) if frame.type is WSMsgType.TEXT else None
    return None


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
