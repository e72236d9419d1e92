"""Turns a score into sound. It takes a moment, so run it on another thread.

The packaged Qt has no decoder, and as plain samples the music would weigh 26 MB. So it is made when
it is first wanted. A piece is built on a ring: notes and echoes that run past its end land on its
beginning, and the loop has no seam.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from moonhollow_desktop.sound.scores import Instrument, Score

RATE = 22_050
CHANNELS = 2

Wave: TypeAlias = NDArray[np.float32]
Frames: TypeAlias = NDArray[np.int16]
"""A row for each moment, and a column for each channel."""

_ECHO_SECONDS = 2.4
_ECHO_LEVEL = 0.45
_BLOCK = 2**17


class _Timbre(NamedTuple):
    partials: tuple[tuple[float, float], ...]
    """Each one's ratio to the pitch, and its level."""
    attack: float
    release: float
    """These two are in seconds."""
    decay: float = 0
    """How fast a struck note dies, in nepers a second. Its higher partials die sooner."""
    vibrato: float = 0
    pan: float = 0
    """From -1 on the left to 1 on the right."""


_TIMBRES = {
    Instrument.HARP: _Timbre(
        ((1, 1), (2, 0.42), (3, 0.2), (4, 0.08), (5, 0.04), (6, 0.02)), 0.008, 1.6, 1.5, pan=-0.3
    ),
    Instrument.CELESTA: _Timbre(((1, 1), (2, 0.1), (4, 0.12)), 0.006, 2.0, 1.1, pan=0.3),
    Instrument.FLUTE: _Timbre(
        ((1, 1), (2, 0.22), (3, 0.09), (4, 0.02)), 0.11, 0.25, 0.12, vibrato=0.003, pan=0.25
    ),
    # Each partial has a slightly mistuned twin, as in a section of players.
    Instrument.STRINGS: _Timbre(
        ((1, 1), (1.003, 0.4), (2, 0.4), (1.995, 0.25), (3, 0.18), (3.008, 0.1), (4, 0.06)),
        0.9,
        1.2,
    ),
    Instrument.BASS: _Timbre(((1, 1), (2, 0.45), (3, 0.14), (4, 0.04)), 0.02, 0.3, 0.8),
}


def perform(score: Score) -> Frames:
    """The same every time."""
    beat, rng = score.beat_seconds * RATE, np.random.default_rng(0)
    ring = np.zeros((CHANNELS, round(score.beats * beat)), np.float32)
    tone_of: Callable[[Instrument, int, float], Wave] = cache(_tone)
    for note in score.notes():
        tone = tone_of(note.instrument, note.pitch, note.length * score.beat_seconds)
        # A player is never quite even, in time or in touch.
        start = round(note.start * beat + rng.uniform(0, 0.018) * RATE)
        level, pan = note.level * rng.uniform(0.85, 1), _TIMBRES[note.instrument].pan
        for channel, share in zip(ring, (1 - pan, 1 + pan), strict=True):
            _add_round(channel, start, tone * (level * share**0.5))
    for channel in ring:
        channel += _ECHO_LEVEL * _echo(channel, rng)
    ring *= 2**15 * 10 ** (score.loudness / 20) / np.sqrt(np.mean(ring**2))
    return np.ascontiguousarray(ring.round(out=ring).T, np.int16)


def _tone(instrument: Instrument, pitch: int, seconds: float) -> Wave:
    timbre = _TIMBRES[instrument]
    time = np.arange(round((seconds + timbre.release) * RATE), dtype=np.float32) / RATE
    # Vibrato, five times a second, sets in once the note has spoken.
    sway = timbre.vibrato * np.minimum(time, 1) * np.sin(2 * np.pi * 5 * time) / (2 * np.pi * 5)
    phase = 2 * np.pi * 440 * 2 ** ((pitch - 69) / 12) * (time + sway)
    tone = np.zeros(len(time), np.float32)
    for ratio, level in timbre.partials:
        tone += level * np.sin(ratio * phase) * np.exp(-timbre.decay * (1 + ratio) / 2 * time)
    tone *= _ramp(time / timbre.attack) * _ramp((time[-1] - time) / timbre.release)
    return tone


def _ramp(progress: ArrayLike) -> Wave:
    return np.asarray(np.sin(np.pi / 2 * np.minimum(progress, 1)) ** 2, np.float32)


def _echo(dry: Wave, rng: np.random.Generator) -> Wave:
    """A wooden room: the sound is convolved with dull noise that dies away."""
    time = np.arange(round(_ECHO_SECONDS * RATE)) / RATE
    room = np.convolve(rng.normal(size=len(time)), np.hanning(9), "same")
    room *= np.minimum(time / 0.04, 1) * np.exp(-7 * time / _ECHO_SECONDS)
    response = np.fft.rfft(room / np.linalg.norm(room), _BLOCK) / 2
    wet, step = np.zeros_like(dry), _BLOCK - len(room)
    for start in range(0, len(dry), step):
        block = np.fft.irfft(np.fft.rfft(dry[start : start + step], _BLOCK) * response)
        _add_round(wet, start, block.astype(np.float32))
    return wet


def _add_round(ring: Wave, start: int, sound: Wave) -> None:
    fits = min(len(sound), len(ring) - start)
    ring[start : start + fits] += sound[:fits]
    ring[: len(sound) - fits] += sound[fits:]
