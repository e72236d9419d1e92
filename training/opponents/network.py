"""Fitting the value to the league's matches, by temporal differences and Adam."""

from collections.abc import Sequence
from dataclasses import astuple, replace

import numpy as np

from moonhollow.belief.placements import Floats
from moonhollow.lookahead.value import COUNTS, MARKS, TRAITS, Value

HIDDEN = (32, 16)
TRACE = 0.5
"""λ of TD(λ), for each moment: how much of a target comes from further on than the next."""
BATCH, RATE = 512, 2e-3
DECAY = 0.7
"""It is strong, so that where matches say little the value stays near the count of heads."""
_BY_HEADS = MARKS * TRAITS
"""The column of the log-odds by heads alone."""


def blank(rng: np.random.Generator, extra_inputs: int = 0) -> Value:
    """It adds nothing yet to the count of heads."""
    first, second = HIDDEN
    layers = (
        rng.normal(0, 0.1, (_BY_HEADS + COUNTS + extra_inputs, first)),
        rng.normal(0, 0.25, HIDDEN),
    )
    return Value(*(each.astype(np.float32) for each in (*layers, *np.zeros((2, second)))))


def for_play(value: Value) -> Value:
    """Without the rows for any extra inputs."""
    return replace(value, first=value.first[: _BY_HEADS + COUNTS])


def forward(value: Value, inputs: Floats) -> tuple[Floats, Floats, Floats]:
    first = np.maximum(inputs @ value.first, 0)
    second = np.maximum(first @ value.second + value.second_bias, 0)
    return first, second, 1 / (1 + np.exp(-second @ value.last - inputs[:, _BY_HEADS]))


def returns(chances: Sequence[float], result: float) -> list[float]:
    """For each moment of one match: a blend of its chance, those that follow, and the result.

    The last moment is the one that ended the match, and the rules value that.
    """
    blends = [result]
    for chance in reversed(chances[:-1]):
        blends.append((1 - TRACE) * chance + TRACE * blends[-1])
    return blends[::-1]


def brier(value: Value, matches: Sequence[tuple[Floats, float]]) -> float:
    errors = [forward(value, moments[:-1])[2] - won for moments, won in matches]
    return float(np.mean(np.concatenate(errors) ** 2))


def fit_value(
    value: Value, matches: Sequence[tuple[Floats, float]], epochs: int, rng: np.random.Generator
) -> Value:
    value = Value(*(layer.copy() for layer in astuple(value)))
    layers = list(vars(value).values())
    momentum, energy = ([np.zeros_like(layer) for layer in layers] for _ in range(2))
    inputs, step = np.concatenate([moments[:-1] for moments, _ in matches]), 0
    ends = np.cumsum([len(moments) - 1 for moments, _ in matches])[:-1]
    for epoch in range(epochs):
        by_match = zip(np.split(forward(value, inputs)[2], ends), matches, strict=True)
        targets = [
            each for c, (_, won) in by_match for each in returns([*c.tolist(), won], won)[1:]
        ]
        targets, rate = np.array(targets, np.float32), RATE * (1 - epoch / epochs) ** 2
        for batch in np.array_split(rng.permutation(len(inputs)), 1 + len(inputs) // BATCH):
            step += 1
            slopes = _slopes(value, inputs[batch], targets[batch])
            for layer, slope, m, e in zip(layers, slopes, momentum, energy, strict=True):
                m += 0.1 * (slope - m)
                e += (slope**2 - e) / min(step, 200)
                layer -= rate * (m / (np.sqrt(e) + 1e-5) + DECAY * layer)
    return value


def _slopes(value: Value, inputs: Floats, targets: Floats) -> list[Floats]:
    """Of the cross-entropy, for each layer."""
    first, second, chances = forward(value, inputs)
    error = (chances - targets) / len(inputs)
    at_second = np.outer(error, value.last) * (second > 0)
    at_first = at_second @ value.second.T * (first > 0)
    return [inputs.T @ at_first, first.T @ at_second, at_second.sum(axis=0), error @ second]
