"""The user's own signed-in Claude Code, run headless with no tools and no key."""

import asyncio
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from pydantic import ValidationError

from moonhollow.providers.chat import Fault, Finish, Message, Reply, Request, ServiceError
from moonhollow.providers.dialects import ClaudeUsage
from moonhollow.providers.environment import KEY_VARIABLES
from moonhollow.providers.failures import Failure, Rejection, Trouble, diagnose
from moonhollow.providers.http_service import ResponsePart
from moonhollow.providers.profiles import HIDDEN, Profile
from moonhollow.providers.service import RetryPolicy, Service

# Not --bare, which would also skip the user's login.
_FLAGS = (
    *("-p", "--output-format", "json", "--tools", "", "--setting-sources", ""),
    *("--no-session-persistence", "--safe-mode", "--strict-mcp-config", "--disable-slash-commands"),
)
# These would replace the login, send it somewhere else, or outrank --effort.
_WITHHELD = re.compile(r"ANTHROPIC_.*|CLAUDECODE|CLAUDE_CODE_(SIMPLE|USE_.*|EFFORT_LEVEL)")


class _Result(ResponsePart):
    type: Literal["result"]
    subtype: str = "success"
    is_error: bool = False
    result: str = ""
    errors: tuple[str, ...] = ()
    structured_output: Any = None
    stop_reason: str = ""
    api_error_status: int = 200
    usage: ClaudeUsage = ClaudeUsage()
    total_cost_usd: float | None = None


class ClaudeCode(Service):
    def __init__(
        self, profile: Profile, retry: RetryPolicy | None = None, command: Sequence[str] = ()
    ) -> None:
        """`command` starts the program; by default it is looked for."""
        super().__init__(profile, retry)
        self._command = command

    async def models(self) -> list[str]:
        return list(self._profile.service.models)

    async def aclose(self) -> None:
        """Each call ends its own process."""

    async def _attempt(self, request: Request) -> Reply:
        model = self._profile.model or self._profile.service.default_model
        if model.startswith("-"):  # It could be taken for a flag.
            raise Rejection(Trouble.UNKNOWN_MODEL)
        command = [*(self._command or [find_claude()]), *_FLAGS, "--model", model]
        if not self._profile.thinking:
            command += ["--effort", "low"]
        if request.schema is not None:
            # It rejects a schema that declares a draft newer than 7.
            schema = {name: part for name, part in request.schema.items() if name != "$schema"}
            command += ["--json-schema", json.dumps(schema)]
        system = "\n\n".join(each.content for each in request.messages if each.role == "system")
        prompt = _as_one_prompt([each for each in request.messages if each.role != "system"])
        try:
            with _scratch(system) as (system_file, empty):
                command += ["--system-prompt-file", str(system_file)]
                output, complaint = await _run(command, prompt, empty, self._environment())
        except OSError as error:
            output, complaint = "", str(error)
        return self._read(output, complaint, request)

    def _environment(self) -> dict[str, str]:
        kept = {
            name: value
            for name, value in os.environ.items()
            if not _WITHHELD.fullmatch(name) and name not in KEY_VARIABLES
        }
        # Older models heed this, and newer ones --effort.
        thinking = {} if self._profile.thinking else {"MAX_THINKING_TOKENS": "0"}
        # Its own ten retries would use up the deadline without a word about why.
        return kept | thinking | {"CLAUDE_CODE_MAX_RETRIES": "1"}

    def _read(self, output: str, complaint: str, request: Request) -> Reply:
        result = _result_in(output)
        if not result:
            said = " ".join(_without_tokens(complaint or output).split())[:300]
            if diagnose(Failure(200, said)) is Trouble.BAD_KEY:
                raise Rejection(Trouble.BAD_KEY, said)
            raise ServiceError(Fault.SETUP, "providers.claude_failed", said=said)
        usage = replace(result.usage.priced(None), cost=result.total_cost_usd)
        if result.stop_reason == "refusal":
            return Reply("", Finish.REFUSED, usage)
        if result.subtype in ("error_max_turns", "error_max_structured_output_retries"):
            return Reply("", Finish.SPOILED, usage)
        if result.is_error or result.subtype != "success":
            said = _without_tokens(" ".join([result.result, *result.errors]))
            if result.subtype == "error_max_budget_usd":
                raise Rejection(Trouble.EMPTY_BALANCE, said)
            raise Rejection(diagnose(Failure(result.api_error_status, said)), said)
        if result.structured_output is not None:
            return Reply(json.dumps(result.structured_output, ensure_ascii=False), usage=usage)
        if result.stop_reason == "max_tokens":
            return Reply(result.result, Finish.LENGTH, usage)
        return Reply(result.result if request.schema is None else "", usage=usage)


def find_claude() -> str:
    """A program opened from the desktop lacks the shell's PATH, so its usual home is tried too."""
    # Never npm's claude.cmd: cmd.exe would read the schema's quotes as its own.
    name = "claude.exe" if sys.platform == "win32" else "claude"
    # Never the current folder, which a search by name alone tries first on Windows.
    for folder in (*map(Path, os.get_exec_path()), Path.home() / ".local" / "bin"):
        if folder.is_absolute() and (found := shutil.which(str(folder / name))):
            return found
    raise ServiceError(Fault.SETUP, "providers.no_claude")


@contextmanager
def _scratch(system: str) -> Iterator[tuple[Path, Path]]:
    """A file with the system prompt, and an empty folder to run in."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        system_file, empty = Path(scratch, "system.txt"), Path(scratch, "empty")
        system_file.write_bytes(system.encode(errors="replace"))
        empty.mkdir()
        yield system_file, empty


def _as_one_prompt(messages: list[Message]) -> str:
    """It takes no earlier turns, so they are written out, with no way to fake the end of one."""
    if len(messages) == 1:
        return messages[0].content
    tag = re.compile(r"<(?=\s*/?\s*(user|assistant)\b)", re.IGNORECASE)
    return "\n".join(
        f"<{each.role}>\n{tag.sub('&lt;', each.content)}\n</{each.role}>" for each in messages
    )


def _result_in(output: str) -> _Result | None:
    for text in (output, *reversed(output.split("\n"))):
        with suppress(ValidationError):
            return _Result.model_validate_json(text)
    return None


def _without_tokens(text: str) -> str:
    return re.sub(r"sk-ant-[\w-]+", HIDDEN, text)


async def _run(
    command: list[str], prompt: str, folder: Path, environment: dict[str, str]
) -> tuple[str, str]:
    process = await asyncio.create_subprocess_exec(
        *command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        cwd=folder,
        env=environment,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    try:
        output, complaint = await process.communicate(prompt.encode(errors="replace"))
    except asyncio.CancelledError:
        with suppress(OSError):
            if sys.platform == "win32":
                process.kill()
            else:
                os.killpg(process.pid, signal.SIGKILL)
        await process.wait()
        raise
    return output.decode("utf-8-sig", "replace"), complaint.decode(errors="replace")
