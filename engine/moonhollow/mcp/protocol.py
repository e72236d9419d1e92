"""The Model Context Protocol for a server of tools, as lines of JSON, in every version.

Up to 2025-11-25 a client names its version once, in `initialize`; from 2026-07-28, in each request.
The official `mcp-types` checks and shapes the messages. The official SDK cannot carry them, because
it needs a later PyJWT than zhipuai allows.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, BinaryIO

import mcp_types as mcp
from mcp_types.methods import parse_client_request, serialize_server_result
from mcp_types.version import (
    HANDSHAKE_PROTOCOL_VERSIONS,
    LATEST_HANDSHAKE_VERSION,
    MODERN_PROTOCOL_VERSIONS,
)
from pydantic import ValidationError


@dataclass(frozen=True)
class ToolCall:
    id: mcp.RequestId
    version: str
    name: str
    arguments: dict[str, Any]


@dataclass(frozen=True)
class CallCancelled:
    request_id: mcp.RequestId


class _ProtocolError(Exception):
    def __init__(self, code: int, message: str, data: object = None) -> None:
        self.error = mcp.ErrorData(code=code, message=message, data=data)


class Connection:
    def __init__(
        self,
        writing: BinaryIO,
        server: mcp.Implementation,
        instructions: str,
        tools: Sequence[mcp.Tool],
    ) -> None:
        self._writing = writing
        self._server = server
        self._instructions = instructions
        self._tools = list(tools)
        self._agreed_version = LATEST_HANDSHAKE_VERSION

    def receive(self, line: bytes) -> ToolCall | CallCancelled | None:
        """Answers whatever needs no tool, and returns the rest."""
        if not line.strip():
            return None
        request_id = None
        try:
            match message := _parse(line):
                case mcp.JSONRPCRequest():
                    request_id = message.id
                    return self._take(message)
                case mcp.JSONRPCNotification(
                    method="notifications/cancelled", params={"requestId": cancelled}
                ):
                    return CallCancelled(cancelled)
        except _ProtocolError as refusal:
            self._send(mcp.JSONRPCError(jsonrpc="2.0", id=request_id, error=refusal.error))
        return None

    def answer(self, call: ToolCall, result: mcp.CallToolResult) -> None:
        self._reply(call.id, "tools/call", call.version, result)

    def _take(self, message: mcp.JSONRPCRequest) -> ToolCall | None:
        version = self._version_of(message)
        try:
            request = parse_client_request(message.method, version, message.params)
        except KeyError:
            request = None
        except ValidationError:
            raise _ProtocolError(mcp.INVALID_PARAMS, "Invalid params") from None
        if isinstance(request, mcp.CallToolRequest):
            arguments = request.params.arguments or {}
            return ToolCall(message.id, version, request.params.name, arguments)
        self._reply(message.id, message.method, version, self._result_for(request))
        return None

    def _version_of(self, message: mcp.JSONRPCRequest) -> str:
        match message.params:
            case {"_meta": {mcp.PROTOCOL_VERSION_META_KEY: str(named)}} if (
                message.method != "initialize"
            ):
                if named not in MODERN_PROTOCOL_VERSIONS:
                    raise _ProtocolError(
                        mcp.UNSUPPORTED_PROTOCOL_VERSION,
                        "Unsupported protocol version",
                        {"supported": MODERN_PROTOCOL_VERSIONS, "requested": named},
                    )
                return named
        return self._agreed_version

    def _result_for(self, request: object) -> mcp.Result:
        capabilities = mcp.ServerCapabilities(tools=mcp.ToolsCapability())
        match request:
            case mcp.InitializeRequest(params=params):
                if params.protocol_version in HANDSHAKE_PROTOCOL_VERSIONS:
                    self._agreed_version = params.protocol_version
                return mcp.InitializeResult(
                    protocol_version=self._agreed_version,
                    capabilities=capabilities,
                    server_info=self._server,
                    instructions=self._instructions,
                )
            case mcp.DiscoverRequest():
                return mcp.DiscoverResult(
                    supported_versions=list(MODERN_PROTOCOL_VERSIONS),
                    capabilities=capabilities,
                    instructions=self._instructions,
                )
            case mcp.ListToolsRequest():
                return mcp.ListToolsResult(tools=self._tools)
            case mcp.PingRequest():
                return mcp.EmptyResult()
        raise _ProtocolError(mcp.METHOD_NOT_FOUND, "Method not found")

    def _reply(self, to: mcp.RequestId, method: str, version: str, result: mcp.Result) -> None:
        fields = _as_json(result)
        if version in MODERN_PROTOCOL_VERSIONS:
            fields["_meta"] = {mcp.SERVER_INFO_META_KEY: _as_json(self._server)}
        shaped = serialize_server_result(method, version, fields)
        self._send(mcp.JSONRPCResponse(jsonrpc="2.0", id=to, result=shaped))

    def _send(self, message: mcp.JSONRPCResponse | mcp.JSONRPCError) -> None:
        # If the client has gone, the input ends too.
        with suppress(OSError):
            self._writing.write(message.model_dump_json().encode() + b"\n")
            self._writing.flush()


def _parse(line: bytes) -> mcp.JSONRPCMessage:
    try:
        return mcp.jsonrpc_message_adapter.validate_json(line.decode("utf-8-sig", "replace"))
    except ValidationError as error:
        if error.errors()[0]["type"] == "json_invalid":
            raise _ProtocolError(mcp.PARSE_ERROR, "Parse error") from None
        raise _ProtocolError(mcp.INVALID_REQUEST, "Invalid request") from None


def _as_json(model: mcp.Result | mcp.Implementation) -> dict[str, Any]:
    return model.model_dump(mode="json", by_alias=True, exclude_none=True)
