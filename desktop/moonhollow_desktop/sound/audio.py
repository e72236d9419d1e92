"""The window's one source of sound."""

import asyncio
import logging
import sys
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from moonhollow.background import in_background
from moonhollow.records.settings import Settings
from moonhollow.text.catalogue import Language

if TYPE_CHECKING:
    from moonhollow_desktop.sound.cues import Cue
    from moonhollow_desktop.sound.devices import Speaker
    from moonhollow_desktop.sound.reciter import Reciter

logger = logging.getLogger(__name__)


class Audio(QObject):
    reciting = Signal(bool)
    failed = Signal(str)
    """With the key of a text that says why speeches are not read. Each cause is told once."""

    def __init__(self) -> None:
        super().__init__()
        self.speaker: Speaker | None = None
        self.reciter: Reciter | None = None
        self._told: set[str] = set()
        self._tuning = asyncio.Lock()

    async def tune(self, settings: Settings) -> None:
        """Open the devices that the settings ask for, and close the others."""
        async with self._tuning:
            if self.speaker and not settings.sounds:
                self.speaker.deleteLater()
                self.speaker = None
            if not settings.voices:
                self.close()
            if settings.sounds and not self.speaker and (devices := await _load("devices")):
                self.speaker = devices.Speaker(self)
            if settings.voices and not self.reciter:
                await self._open_reciter()

    def play(self, cue: "Cue | None") -> None:
        if self.speaker and cue:
            self.speaker.play(cue)

    def recite(self, text: str, character: str, language: Language) -> None:
        if self.reciter:
            self.reciter.recite(text, character, language)

    def hush(self) -> None:
        if self.reciter:
            self.reciter.hush()

    def close(self) -> None:
        """The speech service would read on after the window had gone."""
        if self.reciter:
            self.reciter.close()
            self.reciting.emit(False)
        self.reciter, self._told = None, set()

    def use(self, reciter: "Reciter") -> None:
        self.reciter = reciter
        reciter.busy.connect(self.reciting)
        reciter.failed.connect(self._tell_once)
        reciter.open()

    async def _open_reciter(self) -> None:
        on_linux = sys.platform == "linux"
        if module := await _load("speech_dispatcher" if on_linux else "devices"):
            self.use(module.DispatcherReciter(self) if on_linux else module.QtReciter(self))
        else:
            self._tell_once("aloud.no_service")

    def _tell_once(self, key: str) -> None:
        if key not in self._told:
            self._told.add(key)
            self.failed.emit(key)


async def _load(module: str) -> ModuleType | None:
    try:
        return await in_background(lambda: import_module(f"moonhollow_desktop.sound.{module}"))
    except ImportError as error:
        logger.info("No sound: %s", error)
        return None
