"""The order of training: size up the generation, find a candidate, test it, measure what passes.

Each of these is a `Step` of a `TrainingStage`. `begin` picks the next, `move_on` decides what
follows one, and `conclude` records a trial and promotes a candidate that passed.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Annotated, TypeAlias

from pydantic import Field

from moonhollow.learning.hints import credited, settle_hints, waiting_hints, with_later_sources
from moonhollow.learning.mining import shown_ideas
from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import (
    Fraction,
    Idea,
    Name,
    Subject,
    Trial,
    TrialEvidence,
    TrialReason,
    latest_sources,
)
from moonhollow.learning.store.generations import Generation, Number, Strength, this_release
from moonhollow.learning.training.candidate import STRENGTH_GAMES, GateTest, Measurement
from moonhollow.learning.training.lessons import update_training_lessons
from moonhollow.learning.training.opponent_pool import OpponentPool, other
from moonhollow.learning.training.study import Findings, Mirror, Study
from moonhollow.players.plays import Origin, Play
from moonhollow.records.documents import Document, Format
from moonhollow.rules.boards import Board
from moonhollow.rules.lots import derive
from moonhollow.rules.seats import Side
from moonhollow.stats import Count

AHEAD = 0.56
"""A side that wins this much against the other's latest waits for it to catch up."""
MOST_TURNS = 3
"""How many searches running the side that is behind may have, should it fail to catch up."""

Step: TypeAlias = Mirror | Study | GateTest | Measurement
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
    is_on_scripts: bool = False


@dataclass(frozen=True, slots=True)
class Standing:
    """What the generation in force showed when it played itself."""

    generation: Number
    village_wins: Fraction
    exploits: Mapping[Side, tuple[Play, ...]]
    """What each side could add to beat the other."""

    @property
    def behind(self) -> Side | None:
        if max(self.village_wins, 1 - self.village_wins) < AHEAD:
            return None
        return Side.VILLAGE if self.village_wins < 0.5 else Side.WOLVES


@dataclass(frozen=True, slots=True)
class TrainingState:
    """All that one run of training leaves for the next."""

    stage: TrainingStage | None = None
    games: Count = 0
    """Played in all."""
    owed: Count = 0
    """The games that finished matches have earned, and that are still to be played."""
    standing: Standing | None = None
    findings: Mapping[Side, Findings] = field(default_factory=dict)
    searched: tuple[Side, ...] = ()
    """The sides of the latest searches that were finished."""
    is_hints_turn: bool = True
    is_scripts_turn: bool = False
    """Every other search of the wolves is mostly against scripts. What fools a bot does not fool a
    table that reasons otherwise, while the village's gains carry over unaided."""
    release: Name = field(default_factory=this_release)
    """What another version of the bot found says nothing of this one."""

    def afresh(self) -> "TrainingState":
        return TrainingState(games=self.games, owed=self.owed)

    def pool(self, stage: TrainingStage, store: Store, latest: Generation) -> OpponentPool:
        exploits = self.standing.exploits.get(other(stage.side), ()) if self.standing else ()
        pool = OpponentPool.of(store, latest, stage.side, stage.board, stage.seed, exploits)
        return pool.mostly_scripts() if stage.is_on_scripts else pool


_TRAINING = Format[TrainingState]("training", TrainingState, version=3)


def training_in(store: Store) -> Document[TrainingState]:
    return store.document("training", _TRAINING, TrainingState())


def begin(training: TrainingState, store: Store, board: Board, seed: int) -> TrainingState:
    """With the next stage under way. No two stages of a store share their seeds."""
    latest, standing = store.current(), training.standing
    step: Step
    if standing is None or standing.generation != latest.number:
        side, step = Side.VILLAGE, Mirror()
    elif training.is_hints_turn and (hints := waiting_hints(store)):
        side, step = hints[0].side, GateTest((hints[0],))
        training = replace(training, is_hints_turn=False)
    elif wanted := _unmeasured(store, latest):
        side, step = wanted
    else:
        side = _next_side(standing, training.searched)
        step = Study(training.findings.get(side, Findings()))
        training = replace(training, findings=_without(training.findings, side))
    seed = derive(seed, f"stage/{latest.number}/{store.history.read().count}/{training.games}")
    is_on_scripts = isinstance(step, Study) and side is Side.WOLVES and training.is_scripts_turn
    stage = TrainingStage(side, latest.number, board, seed, step, is_on_scripts)
    return replace(training, stage=stage)


