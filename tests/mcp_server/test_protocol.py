"""The lines on the wire, in each version of the protocol."""

import pytest

from tests.mcp_server.agent import meta, seated

CLIENT = {"capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}


@pytest.mark.parametrize(
    ("asked", "agreed"),
    [
        *((each, each) for each in ("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25")),
        ("2031-01-01", "2025-11-25"),
    ],
)
def test_a_client_may_begin_with_a_handshake(home, asked, agreed):
    with seated(home) as agent:
        greeting = agent.request("initialize", protocolVersion=asked, **CLIENT)["result"]
        agent.write(b'{"jsonrpc": "2.0", "method": "notifications/initialized"}')
        assert agent.request("ping")["result"] == {}
        assert agent.request("tools/list")["result"].keys() == {"tools"}
        answer = agent.request("tools/call", name="ask_rule")["result"]
    assert (greeting["protocolVersion"], greeting["capabilities"]) == (agreed, {"tools": {}})
    assert greeting["serverInfo"]["name"] == "moonhollow"
    assert answer.keys() == {"content", "structuredContent", "isError"}


def test_a_client_may_name_its_version_in_each_request_instead(home):
    with seated(home) as agent:
        found = agent.request("server/discover", _meta=meta())["result"]
        tools = agent.request("tools/list", _meta=meta())["result"]
        refusal = agent.request("tools/list", _meta=meta("2031-01-01"))["error"]
    assert found["supportedVersions"] == ["2026-07-28"]
    assert found["_meta"]["io.modelcontextprotocol/serverInfo"]["name"] == "moonhollow"
    assert {"resultType", "ttlMs", "cacheScope"} <= tools.keys() & found.keys()
    assert refusal["code"] == -32022
    assert refusal["data"] == {"supported": ["2026-07-28"], "requested": "2031-01-01"}


@pytest.mark.parametrize(
    ("line", "code", "request_id"),
    [
        (b"hello", -32700, None),
        (b"\xff\xfe", -32700, None),
        (b"[]", -32600, None),
        (b'{"jsonrpc": "2.0", "id": "a", "method": "resources/list"}', -32601, "a"),
        (b'{"jsonrpc": "2.0", "id": 0, "method": "peek"}', -32601, 0),
        (b'\xef\xbb\xbf{"jsonrpc": "2.0", "id": 7, "method": "tools/call"}\r', -32602, 7),
    ],
)
def test_a_bad_line_gets_an_error_and_the_server_goes_on(home, line, code, request_id):
    with seated(home) as agent:
        agent.write(b"")
        agent.cancel(404)
        agent.write(line)
        reply = agent.read()
        assert (reply["error"]["code"], reply["id"]) == (code, request_id)
        assert len(agent.tools()) == 6
