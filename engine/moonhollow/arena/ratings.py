"""A leaderboard: ratings on the Elo scale, and each pair's score against each other."""

from collections.abc import Sequence
from itertools import permutations
from math import log

import numpy as np

from moonhollow.arena.tally import Tally
from moonhollow.stats import Interval, Sums, normal_interval

AVERAGE = 1500
_POINTS = 400 / log(10)
"""For one unit of log odds."""
_MAX_STEPS = 100


def ratings(entrants: Sequence[str], tally: Tally) -> dict[str, Interval]:
    """Bradley-Terry, with one more term for the board's lean to a side. The best come first.

    Matches on one deal are not independent, so the intervals come from how whole deals vary.
    """
    pairs = list(permutations(range(len(entrants)), 2))
    design = np.zeros((len(pairs), len(entrants) + 1))
    for row, (village, wolves) in zip(design, pairs, strict=True):
        row[[village, wolves, -1]] = 1, -1, 1
    products, deals = np.array(tally.products, float), tally.deals
    wins = products[-1, :-1] / 2
    scatter = products[:-1, :-1] / 4 - np.outer(wins, wins) / deals
    # One imagined deal of even matches keeps a perfect record finite, and not certain.
    eased, games = wins + 0.5, deals + 1
    scatter += np.diag(eased * (1 - eased / games) - wins * (1 - wins / deals))

    strengths = np.zeros(design.shape[1])
    for _ in range(_MAX_STEPS):
        chance = 1 / (1 + np.exp(-design @ strengths))
        # The pseudo-inverse picks, of all equal fits, the one whose ratings average zero.
        inverse = np.linalg.pinv(design.T * (games * chance * (1 - chance)) @ design, 1e-12)
        step = inverse @ design.T @ (eased - games * chance)
        strengths += step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-9:
            break
    variances = np.diag(inverse @ design.T @ scatter @ design @ inverse)
    values = (AVERAGE + _POINTS * strengths).round(6).tolist()
    errors = (_POINTS * np.sqrt(variances.clip(0))).tolist()
    rated = dict(zip(entrants, map(normal_interval, values, errors), strict=False))
    return dict(sorted(rated.items(), key=lambda item: -item[1].value))


def head_to_head(entrants: Sequence[str], tally: Tally) -> dict[tuple[str, str], Interval]:
    """The first's share of the points against the second, on both sides. A draw is half."""
    pairs = list(permutations(entrants, 2))
    products, deals = np.array(tally.products), tally.deals
    scores = {}
    for one, other in pairs:
        # Of a deal's four half points: its own as the village, and two less the other's.
        weights = np.zeros(len(pairs) + 1, int)
        weights[[pairs.index((one, other)), pairs.index((other, one)), -1]] = 1, -1, 2
        total, squared = int(products[-1] @ weights), int(weights @ products @ weights)
        if rate := Sums(deals, total, 4 * deals, squared, 4 * total, 16 * deals).rate():
            scores[one, other] = rate
    return scores
