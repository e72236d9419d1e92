"""The search for reads: the few tells whose reweighing would best show who the wolves are.

Every match gives the slope of the belief's error along each weight. The slopes' mean and
covariance are enough for a Newton step, whose weights are chosen one by one, so that no two reads
say the same.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from pydantic import Base64Bytes

from moonhollow.belief.fitting import loss_and_slope
from moonhollow.belief.placements import Floats
from moonhollow.belief.priors import PRIORS
from moonhollow.belief.training_examples import examples_from
from moonhollow.learning.repertoire import tells_with
from moonhollow.players.plays import READABLE, Play
from moonhollow.players.skills import Playbook
from moonhollow.rules.events import Event

MOST_READS = 36
STEP = 0.6
"""Of the whole step, which overshoots: the slopes' covariance is only near the curvature."""
SPREAD = 0.3
"""How far a weight may be expected to move. It holds back those that few matches speak of."""
LEAST, MOST = 0.08, 1.2
"""In log-odds: the smallest read worth a sentence, and the largest step of one."""

_WOLF_SHARE, _DEAL_SHARE = 1 / 6, 0.2
_PLACES = [list(PRIORS).index(name) for name in READABLE]
_UPPER = np.triu_indices(len(READABLE) + 1)


def slope_in(log: Sequence[Event], playbook: Playbook) -> Floats:
    """Along each of the `READABLE` weights, as this playbook has them."""
    known = tells_with(playbook).as_dict()
    weights, slope = np.array([known[name] for name in PRIORS]), np.zeros(len(PRIORS))
    for example in examples_from(log):
        slope += loss_and_slope(example, weights, _WOLF_SHARE, _DEAL_SHARE)[1]
    return slope[_PLACES]


@dataclass(frozen=True, slots=True)
class Slopes:
    """The sums of the matches' slopes and of their products, packed so that they save quickly."""

    packed: Base64Bytes = b""

    def plus(self, slope: Floats) -> "Slopes":
        row = np.append(slope, 1)
        return Slopes((self._sums() + np.outer(row, row)[_UPPER]).astype("<f4").tobytes())

    def reads(self) -> list[Play]:
        """The most telling first."""
        sums = np.zeros((len(READABLE) + 1,) * 2)
        sums[_UPPER] = sums.T[_UPPER] = self._sums()
        if not (games := sums[-1, -1]):
            return []
        slope = sums[-1, :-1]
        curve = sums[:-1, :-1] - np.outer(slope, slope) / games + np.eye(len(slope)) / SPREAD**2
        chosen = _most_telling(slope, curve)
        steps = -STEP * np.linalg.solve(curve[np.ix_(chosen, chosen)], slope[chosen])
        weighed = zip(chosen, steps.clip(-MOST, MOST).round(2).tolist(), strict=True)
        return [Play.read(READABLE[place], step) for place, step in weighed if abs(step) >= LEAST]

    def _sums(self) -> Floats:
        is_whole = len(self.packed) == 4 * len(_UPPER[0])
        return np.frombuffer(self.packed, "<f4") if is_whole else np.zeros(len(_UPPER[0]))


def _most_telling(slope: Floats, curve: Floats) -> list[int]:
    """Forward selection: each is the best for what those before it leave unexplained."""
    chosen: list[int] = []
    for _ in range(MOST_READS):
        gains = slope**2 / np.diag(curve).clip(1e-9)
        gains[chosen] = -1
        chosen.append(best := int(gains.argmax()))
        share = curve[:, best] / curve[best, best]
        slope, curve = slope - share * slope[best], curve - np.outer(share, curve[best])
    return chosen
