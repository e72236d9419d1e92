"""The steps that test a candidate (some ideas for one side), and that measure the result."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import ClassVar, Literal, NamedTuple, Self

from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import Ideas, TrialEvidence, TrialReason
from moonhollow.learning.store.generations import Number, Strength
from moonhollow.learning.training import gate
from moonhollow.learning.training.opponent_pool import (
    ROUND,
    OpponentPool,
    TrainingMatch,
    has_won,
    rest_of_round,
)
from moonhollow.players.bot.judgement import Choosing
from moonhollow.players.plays import FALSE_POWERS, Origin
from moonhollow.players.skills import Playbook
from moonhollow.rules.boards import DEFAULT_BOARD
from moonhollow.rules.game import Setup
from moonhollow.rules.lots import derive
from moonhollow.rules.seats import Side
from moonhollow.stats import Count, Score

STRENGTH_GAMES = 10 * ROUND
WORTHWHILE_HINT = 0.04
"""Most hints come to nothing, so one is dropped sooner. It returns if more matches show it."""
LEAST_FOR_A_HINT = 2 * ROUND
"""Pairs. One play changes few matches, so fewer would leave its fate to a handful of them."""


class Pair(NamedTuple):
    """One deal, as the candidate and the incumbent fared in it."""

    score: Score
    is_with_strangers: bool
    games: int


@dataclass(frozen=True, slots=True)
class GateTest:
    """Paired matches against the pool, and then against its strangers, until there is a verdict."""

    most_games_a_task: ClassVar[int] = 2

    ideas: Ideas
    score: Score = field(default_factory=Score)
    """Against the whole pool. It stops counting once that is decided."""
    strangers: Score = field(default_factory=Score)
    pairs: Count = 0
    kind: Literal["testing"] = "testing"

    @property
    def is_of_a_hint(self) -> bool:
        return all(idea.origin is not Origin.SEARCH for idea in self.ideas)

    @property
    def verdict(self) -> TrialReason | None:
        if (on_all := self._on_all) is not TrialReason.BETTER:
            return on_all
        return None if self.pairs % ROUND else gate.verdict_on_strangers(self.strangers)

    def tasks(self, pool: OpponentPool) -> list[Callable[[], Pair]]:
        if self.verdict:
            return []
        unproven = TrialEvidence(0, Score(), pool.board.name, pool.seed)
        candidate = pool.latest.policy(pool.side).taught(self.ideas, unproven).playbook
        among = [each for each in pool.members if each.is_stranger or not self._on_all]
        matches = (pool.match("gate", number, among) for number in rest_of_round(self.pairs))
        return [partial(play_pair, match, candidate, pool.incumbent) for match in matches]

    def after(self, result: Pair) -> Self:
        score = self.score if self._on_all else self.score + result.score
        strangers = self.strangers + result.score if result.is_with_strangers else self.strangers
        return replace(self, score=score, strangers=strangers, pairs=self.pairs + 1)

    @property
    def _on_all(self) -> TrialReason | None:
        if self.score.pairs % ROUND or (self.is_of_a_hint and self.score.pairs < LEAST_FOR_A_HINT):
            return None
        worthwhile = WORTHWHILE_HINT if self.is_of_a_hint else gate.WORTHWHILE
        return gate.verdict(self.score, worthwhile=worthwhile)


def play_pair(match: TrainingMatch, candidate: Playbook, incumbent: Playbook) -> Pair:
    """If the incumbent would have made every choice alike, its match need not be played."""
    # A read changes the belief, and a claim may be one that the incumbent would not think of.
    changed = {*candidate.plays} ^ {*incumbent.plays}
    differs = any(play.tell or (play.verb in FALSE_POWERS and play.weight > 0) for play in changed)

    def compare(choosing: Choosing, place: int) -> int:
        nonlocal differs
        differs = differs or choosing.pick(incumbent.plays) != place
        return place

    won = has_won(match.side, match.play(candidate, {match.side: compare}))
    score = Score.of(won, match.wins(incumbent) if differs else won)
    return Pair(score, match.opponent.is_stranger, 1 + differs)


class Measured(NamedTuple):
    won: bool
    games: int = 1


@dataclass(frozen=True, slots=True)
class Measurement:
    """Measures a side's strength against generation 0, on seeds that have no say in any choice.

    The board and the seeds are always the same, so that generations can be compared.
    """

    most_games_a_task: ClassVar[int] = 1

    since: Number
    wins: Strength
    kind: Literal["measuring"] = "measuring"

    def tasks(self, pool: OpponentPool) -> list[Callable[[], Measured]]:
        if self.wins.games >= STRENGTH_GAMES:
            return []
        playbook = pool.incumbent if self.since else Playbook()
        seeds = (derive(0, f"strength/{number}") for number in rest_of_round(self.wins.games))
        matches = (TrainingMatch(Setup(DEFAULT_BOARD, seed), pool.side) for seed in seeds)
        return [partial(_measure, match, playbook) for match in matches]

    def after(self, result: Measured) -> Self:
        return replace(self, wins=self.wins.plus(result.won))

    def publish(self, store: Store, side: Side) -> None:
        store.strengths.update(
            lambda old: {**old, side: {**old.get(side, {}), self.since: self.wins}}
        )


def _measure(match: TrainingMatch, playbook: Playbook) -> Measured:
    return Measured(match.wins(playbook))