def move_on(
    training: TrainingState, stage: TrainingStage, store: Store, pool: OpponentPool
) -> TrainingState:
    """What follows a step that is over."""
    training, side = replace(training, stage=None), stage.side
    match step := stage.step:
        case Mirror():
            exploits = {
                each: found.plays(each, pool.latest.policy(each).plays)
                for each, found in step.findings.items()
            }
            return replace(training, standing=Standing(stage.incumbent, step.wins.rate, exploits))
        case Study(findings=found):
            findings, known = {**training.findings, side: found}, pool.incumbent.plays
            training = replace(training, findings=findings, is_hints_turn=True)
            if not found.are_enough(side, known):
                return training
            training = replace(training, searched=(*training.searched, side)[-MOST_TURNS:])
            if side is Side.WOLVES:
                findings, is_next = _without(findings, side), not stage.is_on_scripts
                training = replace(training, findings=findings, is_scripts_turn=is_next)
            if plays := found.plays(side, known):
                tested = GateTest(_credited(Idea(side, plays), store))
                return replace(training, stage=replace(stage, step=tested))
        case GateTest() if reason := step.verdict:
            conclude(store, stage, step, reason)
            if reason is TrialReason.BETTER:
                return replace(training, findings=_without(training.findings, side))
    return training


def abandon(training: TrainingState, stage: TrainingStage, store: Store) -> TrainingState:
    """The generation in force is no longer the one that this stage set out to beat."""
    if isinstance(stage.step, GateTest):
        conclude(store, stage, stage.step, TrialReason.OVERTAKEN)
    return training.afresh()


def conclude(store: Store, stage: TrainingStage, tested: GateTest, reason: TrialReason) -> None:
    """It takes several writes. If a kill parts them, calling it again makes the rest."""
    with store.locked():
        history, latest = store.history.read(), store.current()
        if all(trial.evidence.seed != stage.seed for trial in history.trials):
            evidence = TrialEvidence(history.count + 1, tested.score, stage.board.name, stage.seed)
            policy, ideas = latest.policy(stage.side), tested.ideas
            if reason is TrialReason.BETTER and latest.number == stage.incumbent:
                ideas = with_later_sources(ideas, store.hints.read())
                ideas = tuple(chain(*(_credited(idea, store) for idea in ideas)))
                taught = policy.taught(ideas, evidence)
                policy = store.add_generation(stage.side, taught).policy(stage.side)
            is_promoted = policy.trial_seed == stage.seed
            trial = Trial(
                side=stage.side,
                subject=Subject.PLAYS,
                reason=TrialReason.BETTER if is_promoted else reason,
                evidence=evidence,
                incumbent=stage.incumbent,
                generation=policy.since if is_promoted else None,
                sources=latest_sources(*chain(*(idea.sources for idea in ideas))),
                ideas=ideas,
                strangers=tested.strangers,
            )
            store.add_trial(trial)
        update_training_lessons(store)
        for trial in store.history.read().trials:
            if trial.evidence.seed == stage.seed:
                settle_hints(store, trial)


def _credited(idea: Idea, store: Store) -> tuple[Idea, ...]:
    if idea.origin is not Origin.SEARCH:
        return (idea,)
    return credited(idea.side, idea.plays, [*shown_ideas(store), *store.hints.read()])


def _next_side(standing: Standing, searched: tuple[Side, ...]) -> Side:
    """The side that is behind, and otherwise each in turn."""
    if standing.behind and searched != (standing.behind,) * MOST_TURNS and searched:
        return standing.behind
    return other(searched[-1]) if searched else Side.WOLVES


def _without(findings: Mapping[Side, Findings], side: Side) -> dict[Side, Findings]:
    return {each: found for each, found in findings.items() if each is not side}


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
