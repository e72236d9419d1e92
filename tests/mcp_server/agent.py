"""An agent that writes the protocol's lines itself. The official clients have their own test."""

import asyncio
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from random import Random

from moonhollow import background
from moonhollow.analysis.review import Effort
from moonhollow.mcp.hosted_match import ServerOptions
from moonhollow.mcp.seat import Timing
from moonhollow.mcp.server import serve

SLIGHT = Effort(decisions=1, rounds=2, hindsight_rounds=2)


def meta(version="2026-07-28"):
    return {
        "io.modelcontextprotocol/protocolVersion": version,
        "io.modelcontextprotocol/clientCapabilities": {},
    }


class Agent:
    def __init__(self, reading, writing):
        self._reading, self._writing, self._ids = reading, writing, count(1)
        self.last_id = None
        self.heard = []
        """The text of every result."""

    def write(self, line):
        self._writing.write(line + b"\n")
        self._writing.flush()

    def read(self):
        return json.loads(self._reading.readline())

    def send(self, method, **params):
        self.last_id = next(self._ids)
        message = {"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params}
        self.write(json.dumps(message).encode())
        return self.last_id

    def request(self, method, **params):
        sent = self.send(method, **params)
        reply = self.read()
        assert reply["id"] == sent
        return reply

    def begin_call(self, tool, **arguments):
        return self.send("tools/call", name=tool, arguments=arguments, _meta=meta())

    def cancel(self, request_id):
        notice = {"method": "notifications/cancelled", "params": {"requestId": request_id}}
        self.write(json.dumps({"jsonrpc": "2.0", **notice}).encode())

    def tools(self):
        return self.request("tools/list", _meta=meta())["result"]["tools"]

    def call(self, tool, *, refused=False, **arguments):
        result = self.request("tools/call", name=tool, arguments=arguments, _meta=meta())["result"]
        (content,) = result["content"]
        assert result["isError"] == refused, content["text"]
        assert json.loads(content["text"]) == result["structuredContent"]
        self.heard.append(content["text"])
        return result["structuredContent"]

    def play_on(self, report, until=None, seed=0):
        """Answer at random to the end, or to an ask of one kind. Returns the reports."""
        rng, reports = Random(seed), [report]
        while (ask := reports[-1].get("ask")) and ask["kind"] != until:
            if ask["takes_speech"]:
                move = {"say": f"I suspect {rng.choice(reports[-1]['alive'])}."}
            else:
                move = {"choice": rng.choice(ask["choices"])}
            reports.append(self.call("act", turn=ask["turn"], **move))
        return reports


@contextmanager
def _pipe():
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as reader, os.fdopen(writing, "wb") as writer:
        yield reader, writer


@contextmanager
def seated(home, beat=0, patience=20, **options):
    """With a server in this process."""
    usual = {"data_folder": home, "seed": 1, "timing": Timing(beat, patience), "effort": SLIGHT}

    def run():
        with to_agent:
            asyncio.run(serve(ServerOptions(**usual | options), from_agent, to_agent))
        background.start(int, "review").result()

    with (
        _pipe() as (from_agent, to_server),
        _pipe() as (from_server, to_agent),
        ThreadPoolExecutor(1) as thread,
    ):
        server = thread.submit(run)
        with to_server:
            yield Agent(from_server, to_server)
        server.result()


@contextmanager
def launched(*options):
    """With the real command, whose process is given too."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-m", "moonhollow", "mcp", *options], **pipes) as server:
        yield Agent(server.stdout, server.stdin), server
