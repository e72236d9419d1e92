"""The moods of the music. `cues.py` says which goes with which event."""

from enum import StrEnum, auto


class Mood(StrEnum):
    INN = auto()
    """Wherever no match is showing."""
    NIGHT = auto()
    DAY = auto()
    BALLOT = auto()
    HUSH = auto()
    """No music, so that the last verdict is heard alone."""
