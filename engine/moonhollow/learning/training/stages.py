"""The order of training: search for a candidate, test it, vet it, promote it, measure it.

Each of these is a `Step` of a `TrainingStage`. `begin` picks the next search, `move_on` decides
what follows a step, and `conclude` records a trial and promotes a candidate that passed.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Annotated, TypeAlias

from pydantic import Field

from moonhollow.learning.repertoire import retired, value_of, weights_of
from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import (
    Fraction,
    Subject,
    Trial,
    TrialEvidence,
    TrialOutcome,
    TrialReason,
    latest_sources,
)
from moonhollow.learning.store.files import Document, Format
from moonhollow.learning.store.generations import (
    Generation,
    LearnedValue,
    Number,
    SidePolicy,
    Strength,
)
from moonhollow.learning.training.candidate import (
    STRENGTH_GAMES,
    Candidate,
    GateTest,
    Measurement,
    Vetting,
)
from moonhollow.learning.training.gate import verdict
from moonhollow.learning.training.opponent_pool import OpponentPool, other
from moonhollow.learning.training.refit import REAL_MATCHES, TellRefit
from moonhollow.learning.training.spsa import SpsaSearch, TacticEffect, faded
from moonhollow.learning.training.tactic_lessons import update_tactic_lessons
from moonhollow.records.library import Library
from moonhollow.rules.boards import Board
from moonhollow.rules.lots import derive
from moonhollow.rules.seats import Side
from moonhollow.stats import Count

AHEAD = 0.58
"""A side that wins this much against the other's latest waits for it to catch up."""
MAX_HALVINGS = 2

_SEARCHES = (
    (Side.WOLVES, Subject.TACTICS),
    (Side.VILLAGE, Subject.TACTICS),
    (Side.VILLAGE, Subject.TELLS),
    (Side.WOLVES, Subject.TELLS),
)
"""Tells come last, as there is nothing new to read until someone plays differently."""
_MEMORY = 16
"""How many past trials bear on the choice of the next search."""


Step: TypeAlias = SpsaSearch | TellRefit | GateTest | Vetting | Measurement
"""A step is a value that can be saved at any moment. `tasks` gives the rest of a round, or nothing
when the step is over, and `after` takes their results in order. It decides only between rounds,
so nothing depends on how many workers there are, or on where it was interrupted."""


@dataclass(frozen=True, slots=True)
class TrainingStage:
    """The step under way, with the side and the generation that it is about."""

    side: Side
    incumbent: Number
    board: Board
    seed: int
    step: Annotated[Step, Field(discriminator="kind")]

    def pool(self, store: Store, latest: Generation) -> OpponentPool:
        return OpponentPool.of(store, latest, self.side, self.board, self.seed)


@dataclass(frozen=True, slots=True)
class TrainingState:
    """All that one run of training leaves for the next."""

    stage: TrainingStage | None = None
    games: Count = 0
    """Played in all."""
    effects: Mapping[Side, Mapping[str, TacticEffect]] = field(default_factory=dict)
    head_to_head: Mapping[Side, Fraction] = field(default_factory=dict)
    """Each side's win rate against the other, when last seen."""


_TRAINING = Format[TrainingState]("training", TrainingState, version=2)


def training_in(store: Store) -> Document[TrainingState]:
    return store.document("training", _TRAINING, TrainingState())


def begin(training: TrainingState, store: Store, board: Board, seed: int) -> TrainingState:
    """With the next stage under way. No two stages of a store share their seeds."""
    latest, history = store.current(), store.history.read()
    step: Step
    if wanted := _unmeasured(store, latest):
        side, step = wanted
    else:
        side, subject = _next_search(history.trials, training.head_to_head)
        if subject is Subject.TACTICS:
            step = SpsaSearch(training.effects.get(side, {}))
        else:
            folder = Library(store.data_folder).folder.absolute()
            step = TellRefit(tuple(folder / f"{m}.jsonl" for m in store.reviewed()[-REAL_MATCHES:]))
    seed = derive(seed, f"stage/{latest.number}/{history.count}/{training.games}")
    return replace(training, stage=TrainingStage(side, latest.number, board, seed, step))


