"""How worker processes start and end."""

import os
import subprocess
import sys
import time
from concurrent.futures import BrokenExecutor
from pathlib import Path

import pytest
from threadpoolctl import threadpool_info

from moonhollow.workers import WorkerError, open_pool, worker_pool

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


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no niceness")
def test_polite_workers_have_a_low_priority():
    with open_pool(1, polite=True) as pool:
        assert pool.executor.submit(os.nice, 0).result() >= 10


def test_a_worker_does_its_sums_on_one_thread():
    with worker_pool(1) as pool:
        assert {each["num_threads"] for each in pool.submit(threadpool_info).result()} <= {1}


def test_a_worker_that_dies_is_told_of():
    with pytest.raises(WorkerError, match="ended from outside"), open_pool(2) as pool:
        pool.executor.submit(os._exit, 1).result()


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
def test_workers_end_with_their_block_whatever_was_running_or_cancelled():
    with worker_pool(1) as pool:
        assert pool.submit(abs, -1).result() == 1
        first, *waiting = (pool.submit(time.sleep, 600) for _ in range(9))
        while not first.running():
            time.sleep(0.001)
        assert waiting[-1].cancel()
    assert isinstance(first.exception(60), BrokenExecutor)
