"""The gate: a sequential test of a candidate against the incumbent, on paired matches.

We bet on the candidate in every pair, a fixed share of our purse. If it is no better the bets
are fair at best, and by Ville's inequality the purse ever grows twentyfold with a chance of at
most 1 in 20, however often we look. Giving up early can only lower that chance.
"""

import numpy as np

from moonhollow.learning.store.evidence import TrialReason
from moonhollow.stats import Score

FALSE_PASS = 0.05
WORTHWHILE = 0.025
"""A candidate is dropped once a gain of this much is unlikely."""
MAX_PAIRS = 2400
MAX_STRANGER_PAIRS = 900
CLEAR_EARLY, CLEAR_AT_LAST = 2.5, 1.5
"""In standard errors, on strangers: at any look, and at the last. They are half the pool, so the
first hurdle's bar would be too dear."""

_STAKES = np.array([0.07, 0.14, 0.28, 0.56])
"""The purse is split among these, to suit gains both small and large."""
_ONE_SIDED_95 = 1.645
_MIN_PAIRS = 20


def verdict(
    score: Score, max_pairs: int = MAX_PAIRS, worthwhile: float = WORTHWHILE
) -> TrialReason | None:
    """None while the test should go on."""
    if _purse(score) >= 1 / FALSE_PASS:
        return TrialReason.BETTER
    if _falls_short(score, worthwhile):
        return TrialReason.WORSE if score.gain.high < 0 else TrialReason.NO_BETTER
    return TrialReason.OUT_OF_GAMES if score.pairs >= max_pairs else None


def verdict_on_strangers(score: Score) -> TrialReason | None:
    """The second hurdle, for a candidate that has won against the whole pool."""
    is_last = score.pairs >= MAX_STRANGER_PAIRS
    if score.gain.value >= (CLEAR_AT_LAST if is_last else CLEAR_EARLY) * score.error:
        return TrialReason.BETTER
    return TrialReason.RELATIVES_ONLY if is_last or _falls_short(score, WORTHWHILE) else None


def _purse(score: Score) -> float:
    growth = score.better * np.log1p(_STAKES) + score.worse * np.log1p(-_STAKES)
    return float(np.exp(growth.clip(max=50)).mean())


def _falls_short(score: Score, gain: float) -> bool:
    return score.pairs >= _MIN_PAIRS and score.gain.value + _ONE_SIDED_95 * score.error < gain
