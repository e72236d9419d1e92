import asyncio
import multiprocessing
import os
import time
from collections import deque
from functools import partial
from types import SimpleNamespace

import shiboken6
from PySide6.QtCore import QObject

from moonhollow_desktop.studio.estimator import Estimator
from tests.window.hands import until

NO_FILE = SimpleNamespace(read=dict)


class OnePlayOut:
    progress = 0

    def __init__(self):
        self.waiting = deque([(0, SimpleNamespace(play=None))])
        self.results = []

    def resume(self, played):
        pass

    def add(self, index, unit, result):
        self.results.append(result)


def test_a_result_that_arrives_as_the_studio_closes_is_dropped(run, open_window, failures):
    async def leave():
        studio, estimate, result = QObject(), OnePlayOut(), asyncio.Future()
        estimator = Estimator(open_window().context, NO_FILE, studio)
        estimator.run = lambda work: result
        await estimator.start("one", lambda: estimate)
        await until(lambda: not estimate.waiting)
        result.set_result("late")
        shiboken6.delete(studio)
        await asyncio.sleep(0.05)
        assert (estimate.results, failures) == ([], [])

    run(leave())


def test_leaving_the_studio_ends_a_worker_in_the_middle_of_its_task(run, open_window):
    async def leave():
        studio, context = QObject(), open_window().context
        estimator = Estimator(context, NO_FILE, studio)
        pid = await estimator.run(os.getpid)
        context.spawn(estimator.run(partial(time.sleep, 3600)), owner=studio)
        await asyncio.sleep(0.05)
        shiboken6.delete(studio)
        await until(lambda: pid not in [child.pid for child in multiprocessing.active_children()])

    run(leave())


def test_lost_workers_are_told_of_once(run, open_window, monkeypatch):
    async def lose():
        window, studio, estimate = open_window(), QObject(), OnePlayOut()
        estimate.waiting = deque([(0, SimpleNamespace(play=partial(os._exit, 1)))] * 2)
        estimator = Estimator(window.context, NO_FILE, studio)
        await estimator.start("one", lambda: estimate)
        await until(lambda: window.notices)
        await asyncio.sleep(0.05)
        assert (estimator.has_failed, len(window.notices)) == (True, 1)

    monkeypatch.setattr("moonhollow_desktop.studio.estimator.cores", lambda: 3)
    run(lose())
