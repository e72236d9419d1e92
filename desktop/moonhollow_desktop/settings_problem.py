"""Settings that cannot be read: the user may mend them before anything is set aside."""

import asyncio
from enum import IntEnum
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog

from moonhollow.records.settings import Settings, load_settings, set_settings_aside
from moonhollow.text.catalogue import Words
from moonhollow.text.errors import InputError, explain
from moonhollow_desktop.theme import style_window
from moonhollow_desktop.widgets.basics import Button, ButtonKind, column, heading, hint, prose, row


class SettingsRemedy(IntEnum):
    QUIT = 0
    """What Qt also gives for Escape and the window's close button."""
    TRY_AGAIN = 1
    DEFAULTS = 2


class SettingsProblemDialog(QDialog):
    def __init__(self, problem: str, words: Words) -> None:
        super().__init__()
        style_window(self)
        self.setWindowTitle(words("narration.title"))
        cause = prose(problem)
        cause.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        buttons = []
        for choice in (SettingsRemedy.QUIT, SettingsRemedy.DEFAULTS, SettingsRemedy.TRY_AGAIN):
            text = words(f"app.settings_problem.{choice.name.lower()}")
            kind: ButtonKind = "primary" if choice is SettingsRemedy.TRY_AGAIN else "plain"
            buttons.append(Button(text, partial(self.done, choice), kind))
        title = heading(words("app.settings_problem.title"), 22)
        advice = hint(words("app.settings_problem.advice"))
        layout = column(title, cause, advice, row(None, *buttons), spacing=14)
        layout.setContentsMargins(22, 22, 22, 22)
        self.setLayout(layout)
        self.setFixedSize(620, self.heightForWidth(620))
        buttons[-1].setDefault(True)
        buttons[-1].setFocus()

    async def answer(self) -> SettingsRemedy:
        finished = asyncio.Event()
        self.finished.connect(lambda _: finished.set())
        self.open()
        await finished.wait()
        self.deleteLater()
        return SettingsRemedy(self.result())


async def settings_to_start_with(words: Words) -> tuple[Settings | None, Exception | None]:
    """The settings, or None to quit; and anything to tell once the window is open."""
    while True:
        try:
            return load_settings(), None
        except (InputError, OSError) as error:
            problem = error
        match await SettingsProblemDialog(explain(problem, words), words).answer():
            case SettingsRemedy.QUIT:
                return None, None
            case SettingsRemedy.DEFAULTS:
                try:
                    return Settings(), InputError("app.settings_reset", path=set_settings_aside())
                except OSError as error:
                    return Settings(), error
