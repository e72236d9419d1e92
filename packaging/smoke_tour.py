"""Runs inside an installed Moonhollow, and uses whatever a build could have left out."""

import asyncio
import pkgutil
import sys
from importlib import import_module
from importlib.metadata import entry_points
from io import BytesIO

import httpx
from opencc import OpenCC
from PIL import Image
from PySide6.QtGui import QImage

from moonhollow.characters import pictures
from moonhollow.rules.boards import DEFAULT_BOARD
from moonhollow.talk.hearing import hear
from moonhollow_desktop import app
from moonhollow_desktop.about.credits import library_credits, listed_credits
from moonhollow_desktop.home.screen import Destination
from moonhollow_desktop.widgets.sheet import Sheet
from moonhollow_desktop.window import MainWindow

SECONDS_A_SCREEN = 0.3


def tour(_: object) -> None:
    for package in map(import_module, ("moonhollow", "moonhollow_desktop")):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)
    problems: list[BaseException] = []
    open_window = app.open_window

    async def open_and_visit() -> MainWindow:
        window = await open_window()
        assert window
        window.context.report = problems.append  # type: ignore[assignment]
        window.context.spawn(_visit_every_screen(window))
        return window

    app.open_window = open_and_visit
    app.main()
    sys.excepthook = sys.__excepthook__
    if problems:
        raise problems[0]
    print("The tour is over.", file=sys.__stdout__)  # What a player prints goes to stderr.
    sys.exit()


async def _visit_every_screen(window: MainWindow) -> None:
    try:
        _use_the_libraries()
        for destination in Destination:
            window.show_home()
            home = window.page
            window.routes.go(destination)
            await asyncio.sleep(SECONDS_A_SCREEN)
            window.grab()
            has_sheet = any(sheet.isVisible() for sheet in window.findChildren(Sheet))
            assert window.page is not home or has_sheet, f"{destination} did not open"
    finally:
        window.close()


def _use_the_libraries() -> None:
    """The parts that they find only when asked: codecs, dictionaries, back ends, licences."""
    for kind in ("JPEG", "PNG", "WEBP", "AVIF"):
        Image.new("RGB", (256, 256)).save(file := BytesIO(), kind)
        stored = pictures.as_webp(pictures.decode(file.getvalue(), kind))
        assert not QImage.fromData(stored).isNull(), "Qt cannot read WebP"
    assert OpenCC("t2s").convert("預言家") == "预言家", "OpenCC lacks its dictionaries"
    assert hear("I'm a warewolf", 1, DEFAULT_BOARD), "hearing lacks its weights or its speller"
    httpx.Client(proxy="socks5://127.0.0.1:1").close()  # It connects to nothing.
    keyrings = [entry.load() for entry in entry_points(group="keyring.backends")]
    assert keyrings, "keyring has no back ends"
    licensed = {c.name.split()[0] for c in listed_credits() + library_credits() if c.texts()}
    assert {"Qt", "numpy", "certifi"} <= licensed, "About lacks licences"