def move_on(
    training: TrainingState, stage: TrainingStage, store: Store, pool: OpponentPool
) -> TrainingState:
    """What follows a step that is over."""
    following: GateTest | Vetting | None = None
    match step := stage.step:
        case SpsaSearch():
            following = GateTest(step.candidate(pool, store.hints.read()))
            effects = {**training.effects, stage.side: faded(step.effects, following.candidate)}
            training = replace(training, effects=effects)
        case TellRefit():
            following = GateTest(step.candidate(pool))
        case GateTest() if (reason := verdict(step.score)) and reason is not TrialReason.BETTER:
            conclude(store, pool, stage.incumbent, step, reason)
        case GateTest():
            following = Vetting(step)
        case Vetting():
            tested, reason = step.tested, step.verdict(pool)
            conclude(store, pool, stage.incumbent, tested, reason)
            if reason is TrialReason.BETTER:
                rates = {stage.side: step.wins.rate, other(stage.side): 1 - step.wins.rate}
                training = replace(training, head_to_head=rates)
            elif tested.halvings < MAX_HALVINGS:
                following = GateTest(tested.candidate.halved(pool.incumbent), tested.halvings + 1)
                stage = replace(stage, seed=derive(stage.seed, "halved"))
    return replace(training, stage=replace(stage, step=following) if following else None)


def abandon(training: TrainingState, stage: TrainingStage, store: Store) -> TrainingState:
    """The generation in force is no longer the one that this stage set out to beat."""
    tested = stage.step.tested if isinstance(stage.step, Vetting) else stage.step
    if isinstance(tested, GateTest):
        for incumbent in store.generations([stage.incumbent]):
            pool = stage.pool(store, incumbent)
            conclude(store, pool, stage.incumbent, tested, TrialReason.OVERTAKEN)
    return TrainingState(games=training.games)


def _next_search(
    trials: tuple[Trial, ...], head_to_head: Mapping[Side, float]
) -> tuple[Side, Subject]:
    """The searches take turns, and one that has lately failed waits longer for its next."""
    recent = [trial for trial in trials if trial.subject is not Subject.LESSON][-_MEMORY:]

    def spent(search: tuple[Side, Subject]) -> int:
        own = [trial for trial in recent if (trial.side, trial.subject) == search]
        return sum(1 if trial.outcome is TrialOutcome.ACCEPTED else 2 for trial in own)

    return min(
        (s for s in _SEARCHES if head_to_head.get(s[0], 0) < AHEAD), key=spent, default=_SEARCHES[0]
    )


def _unmeasured(store: Store, latest: Generation) -> tuple[Side, Measurement] | None:
    """Generation 0 is measured only once there is a later one to compare with it."""
    strengths = store.strengths.read()
    for side in Side if latest.number else ():
        for since in (latest.policy(side).since, 0):
            wins = strengths.get(side, {}).get(since, Strength())
            if wins.is_outdated:
                wins = Strength()
            if wins.games < STRENGTH_GAMES:
                return side, Measurement(since, wins)
    return None


def conclude(
    store: Store, pool: OpponentPool, incumbent: int, tested: GateTest, reason: TrialReason
) -> None:
    """It takes several writes. If a kill parts them, calling it again makes the rest."""
    candidate, side = tested.candidate, pool.side
    with store.locked():
        history, latest = store.history.read(), store.current()
        if all(trial.evidence.seed != pool.seed for trial in history.trials):
            evidence = TrialEvidence(history.count + 1, tested.score, pool.board.name, pool.seed)
            policy = latest.policy(side)
            if reason is TrialReason.BETTER and latest.number == incumbent:
                taught = _taught(policy, candidate, evidence)
                policy = store.add_generation(side, taught).policy(side)
            learned = (policy.tells, *policy.tactics.values())
            is_promoted = any(each and each.evidence.seed == pool.seed for each in learned)
            old = weights_of(pool.incumbent.tells)
            new = weights_of(candidate.applied_to(pool.incumbent).tells)
            trial = Trial(
                side=side,
                subject=candidate.subject,
                reason=TrialReason.BETTER if is_promoted else reason,
                evidence=evidence,
                incumbent=incumbent,
                generation=policy.since if is_promoted else None,
                tactics={n: (value_of(n, pool.incumbent), x) for n, x in candidate.tactics.items()},
                tells=sum(old[name] != new[name] for name in old),
                sources=latest_sources(*chain(*candidate.sources.values())),
            )
            store.add_trial(trial)
        update_tactic_lessons(store)
        used = {(side, tactic) for tactic in candidate.tactics}
        store.hints.update(lambda hints: tuple(h for h in hints if (h.side, h.tactic) not in used))


def _taught(policy: SidePolicy, candidate: Candidate, evidence: TrialEvidence) -> SidePolicy:
    tactics = dict(policy.tactics)
    for name, value in candidate.tactics.items():
        earlier = tactics[name].sources if name in tactics else ()
        sources = latest_sources(*earlier, *candidate.sources.get(name, ()))
        tactics[name] = LearnedValue(value, evidence, sources)
    if candidate.tells is None:
        return replace(policy, tactics=tactics)
    sources = candidate.sources.get(Subject.TELLS, ())
    tells = {**retired(policy.playbook).tells, **candidate.tells}
    return replace(policy, tactics=tactics, tells=LearnedValue(tells, evidence, sources))
