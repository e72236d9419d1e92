"""Qt's sound effects and text-to-speech. The import fails on Linux without sound libraries."""

from collections.abc import Iterable

from PySide6.QtCore import QLocale, QLoggingCategory, QObject, QUrl
from PySide6.QtMultimedia import QMediaDevices, QSoundEffect
from PySide6.QtTextToSpeech import QTextToSpeech

from moonhollow.text.catalogue import Language
from moonhollow_desktop.sound.cues import SoundCue
from moonhollow_desktop.sound.speech_engine import SpeechEngine, VoiceSettings

CUE_LEVEL = 0.7
"""At full volume."""
_CANTONESE_PLACES = (QLocale.Country.HongKong, QLocale.Country.Macao)


class Speaker(QObject):
    """Plays the sound effects."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        QLoggingCategory.setFilterRules("qt.multimedia*=false")
        self._effects: dict[SoundCue, QSoundEffect] = {}
        for cue in SoundCue if QMediaDevices.audioOutputs() else ():
            self._effects[cue] = effect = QSoundEffect(self)
            effect.setSource(QUrl(f"qrc:/sounds/{cue}.wav"))

    def set_gain(self, gain: float) -> None:
        for effect in self._effects.values():
            effect.setVolume(CUE_LEVEL * gain)

    def play_sample(self) -> None:
        self.play(SoundCue.TURN)

    def play(self, cue: SoundCue) -> None:
        if effect := self._effects.get(cue):
            effect.play()


class QtSpeechEngine(SpeechEngine):
    """Reads speeches aloud on Windows and macOS."""

    def __init__(self, parent: QObject, engine: str = "") -> None:
        super().__init__(parent)
        self.engine = QTextToSpeech(engine, self)
        self.engine.stateChanged.connect(
            lambda state: self.busy.emit(state is QTextToSpeech.State.Speaking)
        )
        self.engine.errorOccurred.connect(lambda: self.failed.emit("aloud.failed"))

    def open(self) -> None:
        if self.engine.state() is QTextToSpeech.State.Error:
            self.failed.emit("aloud.no_service")

    def stop_speaking(self) -> None:
        self.engine.stop(QTextToSpeech.BoundaryHint.Immediate)

    def _say(self, text: str, voice_settings: VoiceSettings, language: Language) -> None:
        engine = self.engine
        if engine.state() is QTextToSpeech.State.Error:
            name = engine.engine()
            engine.setEngine("none")  # Setting the same engine again would do nothing.
            engine.setEngine(name)
        if not (locale := locale_for(language, engine.availableLocales())):
            self.failed.emit(f"aloud.no_voice_{language}")
            return
        engine.setLocale(locale)
        if voices := sorted(engine.availableVoices(), key=lambda voice: voice.name()):
            engine.setVoice(voices[voice_settings.voice % len(voices)])
        engine.setPitch(voice_settings.pitch)
        engine.setRate(voice_settings.rate)
        engine.say(text)


def locale_for(language: Language, offered: Iterable[QLocale]) -> QLocale | None:
    """The system's own if it will do, or else the language's usual one. Never Cantonese."""
    usual = QLocale(language.value)
    fitting = [
        locale
        for locale in offered
        if locale.language() == usual.language()
        and not (language is Language.ZH and locale.territory() in _CANTONESE_PLACES)
    ]
    return min(fitting, key=lambda each: (each != QLocale.system(), each != usual), default=None)
