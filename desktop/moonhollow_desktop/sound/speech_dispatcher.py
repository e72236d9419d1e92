"""Speech on Linux, through Speech Dispatcher's own client library.

Qt's engine for it is not used: it blocks while it lists the voices, does not know Mandarin by
eSpeak's code, and stops by cancelling every program's speech, a screen reader's included.
"""

import ctypes
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextlib import suppress
from ctypes import POINTER, Structure, c_char_p, c_int, c_size_t
from itertools import count, takewhile
from typing import Any

from PySide6.QtCore import QObject, Signal

from moonhollow.background import start
from moonhollow.text.catalogue import Language
from moonhollow_desktop.sound.speech_engine import SpeechEngine, VoiceSettings

LIBRARY = "libspeechd.so.2"

# These numbers and layouts are those of libspeechd.h.
_THREADED = 1
_TEXT_PRIORITY = 3
"""It gives way to a screen reader's messages."""
_END, _CANCEL = 2, 8
_ADULT_VOICES = range(1, 7)
_Callback = ctypes.CFUNCTYPE(None, c_size_t, c_size_t, c_int)

_CODES = {
    Language.EN: ("en", "en-us", "en-gb"),
    Language.ZH: ("cmn", "zh-cn", "zh", "zh-tw"),
}
"""The best first. Cantonese, `yue` or `zh-hk`, is left out."""


class _Connection(Structure):
    _fields_ = (("on_begin", _Callback), ("on_end", _Callback), ("on_cancel", _Callback))


class _Voice(Structure):
    _fields_ = (("name", c_char_p), ("language", c_char_p))


def code_for(language: Language, offered: Iterable[str]) -> str | None:
    """An engine that lists no voices is left to do its best."""
    codes = {code.lower().replace("_", "-"): code for code in offered}
    if not codes:
        return language.value
    return next((codes[code] for code in _CODES[language] if code in codes), None)


def _in_turn(call: Callable[[], object]) -> Future[object]:
    """Every call to the service waits for its answer, so all are made in one background queue."""
    return start(call, "voices")


class DispatcherSpeechEngine(SpeechEngine):
    """Reads speeches aloud through Speech Dispatcher."""

    _ended = Signal(int)
    """With the turn of the speech."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._library: Any = None
        self._connection: Any = None
        self._offered: set[str] = set()
        self._turn = 0
        """Counts speeches and hushes, so that a speech that was overtaken is never begun."""
        self._turn_of: dict[int, int] = {}
        """By the service's number for a speech."""
        self._on_end = _Callback(self._called_back)
        self._ended.connect(self._note_end)

    def open(self) -> None:
        _in_turn(self._connect)

    def stop_speaking(self) -> None:
        self._turn += 1
        _in_turn(lambda: self._turn_of and self._call("spd_cancel"))
        self.busy.emit(False)

    def close(self) -> None:
        self.stop_speaking()
        _in_turn(self._disconnect).add_done_callback(lambda _: self.deleteLater())

    def _say(self, text: str, voice_settings: VoiceSettings, language: Language) -> None:
        self.stop_speaking()
        turn = self._turn

        def say() -> None:
            if turn == self._turn and (number := self._send(text, voice_settings, language)):
                self._turn_of[number] = turn
            else:
                self._ended.emit(turn)

        self.busy.emit(True)
        _in_turn(say)

    def _called_back(self, number: int, client: int, state: int) -> None:
        """The library may call this before `say` has noted the number, so it queues behind."""
        with suppress(RuntimeError):  # The program is ending.
            _in_turn(lambda: self._ended.emit(self._turn_of.pop(number, -1)))

    def _note_end(self, turn: int) -> None:
        if turn == self._turn:
            self.busy.emit(False)

    def _send(self, text: str, voice_settings: VoiceSettings, language: Language) -> int | None:
        if not self._connect():
            return None
        if not (code := code_for(language, self._offered)):
            self.failed.emit(f"aloud.no_voice_{language}")
            return None
        self._call("spd_set_language", code.encode())
        self._call("spd_set_voice_type", _ADULT_VOICES[voice_settings.voice % len(_ADULT_VOICES)])
        self._call("spd_set_voice_pitch", round(100 * voice_settings.pitch))
        self._call("spd_set_voice_rate", round(100 * voice_settings.rate))
        number = self._call("spd_say", _TEXT_PRIORITY, text.encode(errors="replace"))
        if number < 0:
            self._disconnect()
            self.failed.emit("aloud.failed")
            return None
        return number

    def _connect(self) -> bool:
        if self._connection:
            return True
        try:
            self._library = library = ctypes.CDLL(LIBRARY)
        except OSError:
            self.failed.emit("aloud.no_service")
            return False
        library.spd_open.restype = POINTER(_Connection)
        library.spd_list_synthesis_voices.restype = POINTER(POINTER(_Voice))
        self._connection = library.spd_open(b"moonhollow", b"table", None, _THREADED)
        if not self._connection:
            self.failed.emit("aloud.no_service")
            return False
        self._connection.contents.on_end = self._connection.contents.on_cancel = self._on_end
        for notice in (_END, _CANCEL):
            self._call("spd_set_notification_on", notice)
        if voices := library.spd_list_synthesis_voices(self._connection):
            listed = takewhile(bool, (voices[index] for index in count()))
            self._offered = {(voice.contents.language or b"").decode() for voice in listed}
            library.free_spd_voices(voices)
        return True

    def _disconnect(self) -> None:
        self._call("spd_close")
        self._connection, self._turn_of = None, {}

    def _call(self, function: str, *arguments: object) -> int:
        if not self._connection:
            return -1
        return int(getattr(self._library, function)(self._connection, *arguments))
