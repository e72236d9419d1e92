"""The host's tools over the Model Context Protocol. Tools only, since some clients take no more."""

import logging
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import closing
from importlib.metadata import version
from typing import Any, BinaryIO

from mcp_types import CallToolResult, Implementation, RequestId, TextContent, Tool
from pydantic import ValidationError

from moonhollow.mcp.arguments import Action, Arguments, AskRule, ReadNews, StartMatch
from moonhollow.mcp.host import Bookmark, Host
from moonhollow.mcp.protocol import Cancellation, Connection, ToolCall
from moonhollow.mcp.reports import Report
from moonhollow.players.llm.notation import quoted
from moonhollow.rules.refusals import RuleError
from moonhollow.text.catalogue import Words
from moonhollow.text.errors import InputError, explain

TOOLS: Mapping[str, tuple[type[Arguments], Callable[[Host, Any], Report]]] = {
    "start_match": (StartMatch, Host.start_match),
    "read_news": (ReadNews, Host.read_news),
    "act": (Action, Host.act),
    "ask_rule": (AskRule, Host.ask_rule),
    "abort_match": (Arguments, Host.abort_match),
    "read_review": (Arguments, Host.read_review),
}

_REMEMBERED_CALLS = 32

logger = logging.getLogger(__name__)


def serve(host: Host, reading: Iterable[bytes], writing: BinaryIO) -> None:
    """Until the input ends, and the calls that came before that are answered."""
    words = host.words
    connection = Connection(
        writing,
        Implementation(name="moonhollow", version=version("moonhollow")),
        words("mcp.instructions"),
        [_describe(name, shape, words) for name, (shape, _) in TOOLS.items()],
    )
    with closing(host), ThreadPoolExecutor(1, "tools") as worker:
        calls = _Calls(host, connection, worker)
        for line in reading:
            match connection.receive(line):
                case ToolCall() as call:
                    calls.add(call)
                case Cancellation(request_id):
                    calls.cancel(request_id)


class _Calls:
    """They run one at a time, in order, while the reader goes on listening for cancellations."""

    def __init__(self, host: Host, connection: Connection, worker: Executor) -> None:
        self._host = host
        self._connection = connection
        self._worker = worker
        self._recent: deque[tuple[ToolCall, Future[Bookmark]]] = deque(maxlen=_REMEMBERED_CALLS)

    def add(self, call: ToolCall) -> None:
        self._recent.append((call, self._worker.submit(self._answer, call)))

    def cancel(self, request_id: RequestId) -> None:
        """A move that was begun stands. Its report is ignored, even if it is already on its way."""
        for call, before in reversed(self._recent):
            if call.id == request_id:
                call.is_cancelled = True
                if not before.cancel():
                    self._host.interrupt()
                    self._worker.submit(self._rewind, before)
                return

    def _answer(self, call: ToolCall) -> Bookmark:
        before = self._host.bookmark
        result = _call(self._host, call.name, call.arguments)
        if not call.is_cancelled:
            self._connection.answer(call, result)
        return before

    def _rewind(self, before: Future[Bookmark]) -> None:
        self._host.rewind(before.result())


def _describe(name: str, shape: type[Arguments], words: Words) -> Tool:
    properties = shape.model_json_schema()["properties"]
    for field, schema in properties.items():
        schema["description"] = words(f"mcp.tool.{name}.{field}")
        schema.pop("title", None)
        if schema["default"] is None:
            del schema["default"]
    return Tool(
        name=name,
        description=words(f"mcp.tool.{name}.does"),
        input_schema={"type": "object", "properties": properties, "additionalProperties": False},
    )


def _call(host: Host, name: str, given: dict[str, Any]) -> CallToolResult:
    try:
        if name not in TOOLS:
            raise InputError("api.unknown", value=name, known=", ".join(TOOLS))
        shape, tool = TOOLS[name]
        return _result(tool(host, _checked(shape, given)))
    except (InputError, RuleError) as mistake:
        reason = explain(mistake, host.words)
    except Exception:
        # Its message may hold a secret, so it goes only to the log.
        logger.exception("%s failed", name)
        reason = host.words("mcp.error.fault")
    ask = host.open_question
    return _result({"error": reason} | ({"ask": ask} if ask else {}), is_error=True)


def _checked(shape: type[Arguments], given: dict[str, Any]) -> Arguments:
    try:
        return shape.model_validate(given)
    except ValidationError as error:
        problem = error.errors()[0]
        name, known = problem["loc"][0], ", ".join(shape.model_fields) or "-"
        if name not in shape.model_fields:
            raise InputError("mcp.error.no_such_argument", name=name, known=known) from None
        raise InputError("mcp.error.argument", name=name, reason=problem["msg"]) from None


def _result(report: Report, *, is_error: bool = False) -> CallToolResult:
    text = TextContent(type="text", text=quoted(report))
    return CallToolResult(content=[text], structured_content=report, is_error=is_error)
