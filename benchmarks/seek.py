"""Seek about in the replay studio: `python -m benchmarks.seek`."""

import asyncio
import os
import time
from pathlib import Path
from random import Random
from statistics import quantiles

from PySide6.QtWidgets import QApplication

from moonhollow.match.plan import MatchPlan
from moonhollow.match.runner import play_match
from moonhollow.records.settings import Settings
from moonhollow.rules.boards import BOARDS
from moonhollow_desktop.context import Context
from moonhollow_desktop.event_loop import EventLoop
from moonhollow_desktop.studio.analysis import Study
from moonhollow_desktop.studio.screen import StudioScreen
from moonhollow_desktop.theme import apply_theme
from moonhollow_desktop.window import PREFERRED, MainWindow

SEEKS = 200


async def measure(board):
    """A seek lasts until the window is painted. CPU time leaves out the wait for a busy core."""
    record = play_match(MatchPlan(board=BOARDS[board], seed=1, watch="god").header())
    window = MainWindow(Context(Settings(language="en")))
    window.resize(PREFERRED)
    window.show()
    studio = StudioScreen(window.context, Study.of(record), Path("match.jsonl"))
    window.show_page(studio)
    while not studio.analysis.suspicion("god"):  # noqa: ASYNC110
        await asyncio.sleep(0.1)
    times = {time.thread_time: [], time.perf_counter: []}
    for place in Random(0).choices(range(len(studio.analysis.timeline)), k=SEEKS):
        starts = {clock: clock() for clock in times}
        studio.playback.slider.setValue(place)
        QApplication.sendPostedEvents()  # Lays out and paints.
        for clock, start in starts.items():
            times[clock].append(1000 * (clock() - start))
        await asyncio.sleep(0.01)
    for name, taken in zip(("CPU", "clock"), times.values(), strict=True):
        cuts = quantiles(taken, n=20)
        print(f"{board}, {name}: median {cuts[9]:.0f} ms, 95th percentile {cuts[18]:.0f} ms")
    await window.context.close()
    window.close()


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication([])
    app.setQuitOnLastWindowClosed(False)
    apply_theme(app)
    with asyncio.Runner(loop_factory=EventLoop) as runner:
        for name in ("classic9", "classic12"):
            runner.run(measure(name))
