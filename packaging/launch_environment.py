"""The project's virtual environment, kept up to date with the checkout."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

from launch_system import run, say

_INSTALLED_FROM = ("pyproject.toml", "resources.qrc", "packaging/hatch_build.py")
_BUNDLE = "desktop/moonhollow_desktop/art/resources.rcc"


class Environment:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._folder = root / ".venv"
        self._receipt = self._folder / "moonhollow-installed"
        self.python = self._folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

    def prepare(self, *, dev: bool) -> None:
        """Installs the project, unless the last finished install still serves."""
        fingerprint = self._fingerprint()
        plain, with_dev = fingerprint, fingerprint + b" dev"
        if self._last_install() in ({with_dev} if dev else {plain, with_dev}):
            return

        # The receipt is written last, so an interrupted install is done again.
        self._receipt.unlink(missing_ok=True)
        if not self._has_pip():
            say(f"Making / 正在创建 {self._folder}")
            run([sys.executable, "-m", "venv", "--clear", str(self._folder)])
        say("Installing, which takes a few minutes at first / 正在安装，首次需要几分钟")
        pip = [str(self.python), "-m", "pip", "--disable-pip-version-check"]
        run([*pip, "install", "--editable", ".[dev]" if dev else "."], folder=self._root)
        self._receipt.write_bytes(with_dev if dev else plain)

    def _last_install(self) -> bytes | None:
        results = (self._receipt, self.python, self._root / _BUNDLE)
        return self._receipt.read_bytes() if all(map(Path.exists, results)) else None

    def _has_pip(self) -> bool:
        probe = [str(self.python), "-m", "pip", "--version"]
        return self.python.exists() and subprocess.run(probe, capture_output=True).returncode == 0

    def _fingerprint(self) -> bytes:
        """Covers the paths too, since an editable install breaks when its folder moves."""
        digest = hashlib.sha256(repr(sys.version_info[:2]).encode())
        assets = sorted(path for path in (self._root / "assets").rglob("*") if path.is_file())
        for path in [*(self._root / name for name in _INSTALLED_FROM), *assets]:
            digest.update(os.fsencode(path))
            digest.update(path.read_bytes())
        return digest.hexdigest().encode()
