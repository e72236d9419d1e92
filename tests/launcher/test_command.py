import os
import runpy
import subprocess
import sys
from pathlib import Path

import launch_command
import launch_system
import pytest
from launch_command import ROOT, main


@pytest.fixture
def seen(monkeypatch, tmp_path):
    seen = {}
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setattr(launch_system, "provide", lambda libs, venv: seen.update(libraries=libs))
    monkeypatch.setattr(launch_command.Environment, "prepare", lambda _, dev: seen.update(dev=dev))
    monkeypatch.setattr(launch_command, "hand_over", lambda command: seen.update(run=command[1:]))
    return seen


def test_no_arguments_open_the_game(seen):
    main([])
    assert seen == {
        "libraries": launch_system.WINDOW,
        "dev": False,
        "run": ["-P", "-m", "moonhollow"],
    }
    assert os.environ["QT_QPA_PLATFORM"] == "xcb"


def test_test_runs_pytest_offscreen_in_the_checkout(seen):
    main(["test", "-k", "wolf"])
    assert seen == {
        "libraries": launch_system.OFFSCREEN,
        "dev": True,
        "run": ["-m", "pytest", "-n", "2", "--dist", "worksteal", "-k", "wolf"],
    }
    assert (Path.cwd(), os.environ["QT_QPA_PLATFORM"]) == (ROOT, "offscreen")


def test_other_arguments_reach_the_command_in_the_users_folder(seen, tmp_path):
    main(["replay", "my match.jsonl"])
    assert seen["run"][-3:] == ["moonhollow", "replay", "my match.jsonl"]
    assert Path.cwd() == tmp_path


@pytest.mark.parametrize(
    ("error", "message"),
    [
        (subprocess.CalledProcessError(1, ["pip", "install"]), "this step.*: pip install"),
        (PermissionError("read-only folder"), "read-only folder"),
        (KeyboardInterrupt(), "same command"),
    ],
)
def test_a_failed_set_up_ends_with_a_message(seen, monkeypatch, error, message):
    def fail(*_, **__):
        raise error

    monkeypatch.setattr(launch_command.Environment, "prepare", fail)
    with pytest.raises(SystemExit, match=message):
        main([])
    assert "run" not in seen


def test_the_commands_exit_status_is_ours():
    script = (
        "import sys, launch_command as c; sys.exit(c.hand_over([sys.executable, '-c', 'exit(7)']))"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT / "packaging").returncode == 7


def test_an_old_python_is_told_so(seen, monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 10, 12))
    with pytest.raises(SystemExit, match=r"needs Python 3\.11"):
        runpy.run_path(str(ROOT / "packaging/launch.py"), run_name="__main__")
