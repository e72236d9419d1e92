"""The monkey's long run, with memory: `python -m benchmarks.monkey [MATCHES [SEED]]`."""

import asyncio
import gc
import os
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

import keyring
import psutil
from keyring.backends.fail import Keyring
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication

from moonhollow.records.settings import Settings
from moonhollow_desktop.app import create_application, load_the_rest
from moonhollow_desktop.context import Context
from moonhollow_desktop.event_loop import EventLoop
from moonhollow_desktop.window import SMALLEST, MainWindow
from tests.trust.monkey import Monkey

TOUR_EVERY = 10


def forbid_the_network(event, details):
    if event == "socket.getaddrinfo" or (event == "socket.connect" and type(details[1]) is tuple):
        raise RuntimeError(f"something reached for the network: {details}")


async def let_loose(matches, seed, home):
    window = MainWindow(Context(Settings(language="en", pace="manual")))
    sys.excepthook = lambda _, error, __: window.context.report(error)
    asyncio.get_running_loop().set_exception_handler(
        lambda _, about: window.context.report(about.get("exception") or Exception(about))
    )
    window.context.failed.connect(lambda _: print(log.read_text("utf-8"), flush=True))
    window.resize(SMALLEST)
    window.show()
    await load_the_rest(window)
    monkey, log = Monkey(window, seed), home / "errors.log"
    try:
        for match in range(1, matches + 1):
            await monkey.play(60)
            if match % TOUR_EVERY == 0:
                await monkey.tour(40)
                window.show_home()
                await asyncio.sleep(0.5)
                gc.collect()
                memory = psutil.Process().memory_info()
                # The system may drop the libraries' pages at any time, which would hide growth.
                own = (memory.rss - memory.shared) / 1e6
                held = f"{len(gc.get_objects())} objects, {len(QApplication.allWidgets())} widgets"
                print(
                    f"{match} matches: {memory.rss / 1e6:.0f} MB, {own:.0f} of its own, {held}",
                    flush=True,
                )
        print(dict(monkey.seen))
        assert not log.exists(), "there were unexpected errors"
    finally:
        sys.excepthook = sys.__excepthook__
        window.close()
        await window.context.close()


def main(matches=200, seed=0):
    for name in [name for name in os.environ if name.upper().endswith("_API_KEY")]:
        del os.environ[name]
    keyring.set_keyring(Keyring())
    sys.addaudithook(forbid_the_network)
    create_application()
    with (
        tempfile.TemporaryDirectory() as home,
        patch.object(QDesktopServices, "openUrl"),
        asyncio.Runner(loop_factory=EventLoop) as runner,
    ):
        os.environ["MOONHOLLOW_HOME"] = home
        runner.run(let_loose(matches, seed, Path(home)))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
