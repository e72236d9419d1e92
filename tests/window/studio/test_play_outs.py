import multiprocessing
import os
import time
from functools import partial
from types import SimpleNamespace

from moonhollow_desktop.studio.play_outs import play_out
from tests.window.hands import until


def job_of(work):
    return SimpleNamespace(split=lambda size: [SimpleNamespace(play=work)] * 2)


def test_calling_it_off_ends_a_worker_in_the_middle_of_its_task(run, open_window):
    async def leave():
        before = set(multiprocessing.active_children())
        task = open_window().context.spawn(play_out(job_of(partial(time.sleep, 3600)), print))
        workers = await until(lambda: set(multiprocessing.active_children()) - before)
        task.cancel()
        await until(lambda: workers.isdisjoint(multiprocessing.active_children()))

    run(leave())


def test_a_lost_worker_is_told_of(run, open_window):
    async def lose():
        window = open_window()
        window.context.spawn(play_out(job_of(partial(os._exit, 1)), print))
        [notice] = await until(lambda: window.notices)
        assert "stopped from outside" in notice

    run(lose())
