"""Plays the music on the system's output. The import fails on Linux without sound libraries."""

from concurrent.futures import Future
from functools import partial

from PySide6.QtCore import QIODevice, QLoggingCategory, QObject, QTimer, QVariantAnimation
from PySide6.QtMultimedia import QAudioFormat, QAudioSink, QMediaDevices

from moonhollow.background import start
from moonhollow_desktop.sound.mixer import Mixer
from moonhollow_desktop.sound.moods import Mood
from moonhollow_desktop.sound.scores import SCORES
from moonhollow_desktop.sound.synthesis import CHANNELS, RATE, Frames, perform

BUFFER_SECONDS = 0.8
"""The window's thread feeds the device, and may be busy for this long without a gap."""
FEED_MS = 100
DUCKED = 0.3
DUCK_MS, RECOVER_MS = 250, 1500
"""It comes back slowly, so that it does not swell between one speech and the next."""


class Music(QObject):
    """With no output it does nothing, and it takes up one that is plugged in later."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        QLoggingCategory.setFilterRules("qt.multimedia*=false")
        self.mixer = Mixer()
        self._gain = 0.0
        self._sink: QAudioSink | None = None
        self._stream: QIODevice | None = None
        self._performances: dict[Mood, Future[Frames]] = {}
        self._ducking = QVariantAnimation(self, startValue=1.0, endValue=1.0)
        self._ducking.valueChanged.connect(self._set_level)
        self._feeding = QTimer(self, interval=FEED_MS)
        self._feeding.timeout.connect(self._feed)
        self._devices = QMediaDevices(self)
        self._devices.audioOutputsChanged.connect(self._open)
        self._open()

    def set_gain(self, gain: float) -> None:
        self._gain = gain
        self._set_level()

    def duck(self, is_ducked: bool) -> None:
        level = self._ducking.currentValue()
        self._ducking.stop()
        self._ducking.setDuration(DUCK_MS if is_ducked else RECOVER_MS)
        self._ducking.setKeyValues([(0, level), (1, DUCKED if is_ducked else 1.0)])
        self._ducking.start()

    def close(self) -> None:
        self._shut()
        self.deleteLater()

    def _open(self) -> None:
        self._shut()
        if (device := QMediaDevices.defaultAudioOutput()).isNull():
            return
        shape = QAudioFormat()
        shape.setSampleRate(RATE)
        shape.setChannelCount(CHANNELS)
        shape.setSampleFormat(QAudioFormat.SampleFormat.Int16)
        self._sink = QAudioSink(device, shape, self)
        self._sink.setBufferFrameCount(round(BUFFER_SECONDS * RATE))
        self._set_level()
        self._stream = self._sink.start()
        self._feeding.start()

    def _shut(self) -> None:
        self._feeding.stop()
        if self._sink:
            self._sink.reset()
            self._sink.deleteLater()
        self._sink = self._stream = None

    def _set_level(self) -> None:
        if self._sink:
            self._sink.setVolume(self._gain * self._ducking.currentValue())

    def _feed(self) -> None:
        self._prepare(self.mixer.mood)
        if self._sink and self._stream and (room := self._sink.framesFree()) > 0:
            self._stream.write(self.mixer.read(room).tobytes())

    def _prepare(self, mood: Mood) -> None:
        """Its piece is made on another thread, and joins the mix when it is ready."""
        if mood in SCORES and mood not in self.mixer:
            if mood not in self._performances:
                self._performances[mood] = start(partial(perform, SCORES[mood]))
            if self._performances[mood].done():
                self.mixer.add(mood, self._performances.pop(mood).result())
