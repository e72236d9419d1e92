"""What each feature adds to a side's chance of winning, beyond what looking ahead foresaw.

Bots choose by chance, so every choice is a small experiment. The change in the chance of winning
that follows is regressed on how the option taken differed from the one expected.
"""

from collections.abc import Iterable

import numpy as np

from moonhollow.lookahead.value import Value
from moonhollow.players.bot.features import COURTESIES, FORESEEN, Decision
from moonhollow.players.bot.judgement import Weights
from moonhollow.rules.seats import Side
from training.opponents.league import NAMES, Played
from training.opponents.network import forward, returns

NOISE = 0.25
"""The standard deviation of what follows a choice."""
SPREAD, SPREAD_OF_FORESIGHT = 0.02, 0.15
"""How far a worth may be expected to lie from where it starts."""
MEMORY = 0.8
"""What is left of a round's evidence at the next, when the bots play a little differently."""


class Experience:
    """The sums of the regression, for each side and decision."""

    def __init__(self) -> None:
        keys = [(side, decision) for side in Side for decision in Decision]
        self._spread = {key: np.zeros((len(NAMES[key[1]]),) * 2) for key in keys}
        self._gain = {key: np.zeros(len(NAMES[key[1]])) for key in keys}

    def add_round(self, matches: Iterable[Played], value: Value) -> None:
        seen: dict[tuple[Side, Decision], list] = {key: [] for key in self._gain}
        for match in matches:
            chances = forward(value, match.inputs)[2].tolist()
            blends = returns(chances, match.village_won)
            for side, decision, moment, surprise in match.choices:
                before = chances[moment] if moment >= 0 else 0.5
                gain = blends[min(moment + 1, len(blends) - 1)] - before
                seen[side, decision].append((surprise, gain if side is Side.VILLAGE else -gain))
        for key, rows in seen.items():
            self._spread[key] *= MEMORY
            self._gain[key] *= MEMORY
            if rows:
                surprises, gains = (np.array(part, float) for part in zip(*rows, strict=True))
                self._spread[key] += surprises.T @ surprises
                self._gain[key] += surprises.T @ gains

    def worths(self, side: Side) -> Weights:
        found = {decision.value: self._worths_in(side, decision) for decision in Decision}
        return {decision: worths for decision, worths in found.items() if worths}

    def _worths_in(self, side: Side, decision: Decision) -> dict[str, float]:
        names, foreseen = NAMES[decision], FORESEEN.get(decision, {})
        start = np.array([foreseen.get(name, 0) for name in names])
        spreads = np.array([SPREAD_OF_FORESIGHT if name in foreseen else SPREAD for name in names])
        spread, gain = self._spread[side, decision], self._gain[side, decision]
        worths = np.linalg.solve(spread + np.diag((NOISE / spreads) ** 2), gain - spread @ start)
        rounded = zip(names, worths.round(4).tolist(), strict=True)
        return {name: worth for name, worth in rounded if worth and name not in COURTESIES}
