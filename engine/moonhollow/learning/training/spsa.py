"""The search for better tactics, by pushing all of them at once (SPSA).

In each pair of matches every tactic is raised in one and lowered in the other, by lot. So every
pair says a little about every tactic, and a candidate can move several that lean the right way.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from math import copysign, sqrt
from random import Random
from typing import ClassVar, Literal, NamedTuple, Self

from moonhollow.learning.repertoire import trainable, value_of, within_bounds
from moonhollow.learning.store.evidence import Hint, latest_sources
from moonhollow.learning.training.candidate import Candidate
from moonhollow.learning.training.opponent_pool import (
    ROUND,
    OpponentPool,
    TrainingMatch,
    rest_of_round,
)
from moonhollow.players.skills import Playbook
from moonhollow.stats import Count

PUSH = 0.4
MIN_PAIRS = 8 * ROUND
MAX_PAIRS = 40 * ROUND
PROMISING = 0.06
"""The expected gain in margin at which a candidate is worth the cost of a test."""

_PAIR_DEVIATION = 0.66
_NOTICEABLE, _CERTAIN = 1.2, 2.5
"""In standard errors: a tactic moves from the first, and by a whole push from the second."""
_HINT_WEIGHT, _MOST_FROM_HINTS = 0.3, 1.0


class TacticEffect(NamedTuple):
    """How one tactic has fared."""

    pairs: float = 0
    lead: float = 0
    """The margins with it raised, less those with it lowered."""

    @property
    def error(self) -> float:
        return _PAIR_DEVIATION / sqrt(max(self.pairs, 1))

    @property
    def clarity(self) -> float:
        """The effect in standard errors."""
        return self.lead / max(self.pairs, 1) / self.error


@dataclass(frozen=True, slots=True)
class SpsaSearch:
    """Plays pairs until the tactics that lean one way promise enough to be tested."""

    games_a_task: ClassVar[int] = 2

    effects: Mapping[str, TacticEffect] = field(default_factory=dict)
    pairs: Count = 0
    kind: Literal["spsa"] = "spsa"

    def tasks(self, pool: OpponentPool) -> list[Callable[[], dict[str, float]]]:
        is_due = self.pairs >= MIN_PAIRS and self.pairs % ROUND == 0
        if is_due and (self.pairs >= MAX_PAIRS or self._promise(pool) >= PROMISING):
            return []
        matches = (pool.match("probe", number) for number in rest_of_round(self.pairs))
        return [partial(_probe, match, pool.incumbent) for match in matches]

    def after(self, result: dict[str, float]) -> Self:
        effects = dict(self.effects)
        for name, lead in result.items():
            effect = effects.get(name, TacticEffect())
            effects[name] = TacticEffect(effect.pairs + 1, effect.lead + lead)
        return replace(self, effects=effects, pairs=self.pairs + 1)

    def candidate(self, pool: OpponentPool, hints: Sequence[Hint] = ()) -> Candidate:
        tactics, sources = {}, {}
        for name in trainable(pool.side, pool.board):
            about = [hint for hint in hints if (hint.side, hint.tactic) == (pool.side, name)]
            advice = _HINT_WEIGHT * sum(1 if hint.more else -1 for hint in about)
            clarity = self.effects.get(name, TacticEffect()).clarity
            clarity += max(-_MOST_FROM_HINTS, min(_MOST_FROM_HINTS, advice))
            old = value_of(name, pool.incumbent)
            step = copysign(PUSH * min(1, abs(clarity) / _CERTAIN), clarity)
            if abs(clarity) >= _NOTICEABLE and (new := within_bounds(name, old + step)) != old:
                tactics[name] = new
                sources[name] = latest_sources(*(h.source for h in about if h.more == (new > old)))
        return Candidate(tactics, sources=sources)

    def _promise(self, pool: OpponentPool) -> float:
        """The candidate's gain, with each effect marked down for having been picked by its luck."""
        promise = 0.0
        for name, new in self.candidate(pool).tactics.items():
            old, effect = value_of(name, pool.incumbent), self.effects[name]
            span = within_bounds(name, old + PUSH) - within_bounds(name, old - PUSH)
            gain = (abs(effect.clarity) - _NOTICEABLE) * effect.error
            promise += gain * abs(new - old) / max(span, PUSH)
        return promise


def faded(effects: Mapping[str, TacticEffect], tried: Candidate) -> dict[str, TacticEffect]:
    """What to carry into the next search: the table moves on, and a tried effect is spent."""
    kept = {name: 0.25 if name in tried.tactics else 0.75 for name in effects}
    return {
        name: TacticEffect(x.pairs * kept[name], x.lead * kept[name]) for name, x in effects.items()
    }


def _probe(match: TrainingMatch, centre: Playbook) -> dict[str, float]:
    rng = Random(match.setup.seed)
    signs = {name: rng.choice((-1, 1)) for name in trainable(match.side, match.setup.board)}

    def pushed(push: float) -> Playbook:
        tactics = {n: within_bounds(n, value_of(n, centre) + s * push) for n, s in signs.items()}
        return Candidate(tactics).applied_to(centre)

    lead = match.margin(pushed(PUSH)) - match.margin(pushed(-PUSH))
    return {name: sign * lead for name, sign in signs.items()}
