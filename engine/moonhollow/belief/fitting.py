"""Fitting tells to finished matches, by penalised likelihood."""

from collections.abc import Callable, Sequence

import numpy as np

from moonhollow.belief.deals import Floats
from moonhollow.belief.ledger import odds_from
from moonhollow.belief.posterior import DOUBT
from moonhollow.belief.priors import PRIORS, spread_of
from moonhollow.belief.tells import MAX_WEIGHT, Tells
from moonhollow.belief.training_examples import Lesson

STEPS = 300
_BATCH = 24
_FIRST_RATE = 0.12
_DEAL_SHARE = 0.3
"""The whole deal's likelihood teaches the power roles, but it is wolves that we are asked for."""


def fit_tells(lessons: Sequence[Lesson], on_step: Callable[[int], None] | None = None) -> Tells:
    """Each weight is held towards its prior, so what the matches never show stays as it was."""
    priors = np.array([*PRIORS.values()])
    spreads = np.array([spread_of(name) for name in PRIORS])
    # Adam, on how many spreads each weight lies from its prior, with the rate falling to nothing.
    offsets, momentum, energy = np.zeros((3, len(priors)))
    order = np.resize(np.random.default_rng(0).permutation(len(lessons)), (STEPS, _BATCH))
    for step, batch in enumerate(order if lessons else (), 1):
        weights = priors + offsets * spreads
        slope = np.mean([loss_and_slope(lessons[i], weights)[1] for i in batch], axis=0)
        slope = slope * spreads + offsets / len(lessons)
        momentum += 0.1 * (slope - momentum)
        energy += (slope**2 - energy) / min(step, 100)
        offsets -= _FIRST_RATE * (1 - step / STEPS) * momentum / (np.sqrt(energy) + 1e-8)
        if on_step:
            on_step(step)
    fitted = (priors + offsets * spreads).clip(-MAX_WEIGHT, MAX_WEIGHT).round(3)
    return Tells.of(dict(zip(PRIORS, fitted.tolist(), strict=True)))


def loss_and_slope(lesson: Lesson, weights: Floats) -> tuple[float, Floats]:
    """The viewers' mean surprise at who is a wolf and at the whole deal, and its gradient."""
    deals, (row, column) = lesson.deals, lesson.truth
    odds = odds_from(deals.scores(lesson.field.make(weights)))
    possible = np.unpackbits(lesson.possible, axis=2, count=deals.shape[1]).astype(np.float32)
    lean = np.exp(lesson.leanings.make(weights) @ deals.wolves.T)
    scale = lean / (lean * (totals := np.vecdot(possible, odds))).sum(axis=1, keepdims=True)
    rows = totals * scale

    is_wolf = deals.wolves[row]
    chance = (1 - DOUBT) * (rows @ deals.wolves) + DOUBT / 2
    of_truth = np.where(is_wolf, chance, 1 - chance)
    loss = -(lesson.judged * np.log(of_truth)).sum()
    loss -= _DEAL_SHARE * np.log(odds[row, column] * scale[:, row]).sum()

    # `pull` is the slope for a deal's score, as a multiple of that deal's chance.
    pull = ((1 - DOUBT) * lesson.judged * (1 - 2 * is_wolf) / of_truth) @ deals.wolves.T
    pull += _DEAL_SHARE - np.vecdot(pull, rows)[:, None]
    by_deal = (np.einsum("vr,vrc->rc", pull * scale, possible) * odds).astype(np.float32)
    by_deal[row, column] -= _DEAL_SHARE * len(rows)
    by_seat = (pull * rows) @ deals.wolves - _DEAL_SHARE * is_wolf
    slope = lesson.field.trace_back(deals.moments(by_deal))
    return float(loss) / len(rows), (slope + lesson.leanings.trace_back(by_seat)) / len(rows)
