"""Tries an installed Moonhollow from outside, in an empty folder and with no display.

smoke.py COMMAND [LAUNCHER]
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

PATIENCE_SECONDS = 180
GREETING = {
    "jsonrpc": "2.0",
    "id": 1,
    "method": "initialize",
    "params": {
        "protocolVersion": "2025-06-18",
        "capabilities": {},
        "clientInfo": {"name": "smoke", "version": "1"},
    },
}


class SmokeTestError(Exception):
    pass


def smoke_test(command: Path, launcher: Path) -> str:
    """Returns the text of one seeded match, which every kind of install must agree on."""
    with tempfile.TemporaryDirectory("月谷 smoke", ignore_cleanup_errors=True) as folder:
        install = Install(command, Path(folder))
        match = install.ask("simulate --seed 1 --lang zh --wolves mock", expecting="狼人")
        install.ask(
            "arena --games 60 --workers 2 --village random --wolves random --json",
            expecting='"games": 60',
        )
        install.ask("evolve --games 120 --workers 2 --json", expecting='"games": 120')
        install.ask("mcp", expecting='"serverInfo"', typed=json.dumps(GREETING) + "\n")
        # Bringing one's own player is the way to run code inside the frozen app.
        shutil.copy(Path(__file__).with_name("smoke_tour.py"), folder)
        install.ask("simulate --village smoke_tour:tour", expecting="The tour is over")
        install.serve_the_page()
        install.open_window_with(launcher)
    return match


class Install:
    def __init__(self, command: Path, folder: Path) -> None:
        self._command = command
        self._folder = folder
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("MOONHOLLOW_", "PYTHON"))
        }
        self._environment = inherited | {
            "MOONHOLLOW_HOME": str(folder),
            "QT_QPA_PLATFORM": "offscreen",
        }

    def ask(self, arguments: str, *, expecting: str, typed: str = "") -> str:
        result = subprocess.run(
            [self._command, *arguments.split()],
            cwd=self._folder,
            env=self._environment,
            input=typed,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=PATIENCE_SECONDS,
        )
        if result.returncode or expecting not in result.stdout:
            raise SmokeTestError(
                f"`{self._command} {arguments}` should print {expecting!r} and exit with 0. It "
                f"exited with {result.returncode} and printed:\n{result.stdout}{result.stderr}"
            )
        return result.stdout

    def serve_the_page(self) -> None:
        command: list[Path | str] = [self._command, "host", "--port", "0", "--json"]
        with subprocess.Popen(
            command, cwd=self._folder, env=self._environment, stdout=subprocess.PIPE
        ) as host:
            try:
                assert host.stdout
                page = json.loads(host.stdout.readline())["url"].partition("#")[0]
                for path in ("", "app.js", "texts.json", "art/icons.svg"):
                    build_opener(ProxyHandler({})).open(page + path).close()
            except (OSError, ValueError) as error:
                raise SmokeTestError(f"`host` did not serve the page: {error}") from error
            finally:
                host.kill()

    def open_window_with(self, launcher: Path) -> None:
        """A window saves its place once it is up, which can be seen from outside."""
        place = self._folder / "window.bin"
        place.unlink(missing_ok=True)
        deadline = time.monotonic() + PATIENCE_SECONDS
        with subprocess.Popen([launcher], cwd=self._folder, env=self._environment) as window:
            while not place.exists() and window.poll() is None and time.monotonic() < deadline:
                time.sleep(0.1)
            window.kill()
        if not place.exists():
            raise SmokeTestError(f"{launcher} did not open the window.")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    smoke_test(Path(sys.argv[1]).absolute(), Path(sys.argv[-1]).absolute())
    print("The smoke test passed.")
