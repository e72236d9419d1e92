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
MAX_PAIRS = 3000

_STAKES = np.array([0.07, 0.14, 0.28, 0.56])
"""The purse is split among these, to suit gains both small and large."""
_ONE_SIDED_95 = 1.645
_MIN_PAIRS = 20


def verdict(score: Score, max_pairs: int = MAX_PAIRS) -> TrialReason | None:
    """None while the test should go on."""
    growth = score.better * np.log1p(_STAKES) + score.worse * np.log1p(-_STAKES)
    if np.logaddexp.reduce(growth) >= np.log(len(_STAKES) / FALSE_PASS):
        return TrialReason.BETTER
    if score.pairs >= _MIN_PAIRS and score.gain.value + _ONE_SIDED_95 * score.error < WORTHWHILE:
        return TrialReason.WORSE if score.gain.high < 0 else TrialReason.NO_BETTER
    return TrialReason.OUT_OF_GAMES if score.pairs >= max_pairs else None
