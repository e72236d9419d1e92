"""Giving back the memory that the other screens needed, once the player is at Home again."""

import asyncio
import ctypes
import gc
import platform
from functools import partial

from PySide6.QtGui import QPixmapCache
from PySide6.QtWidgets import QApplication, QWidget

from moonhollow.background import in_background
from moonhollow.caches import clear_large_caches

SETTLE_SECONDS = 0.2
"""For the screen that was left to be deleted, and Home to be painted."""
_M_ARENA_MAX = -8

# Of the usual C libraries only glibc keeps freed memory until it is asked for it.
_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def share_one_heap() -> None:
    """Call before any thread starts. glibc gives each its own heap, which it cannot fully trim."""
    if _glibc:
        _glibc.mallopt(_M_ARENA_MAX, 1)


async def release_memory(window: QWidget) -> None:
    await asyncio.sleep(SETTLE_SECONDS)
    clear_large_caches()
    QPixmapCache.clear()
    if isinstance(app := QApplication.instance(), QApplication):
        # This empties the style sheet's caches, which keep entries for some deleted widgets.
        window.style().unpolish(app)
    gc.collect()
    if _glibc:
        await in_background(partial(_glibc.malloc_trim, 0))
