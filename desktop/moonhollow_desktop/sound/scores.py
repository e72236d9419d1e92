"""The music, written out: a piece for each mood, which goes round without a break.

A bar is a chord and then a tune, as in `G | B4:2 D5`. A note lasts one beat unless it says
otherwise, and `-` is a rest. All the pieces keep to the white keys and F sharp, as the sound cues
do, so that any two can overlap while one fades into the other.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from moonhollow_desktop.sound.moods import Mood


class Instrument(Enum):
    HARP = auto()
    FLUTE = auto()
    CELESTA = auto()
    STRINGS = auto()
    BASS = auto()


class Note(NamedTuple):
    instrument: Instrument
    pitch: int
    """As MIDI numbers it: 69 is the A of 440 Hz."""
    start: float
    length: float
    """These two are in beats."""
    level: float


_CHORDS = {
    "G": "G2 D3 G3 B3 D4",
    "G/B": "B2 D3 G3 B3 D4",
    "C": "C3 G3 C4 E4 G4",
    "Cmaj7": "C3 G3 B3 E4 G4",
    "D": "D3 A3 D4 F#4 A4",
    "Dsus": "D3 A3 D4 G4 A4",
    "Dm": "D3 A3 D4 F4 A4",
    "Em": "E2 E3 G3 B3 E4",
    "Esus": "E2 E3 A3 B3 E4",
    "Fmaj7": "F2 F3 A3 C4 E4",
    "Am": "A2 E3 A3 C4 E4",
    "Am9": "A2 E3 B3 C4 E4",
    "F/A": "A2 F3 A3 C4 F4",
    "Dm/A": "A2 F3 A3 D4 F4",
    "Bm": "B2 F#3 B3 D4 F#4",
}
"""From the bass up."""
_SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "F#": 6, "G": 7, "A": 9, "B": 11}


class Part(NamedTuple):
    """An accompaniment. Its figure is a tune of each bar's chord, whose notes count from 0."""

    instrument: Instrument
    level: float
    figure: str


class Strain(NamedTuple):
    """Some bars, and who has their tune."""

    instrument: Instrument
    level: float
    bars: str


@dataclass(frozen=True)
class Score:
    beat_seconds: float
    beats_in_a_bar: int
    parts: tuple[Part, ...]
    strains: tuple[Strain, ...]
    loudness: float
    """The level of the whole, as a root mean square in decibels below full scale."""

    @property
    def bars(self) -> list[tuple[Strain, str]]:
        return [(strain, bar) for strain in self.strains for bar in strain.bars.split(",")]

    @property
    def beats(self) -> int:
        return len(self.bars) * self.beats_in_a_bar

    def notes(self) -> Iterator[Note]:
        for number, (strain, bar) in enumerate(self.bars):
            name, tune = bar.split("|")
            chord, downbeat = _CHORDS[name.strip()].split(), number * self.beats_in_a_bar
            for pitch, beat, length in self._steps(tune):
                yield Note(strain.instrument, _number(pitch), downbeat + beat, length, strain.level)
            for instrument, level, figure in self.parts:
                for place, beat, length in self._steps(figure):
                    pitch = chord[int(place)]
                    yield Note(instrument, _number(pitch), downbeat + beat, length, level)

    def _steps(self, tune: str) -> Iterator[tuple[str, float, float]]:
        beat = 0.0
        for step in tune.split():
            name, _, length = step.partition(":")
            if name != "-":
                yield name, beat, float(length or 1)
            beat += float(length or 1)
        if beat not in (0, self.beats_in_a_bar):
            raise ValueError(f"{tune!r} does not fill its bar")


def _number(pitch: str) -> int:
    return _SEMITONES[pitch[:-1]] + 12 * (int(pitch[-1]) + 1)


def _held(level: float, beats: int, *places: int) -> list[Part]:
    return [Part(Instrument.STRINGS, level, f"{place}:{beats}") for place in places]


_WALTZ_OPENING = """
    G | B4:1.5 A4:.5 G4, G/B | D5:2 B4, C | E5:1.5 D5:.5 C5, G | D5:3,
    Em | B4:1.5 A4:.5 G4, Am | A4 C5 E5,"""
_WALTZ_QUESTION = f"{_WALTZ_OPENING} Dsus | D5:1.5 B4:.5 G4, D | A4:2 -"
_WALTZ_ANSWER = f"{_WALTZ_OPENING} D | D5 A4 F#4, G | G4:2 -"

