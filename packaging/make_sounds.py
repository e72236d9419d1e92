"""Remakes the sound cues in assets/sounds. They are synthesised here, so they need no credit."""

import wave
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Samples: TypeAlias = NDArray[np.float64]

FOLDER = Path(__file__).resolve().parents[1] / "assets" / "sounds"
RATE = 22_050
PEAK = 0.5


def seconds(length: float) -> Samples:
    return np.arange(round(length * RATE), dtype=np.float64) / RATE


def bell(pitch: float, length: float = 1.2) -> Samples:
    time = seconds(length)
    partials = [(1, 1), (2, 0.35), (2.76, 0.15), (5.4, 0.04)]
    tone = sum(
        level * np.sin(2 * np.pi * pitch * ratio * time) * np.exp(-time * (4 + 2 * ratio) / length)
        for ratio, level in partials
    )
    return np.minimum(time / 0.006, 1) * tone


def rustle(length: float, dullness: int) -> Samples:
    time = seconds(length)
    noise = np.random.default_rng(dullness).normal(size=len(time))
    return np.convolve(noise, np.hanning(dullness), "same") * np.exp(-time * 7 / length)


def knock() -> Samples:
    """A gavel on the table."""
    return in_turn(0, rustle(0.07, 18), bell(196, 0.14), bell(98, 0.2))


def horn(pitch: float, length: float) -> Samples:
    time = seconds(length)
    tone = sum(np.sin(2 * np.pi * pitch * ratio * time) / ratio**2 for ratio in range(1, 7))
    return np.asarray(np.minimum(time / 0.05, 1) * np.cos(np.pi / 2 * time / length) ** 2 * tone)


def howl(length: float) -> Samples:
    """It swoops up to an A, wavers there, and sinks."""
    time = seconds(length)
    contour = np.interp(time / length, [0, 0.12, 0.25, 0.65, 1], [262, 415, 440, 432, 311])
    phase = 2 * np.pi * np.cumsum(contour * (1 + 0.006 * np.sin(2 * np.pi * 5 * time))) / RATE
    tone = np.sin(phase) + 0.3 * np.sin(2 * phase) + 0.08 * np.sin(3 * phase)
    return np.asarray(np.sin(np.pi * time / length) * tone)


def in_turn(gap: float, *sounds: Samples) -> Samples:
    starts = [round(place * gap * RATE) for place in range(len(sounds))]
    mix = np.zeros(max(start + len(sound) for start, sound in zip(starts, sounds, strict=True)))
    for start, sound in zip(starts, sounds, strict=True):
        mix[start : start + len(sound)] += sound / np.abs(sound).max()
    return mix


CUES = {
    "deal": in_turn(0.09, *[rustle(0.1, 7)] * 8),
    "card": rustle(0.22, 9),
    "dusk": in_turn(0.28, bell(294), bell(220), bell(147, 1.6)),
    "dawn": in_turn(0.14, bell(392), bell(494), bell(587)),
    "badge": in_turn(0.1, bell(784, 0.6), bell(1175, 0.8)),
    "ballots": in_turn(0.06, *[rustle(0.09, 25)] * 6),
    "death": in_turn(0, bell(110, 1.8), bell(131, 1.4)),
    "shot": in_turn(0.01, rustle(0.5, 40), bell(65, 0.6)),
    "turn": bell(659, 0.7),
    "exile": in_turn(0.24, knock(), knock(), in_turn(0, bell(110, 2.2), bell(165, 2), bell(220))),
    "village_wins": in_turn(
        0.19,
        *(horn(pitch, 0.4) for pitch in (294, 392, 494)),
        in_turn(0.02, *(horn(pitch, 2.2) for pitch in (196, 392, 494, 587)), bell(784, 2)),
    ),
    "wolves_win": in_turn(0.4, in_turn(0, horn(110, 2.8), horn(131, 2.8), bell(82, 2)), howl(2.5)),
    "ending": in_turn(0.16, bell(262), bell(330), bell(392), bell(523, 1.6)),
}


def main() -> None:
    for name, samples in CUES.items():
        with wave.open(str(FOLDER / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes((samples / np.abs(samples).max() * PEAK * 2**15).astype("<i2").data)


if __name__ == "__main__":
    main()
