"""What an arena run has shown: each figure with its interval, and a leaderboard's ratings."""

from collections.abc import Sequence
from functools import cached_property
from itertools import permutations
from math import log

import numpy as np

from moonhollow.arena.runs import RunProgress
from moonhollow.arena.tally import COST_UNIT, RATES, Measure, SeatGroup, Tally
from moonhollow.match.spending import Spent
from moonhollow.providers.chat import Usage
from moonhollow.rules.events import Winner
from moonhollow.stats import Interval, Sums, normal_interval, rate_interval

REPORTED = (*RATES, Measure.FALLBACKS, Measure.CALLS, Measure.TOKENS, Measure.COST)
ALL_SEATS = SeatGroup()


class ArenaReport:
    """The figures of a run that has played at least one deal."""

    def __init__(self, progress: RunProgress) -> None:
        self.progress = progress
        self.run, self.tally = progress.run, progress.tally
        self._sums = dict(progress.tally.sums)

    @property
    def groups(self) -> list[SeatGroup]:
        """Those that had a seat."""
        return [group for group, sums in self._sums.items() if sums[Measure.WIN_RATE].trials]

    def figure(self, group: SeatGroup, measure: Measure) -> Interval | None:
        """None where it has no meaning, as the wolves' vote accuracy or a cost with no prices."""
        sums = self._sums[group]
        if (group, measure) == (ALL_SEATS, Measure.WIN_RATE):
            return None
        if measure in RATES:
            return sums[measure].rate()
        if measure is Measure.COST:
            return sums[measure].mean(COST_UNIT) if self._has_cost(group) else None
        return sums[measure].mean()

    def matches(self, group: SeatGroup, measure: Measure) -> int:
        """How many the figure rests on."""
        return self._sums[group][measure].matches

    def total(self, measure: Measure) -> int:
        return self._sums[ALL_SEATS][measure].hits

    def wins(self, winner: Winner) -> int:
        return self.tally.winners.get(winner, 0)

    def share_of(self, winner: Winner) -> Interval:
        return rate_interval(self.wins(winner), self.tally.games)

    @property
    def days(self) -> Interval | None:
        lengths, games = self.tally.lengths.items(), self.tally.games
        total, squared = (sum(days**power * n for days, n in lengths) for power in (1, 2))
        return Sums(games, total, hits_squared=squared).mean()

    @property
    def spent(self) -> Spent:
        tokens = (Measure.PROMPT_TOKENS, Measure.CACHED_TOKENS, Measure.COMPLETION_TOKENS)
        prompt, cached, completion = map(self.total, tokens)
        cost = self.total(Measure.COST) * COST_UNIT if self._has_cost(ALL_SEATS) else None
        return Spent(self.total(Measure.CALLS), Usage(prompt, cached, completion, cost))

    @cached_property
    def ratings(self) -> dict[str, Interval]:
        return fit_ratings(self.run.entrants, self.tally) if self.run.entrants else {}

    @cached_property
    def head_to_head(self) -> dict[tuple[str, str], Interval]:
        return head_to_head(self.run.entrants, self.tally)

    def _has_cost(self, group: SeatGroup) -> bool:
        """A sum that left out calls with no price would pass for the whole cost."""
        players = [group.player] if group.player else self.run.players
        parts = [self._sums[SeatGroup(group.side, None, player)] for player in players]
        calls = [(part[Measure.PRICED_CALLS].hits, part[Measure.CALLS].hits) for part in parts]
        return any(made for _, made in calls) and all(priced == made for priced, made in calls)


AVERAGE = 1500
_POINTS = 400 / log(10)
"""For one unit of log odds."""
_MAX_STEPS = 100


def fit_ratings(entrants: Sequence[str], tally: Tally) -> dict[str, Interval]:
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
