"""Frames, stalls, idle load and start-up: `python -m benchmarks.window`."""

import asyncio
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from functools import partial
from itertools import pairwise
from statistics import median, quantiles

from PySide6.QtCore import QEvent, Qt, QTimer

from moonhollow.match.plan import MatchPlan, usual_board
from moonhollow.records.settings import Settings, save_settings
from moonhollow_desktop.app import create_application, load_the_rest
from moonhollow_desktop.context import Context
from moonhollow_desktop.event_loop import EventLoop
from moonhollow_desktop.home.screen import Destination
from moonhollow_desktop.table.decisions import FateDialog
from moonhollow_desktop.table.screen import TableScreen
from moonhollow_desktop.window import MainWindow

EXIT_WHEN_PAINTED = """
import os
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget
class Watcher(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, lambda: os._exit(0))
        return False
watcher, show = Watcher(), QWidget.show
def watched_show(widget):
    if widget.isWindow():
        widget.installEventFilter(watcher)
    show(widget)
QWidget.show = watched_show
"""
BARE = "app = QApplication([]); w = QWidget(); w.resize(1440, 900); w.show(); app.exec()"
HOME = "from moonhollow_desktop.app import main; main()"


class TimedWindow(MainWindow):
    def __init__(self, context):
        self.frames = []
        self.painted = asyncio.Event()
        super().__init__(context)

    def event(self, event):
        is_frame = event.type() == QEvent.Type.UpdateRequest
        is_moving = is_frame and isinstance(self.page, TableScreen) and self.page.table.is_animating
        start = time.perf_counter()
        handled = super().event(event)
        if event.type() == QEvent.Type.Paint or is_frame:
            self.painted.set()
        if is_moving:
            self.frames.append(time.perf_counter() - start)
        return handled


def start_up(program):
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", EXIT_WHEN_PAINTED + program], check=True)
    return time.perf_counter() - start


async def idle_share():
    start = time.process_time()
    await asyncio.sleep(5)
    return (time.process_time() - start) / 5


async def sit_down(window, seed):
    """Gives the time from the click to the table's first frame."""
    start = time.perf_counter()
    window.routes.start(MatchPlan(board=usual_board(open_floor=True), seed=seed))
    window.page.side.request.always.setChecked(True)
    window.page.side.tabs.setCurrentWidget(window.page.side.copilot)
    window.painted.clear()
    await window.painted.wait()
    return time.perf_counter() - start


@contextmanager
def stalls():
    """Afterwards the list holds the gaps between heartbeats, the longest first, in ms."""
    beats, gaps = [time.perf_counter()], []
    heart = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    heart.timeout.connect(lambda: beats.append(time.perf_counter()))
    heart.start()
    yield gaps
    heart.stop()
    gaps += sorted((round((b - a) * 1e3) for a, b in pairwise(beats)), reverse=True)


async def stall_on_opening(show):
    with stalls() as gaps:
        show()
        await asyncio.sleep(2)
    return gaps[0]


async def play(window):
    """To the result, with every animation watched."""
    while isinstance(table := window.page, TableScreen):
        if table.dialog:
            table.client.answer(table.dialog.ask, table.dialog.ask.harmless)
        elif isinstance(table.table.stage.page, FateDialog) or not table.table.is_animating:
            table.client.feed.advance()
        await asyncio.sleep(0.15)
    await asyncio.sleep(0.5)


async def measure():
    window = TimedWindow(Context(Settings(language="en", pace="manual")))
    window.resize(1440, 900)
    window.show()
    await load_the_rest(window)
    await asyncio.sleep(1)
    print(f"idle at home: {await idle_share():.2%} of a core")
    for seed in (1, 2, 3):
        opening = await sit_down(window, seed)
        with stalls() as gaps:
            await play(window)
        print(f"match {seed}: the table is up in {opening * 1e3:.0f} ms; longest stalls {gaps[:5]}")
    opened = {"studio": await stall_on_opening(window.page.replay.emit)}
    for place in Destination:
        if place not in (Destination.PLAY, Destination.WATCH):
            opened[place.value] = await stall_on_opening(partial(window.routes.go, place))
            opened["home"] = max(opened.get("home", 0), await stall_on_opening(window.show_home))
    print(f"longest stall on first opening each screen: {opened}")
    p95 = quantiles(window.frames, n=20)[-1]
    print(f"{len(window.frames)} frames: p95 {p95 * 1e3:.1f} ms")
    await sit_down(window, 4)
    while not window.page.dialog:
        window.page.client.feed.advance()
        await asyncio.sleep(0.1)
    await asyncio.sleep(2)
    print(f"idle at a decision, while the opponents learn: {await idle_share():.2%} of a core")
    await window.routes.learning.close()
    await asyncio.sleep(2)
    print(f"idle at a decision: {await idle_share():.2%} of a core")
    window.close()
    await window.context.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["MOONHOLLOW_HOME"] = home
        # An installed copy has its bytecode, as PySide6 has here.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        start_up(HOME)
        print(f"the welcome, on a first start: {start_up(HOME):.2f} s")
        save_settings(Settings(is_new_to_werewolf=False))
        times = [(start_up(BARE), start_up(HOME)) for _ in range(15)]
        bare, ours = map(median, zip(*times, strict=True))
        print(f"home screen {ours:.2f} s, bare window {bare:.2f} s: {ours / bare:.1f}×")
        create_application()
        with asyncio.Runner(loop_factory=EventLoop) as runner:
            runner.run(measure())
