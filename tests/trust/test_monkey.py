import sys
from functools import partial

import pytest

from tests.trust.monkey import Monkey


@pytest.fixture(autouse=True)
def silent_voices(monkeypatch):
    """The monkey may turn voices on. Windows would speak aloud, and Wine's speech crashes."""
    if sys.platform != "linux":
        from moonhollow_desktop.sound import devices

        monkeypatch.setattr(
            devices, "QtSpeechEngine", partial(devices.QtSpeechEngine, engine="mock")
        )


@pytest.mark.parametrize(("seed", "language"), [(1, "en"), (2, "zh")])
def test_a_monkey_breaks_nothing_and_nothing_calls_out(seed, language, run, open_window, calls_out):
    async def let_loose():
        monkey = Monkey(open_window(language=language), seed)
        await monkey.play(60)
        await monkey.tour(25)
        return monkey.seen

    seen = run(let_loose())
    assert seen.keys() >= {"TableScreen", "GameOverScreen", "GalleryScreen", "SettingsScreen"}
    assert calls_out == []
