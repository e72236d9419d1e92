"""A candidate (a proposed change to one side), and the steps that test and measure it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import ClassVar, Literal, NamedTuple, Self

from moonhollow.learning.repertoire import default_tells, value_of, weights_of
from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import Fraction, MatchMoment, Subject, TrialReason
from moonhollow.learning.store.generations import Number, Strength, Weights, Wins
from moonhollow.learning.training.gate import verdict
from moonhollow.learning.training.opponent_pool import (
    ROUND,
    OpponentPool,
    TrainingMatch,
    has_won,
    other,
    rest_of_round,
)
from moonhollow.players.skills import Playbook
from moonhollow.rules.boards import DEFAULT_BOARD
from moonhollow.rules.events import Spoke
from moonhollow.rules.game import Setup
from moonhollow.rules.lots import derive
from moonhollow.rules.seats import Side
from moonhollow.rules.speech import StanceKind
from moonhollow.stats import Count, Score, rate_interval
from moonhollow.talk.roles import is_seer

STRENGTH_GAMES = 16 * ROUND
VETTING_GAMES = 10 * ROUND
MOST_WINS = 0.62
FEWEST_FALSE_SEERS = 0.55
"""With `MOST_WINS`, tighter than the 65% and 50% that we promise, as they are only estimates."""


@dataclass(frozen=True, slots=True)
class Candidate:
    """New tactics or new tells for one side."""

    tactics: Mapping[str, Fraction] = field(default_factory=dict)
    """Only those that change."""
    tells: Weights | None = None
    """In place of the incumbent's."""
    sources: Mapping[str, tuple[MatchMoment, ...]] = field(default_factory=dict)
    """By tactic, or under `tells`."""

    @property
    def subject(self) -> Subject:
        return Subject.TACTICS if self.tells is None else Subject.TELLS

    def applied_to(self, incumbent: Playbook) -> Playbook:
        tells = incumbent.tells if self.tells is None else self.tells
        return Playbook({**incumbent.tactics, **self.tactics}, tells)

    def halved(self, incumbent: Playbook) -> "Candidate":
        """Half the step from the incumbent."""
        tactics = {n: round((x + value_of(n, incumbent)) / 2, 2) for n, x in self.tactics.items()}
        if self.tells is None:
            return replace(self, tactics=tactics)
        old, new = weights_of(incumbent.tells), weights_of(self.tells)
        return replace(self, tells=changed_weights({n: (old[n] + new[n]) / 2 for n in old}))


def changed_weights(weights: Mapping[str, float]) -> dict[str, float]:
    """Only those far enough from generation 0's to matter: every match file holds them."""
    first = default_tells()
    return {name: round(w, 2) for name, w in weights.items() if abs(w - first[name]) >= 0.03}


@dataclass(frozen=True, slots=True)
class GateTest:
    """Paired matches against the pool, until the gate has its verdict."""

    games_a_task: ClassVar[int] = 2

    candidate: Candidate
    halvings: Count = 0
    score: Score = field(default_factory=Score)
    kind: Literal["testing"] = "testing"

    def tasks(self, pool: OpponentPool) -> list[Callable[[], Score]]:
        if self.score.pairs % ROUND == 0 and verdict(self.score):
            return []
        rivals = self.candidate.applied_to(pool.incumbent), pool.incumbent
        matches = (pool.match("gate", number) for number in rest_of_round(self.score.pairs))
        return [partial(match.compare, *rivals) for match in matches]

    def after(self, result: Score) -> Self:
        return replace(self, score=self.score + result)


class VettingResult(NamedTuple):
    won: bool
    wolf_claimed_seer: bool


@dataclass(frozen=True, slots=True)
class Vetting:
    """A candidate that has won plays the other side's latest, to show that play stays lively."""

    games_a_task: ClassVar[int] = 1

    tested: GateTest
    wins: Wins = field(default_factory=Wins)
    false_seers: Count = 0
    kind: Literal["vetting"] = "vetting"

    def tasks(self, pool: OpponentPool) -> list[Callable[[], VettingResult]]:
        games = self.wins.games
        if games and games % ROUND == 0:
            is_hopeless = rate_interval(self.wins.wins, games).low > MOST_WINS
            if is_hopeless or games >= VETTING_GAMES:
                return []
        playbook = self.tested.candidate.applied_to(pool.incumbent)
        opponent = pool.playbooks[other(pool.side)]
        matches = (pool.match("mirror", n, opponent) for n in rest_of_round(games))
        return [partial(play_vetting_match, match, playbook) for match in matches]

    def after(self, result: VettingResult) -> Self:
        false_seers = self.false_seers + result.wolf_claimed_seer
        return replace(self, wins=self.wins.plus(result.won), false_seers=false_seers)

    def verdict(self, pool: OpponentPool) -> TrialReason:
        can_pose = pool.side is Side.WOLVES and any(map(is_seer, pool.board.roles))
        if can_pose and self.false_seers < FEWEST_FALSE_SEERS * self.wins.games:
            return TrialReason.DULL
        return TrialReason.LOPSIDED if self.wins.rate > MOST_WINS else TrialReason.BETTER


@dataclass(frozen=True, slots=True)
class Measurement:
    """Measures a side's strength against generation 0, on seeds that have no say in any choice.

    The board and the seeds are always the same, so that generations can be compared.
    """

    games_a_task: ClassVar[int] = 1

    since: Number
    wins: Strength
    kind: Literal["measuring"] = "measuring"

    def tasks(self, pool: OpponentPool) -> list[Callable[[], bool]]:
        if self.wins.games >= STRENGTH_GAMES or self.wins.is_outdated:
            return []
        playbook = pool.incumbent if self.since else Playbook()
        seeds = (derive(0, f"strength/{number}") for number in rest_of_round(self.wins.games))
        matches = (
            TrainingMatch(Setup(DEFAULT_BOARD, seed), pool.side, Playbook()) for seed in seeds
        )
        return [partial(match.wins, playbook) for match in matches]

    def after(self, result: bool) -> Self:
        return replace(self, wins=self.wins.plus(result))

    def publish(self, store: Store, side: Side) -> None:
        store.strengths.update(
            lambda old: {**old, side: {**old.get(side, {}), self.since: self.wins}}
        )


def play_vetting_match(match: TrainingMatch, playbook: Playbook) -> VettingResult:
    record = match.play(playbook)
    speeches = (event for event in record.events if isinstance(event, Spoke))
    is_posing = any(
        stance.kind is StanceKind.CLAIM and is_seer(stance.role)
        for spoke in speeches
        if match.setup.roles[spoke.seat - 1].is_wolf
        for stance in spoke.speech.stances
    )
    return VettingResult(has_won(match.side, record), is_posing)
