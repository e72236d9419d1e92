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
SPREADS = (0.002, 0.005, 0.01, 0.02)
"""How far a decision's worths may lie from where they start. The likeliest of these is used."""
SPREAD_OF_FORESIGHT = 0.1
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
        spread, gain = self._spread[side, decision], self._gain[side, decision]
        spread, gain = spread / NOISE**2, (gain - spread @ start) / NOISE**2

        def fit(usual: float) -> tuple[float, list[float]]:
            """The log of its evidence, and the worths."""
            spreads = np.array([SPREAD_OF_FORESIGHT if n in foreseen else usual for n in names])
            firmness = spread + np.diag(spreads**-2)
            worths = np.linalg.solve(firmness, gain)
            cost = np.linalg.slogdet(firmness)[1] + 2 * np.log(spreads).sum()
            return gain @ worths - cost, worths.round(4).tolist()

        _, worths = max(map(fit, SPREADS))
        rounded = zip(names, worths, strict=True)
        return {name: worth for name, worth in rounded if worth and name not in COURTESIES}
