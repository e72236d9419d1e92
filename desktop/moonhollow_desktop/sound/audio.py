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
from moonhollow_desktop.sound.moods import Mood

if TYPE_CHECKING:
    from moonhollow.rules.asks import Ask
    from moonhollow.rules.events import Event
    from moonhollow_desktop.sound.cues import SoundCue
    from moonhollow_desktop.sound.devices import Speaker
    from moonhollow_desktop.sound.music import Music
    from moonhollow_desktop.sound.speech_engine import SpeechEngine

logger = logging.getLogger(__name__)


class Audio(QObject):
    speaking = Signal(bool)
    failed = Signal(str)
    """With the key of a text that says why speeches are not read. Each cause is told once."""
    adjusted = Signal()
    """The settings for sound have changed."""

    def __init__(self) -> None:
        super().__init__()
        self.speaker: Speaker | None = None
        self.music: Music | None = None
        self.speech_engine: SpeechEngine | None = None
        self.mood = Mood.INN
        self._gain = 0.0
        self._told: set[str] = set()
        self._applying = asyncio.Lock()

    async def apply_settings(self, settings: Settings) -> None:
        """Open the devices that the settings ask for, and close the others."""
        self.adjusted.emit()
        self.set_volume(settings.volume)
        wants_music = settings.music and settings.volume > 0
        async with self._applying:
            if self.speaker and not settings.sounds:
                self.speaker.deleteLater()
                self.speaker = None
            if not wants_music:
                self._close_music()
            if not settings.voices:
                self._close_speech_engine()
            if settings.sounds and not self.speaker and (devices := await _load("devices")):
                self.speaker = devices.Speaker(self)
            if wants_music and not self.music and (music := await _load("music")):
                self.music = music.Music(self)
                self.speaking.connect(self.music.duck)
            self._pass_on()
            if settings.voices and not self.speech_engine:
                await self._open_speech_engine()

    def set_volume(self, percent: int) -> None:
        """Of the cues and the music. The square makes equal steps sound about equal."""
        self._gain = (percent / 100) ** 2
        self._pass_on()

    def accompany(self, event: "Event") -> None:
        """Play the cue and the music for an event that takes the stage."""
        from moonhollow_desktop.sound import cues  # Home should not wait for the rules.

        self.play(cues.cue_for(event))
        self._set_mood(cues.mood_for(event))

    def accompany_ask(self, ask: "Ask") -> None:
        from moonhollow_desktop.sound import cues

        self._set_mood(cues.mood_when_asked(ask.kind))

    def leave_table(self) -> None:
        """No match is showing any more."""
        self._set_mood(Mood.INN)

    def play_sample(self) -> None:
        if self.speaker:
            self.speaker.play_sample()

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
        self._close_music()
        self._close_speech_engine()

    def use(self, speech_engine: "SpeechEngine") -> None:
        self.speech_engine = speech_engine
        speech_engine.busy.connect(self.speaking)
        speech_engine.failed.connect(self._tell_once)
        speech_engine.open()

    def _set_mood(self, mood: Mood | None) -> None:
        self.mood = mood or self.mood
        self._pass_on()

    def _pass_on(self) -> None:
        """To whichever devices are open."""
        if self.speaker:
            self.speaker.set_gain(self._gain)
        if self.music:
            self.music.set_gain(self._gain)
            self.music.mixer.mood = self.mood

    def _close_music(self) -> None:
        if self.music:
            self.music.close()
        self.music = None

    def _close_speech_engine(self) -> None:
        if self.speech_engine:
            self.speech_engine.close()
            self.speaking.emit(False)
        self.speech_engine, self._told = None, set()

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