# A slow waltz by the fire, in G major.
_INN = Score(
    beat_seconds=0.72,
    beats_in_a_bar=3,
    parts=(
        Part(Instrument.BASS, 0.55, "0:3"),
        Part(Instrument.HARP, 0.34, "-:.5 1:.5 2:.5 3:.5 2"),
        *_held(0.06, 3, 2, 3),
    ),
    strains=(
        Strain(Instrument.HARP, 0.9, _WALTZ_QUESTION),
        Strain(Instrument.FLUTE, 0.42, _WALTZ_ANSWER),
        Strain(
            Instrument.FLUTE,
            0.42,
            """Em | E5:2 G5, Bm | F#5:1.5 E5:.5 D5, C | E5 C5 E5, G | D5:2 -,
            Am | C5:1.5 B4:.5 A4, Em | B4 G4 B4, Cmaj7 | E5:2 G4, D | A4:2 -""",
        ),
        Strain(Instrument.CELESTA, 0.5, _WALTZ_ANSWER),
        Strain(Instrument.HARP, 0.6, "Cmaj7 | - G4 B4, G/B | D5:3, Am | - E4 C5, Dsus | A4:3"),
    ),
    loudness=-25,
)

# A music box over held strings, in A minor.
_NIGHT = Score(
    beat_seconds=1.12,
    beats_in_a_bar=4,
    parts=(
        Part(Instrument.BASS, 0.4, "0:4"),
        Part(Instrument.HARP, 0.14, "- 1 2 -"),
        *_held(0.12, 4, 1, 3, 4),
    ),
    strains=(
        Strain(
            Instrument.CELESTA,
            0.55,
            """Am9 | E5:2 B4 C5, Am | A4:4, Fmaj7 | E5:2 C5 A4, Em | B4:4,
            Dm | F5:2 E5 D5, Am | E5:2 C5:2, Esus | B4:3 A4, Em | B4:4""",
        ),
        Strain(
            Instrument.FLUTE,
            0.22,
            "Fmaj7 | A4:3 C5, C | G4:3 -, Dm | F4:2 A4 D5, Esus | B4:3 -",
        ),
        Strain(
            Instrument.CELESTA,
            0.5,
            "Am9 | E5:2 B4 C5, Fmaj7 | A5:2 E5:2, Em | G5 E5 B4:2, Am | A4:4",
        ),
    ),
    loudness=-27,
)

# The day is for reading and thinking, so its tune is sparse, and rests for bars at a time.
_DAY = Score(
    beat_seconds=0.8,
    beats_in_a_bar=4,
    parts=(
        Part(Instrument.BASS, 0.42, "0:4"),
        Part(Instrument.HARP, 0.3, "-:.5 1:.5 2 4:.5 3:1.5"),
        *_held(0.06, 4, 1, 3),
    ),
    strains=(
        Strain(Instrument.HARP, 0.7, "G | , Cmaj7 | , G/B | , Dsus | -:3 A4"),
        Strain(
            Instrument.HARP,
            0.7,
            """G | B4:2 D5:2, Cmaj7 | E5:3 D5, Em | B4:2 G4:2, Dsus | A4:4,
            Am | C5:2 E5:2, G/B | D5:3 B4, C | C5 B4 G4:2, D | A4:4""",
        ),
        Strain(Instrument.HARP, 0.7, "Em | , Cmaj7 | , Am9 | , Bm | "),
        Strain(
            Instrument.FLUTE,
            0.26,
            """Em | G4:2 B4:2, Cmaj7 | E5:3 -, G | D5:2 B4 G4, D | A4:3 -,
            Am | A4 B4 C5:2, G/B | D5:2 G4:2, Dsus | A4:3 -, G | G4:3 -""",
        ),
        Strain(
            Instrument.CELESTA,
            0.34,
            """Cmaj7 | -:2 G5 E5, G/B | D5:4, Am9 | -:2 E5 C5, Em | B4:4,
            Cmaj7 | , G/B | , Am | -:2 C5 B4, Dsus | A4:4""",
        ),
    ),
    loudness=-29,
)

# A heartbeat on one low note, under chords that lean on it and never come to rest.
_BALLOT = Score(
    beat_seconds=0.75,
    beats_in_a_bar=4,
    parts=(
        Part(Instrument.BASS, 0.6, "0:.4 0:.6 - 0:.4 0:.6 -"),
        Part(Instrument.HARP, 0.17, "-:.5 2:.5 1:.5 2:.5 -:.5 2:.5 3:.5 2:.5"),
        *_held(0.12, 4, 1, 3, 4),
    ),
    strains=(
        Strain(
            Instrument.STRINGS,
            0.15,
            """Am | , F/A | , Am9 | , Dm/A | ,
            Am | E5:4, F/A | F5:4, Am9 | E5:2 B4:2, Esus | B4:4""",
        ),
        Strain(
            Instrument.CELESTA,
            0.34,
            """Am | A4 - C5 B4, F/A | C5:2 F5:2, Dm/A | D5 - F5 E5, Am9 | E5:4,
            Fmaj7 | A5:2 E5:2, Dm | F5:2 D5:2, Esus | E5:2 B4:2, Esus | A4:2 B4:2""",
        ),
    ),
    loudness=-26,
)

SCORES: Mapping[Mood, Score] = {
    Mood.INN: _INN,
    Mood.NIGHT: _NIGHT,
    Mood.DAY: _DAY,
    Mood.BALLOT: _BALLOT,
}
