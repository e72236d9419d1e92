"""Reaching a seat at a table that another process runs, such as the window.

A table with seats for agents listens on loopback, and leaves a locked file in `agents/` with its
port and the hashes of its tokens. `moonhollow mcp` finds the table by the token and passes the call
on, as one line of JSON each way. So a token never says where to connect, and a file that has
outlived its table is ignored.
"""

import asyncio
import json
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, closing, suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal, TypeAlias

from pydantic import BaseModel, Field

from moonhollow.files import MEGABYTE, read_at_most, write_atomically
from moonhollow.mcp.arguments import Arguments, read_arguments
from moonhollow.mcp.seat import SeatReply
from moonhollow.records.library import locked
from moonhollow.text.errors import InputError

Handler: TypeAlias = Callable[[str, Arguments, int], Awaitable[SeatReply]]
"""Takes a tool's name, its arguments, and how much the agent has been told."""

_LOOPBACK = "127.0.0.1"
_REQUEST_SECONDS = 10
_LONGEST_REQUEST = MEGABYTE
_LONGEST_REPLY = 64 * MEGABYTE


class _TableFile(BaseModel):
    version: Literal[1] = 1
    port: int = Field(gt=0, lt=2**16)
    tokens: list[str]


class _RelayedCall(BaseModel):
    token: str
    tool: str
    arguments: dict[str, Any]
    told: int = Field(ge=0)


def new_token() -> str:
    """In lower case and with no punctuation, so that it survives being typed or dictated."""
    return secrets.token_hex(12)


@asynccontextmanager
async def listening(data_folder: Path, handlers: Mapping[str, Handler]) -> AsyncIterator[None]:
    """Within this, other processes can reach each of these handlers by its own token."""
    by_hash = {_hashed(token): handler for token, handler in handlers.items()}

    async def serve(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(OSError, ValueError, InputError):
            line = await asyncio.wait_for(reader.readline(), _REQUEST_SECONDS)
            request = _RelayedCall.model_validate_json(line)
            if handler := by_hash.get(_hashed(request.token)):
                wish = read_arguments(request.tool, request.arguments)
                reply = await handler(request.tool, wish, request.told)
                writer.write(json.dumps(reply).encode() + b"\n")
                await writer.drain()

    path = data_folder / "agents" / f"{secrets.token_hex(4)}.table"
    path.parent.mkdir(parents=True, exist_ok=True)
    server = await asyncio.start_server(serve, _LOOPBACK, 0, limit=_LONGEST_REQUEST)
    with closing(server), locked(path):
        try:
            table = _TableFile(port=server.sockets[0].getsockname()[1], tokens=list(by_hash))
            write_atomically(path, table.model_dump_json().encode(), private=True)
            yield
        finally:
            path.unlink(missing_ok=True)


async def call_elsewhere(
    data_folder: Path, token: str, tool: str, arguments: dict[str, Any], told: int
) -> SeatReply | None:
    """None if no running table has this token."""
    if (port := _port_for(data_folder, token)) is None:
        return None
    request = _RelayedCall(token=token, tool=tool, arguments=arguments, told=told)
    try:
        reader, writer = await asyncio.open_connection(_LOOPBACK, port, limit=_LONGEST_REPLY)
        with closing(writer):
            writer.write(request.model_dump_json().encode() + b"\n")
            return SeatReply(*json.loads(await reader.readline()))
    except (OSError, ValueError):
        raise InputError("mcp.error.closed") from None


def _port_for(data_folder: Path, token: str) -> int | None:
    for path in (data_folder / "agents").glob("*.table"):
        with suppress(OSError, ValueError, InputError):
            table = _TableFile.model_validate_json(read_at_most(path, 1))
            if _hashed(token) in table.tokens and _is_held(path):
                return table.port
    return None


def _is_held(path: Path) -> bool:
    """A file that no table holds is removed."""
    try:
        with locked(path):
            path.unlink(missing_ok=True)
    except InputError:
        return True
    return False


def _hashed(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()
