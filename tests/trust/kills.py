"""Work that is killed at random moments, and taken up again until it is done.

Each job runs in a process of its own, and must end exactly as it does when left alone.
"""

import asyncio
import multiprocessing
import os
import time
from dataclasses import dataclass

from PySide6.QtWidgets import QApplication

from moonhollow.analysis.review import LEAST
from moonhollow.learning.after_match import after_match
from moonhollow.learning.store import Store
from moonhollow.learning.training.stages import training_in
from moonhollow.learning.training.trainer import train
from moonhollow.match.plan import MatchPlan
from moonhollow.records.entries import Answered
from moonhollow.records.library import Library
from moonhollow.records.match_file import read_match
from moonhollow.records.settings import Settings
from moonhollow.rules.boards import BOARDS
from moonhollow_desktop.context import Context
from moonhollow_desktop.event_loop import EventLoop
from moonhollow_desktop.routes import TableScreen
from moonhollow_desktop.theme import apply_theme
from moonhollow_desktop.window import MainWindow
from tests.window.hands import play_until, played_offline, until

if "forkserver" in multiprocessing.get_all_start_methods():
    PROCESSES = multiprocessing.get_context("forkserver")
    PROCESSES.set_forkserver_preload([__name__])
else:
    PROCESSES = multiprocessing.get_context("spawn")


@dataclass(frozen=True)
class Match:
    """A person plays in the window, and presses Continue after each kill."""

    seed: int

    def work(self, home, begun):
        app = QApplication([])
        apply_theme(app)
        with asyncio.Runner(loop_factory=EventLoop) as runner:
            runner.run(self._play(home, begun))

    async def _play(self, home, begun):
        window = MainWindow(Context(Settings(language="en", pace="manual", reduce_motion=True)))
        window.notices = []
        window.context.notice.connect(window.notices.append)
        window.routes.learning.learn_from = lambda match: None
        window.show()
        begun()
        if unfinished := Library(home).unfinished():
            window.routes.resume(unfinished[0])
        elif not list(home.glob("matches/*.jsonl")):
            window.routes.start(MatchPlan(board=BOARDS["party6"], seed=self.seed))
        else:
            return
        await until(lambda: isinstance(window.page, TableScreen))
        await play_until(window)

    def state(self, home):
        """The answers so far. Simultaneous ones are saved in the order that they arrive."""
        entries = [entry for path in home.rglob("*.jsonl") for entry in read_match(path).entries]
        answers = [entry for entry in entries if isinstance(entry, Answered)]
        assert len(set(answers)) == len(answers)
        return set(answers)

    def keeps(self, before, after):
        return before <= after


@dataclass(frozen=True)
class Reviews:
    seed: int
    matches: int = 3

    def work(self, home, begun):
        plans = (MatchPlan(board=BOARDS["party6"], seed=self.seed + n) for n in range(self.matches))
        records = list(map(played_offline, plans))
        begun()
        for number, record in enumerate(records):
            after_match(record, f"match-{number}", Store(home), effort=LEAST)

    def state(self, home):
        files = sorted(Store(home).folder.rglob("*.json"))
        return _opened(home).reviewed(), [path.read_bytes() for path in files]

    def keeps(self, before, after):
        return after[0][: len(before[0])] == before[0]


@dataclass(frozen=True)
class Training:
    seed: int
    games: int = 600

    def work(self, home, begun):
        store = Store(home)
        begun()
        train(store, self.games - self.state(home).games, board=BOARDS["party6"], seed=self.seed)

    def state(self, home):
        return training_in(_opened(home)).read()

    def keeps(self, before, after):
        return before.games <= after.games


def survive_kills(job, folder, rng, most):
    """Gives the number of kills, which is smaller if the job was done before they were spent."""
    seconds = _run(job, folder / "calm", None)
    home, kills = folder / "stormy", 0
    state = job.state(home)
    while kills < most and _run(job, home, rng.uniform(0, 0.5 * seconds)) is None:
        kills += 1
        before, state = state, job.state(home)
        assert job.keeps(before, state)
    _run(job, home, None)
    assert job.state(home) == job.state(folder / "calm") != job.state(folder / "empty")
    return kills


def _opened(home):
    store = Store(home)
    store.generations(), store.history.read(), training_in(store).read()
    assert store.take_notices() == []
    return store


def _run(job, home, seconds):
    """Gives the time that the job took, or None if it was killed."""
    listener, speaker = PROCESSES.Pipe(duplex=False)
    process = PROCESSES.Process(target=_work, args=(job, home, speaker))
    process.start()
    speaker.close()
    listener.recv()
    start = time.monotonic()
    process.join(seconds)
    if process.is_alive():
        process.kill()
        process.join()
        return None
    assert process.exitcode == 0
    return time.monotonic() - start


def _work(job, home, speaker):
    os.environ.update(MOONHOLLOW_HOME=str(home), QT_QPA_PLATFORM="offscreen")
    job.work(home, lambda: speaker.send(True))
