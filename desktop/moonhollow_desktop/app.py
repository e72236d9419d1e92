"""Starting and stopping: Qt and asyncio on one loop."""

import asyncio
import ctypes
import gc
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module

from PySide6.QtCore import QSocketNotifier
from PySide6.QtWidgets import QApplication

from moonhollow.background import in_background
from moonhollow.records.settings import Settings
from moonhollow.text.catalogue import Language
from moonhollow_desktop.art.icons import app_icon
from moonhollow_desktop.art.large_pictures import prepare_all
from moonhollow_desktop.context import Context, words_in
from moonhollow_desktop.event_loop import EventLoop
from moonhollow_desktop.input_methods import fcitx_variables
from moonhollow_desktop.memory import share_one_heap
from moonhollow_desktop.placement import Placement
from moonhollow_desktop.settings_problem import settings_to_start_with
from moonhollow_desktop.theme import apply_theme
from moonhollow_desktop.window import MainWindow

DISPLAY_VARIABLES = {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}
FIRST_PAINT_SECONDS = 0.1
SWITCH_SECONDS = 0.0005
"""While another thread computes, each call from Qt into Python waits this long for the GIL."""
WORKERS_SECONDS = 1.0
"""How long closing waits on worker processes, which may be slow to start at idle priority."""
LAST_SECONDS = 3.0
"""How long a thread may still hold up the exit, once everything has been saved."""


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Until there is a window to close.
    if sys.platform == "linux":
        if not os.environ.keys() & DISPLAY_VARIABLES:
            # Qt would abort with a message about plugins.
            sys.exit(words_in(Language.EN)("app.no_display"))
        os.environ.update(fcitx_variables(os.environ))
    app = create_application()
    status = 0

    def close_on(number: int) -> None:
        nonlocal status
        status = 128 + number
        signal.signal(number, signal.SIG_DFL)  # A second one does not wait.
        loop.call_soon(app.closeAllWindows)

    with asyncio.Runner(loop_factory=EventLoop) as runner:
        loop = runner.get_loop()
        with _handling_signals(close_on):
            runner.run(_run())
        _exit_within(LAST_SECONDS, status)
    if status:
        sys.exit(status)


def create_application() -> QApplication:
    share_one_heap()
    sys.setswitchinterval(SWITCH_SECONDS)
    app = QApplication(sys.argv[:1])
    app.setApplicationName("Moonhollow")
    app.setQuitOnLastWindowClosed(False)
    apply_theme(app)
    app.setWindowIcon(app_icon())
    return app


async def open_window() -> MainWindow | None:
    """None if the settings cannot be read, and the user would rather quit."""
    context = Context(Settings())
    settings, notice = await settings_to_start_with(context.words)
    if settings is None:
        return None
    context.settings = settings
    window = MainWindow(context)
    if settings.needs_welcome:
        window.routes.show_welcome()
    Placement(window)
    window.show()
    if notice:
        context.report(notice)
    return window


async def _run() -> None:
    if (window := await open_window()) is None:
        return
    context = window.context
    sys.excepthook = lambda _, error, __: context.report(error)
    context.spawn(load_the_rest(window))
    closed = asyncio.Event()
    window.closed.connect(closed.set)
    await closed.wait()
    closing = asyncio.create_task(context.close())
    await asyncio.wait([closing], timeout=WORKERS_SECONDS)
    _end_workers()
    await closing


async def load_the_rest(window: MainWindow) -> None:
    """All that Home went up without."""
    await asyncio.sleep(FIRST_PAINT_SECONDS)
    await in_background(_load_modules)
    prepare_all(window.rect(), window.devicePixelRatioF())
    await window.context.audio.apply_settings(window.context.settings)
    await window.routes.learning.catch_up()
    window.routes.keeper.catch_up()


def _load_modules() -> None:
    import_module("moonhollow_desktop.routes")
    from moonhollow_desktop.warm_up import warm_up

    warm_up()
    # Modules last for good, and a full collection that walks them stalls the window.
    gc.freeze()


@contextmanager
def _handling_signals(handle: Callable[[int], None]) -> Iterator[None]:
    """Python runs a handler only between its own statements, so a socket wakes an idle Qt."""
    reading, writing = socket.socketpair()
    with reading, writing:
        writing.setblocking(False)
        notifier = QSocketNotifier(reading.fileno(), QSocketNotifier.Type.Read)
        notifier.activated.connect(lambda: reading.recv(1))
        earlier = signal.set_wakeup_fd(writing.fileno())
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda number, _: handle(number))
        try:
            yield
        finally:
            notifier.setEnabled(False)
            signal.set_wakeup_fd(earlier)
            for number in (signal.SIGINT, signal.SIGTERM):
                signal.signal(number, signal.SIG_DFL)


def _end_workers() -> None:
    """They only play, and what they have sent back is saved from this process."""
    import multiprocessing  # Home should not wait for it.

    for worker in multiprocessing.active_children():
        worker.kill()


def _exit_within(seconds: float, status: int) -> None:
    """A thread cannot be stopped, and Python would wait for a calculation that nobody wants."""
    timer = threading.Timer(seconds, _exit_now, [status])
    timer.daemon = True
    timer.start()


def _exit_now(status: int) -> None:
    if sys.platform == "win32":
        # There `os._exit` still lets each library clean up, which can wait for a dead thread.
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.TerminateProcess(this_process, status)
    os._exit(status)
