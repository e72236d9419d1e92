import asyncio
import sys
import wave
from functools import cache
from io import BytesIO
from itertools import groupby
from types import SimpleNamespace

import numpy as np
import pytest
from PySide6.QtCore import QObject, QResource, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from moonhollow.records.settings import Settings, load_settings
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import DEFAULT_BOARD
from moonhollow.text.catalogue import Language
from moonhollow_desktop import context as context_module
from moonhollow_desktop import theme
from moonhollow_desktop.sound.cues import SoundCue, cue_for, mood_for
from moonhollow_desktop.sound.mixer import FADE_SECONDS, Mixer
from moonhollow_desktop.sound.moods import Mood
from moonhollow_desktop.sound.scores import SCORES
from moonhollow_desktop.sound.synthesis import RATE, perform
from moonhollow_desktop.widgets.volume import VolumeButton
from tests.window.hands import (
    button,
    click,
    play_in_sight,
    played_offline,
    random_table,
    until,
)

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
    for module in ("devices", "music"):
        monkeypatch.setitem(sys.modules, f"moonhollow_desktop.sound.{module}", None)

    async def scenario():
        window = open_window()
        await window.context.audio.apply_settings(Settings())
        assert window.context.audio.speaker is window.context.audio.music is None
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

        window.routes.start(random_table(seed=1, watch="public"))
        table = window.page
        page = await until(lambda: table.table.stage.page)
        audio.speak("word " * 500, "ilse", Language.EN)
        table.client.feed.set_speed(1000)
        await asyncio.sleep(0.1)
        assert table.table.stage.page is page
        audio.stop_speaking()
        await until(lambda: table.table.stage.page is not page)

    run(scenario())


@cache
def piece(mood):
    return perform(SCORES[mood])


def decibels(frames):
    return 20 * np.log10(np.sqrt(np.mean(np.square(frames, dtype=float))) / 2**15)


