import threading
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QLocale

from moonhollow.text.catalogue import Language
from moonhollow_desktop.sound import speech_dispatcher
from moonhollow_desktop.sound.speech_dispatcher import DispatcherSpeechEngine, code_for
from tests.window.hands import until


def test_chinese_is_read_in_mandarin_or_not_at_all():
    assert code_for(Language.ZH, ["yue", "zh-HK", "cmn", "en-GB"]) == "cmn"
    assert code_for(Language.EN, ["yue", "en-GB"]) == "en-GB"
    assert code_for(Language.ZH, ["yue", "zh_HK"]) is None
    devices = pytest.importorskip("moonhollow_desktop.sound.devices", exc_type=ImportError)
    offered = [QLocale(name) for name in ("zh_HK", "zh_TW", "en_GB")]
    assert devices.locale_for(Language.ZH, offered).name() == "zh_TW"
    assert devices.locale_for(Language.ZH, offered[:1]) is None


class Library:
    """Stands in for libspeechd. Its first speech fails."""

    def __init__(self):
        self.calls, self.threads = [], set()
        self.connection = SimpleNamespace(contents=SimpleNamespace())

    def __getattr__(self, name):
        def call(*arguments):
            self.calls.append(name)
            self.threads.add(threading.current_thread())
            if name == "spd_say":
                return 1 if self.calls.count(name) > 1 else -1
            return self.connection if name == "spd_open" else 0

        return call


def test_a_failure_is_told_and_costs_one_speech_and_only_our_own_is_cancelled(
    run, open_window, monkeypatch
):
    library, notices, busy = Library(), [], []
    monkeypatch.setattr(speech_dispatcher.ctypes, "CDLL", lambda _: library)

    async def scenario():
        context = open_window().context
        context.notice.connect(notices.append)
        context.audio.speaking.connect(busy.append)
        context.audio.use(DispatcherSpeechEngine(context.audio))
        context.audio.speak("One", "ilse", Language.EN)
        await until(lambda: notices and not busy[-1])
        context.audio.speak("Two", "ilse", Language.EN)
        await until(lambda: library.calls.count("spd_say") == 2)
        assert busy[-1]
        library.connection.contents.on_end(1, 0, 0)
        await until(lambda: not busy[-1])
        context.audio.speak("Three", "ilse", Language.EN)
        await until(lambda: library.calls.count("spd_say") == 3)
        context.audio.stop_speaking()
        await until(lambda: "spd_cancel" in library.calls)

    run(scenario())
    assert ["failed to read" in notice for notice in notices] == [True]
    assert {call for call in library.calls if "cancel" in call} == {"spd_cancel"}
    assert threading.main_thread() not in library.threads


def test_a_missing_speech_service_is_told(run, open_window, monkeypatch):
    monkeypatch.setattr(speech_dispatcher, "LIBRARY", "no-such-library")

    async def scenario():
        context, notices = open_window().context, []
        context.notice.connect(notices.append)
        context.audio.use(DispatcherSpeechEngine(context.audio))
        await until(lambda: notices)
        assert "speech service" in notices[0]

    run(scenario())
