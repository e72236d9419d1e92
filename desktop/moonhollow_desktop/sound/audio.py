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
    from moonhollow_desktop.sound.cues import SoundCue
    from moonhollow_desktop.sound.devices import Speaker
    from moonhollow_desktop.sound.speech_engine import SpeechEngine

logger = logging.getLogger(__name__)


class Audio(QObject):
    speaking = Signal(bool)
    failed = Signal(str)
    """With the key of a text that says why speeches are not read. Each cause is told once."""

    def __init__(self) -> None:
        super().__init__()
        self.speaker: Speaker | None = None
        self.speech_engine: SpeechEngine | None = None
        self._told: set[str] = set()
        self._applying = asyncio.Lock()

    async def apply_settings(self, settings: Settings) -> None:
        """Open the devices that the settings ask for, and close the others."""
        async with self._applying:
            if self.speaker and not settings.sounds:
                self.speaker.deleteLater()
                self.speaker = None
            if not settings.voices:
                self.close()
            if settings.sounds and not self.speaker and (devices := await _load("devices")):
                self.speaker = devices.Speaker(self)
            if settings.voices and not self.speech_engine:
                await self._open_speech_engine()

    def play(self, cue: "SoundCue | None") -> None:
        if self.speaker and cue:
            self.speaker.play(cue)

    def speak(self, text: str, character: str, language: Language) -> None:
        if self.speech_engine:
            self.speech_engine.speak(text, character, language)

    def stop_speaking(self) -> None:
        if self.speech_engine:
            self.speech_engine.stop_speaking()

    def close(self) -> None:
        """The speech service would read on after the window had gone."""
        if self.speech_engine:
            self.speech_engine.close()
            self.speaking.emit(False)
        self.speech_engine, self._told = None, set()

    def use(self, speech_engine: "SpeechEngine") -> None:
        self.speech_engine = speech_engine
        speech_engine.busy.connect(self.speaking)
        speech_engine.failed.connect(self._tell_once)
        speech_engine.open()

    async def _open_speech_engine(self) -> None:
        on_linux = sys.platform == "linux"
        if module := await _load("speech_dispatcher" if on_linux else "devices"):
            kind = module.DispatcherSpeechEngine if on_linux else module.QtSpeechEngine
            self.use(kind(self))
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