@pytest.mark.parametrize("mood", SCORES)
def test_each_piece_is_long_quiet_and_goes_round_without_a_seam(mood):
    frames = piece(mood).astype(float)
    assert len(frames) > 45 * RATE
    assert decibels(frames) < -24
    assert np.abs(frames).max() < 2**15 / 2
    # A click would be a sharper bend than any in the half second on either side.
    around = np.concatenate([frames[-RATE // 2 :], frames[: RATE // 2]])
    bends = np.abs(np.diff(around, 2, axis=0)).max(axis=1)
    assert abs(bends.argmax() - RATE // 2) > 2
    assert decibels(frames[-RATE // 10 :]) > decibels(frames) - 15


def test_moods_cross_at_an_even_loudness_and_take_up_where_they_left_off():
    mixer, fade, rng = Mixer(), round(FADE_SECONDS * RATE), np.random.default_rng(1)
    day, night = (rng.integers(-9000, 9000, (9 * RATE, 2), np.int16) for _ in range(2))
    mixer.add(Mood.DAY, day)
    mixer.add(Mood.NIGHT, night)

    def heard(mood, count):
        mixer.mood = mood
        return np.concatenate([mixer.read(len(part)) for part in np.array_split(range(count), 7)])

    assert not heard(Mood.HUSH, 100).any()
    assert np.abs(heard(Mood.DAY, fade)[:20]).max() < 10
    crossing = heard(Mood.NIGHT, fade)
    assert all(abs(decibels(part) - decibels(day)) < 0.5 for part in np.array_split(crossing, 9))
    assert np.array_equal(heard(Mood.NIGHT, len(night)), np.roll(night, -fade, axis=0))
    heard(Mood.DAY, fade)
    assert np.array_equal(heard(Mood.DAY, 100), day[3 * fade :][:100])
    assert not heard(Mood.HUSH, fade + 100)[fade:].any()


def test_the_music_follows_the_day_and_no_secret_moves_it():
    events = played_offline(random_table(seed=2)).events
    secrets = [event for event in events if isinstance(event, ev.Private)]
    assert {mood_for(event) for event in secrets} == {None}
    assert {cue_for(e) for e in secrets if not isinstance(e, ev.RoleDealt)} == {None}
    moods = [mood for mood, _ in groupby(filter(None, map(mood_for, events)))]
    assert moods[:4] == [Mood.INN, Mood.NIGHT, Mood.DAY, Mood.BALLOT]
    assert moods[-1] is Mood.HUSH
    ends = [ev.MatchEnded(winner, ev.Ending.ALL_OUT, 3, ()) for winner in ev.Winner][:3]
    assert len({*map(cue_for, [*ends, ev.Exiled(1), ev.Dawn((1,))])}) == 5


@pytest.fixture
def sinks(monkeypatch):
    """Outputs that keep what they are given."""
    music, made = pytest.importorskip("moonhollow_desktop.sound.music", exc_type=ImportError), []

    class Sink(QObject):
        def __init__(self, device, shape, parent):
            super().__init__(parent)
            self.heard, self.volume, self.is_open = b"", None, True
            made.append(self)

        def setBufferFrameCount(self, count):
            self.framesFree = lambda: count

        def setVolume(self, volume):
            self.volume = volume

        def start(self):
            return self

        def write(self, data):
            self.heard += data

        def reset(self):
            self.is_open = False

    class Devices(music.QMediaDevices):
        defaultAudioOutput = staticmethod(lambda: SimpleNamespace(isNull=lambda: False))

    monkeypatch.setattr(music, "QAudioSink", Sink)
    monkeypatch.setattr(music, "QMediaDevices", Devices)
    monkeypatch.setattr(music, "RECOVER_MS", 10)
    return made


def test_the_music_plays_ducks_for_a_voice_and_stops_when_told(run, open_window, sinks):
    async def scenario():
        context = open_window(sounds=False).context
        audio = context.audio
        audio.accompany(ev.NightFell(1))  # Before any device is open.
        context.change_settings(volume=50)
        sink = await until(lambda: sinks and any(sinks[0].heard) and sinks[0])
        assert (audio.music.mixer.mood, sink.volume) == (Mood.NIGHT, 0.25)
        audio.accompany_ask(SimpleNamespace(kind=AskKind.CHECK))
        assert audio.music.mixer.mood is Mood.NIGHT
        audio.accompany_ask(SimpleNamespace(kind=AskKind.VOTE))
        assert audio.music.mixer.mood is Mood.BALLOT
        audio.leave_table()
        assert audio.music.mixer.mood is Mood.INN

        audio.speaking.emit(True)
        await until(lambda: sink.volume < 0.1)
        audio.speaking.emit(False)
        await until(lambda: sink.volume == 0.25)
        for off, on in (({"volume": 0}, {"volume": 5}), ({"music": False}, {"music": True})):
            context.change_settings(**off)
            await until(lambda: not sinks[-1].is_open)
            context.change_settings(**on)
            await until(lambda: sinks[-1].is_open)

    run(scenario())


def test_with_no_output_the_music_is_never_even_made(run, open_window, monkeypatch):
    music = pytest.importorskip("moonhollow_desktop.sound.music", exc_type=ImportError)

    class Devices(music.QMediaDevices):
        defaultAudioOutput = staticmethod(lambda: SimpleNamespace(isNull=lambda: True))

    monkeypatch.setattr(music, "QMediaDevices", Devices)

    async def scenario():
        audio = open_window().context.audio
        await audio.apply_settings(Settings(sounds=False))
        audio.accompany(ev.NightFell(1))
        audio.speaking.emit(True)
        await asyncio.sleep(3 * music.FEED_MS / 1000)
        assert Mood.NIGHT not in audio.music.mixer

    run(scenario())


def test_the_slider_is_heard_as_it_moves_and_saved_once(run, open_window, monkeypatch):
    saves, heard, save = [], [], context_module.save_changes
    monkeypatch.setattr(context_module, "save_changes", lambda *a: saves.append(save(*a)))

    async def scenario():
        window = open_window(music=False, sounds=False)
        audio = window.context.audio
        audio.set_volume, audio.play_sample = heard.append, lambda: heard.append("sample")
        window.routes.show_settings()
        for _ in range(4):
            QTest.keyClick(window.page.volume.slider, Qt.Key.Key_Left)
        assert (heard, saves) == ([65, "sample", 60, 55, 50], [])
        await until(lambda: saves)
        assert (load_settings().volume, len(saves)) == (50, 1)
        QTest.keyClick(window.page.volume.slider, Qt.Key.Key_Home)
        window.show_home()
        assert load_settings().volume == 0

    run(scenario())


@pytest.mark.usefixtures("sinks")
def test_the_volume_button_pops_up_the_controls_and_shows_their_state(run, open_window):
    async def scenario():
        window = open_window(sounds=False)
        volume = VolumeButton(window.context)
        volume.setParent(window)
        volume.setGeometry(window.width() - 40, 4, 36, 30)
        volume.show()
        QTest.keyClick(volume, Qt.Key.Key_Return)
        pop_up = QApplication.activePopupWidget()
        assert window.geometry().right() >= pop_up.geometry().right()
        QTest.keyClick(pop_up.focusWidget(), Qt.Key.Key_Right)
        QTest.keyClick(pop_up.focusWidget(), Qt.Key.Key_Escape)
        await until(lambda: volume.accessibleDescription() == "Volume: 75%")
        assert QApplication.activePopupWidget() is None
        click(volume)
        button(QApplication.activePopupWidget(), "Music").click()
        await until(lambda: volume.accessibleDescription() == "The sound is off")
        assert not load_settings().music
        QApplication.activePopupWidget().close()

    run(scenario())
