"""The window as a whole: how it starts, where it stands, and how it ends."""

import asyncio
import os
import signal
import subprocess
import sys
import time

import pytest
from PySide6.QtCore import QAbstractEventDispatcher, QEventLoop, QRect, QSize
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QApplication

from moonhollow.records.settings import settings_path
from moonhollow_desktop import app
from moonhollow_desktop.input_methods import fcitx_variables
from moonhollow_desktop.placement import USUAL_FRAME, placement_path
from moonhollow_desktop.settings_problem import SettingsProblemDialog
from moonhollow_desktop.window import PREFERRED, SMALLEST
from tests.window.hands import button, click, until, visible_text

SLIP = '{"language": "en", "pace": "warp"}'


@pytest.fixture
def start(windows):
    async def start():
        if window := await app.open_window():
            windows.append(window)
        return window

    return start


def test_a_task_survives_events_that_are_delivered_inside_another(run):
    async def deliver():
        steps = [asyncio.create_task(asyncio.sleep(0, number)) for number in range(3)]
        for _ in range(3):
            QAbstractEventDispatcher.instance().processEvents(
                QEventLoop.ProcessEventsFlag.AllEvents
            )
        await until(lambda: all(step.done() for step in steps))
        return [step.result() for step in steps]

    assert run(deliver()) == [0, 1, 2]


@pytest.mark.parametrize(
    ("desk", "size"),
    [
        (QRect(0, 0, 1280, 672), QSize(1264, 624)),  # 1080p at 150%, less Windows' taskbar
        (QRect(0, 25, 1440, 875), QSize(1424, 827)),
        (QRect(1920, 0, 2560, 1400), PREFERRED),
        (QRect(0, 0, 1093, 574), QSize(1077, 526)),  # Lower than the least size
    ],
)
def test_the_window_opens_within_the_screen_frame_and_all(run, start, monkeypatch, desk, size):
    monkeypatch.setattr(QScreen, "availableGeometry", lambda screen: desk)

    async def check():
        window = await start()
        assert window.size() == size
        assert desk.contains(window.geometry().marginsAdded(USUAL_FRAME))
        assert window.minimumSize() == SMALLEST.boundedTo(size)

    run(check())


def test_the_window_opens_as_it_was_left_unless_the_file_is_damaged(run, start):
    async def reopen():
        first = await start()
        usual = first.size()
        first.setMinimumSize(0, 0)
        first.resize(usual.width(), 640)
        first.close()
        assert (await start()).height() == 640 != usual.height()
        placement_path().write_bytes(b"scraps")
        assert (await start()).size() == usual

    run(reopen())


async def asked_about_the_settings():
    def shown():
        dialogs = QApplication.topLevelWidgets()
        return next(
            (d for d in dialogs if type(d) is SettingsProblemDialog and d.isVisible()), None
        )

    return await until(shown)


def with_a_slip(run, start, answer):
    settings_path().parent.mkdir()
    settings_path().write_text(SLIP)

    async def begin():
        opening = asyncio.create_task(start())
        dialog = await asked_about_the_settings()
        assert "pace" in visible_text(dialog)
        await answer(dialog)
        return await opening

    return run(begin())


def test_a_slip_in_the_settings_can_be_mended_before_the_window_opens(run, start):
    async def mend(dialog):
        click(button(dialog, "Try again"))
        again = await asked_about_the_settings()
        settings_path().write_text(SLIP.replace("warp", "brisk"))
        click(button(again, "Try again"))

    assert with_a_slip(run, start, mend).context.settings.pace == "brisk"
    assert not list(settings_path().parent.glob("*unreadable*"))


def test_damaged_settings_are_set_aside_only_when_asked(run, start):
    async def give_up(dialog):
        click(button(dialog, "Start with the defaults"))

    assert with_a_slip(run, start, give_up)
    assert settings_path().with_suffix(".unreadable.json").read_text() == SLIP


def test_closing_the_question_quits_and_leaves_the_settings_alone(run, start):
    async def close(dialog):
        dialog.close()

    assert with_a_slip(run, start, close) is None
    assert settings_path().read_text() == SLIP


@pytest.mark.parametrize(
    ("environment", "modules"),
    [
        ({"QT_IM_MODULE": "fcitx"}, "fcitx;ibus"),
        ({"QT_IM_MODULE": "fcitx5", "XMODIFIERS": "@im=fcitx5"}, "fcitx5;ibus"),
        ({"QT_IM_MODULES": "wayland;fcitx", "QT_IM_MODULE": "xim"}, "wayland;fcitx;ibus"),
        ({"XMODIFIERS": "@im=fcitx"}, "wayland;ibus"),
        ({"QT_IM_MODULE": "ibus", "XMODIFIERS": "@im=fcitx"}, "ibus"),
        ({"QT_IM_MODULE": "ibus", "XMODIFIERS": "@im=ibus"}, None),
        ({"QT_IM_MODULE": "none", "XMODIFIERS": "@im=fcitx"}, None),
        ({}, None),
    ],
)
def test_fcitx_is_reached_through_ibus_and_other_input_methods_are_left(environment, modules):
    wanted = {"QT_IM_MODULES": modules, "IBUS_USE_PORTAL": "1"} if modules else {}
    assert fcitx_variables(environment) == wanted


def launch(code=""):
    program = f"from moonhollow_desktop import app\n{code}\napp.main()"
    return subprocess.Popen([sys.executable, "-c", program], stderr=subprocess.PIPE)


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot signal one process")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_closes_an_idle_window(home, number):
    # Nothing loads or moves, so no Python runs until the signal wakes it.
    idle = "async def nothing(window): window.show_page(type(window).__base__())\n"
    with launch(f"{idle}app.load_the_rest = nothing") as game:
        try:
            while not placement_path().exists() and game.poll() is None:
                time.sleep(0.05)
            game.send_signal(number)
            assert b"Traceback" not in game.communicate(timeout=60)[1]
        finally:
            game.kill()
    assert game.returncode == 128 + number
    assert not (home / "errors.log").exists()


def test_a_calculation_that_nobody_wants_does_not_outlast_the_window():
    busy = """
import time
from moonhollow import background
async def close_while_busy(window):
    background.start(lambda: time.sleep(3600), background.THINKING)
    window.close()
app.load_the_rest, app.LAST_SECONDS = close_while_busy, 0.1
"""
    with launch(busy) as game:
        try:
            assert game.wait(60) == 0
        finally:
            game.kill()
