"""The tools over the Model Context Protocol. Tools only, since some clients take no more."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable
from importlib.metadata import version
from typing import BinaryIO

from mcp_types import CallToolResult, Implementation, TextContent, Tool

from moonhollow.background import in_background
from moonhollow.mcp.arguments import TOOLS, Arguments
from moonhollow.mcp.hosted_match import ServerOptions
from moonhollow.mcp.protocol import CallCancelled, Connection, ToolCall
from moonhollow.mcp.tools import Tools
from moonhollow.players.llm.notation import quoted
from moonhollow.text.catalogue import Words

_REMEMBERED_CALLS = 256


async def serve(options: ServerOptions, reading: Iterable[bytes], writing: BinaryIO) -> None:
    """Until the input ends, and the calls that came before that are answered."""
    tools = Tools(options)
    connection = Connection(
        writing,
        Implementation(name="moonhollow", version=version("moonhollow")),
        tools.words("mcp.instructions"),
        [_describe(name, shape, tools.words) for name, shape in TOOLS.items()],
    )
    recent: deque[tuple[ToolCall, asyncio.Task[Callable[[], None]]]]
    recent, lines = deque(maxlen=_REMEMBERED_CALLS), iter(reading)

    async def answer(call: ToolCall) -> Callable[[], None]:
        report, take_back = await tools.call(call.name, call.arguments)
        text = TextContent(type="text", text=quoted(report))
        result = CallToolResult(
            content=[text], structured_content=report, is_error="error" in report
        )
        connection.answer(call, result)
        return take_back

    try:
        async with asyncio.TaskGroup() as calls:
            while line := await in_background(lambda: next(lines, b"")):
                match connection.receive(line):
                    case ToolCall() as call:
                        recent.append((call, calls.create_task(answer(call))))
                    case CallCancelled(request_id):
                        # A move that was begun stands. Its report may be on its way already.
                        for task in [task for call, task in recent if call.id == request_id][-1:]:
                            if not (task.cancel() or task.cancelled()):
                                task.result()()
    finally:
        await tools.close()


def _describe(name: str, shape: type[Arguments], words: Words) -> Tool:
    properties = shape.model_json_schema()["properties"]
    for field, schema in properties.items():
        is_shared = field in ("token", "wait")
        schema["description"] = words(f"mcp.tool.{'shared' if is_shared else name}.{field}")
        schema.pop("title", None)
        if schema["default"] is None:
            del schema["default"]
    return Tool(
        name=name,
        description=words(f"mcp.tool.{name}.does"),
        input_schema={"type": "object", "properties": properties, "additionalProperties": False},
    )
