"""The official TypeScript SDK, in both of its generations, against the real command."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from moonhollow.records.library import Library
from moonhollow.records.match_file import read_match
from moonhollow.rules.asks import AskKind
from moonhollow.rules.events import Spoke

CLIENTS = Path(__file__).with_name("official_clients")


@pytest.mark.skipif(
    not (shutil.which("node") and (CLIENTS / "node_modules").is_dir()),
    reason="it needs Node.js, and `npm install` in tests/mcp_server/official_clients",
)
@pytest.mark.parametrize("version", ["2025-11-25", "2026-07-28"])
def test_a_match_survives_a_cancelled_call_and_a_killed_server(home, version):
    server = [sys.executable, "-m", "moonhollow", "mcp", "--seed", "1"]
    command = ["node", CLIENTS / "play.js", version, *server]
    played = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=180)
    assert (played.returncode, played.stderr) == (0, "")
    (path,) = Library(home).folder.glob("*.jsonl")
    record = read_match(path)
    assert record.result.winner == played.stdout.strip()
    own = [e for e in record.events if isinstance(e, Spoke) and e.speech.text == "Who is lying?"]
    assert AskKind.REMARK in [event.kind for event in own]
