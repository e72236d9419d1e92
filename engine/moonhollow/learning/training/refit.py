"""Refitting one side's tells to how the pool plays, and to the matches lately played at the table.

The fit takes one small step for each few matches, so that it can stop anywhere and go on later.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import ClassVar, Literal, NamedTuple, Self

import numpy as np

from moonhollow.belief.fitting import loss_and_slope
from moonhollow.belief.placements import Floats
from moonhollow.belief.priors import PRIORS, spread_of
from moonhollow.belief.tells import MAX_WEIGHT
from moonhollow.belief.training_examples import examples_from
from moonhollow.learning.repertoire import weights_of
from moonhollow.learning.store.evidence import MatchMoment, Subject, latest_sources
from moonhollow.learning.training.candidate import Candidate, changed_weights
from moonhollow.learning.training.opponent_pool import OpponentPool, TrainingMatch, rest_of_round
from moonhollow.players.skills import Playbook
from moonhollow.records.entries import MatchRecord
from moonhollow.records.match_file import read_match
from moonhollow.stats import Count
from moonhollow.text.errors import InputError

STEPS = 150
MATCHES_A_STEP = 8
REAL_MATCHES = 30

_FIRST_RATE = 0.1
_STEADINESS = 0.002
"""How strongly each weight is held to the incumbent's."""
_READINGS = 5
"""Of each real match. There are few of them, and only they show how a person plays."""
_SPREADS = np.array([spread_of(name) for name in PRIORS])


class RefitSlope(NamedTuple):
    """What one match says of every weight."""

    slope: Floats
    source: MatchMoment | None


@dataclass(frozen=True, slots=True)
class TellRefit:
    """The training step that refits the tells, with all that it needs to go on after a stop."""

    games_a_task: ClassVar[int] = 1

    real: tuple[Path, ...] = ()
    games: Count = 0
    fit: Mapping[str, tuple[float, float, float, float]] = field(default_factory=dict)
    """For each weight: its offset in spreads, the two moments of Adam, and this step's slope."""
    sources: tuple[MatchMoment, ...] = ()
    kind: Literal["refit"] = "refit"

    def tasks(self, pool: OpponentPool) -> list[Callable[[], RefitSlope]]:
        if self.games >= STEPS * MATCHES_A_STEP:
            return []
        weights = self._weights(pool.incumbent)
        return [
            partial(
                _slope_of_match,
                pool.match("study", n),
                _manner(n, pool),
                weights,
                self._real_at(n),
            )
            for n in rest_of_round(self.games, MATCHES_A_STEP)
        ]

    def after(self, result: RefitSlope) -> Self:
        offsets, momentum, energy, slope = columns = self._columns()
        slope += result.slope * _SPREADS / MATCHES_A_STEP
        step, within = divmod(self.games + 1, MATCHES_A_STEP)
        if not within:
            slope += _STEADINESS * offsets
            momentum += 0.1 * (slope - momentum)
            energy += (slope**2 - energy) / step
            offsets -= _FIRST_RATE * (1 - step / STEPS) * momentum / (np.sqrt(energy) + 1e-8)
            slope[:] = 0
        fit = dict(zip(PRIORS, zip(*columns.tolist(), strict=True), strict=True))
        sources = latest_sources(*self.sources, *filter(None, [result.source]))
        return replace(self, games=self.games + 1, fit=fit, sources=sources)

    def candidate(self, pool: OpponentPool) -> Candidate:
        weights = dict(zip(PRIORS, self._weights(pool.incumbent).tolist(), strict=True))
        return Candidate(tells=changed_weights(weights), sources={Subject.TELLS: self.sources})

    def _columns(self) -> Floats:
        return np.array([self.fit.get(name, (0.0,) * 4) for name in PRIORS]).T

    def _weights(self, incumbent: Playbook) -> Floats:
        known = weights_of(incumbent.tells)
        weights: Floats = np.array([known[name] for name in PRIORS]) + self._columns()[0] * _SPREADS
        return weights.clip(-MAX_WEIGHT, MAX_WEIGHT)

    def _real_at(self, number: int) -> Path | None:
        step, within = divmod(number, MATCHES_A_STEP)
        is_due = not within and step < _READINGS * len(self.real)
        return self.real[step % len(self.real)] if is_due else None


def _manner(number: int, pool: OpponentPool) -> Playbook:
    """One match in each step is played without the side's learned tactics.

    Otherwise they would harden into passwords, and a person who did not know them be called a wolf.
    """
    is_plain = number % MATCHES_A_STEP == MATCHES_A_STEP - 1
    return Playbook(tells=pool.incumbent.tells) if is_plain else pool.incumbent


def _slope_of_match(
    match: TrainingMatch, playbook: Playbook, weights: Floats, path: Path | None
) -> RefitSlope:
    """A real match takes the place of a training match, if it can be read."""
    real = _finished_match(path, match) if path else None
    slope = np.zeros(len(weights))
    for example in examples_from((real or match.play(playbook)).events):
        slope += loss_and_slope(example, weights)[1]
    return RefitSlope(slope, MatchMoment(path.stem) if path and real else None)


def _finished_match(path: Path, match: TrainingMatch) -> MatchRecord | None:
    try:
        record = read_match(path)
    except (InputError, OSError):
        return None
    is_alike = record.header.setup.board.roles == match.setup.board.roles
    return record if record.result and is_alike else None
