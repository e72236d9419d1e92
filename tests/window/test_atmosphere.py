import asyncio
import sys
import wave
from io import BytesIO

import pytest
from PySide6.QtCore import QResource

from moonhollow.records.settings import Settings
from moonhollow.rules import events as ev
from moonhollow.rules.boards import DEFAULT_BOARD
from moonhollow.text.catalogue import Language
from moonhollow_desktop import theme
from moonhollow_desktop.sound.cues import SoundCue
from tests.window.hands import play_in_sight, random_table, until

FLOURISHES = [
    ev.MatchBegan(DEFAULT_BOARD),
    ev.SheriffElected(2),
    ev.BadgePassed(2, 5),
    ev.BadgePassed(2, None),
    ev.Dawn((3, 4)),
    ev.Exiled(3),
    ev.SelfDestructed(3),
    ev.Shot(3, 8),
]


async def still_table(open_window, **settings):
    window = open_window(**settings)
    window.routes.start(random_table(seed=1))
    window.page.top.pause.setChecked(True)
    await asyncio.sleep(0.02)
    window.page.table.spotlight(())
    return window.page.table


@pytest.mark.usefixtures("sharp_scenery")
def test_each_flourish_shows_while_it_runs_and_leaves_no_trace(run, open_window):
    async def scenario():
        table = await still_table(open_window)
        motion, calm = table.effects.motion, table.grab().toImage()
        for event in FLOURISHES:
            table.spotlight((), event)
            assert table.is_animating
            motion.setCurrentTime(motion.duration() // 3)
            assert table.grab().toImage() != calm, event
            motion.finish()
            assert table.grab().toImage() == calm, event

    run(scenario())


def test_the_next_event_cuts_a_flourish_short(run, open_window):
    async def scenario():
        table = await still_table(open_window)
        table.spotlight((), ev.Shot(3, 8))
        table.spotlight((), ev.ElectionOpened())
        assert not table.is_animating

    run(scenario())


def test_nothing_moves_in_a_whole_match_when_motion_is_reduced(run, open_window):
    async def scenario():
        window = open_window(reduce_motion=True)
        window.routes.start(random_table(seed=2))
        assert await play_in_sight(window, lambda table: table.table.is_animating) is None

    run(scenario())


def test_text_grows_with_its_setting(run, open_window):
    async def scenario():
        open_window(text_percent=125)
        larger = theme.body_font(16).pixelSize()
        open_window()
        assert (larger, theme.body_font(16).pixelSize()) == (20, 16)

    run(scenario())


@pytest.mark.parametrize("cue", SoundCue)
def test_every_cue_is_a_short_sound_in_the_bundle(themed_app, cue):
    data = QResource(f":/sounds/{cue}.wav").uncompressedData().data()
    with wave.open(BytesIO(data)) as sound:
        assert 0.1 < sound.getnframes() / sound.getframerate() < 3


def test_without_sound_libraries_a_match_is_simply_silent(run, open_window, monkeypatch):
    monkeypatch.setitem(sys.modules, "moonhollow_desktop.sound.devices", None)

    async def scenario():
        window = open_window()
        await window.context.audio.apply_settings(Settings())
        assert window.context.audio.speaker is None
        window.routes.start(random_table(seed=2))
        await play_in_sight(window)

    run(scenario())


def test_a_character_keeps_its_voice_and_its_speech_stays_until_it_is_read(run, open_window):
    devices = pytest.importorskip("moonhollow_desktop.sound.devices", exc_type=ImportError)

    async def scenario():
        window = open_window(pace="brisk")
        audio = window.context.audio
        audio.use(speech_engine := devices.QtSpeechEngine(audio, "mock"))

        def voice_of(character):
            speech_engine.speak("Hello", character, Language.EN)
            speech_engine.stop_speaking()
            return (
                speech_engine.engine.voice().name(),
                speech_engine.engine.pitch(),
                speech_engine.engine.rate(),
            )

        voices = [voice_of(name) for name in ("ilse", "bram", "mei", "ilse")]
        assert voices[0] == voices[3]
        assert len(set(voices)) == 3

        window.routes.start(random_table(seed=1))
        table = window.page
        page = await until(lambda: table.table.stage.page)
        audio.speak("word " * 500, "ilse", Language.EN)
        table.client.feed.set_speed(1000)
        await asyncio.sleep(0.1)
        assert table.table.stage.page is page
        audio.stop_speaking()
        await until(lambda: table.table.stage.page is not page)

    run(scenario())
