"""The window's one source of sound."""

import asyncio
import logging
from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from moonhollow.records.settings import Settings
from moonhollow.text.catalogue import Language

if TYPE_CHECKING:
    from moonhollow_desktop.sound.cues import Cue
    from moonhollow_desktop.sound.devices import Reciter, Speaker

logger = logging.getLogger(__name__)


class Audio(QObject):
    reciting = Signal(bool)

    def __init__(self) -> None:
        super().__init__()
        self.speaker: Speaker | None = None
        self.reciter: Reciter | None = None

    async def tune(self, settings: Settings) -> None:
        """Open the devices that the settings ask for, and close the others."""
        for device in filter(None, (self.speaker, self.reciter)):
            device.deleteLater()
        self.speaker = self.reciter = None
        if not (settings.sounds or settings.voices):
            return
        try:
            devices = await asyncio.to_thread(import_module, "moonhollow_desktop.sound.devices")
        except ImportError as error:
            logger.info("No sound: %s", error)
            return
        if settings.sounds:
            self.speaker = devices.Speaker(self)
        if settings.voices:
            self.reciter = reciter = devices.Reciter(self)
            reciter.busy.connect(self.reciting)

    def play(self, cue: "Cue | None") -> None:
        if self.speaker and cue:
            self.speaker.play(cue)

    def recite(self, text: str, character: str, language: Language) -> None:
        if self.reciter:
            self.reciter.recite(text, character, language)

    def hush(self) -> None:
        if self.reciter:
            self.reciter.hush()
