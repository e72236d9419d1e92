import asyncio
from concurrent.futures import Future

import pytest
import shiboken6

from moonhollow.records.settings import Settings
from moonhollow.rules.boards import Role
from moonhollow_desktop.art import large_pictures
from moonhollow_desktop.art.portraits import use_characters_in
from moonhollow_desktop.context import Context
from moonhollow_desktop.event_loop import EventLoop
from moonhollow_desktop.theme import apply_theme
from moonhollow_desktop.window import MainWindow
from tests.window.scripted import follow_script, sit_among


@pytest.fixture(scope="session")
def themed_app(qapp):
    qapp.setQuitOnLastWindowClosed(False)
    apply_theme(qapp)
    return qapp


@pytest.fixture
def sharp_scenery(monkeypatch):
    """For comparing pixels: no stretched picture stands in while a thread paints."""

    def at_once(paint, queue):
        future = Future()
        future.set_result(paint())
        return future

    large_pictures.start(int, large_pictures.QUEUE).result()
    monkeypatch.setattr(large_pictures, "start", at_once)


@pytest.fixture
def windows():
    return []


@pytest.fixture
def failures(home):
    """Unexpected errors. A test that expects one takes it out."""
    failures = []
    yield failures
    assert not failures, (home / "errors.log").read_text("utf-8")


@pytest.fixture
def run(themed_app, qtbot, windows):
    """Runs a coroutine on the same kind of loop as the game. qtbot catches errors in slots."""

    async def then_close(work):
        try:
            return await asyncio.wait_for(work, 120)
        finally:
            while windows:
                window = windows.pop()
                window.close()
                await window.context.close()
                window.deleteLater()
            use_characters_in(None)
            await asyncio.sleep(0.01)

    with asyncio.Runner(loop_factory=EventLoop) as runner:
        timer = runner.get_loop()._timer
        yield lambda work: runner.run(then_close(work))
    # A thread's last word to the loop may still be in Qt's queue, and it needs the timer.
    themed_app.sendPostedEvents()
    # qasync leaves its timers running. Collected later on some other thread, they would crash Qt.
    shiboken6.delete(timer)


@pytest.fixture
def open_window(run, windows, failures):
    """Call it inside a coroutine. The window keeps its notices in `notices`."""

    def open_window(size=(1024, 700), learning=False, **settings):
        window = MainWindow(Context(Settings(**{"language": "en", "pace": "manual"} | settings)))
        window.notices = []
        if not learning:
            # A review takes seconds and a process of its own.
            window.routes.learning.learn_from = lambda match: None
        window.context.notice.connect(window.notices.append)
        window.context.failed.connect(lambda text: failures.append(text))
        window.resize(*size)
        window.show()
        window.activateWindow()
        windows.append(window)
        return window

    return open_window


@pytest.fixture
def sit(open_window, monkeypatch):
    """Play among opponents who follow a script, until `stop` holds."""

    async def sit(script, stop, board=None, role=Role.VILLAGER, watch=None, **settings):
        follow_script(monkeypatch, script)
        window = open_window(**settings)
        return window, await sit_among(window, stop, board, role, watch)

    return sit
