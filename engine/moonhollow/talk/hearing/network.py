"""The learned part: a small bidirectional LSTM that labels words, and points from one to another.

`training/hearing` makes its weights, in `network.npz`.
"""

from collections.abc import Sequence
from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from moonhollow.talk.hearing.dictionary import dictionary, read_arrays, strings_in
from moonhollow.talk.hearing.labels import LABELS

Floats: TypeAlias = NDArray[np.float32]

EDGE = "mark:edge"
"""The one feature of the blank word that stands before a speech, and after it."""
REACH = 24
"""How many words away a pointer can land."""
VECTOR_SCALE = 1 / 24
_HALF = np.float32(0.5)
_STRETCH, _RUN_UP = 64, 32
"""A long speech is read in stretches of so many words, each with a run-up."""


class Network:
    def __init__(self) -> None:
        arrays = read_arrays("network")
        self.features = {name: n for n, name in enumerate(strings_in(arrays.pop("features")))}
        taught = strings_in(arrays.pop("labels"))
        self.labels = {taught.index(each.name): each for each in LABELS if each.name in taught}
        """By column. A kind of stance that is newer than the weights is not heard."""
        self._weights = {name: array.astype(np.float32) for name, array in arrays.items()}
        for layer in ("first", "second"):
            self._join_ways(layer)

    def read(self, features: list[list[str]], meanings: list[tuple[int, int]]) -> Floats:
        """The state of each word, in the light of those around it."""
        words = self._embedded([[EDGE], *features, [EDGE]], [(0, 0), *meanings, (0, 0)])
        first = self._both_ways(words, "first")
        return (self._both_ways(np.concatenate([first, words], axis=1), "second") + first)[1:-1]

    def chances(self, states: Floats) -> Floats:
        """Of each label, for each word."""
        hidden = np.maximum(self._linear(states, "hidden"), 0)
        return _unsigned(np.tanh(self._linear(hidden, "labels") * _HALF))

    def point(
        self, states: Floats, word: int, column: int, candidates: Sequence[int], *, to_role: bool
    ) -> int | None:
        """The word, if any, that gives a label its other seat or its role."""
        weights, slot = self._weights, 2 * column + to_role
        near = np.array([each for each in candidates if abs(each - word) <= REACH], int)
        query = self._linear(states[word], "query") * weights["slots"][slot]
        query += weights["slot_bias"][slot]
        scores = (
            self._linear(states[near], "key") @ query + weights["distance"][near - word + REACH]
        )
        is_found = len(near) and scores.max() > weights["nobody"] @ query
        return int(near[scores.argmax()]) if is_found else None

    def _join_ways(self, layer: str) -> None:
        """Three of the four gates are halved, so that one tanh serves for their sigmoids too."""
        weights = self._weights
        for part in ("weight", "bias"):
            ways = [
                np.atleast_2d(weights.pop(f"{layer}_{way}_{part}")) for way in ("forth", "back")
            ]
            weights[f"{layer}_{part}"] = np.stack(ways)
        for part in ("weight", "bias", "recurrent"):
            gates = weights[f"{layer}_{part}"]
            gates *= np.repeat([0.5, 0.5, 1, 0.5], gates.shape[-1] // 4)

    def _embedded(self, features: list[list[str]], meanings: list[tuple[int, int]]) -> Floats:
        rows = [[self.features[name] for name in own if name in self.features] for own in features]
        width = max(map(len, rows))
        padded = np.array([row + [0] * (width - len(row)) for row in rows])
        vectors = dictionary().vectors[np.array(meanings)].reshape(len(rows), -1)
        meant = self._linear(vectors.astype(np.float32) * VECTOR_SCALE, "meaning")
        embedded: Floats = self._weights["embedding"][padded.T].sum(axis=0) + meant
        return embedded

    def _both_ways(self, inputs: Floats, layer: str) -> Floats:
        """The two directions, and all the stretches of a long speech, run side by side."""
        count, length = len(inputs), min(len(inputs), _RUN_UP + _STRETCH)
        given = np.stack([inputs, inputs[::-1]]) @ self._weights[f"{layer}_weight"]
        given += self._weights[f"{layer}_bias"]
        starts = np.arange(0, max(count - _RUN_UP, 1), _STRETCH)
        recurrent = self._weights[f"{layer}_recurrent"]
        size = recurrent.shape[1]
        state: Floats
        cell: Floats
        state = cell = np.zeros((2, len(starts), size), np.float32)
        states = np.empty((2, starts[-1] + length, size), np.float32)
        # A stretch's run-up is written over later, by the end of the stretch before it.
        for places in np.arange(length)[:, None] + starts:
            gates = state @ recurrent
            gates += given.take(places, axis=1, mode="clip")
            np.tanh(gates, out=gates)
            opened = _unsigned(gates)
            news = opened[..., :size] * gates[..., 2 * size : 3 * size]
            cell = opened[..., size : 2 * size] * cell + news
            state = states[:, places] = opened[..., 3 * size :] * np.tanh(cell)
        return np.concatenate([states[0, :count], states[1, :count][::-1]], axis=1)

    def _linear(self, inputs: Floats, name: str) -> Floats:
        return inputs @ self._weights[f"{name}_weight"] + self._weights[f"{name}_bias"]


def _unsigned(tanh: Floats) -> Floats:
    """The sigmoid of x, from the tanh of half of x."""
    return tanh * _HALF + _HALF


@cache
def network() -> Network:
    return Network()
