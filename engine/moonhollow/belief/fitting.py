"""Fitting tells to finished matches, by penalised likelihood."""

from collections.abc import Callable, Sequence

import numpy as np

from moonhollow.belief.placements import Floats
from moonhollow.belief.posterior import DOUBT, Belief
from moonhollow.belief.priors import CEILINGS, PRIORS, spread_of
from moonhollow.belief.tells import MAX_WEIGHT, Tells
from moonhollow.belief.training_examples import TrainingExample

STEPS = 300
_BATCH = 24
_FIRST_RATE = 0.12
_DEAL_SHARE = 0.3
_WOLF_SHARE = 0.06
"""Wolves are what we are asked for, but the whole deal teaches more from the same few games."""


def fit_tells(
    examples: Sequence[TrainingExample], on_step: Callable[[int], None] | None = None
) -> Tells:
    """Each weight is held towards its prior, so what the matches never show stays as it was."""
    priors = np.array([*PRIORS.values()])
    spreads = np.array([spread_of(name) for name in PRIORS])
    highest = (np.array([CEILINGS.get(name, np.inf) for name in PRIORS]) - priors) / spreads
    # Adam, on how many spreads each weight lies from its prior, with the rate falling to nothing.
    offsets, momentum, energy = np.zeros((3, len(priors)))
    order = np.resize(np.random.default_rng(0).permutation(len(examples)), (STEPS, _BATCH))
    for step, batch in enumerate(order if examples else (), 1):
        weights = priors + offsets * spreads
        slope = np.mean([loss_and_slope(examples[i], weights)[1] for i in batch], axis=0)
        slope = slope * spreads + offsets / len(examples)
        momentum += 0.1 * (slope - momentum)
        energy += (slope**2 - energy) / min(step, 100)
        offsets -= _FIRST_RATE * (1 - step / STEPS) * momentum / (np.sqrt(energy) + 1e-8)
        offsets = np.minimum(offsets, highest)
        if on_step:
            on_step(step)
    fitted = (priors + offsets * spreads).clip(-MAX_WEIGHT, MAX_WEIGHT).round(3)
    return Tells.of(dict(zip(PRIORS, fitted.tolist(), strict=True)))


def loss_and_slope(
    example: TrainingExample,
    weights: Floats,
    wolf_share: float = _WOLF_SHARE,
    deal_share: float = _DEAL_SHARE,
) -> tuple[float, Floats]:
    """The viewers' mean surprise at who is a wolf and at the whole deal, and its gradient."""
    fields = example.fields.make(weights)
    fields[1:] += fields[0]
    is_wolf = example.possible[0].deals.is_wolf[example.truth]
    truth = np.zeros(fields.shape[1:])
    truth[np.arange(len(is_wolf)), example.truth] = 1, *is_wolf
    loss, slopes = 0.0, np.empty_like(fields)
    for viewer, possible in enumerate(example.possible):
        packs, field, odds = Belief(possible, fields[viewer]).weighed
        total = odds.sum()
        chances, conditions = odds / total, packs.conditions[np.array([-1, *possible.places]) + 1]
        wolf = (1 - DOUBT) * (conditions[1:] @ chances) + DOUBT / 2
        of_truth, judged = np.where(is_wolf, wolf, 1 - wolf), wolf_share * example.judged[viewer]
        loss += deal_share * np.log(total) - judged @ np.log(of_truth)
        # `pull` is the slope for a deal's score, as a multiple of that deal's chance.
        pull = ((1 - DOUBT) * judged * (1 - 2 * is_wolf) / of_truth) @ conditions[1:]
        pull += deal_share - pull @ chances
        slopes[viewer] = packs.roles(field)[possible.places] @ (conditions * (pull * chances)).T
    loss -= deal_share * (fields * truth).sum()
    slopes -= deal_share * truth
    slopes[0] = slopes.sum(axis=0)
    return float(loss) / len(fields), example.fields.trace_back(slopes) / len(fields)
