import ctypes
import json
import os
import sys
from dataclasses import dataclass
from pathlib import Path

import keyring
import psutil
import pytest
from hypothesis import settings

from moonhollow.cli.app import main

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

if sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version"):
    import _winapi

    # Wine 8 aborts on this call. Without it `shutil` copies files itself.
    vars(_winapi).pop("CopyFile2", None)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def human_games():
    folder = Path(__file__).parents[2] / "shared" / "human-games"
    if not folder.is_dir():
        pytest.skip("the human games are not part of the project; ../shared/human-games is absent")
    return folder


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test away from the user's own matches and settings."""
    folder = tmp_path / "home"
    monkeypatch.setenv("MOONHOLLOW_HOME", str(folder))
    return folder


class Vault(dict):
    """A keyring in memory."""

    fault = None

    def set_password(self, service, user, secret):
        self._check()
        self[user] = secret

    def get_password(self, service, user):
        self._check()
        return self.get(user)

    def delete_password(self, service, user):
        self._check()
        del self[user]

    def _check(self):
        if self.fault:
            raise self.fault


@pytest.fixture(autouse=True)
def vault(monkeypatch):
    vault = Vault()
    for name in ("set_password", "get_password", "delete_password"):
        monkeypatch.setattr(keyring, name, lambda *given, name=name: getattr(vault, name)(*given))
    return vault


@pytest.fixture(autouse=True)
def sandbox(monkeypatch, tmp_path):
    """Keeps every test away from the user's keys, `.env` and proxies."""
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        is_ours = name.startswith("MOONHOLLOW_") and name != "MOONHOLLOW_HOME"
        if is_ours or name.upper().endswith(("_API_KEY", "_PROXY")):
            monkeypatch.delenv(name)


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    """A table for friends listens on loopback alone."""
    monkeypatch.setattr(psutil, "net_if_addrs", dict)


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def json_lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def moonhollow(capsys, monkeypatch):
    def command(*arguments):
        monkeypatch.setattr(sys, "argv", ["moonhollow", *map(str, arguments)])
        monkeypatch.setattr(sys, "path", list(sys.path))
        with pytest.raises(SystemExit) as exit_:
            main()
        return Outcome(exit_.value.code or 0, *capsys.readouterr())

    return command
