"""What a worker process starts with."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from moonhollow.workers import open_pool

STRAYS = ("signal", "pickle", "socket", "random", "selectors", "tempfile", "multiprocessing")
COMMAND = "from moonhollow.cli.app import main; main()"
ARENA = (COMMAND, "arena", "--board", "party6", "--village", "random", "--wolves")
STUDIO = """from moonhollow.workers import worker_pool
with worker_pool(1) as pool:
    assert pool.submit(abs, -1).result() == 1
"""


@pytest.mark.parametrize(
    "program",
    [
        (*ARENA, "random", "--games", "2000", "--workers", "2"),
        (*ARENA, "named:Meek", "--games", "1", "--workers", "1"),
        (STUDIO,),
    ],
    ids=["pool", "own player", "studio"],
)
def test_no_child_runs_a_stray_file_from_the_current_folder(tmp_path, program):
    for name in STRAYS:
        (tmp_path / f"{name}.py").write_text("open('ran', 'a').write(__name__)")
    (tmp_path / "named.py").write_bytes(Path(__file__).with_name("own_players.py").read_bytes())
    code, *arguments = program
    # As the installed command starts: with no flag that a child would inherit.
    command = [sys.executable, "-c", f"import sys; del sys.path[0]\n{code}", *arguments]
    result = subprocess.run(command, capture_output=True, timeout=180)
    assert not (tmp_path / "ran").exists()
    assert result.returncode == 0, result.stderr


def test_programs_that_are_started_later_find_the_environment_as_it_was(monkeypatch):
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    with open_pool(1, polite=True) as pool:
        assert pool.executor.submit(os.getenv, "PYTHONSAFEPATH").result() is None
        assert "PYTHONSAFEPATH" not in os.environ
