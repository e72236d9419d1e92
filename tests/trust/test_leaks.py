"""A widget with no parent is kept alive by its own signals, and keeps its whole screen with it."""

import asyncio
import gc
import weakref

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from moonhollow.rules.boards import BOARDS
from moonhollow_desktop.home.screen import Destination
from tests.window.hands import play_in_sight, random_table, until


def test_a_screen_that_is_left_is_freed_with_all_its_widgets(run, open_window):
    async def wander():
        window = open_window()
        before, visited = set(QApplication.topLevelWidgets()), []

        async def stay():
            await asyncio.sleep(0.2)
            visited.append(weakref.ref(window.page))

        def is_all_freed():
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            gc.collect()
            return not any(page() for page in visited)

        for destination in Destination:
            window.routes.go(destination)
            await stay()
        window.routes.start(random_table(BOARDS["party6"], seed=1))
        await stay()
        await play_in_sight(window)
        await stay()
        window.page.replay.emit()
        await until(lambda: window.page is not visited[-1]())
        await stay()
        window.show_home()
        for _ in range(50):
            await asyncio.sleep(0.1)
            if is_all_freed():
                break
        assert [page() for page in visited if page()] == []
        assert set(QApplication.topLevelWidgets()) <= before

    run(wander())
