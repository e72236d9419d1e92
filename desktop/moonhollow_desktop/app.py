"""Starting and stopping: Qt and asyncio on one loop."""

import asyncio
import gc
import os
import sys
from importlib import import_module

import qasync
from PySide6.QtWidgets import QApplication

from moonhollow.records.settings import Settings, load_settings, set_settings_aside
from moonhollow.text.catalogue import Language
from moonhollow.text.errors import InputError
from moonhollow_desktop.art.icons import app_icon
from moonhollow_desktop.context import Context, words_in
from moonhollow_desktop.theme import apply_theme
from moonhollow_desktop.window import MainWindow

DISPLAY_VARIABLES = {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}
FIRST_PAINT_SECONDS = 0.1


def main() -> None:
    if sys.platform == "linux" and not os.environ.keys() & DISPLAY_VARIABLES:
        # Qt would abort with a message about plugins.
        sys.exit(words_in(Language.EN)("app.no_display"))
    app = QApplication(sys.argv[:1])
    app.setApplicationName("Moonhollow")
    app.setQuitOnLastWindowClosed(False)
    apply_theme(app)
    app.setWindowIcon(app_icon())
    with asyncio.Runner(loop_factory=lambda: qasync.QEventLoop(app)) as runner:
        runner.run(_run())


def open_window() -> MainWindow:
    """With the saved settings, or with the defaults and a word on why."""
    context = Context(Settings())
    problem: Exception | None = None
    try:
        context.settings = load_settings()
    except OSError as error:
        problem = error
    except InputError as error:
        problem = InputError("app.settings_reset", cause=error, path=set_settings_aside())
    window = MainWindow(context)
    window.show()
    if problem:
        context.report(problem)
    return window


async def _run() -> None:
    window = open_window()
    context = window.context
    sys.excepthook = lambda _, error, __: context.report(error)
    context.spawn(load_the_rest(window))
    closed = asyncio.Event()
    window.closed.connect(closed.set)
    await closed.wait()
    await context.close()


async def load_the_rest(window: MainWindow) -> None:
    """All that Home went up without."""
    await asyncio.sleep(FIRST_PAINT_SECONDS)
    await asyncio.to_thread(_load_modules)
    await window.context.audio.tune(window.context.settings)
    await window.routes.tutor.catch_up()


def _load_modules() -> None:
    import_module("moonhollow_desktop.routes")
    from moonhollow_desktop.warm_up import warm_up

    warm_up()
    # Modules last for good, and a full collection that walks them stalls the window.
    gc.freeze()
