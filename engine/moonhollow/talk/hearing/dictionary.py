"""Everyday words of both languages: which exist, roughly what they mean, and how they sound."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

_ENDINGS = ("s", "es", "d", "ed", "ing", "ly", "er", "est", "y", "ish")
_LONGEST_CHINESE = 4


def read_arrays(name: str) -> dict[str, NDArray[np.generic]]:
    with (files(__package__) / f"{name}.npz").open("rb") as file, np.load(file) as arrays:
        return dict(arrays)


def strings_in(array: NDArray[np.generic]) -> list[str]:
    return array.tobytes().decode().split(" ")


class Dictionary:
    """A word's row in `vectors` is its meaning. Row 0 is for words that it lacks."""

    def __init__(self) -> None:
        arrays = read_arrays("vectors")
        self.rows = {word: row for row, word in enumerate(strings_in(arrays["words"]), 1)}
        self.vectors = np.pad(arrays["vectors"], ((1, 0), (0, 0)))
        self.sounds: Mapping[str, str] = {e[0]: e[1:] for e in strings_in(arrays["sounds"])}
        """Each Chinese character's pinyin, without what accents and keyboards blur."""

    def row_of(self, word: str) -> int:
        """An English word that it lacks may be a form of one that it has."""
        if (row := self.rows.get(word, 0)) or not word.endswith(_ENDINGS):
            return row
        stems = [word.removesuffix(end) for end in _ENDINGS if word.endswith(end)]
        stems += [stem + "e" for stem in stems if word.endswith("ing")]
        return next((self.rows[stem] for stem in stems if stem[3:] and stem in self.rows), 0)

    def enclosing_rows(self, atoms: list[str]) -> list[int]:
        """For each Chinese character, the row of the longest word that it is part of."""
        rows = [0] * len(atoms)
        starts = [start for start, atom in enumerate(atoms) if atom in self.sounds]
        for length in range(2, _LONGEST_CHINESE + 1):
            for start in starts:
                row = self.rows.get("".join(atoms[start : start + length]))
                if row and start + length <= len(atoms):
                    rows[start : start + length] = [row] * length
        return rows


@cache
def dictionary() -> Dictionary:
    return Dictionary()
