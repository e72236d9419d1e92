"""The base of the speech engines that read speeches aloud."""

import re
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from moonhollow.rules.lots import derive
from moonhollow.text.catalogue import Language

_MARKUP = re.compile(r"[<>&\[\]]")
"""Speech engines read tags and bracketed commands in their text."""


class VoiceSettings(NamedTuple):
    """A character's voice, pitch and pace, always the same. The last two run from -1 to 1."""

    voice: int
    pitch: float
    rate: float

    @classmethod
    def of(cls, character: str) -> "VoiceSettings":
        voice, pitch, rate = (derive(0, f"{part}/{character}") for part in cls._fields)
        return cls(voice, pitch % 9 / 10 - 0.4, rate % 4 / 10 - 0.05)


class SpeechEngine(QObject):
    busy = Signal(bool)
    failed = Signal(str)
    """With the key of a text that says why a speech was not read. The next one is still tried."""

    def open(self) -> None:
        """Get ready, and signal `failed` if there is nothing to speak with."""

    def speak(self, text: str, character: str, language: Language) -> None:
        self._say(_MARKUP.sub(" ", text), VoiceSettings.of(character), language)

    def stop_speaking(self) -> None:
        raise NotImplementedError

    def close(self) -> None:
        self.stop_speaking()
        self.deleteLater()

    def _say(self, text: str, voice_settings: VoiceSettings, language: Language) -> None:
        raise NotImplementedError
