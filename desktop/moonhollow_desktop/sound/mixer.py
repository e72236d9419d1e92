"""The music as one stream: loops that fade into each other. It knows of no device and no clock."""

from dataclasses import dataclass

import numpy as np

from moonhollow_desktop.sound.moods import Mood
from moonhollow_desktop.sound.synthesis import CHANNELS, RATE, Frames

FADE_SECONDS = 2.5


@dataclass(slots=True)
class _Loop:
    frames: Frames
    place: int = 0
    """It is kept while the loop rests, so that no two days begin with the same bars."""
    presence: float = 0.0
    """From 0 to 1."""


class Mixer:
    def __init__(self) -> None:
        self.mood = Mood.HUSH
        """The one to fade to. A mood with no loop is silence."""
        self._loops: dict[Mood, _Loop] = {}

    def __contains__(self, mood: Mood) -> bool:
        return mood in self._loops

    def add(self, mood: Mood, frames: Frames) -> None:
        self._loops[mood] = _Loop(frames)

    def read(self, count: int) -> Frames:
        mix = np.zeros((count, CHANNELS))
        steps = np.arange(1, count + 1)
        for mood, loop in self._loops.items():
            if count and (mood is self.mood or loop.presence):
                slope = (1 if mood is self.mood else -1) / (FADE_SECONDS * RATE)
                presence = np.clip(loop.presence + slope * steps, 0, 1)
                frames = loop.frames[(loop.place + steps - 1) % len(loop.frames)]
                # On a sine, two pieces that cross are together as loud as one.
                mix += frames * np.sin(np.pi / 2 * presence)[:, None]
                loop.place, loop.presence = loop.place + count, presence[-1]
        return mix.round().astype(np.int16)
