"""What is promised for ever, and what importing it costs."""

import inspect
import subprocess
import sys

import pytest

import moonhollow

NAMES = """
    BOARDS Act Advice Answer Ask AskKind Board Game InputError Knowledge Match Player Role RuleError
    Rules Seating SelfSave Setup Side Speech Stance StanceKind Turn View Winner WolvesWin
    Effect Ground Topic advise events load play
"""


def loaded_by(program):
    """The modules that a fresh interpreter holds after it."""
    listing = f"import sys\n{program}\nprint(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", listing], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return set(done.stdout.splitlines()[-1].split())


def ours(modules):
    return {name for name in modules if name.startswith("moonhollow")}


def test_these_names_and_no_others_are_exported():
    assert dir(moonhollow) == sorted(NAMES.split())
    assert all(getattr(moonhollow, name) for name in NAMES.split())
    assert not hasattr(moonhollow, "Recorder")


@pytest.mark.parametrize(
    ("name", "parameters"),
    [
        ("play", "board seed village wolves seats language"),
        ("advise", "view ask among language"),
        ("load", "path"),
        ("Advice", "wolf table reasons choice rationale"),
    ],
)
def test_the_parameters_keep_their_names(name, parameters):
    assert list(inspect.signature(getattr(moonhollow, name)).parameters) == parameters.split()


def test_using_all_of_it_loads_no_qt():
    modules = loaded_by("from moonhollow import *; play('party6', village='mock').transcript()")
    assert "moonhollow.api" in modules
    assert not {"PySide6", "shiboken6", "qasync", "moonhollow_desktop"} & modules


def test_the_import_is_free_and_the_referee_needs_no_other_package():
    assert ours(loaded_by("import moonhollow")) == {"moonhollow"}
    assert not {"numpy", "pydantic", "httpx"} & loaded_by("from moonhollow import Game, Setup")


def test_the_command_opens_the_window_before_loading_anything():
    modules = loaded_by(
        "import pkgutil\n"
        "pkgutil.resolve_name = lambda name: lambda: sys.modules.update({name: 0})\n"
        "from moonhollow.cli.app import main; main()"
    )
    window = "moonhollow_desktop.app:main"
    assert ours(modules) == {"moonhollow", "moonhollow.cli", "moonhollow.cli.app", window}
    assert "typer" not in modules
