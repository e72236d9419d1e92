"""Open a library of 5,000 matches: `python -m benchmarks.library`."""

import asyncio
import os
import tempfile
import time
from pathlib import Path

import qasync
from PySide6.QtWidgets import QApplication

from moonhollow.arena.matches import Contest
from moonhollow.records.library import Library
from moonhollow.records.settings import Settings
from moonhollow_desktop.context import Context
from moonhollow_desktop.theme import apply_theme
from moonhollow_desktop.window import MainWindow

MATCHES, DISTINCT = 5_000, 50


async def measure(folder):
    library = Library(folder)
    originals = [library.add(Contest().play(n, prose=True)) for n in range(DISTINCT)]
    for copy in range(MATCHES - DISTINCT):
        (library.folder / f"{copy}.jsonl").hardlink_to(originals[copy % DISTINCT])
    window = MainWindow(Context(Settings(data_folder=folder)))
    window.show()
    routes = window.routes
    for case in ("never seen before", "indexed"):
        start, cpu_start = time.perf_counter(), time.process_time()
        routes.show_replays()
        for rows in (1, MATCHES):
            while len(window.page.library_page.list.rows) < rows:  # noqa: ASYNC110
                await asyncio.sleep(0.005)
            window.repaint()
            taken, cpu = time.perf_counter() - start, time.process_time() - cpu_start
            print(f"{case}: {rows} listed after {taken:.2f} s ({cpu:.2f} s of CPU)")
    await window.context.close()


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication([])
    apply_theme(app)
    runner = asyncio.Runner(loop_factory=lambda: qasync.QEventLoop(app))
    with runner, tempfile.TemporaryDirectory() as home:
        runner.run(measure(Path(home)))
