"""The order of training: search for a candidate, test it, vet it, promote it, measure it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, TypeAlias

from pydantic import Field

from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import Fraction, Outcome, Reason, Subject, Trial
from moonhollow.learning.store.files import Document, Format
from moonhollow.learning.store.generations import Generation, Number
from moonhollow.learning.training.candidate import Testing, Vetting
from moonhollow.learning.training.gate import verdict
from moonhollow.learning.training.hints import hints_in
from moonhollow.learning.training.measuring import Measuring, unmeasured
from moonhollow.learning.training.opponent_pool import Ground, other
from moonhollow.learning.training.promotion import conclude
from moonhollow.learning.training.refit import REAL_MATCHES, Studying
from moonhollow.learning.training.spsa import Lean, Probing, faded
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


Drill: TypeAlias = Probing | Studying | Testing | Vetting | Measuring
"""A drill is a value that can be saved at any moment. `tasks` gives the rest of a round, or nothing
when the drill is over, and `after` takes their results in order. It decides only between rounds,
so nothing depends on how many workers there are, or on where it was interrupted."""


@dataclass(frozen=True, slots=True)
class Stage:
    side: Side
    incumbent: Number
    board: Board
    seed: int
    drill: Annotated[Drill, Field(discriminator="kind")]

    def ground(self, store: Store, latest: Generation) -> Ground:
        return Ground.of(store, latest, self.side, self.board, self.seed)


@dataclass(frozen=True, slots=True)
class Training:
    """All that one spell of training leaves for the next."""

    stage: Stage | None = None
    games: Count = 0
    """Played in all."""
    leans: Mapping[Side, Mapping[str, Lean]] = field(default_factory=dict)
    mirror: Mapping[Side, Fraction] = field(default_factory=dict)
    """Each side's win rate against the other, when last seen."""


_TRAINING = Format[Training]("training", Training)


def training_in(store: Store) -> Document[Training]:
    return store.document("training", _TRAINING, Training())


def begin(training: Training, store: Store, board: Board, seed: int) -> Training:
    """With the next stage under way. No two stages of a store share their seeds."""
    latest, history = store.current(), store.history.read()
    drill: Drill
    if wanted := unmeasured(store, latest):
        side, drill = wanted
    else:
        side, subject = _next_search(history.trials, training.mirror)
        if subject is Subject.TACTICS:
            drill = Probing(training.leans.get(side, {}))
        else:
            folder = Library(store.data_folder).folder.absolute()
            drill = Studying(tuple(folder / f"{m}.jsonl" for m in store.reviewed()[-REAL_MATCHES:]))
    seed = derive(seed, f"stage/{latest.number}/{history.count}/{training.games}")
    return replace(training, stage=Stage(side, latest.number, board, seed, drill))


def move_on(training: Training, stage: Stage, store: Store, ground: Ground) -> Training:
    """What follows a drill that is over."""
    following: Testing | Vetting | None = None
    match drill := stage.drill:
        case Probing():
            following = Testing(drill.candidate(ground, hints_in(store).read()))
            leans = {**training.leans, stage.side: faded(drill.leans, following.candidate)}
            training = replace(training, leans=leans)
        case Studying():
            following = Testing(drill.candidate(ground))
        case Testing() if (reason := verdict(drill.score)) and reason is not Reason.BETTER:
            conclude(store, ground, stage.incumbent, drill, reason)
        case Testing():
            following = Vetting(drill)
        case Vetting():
            tested, reason = drill.tested, drill.verdict(ground)
            conclude(store, ground, stage.incumbent, tested, reason)
            if reason is Reason.BETTER:
                rates = {stage.side: drill.wins.rate, other(stage.side): 1 - drill.wins.rate}
                training = replace(training, mirror=rates)
            elif tested.halvings < MAX_HALVINGS:
                following = Testing(tested.candidate.halved(ground.incumbent), tested.halvings + 1)
                stage = replace(stage, seed=derive(stage.seed, "halved"))
    return replace(training, stage=replace(stage, drill=following) if following else None)


def abandon(training: Training, stage: Stage, store: Store) -> Training:
    """The generation in force is no longer the one that this stage set out to beat."""
    tested = stage.drill.tested if isinstance(stage.drill, Vetting) else stage.drill
    if isinstance(tested, Testing):
        for incumbent in store.generations([stage.incumbent]):
            ground = stage.ground(store, incumbent)
            conclude(store, ground, stage.incumbent, tested, Reason.OVERTAKEN)
    return Training(games=training.games)


def _next_search(trials: tuple[Trial, ...], mirror: Mapping[Side, float]) -> tuple[Side, Subject]:
    """The searches take turns, and one that has lately failed waits longer for its next."""
    recent = [trial for trial in trials if trial.subject is not Subject.LESSON][-_MEMORY:]

    def spent(search: tuple[Side, Subject]) -> int:
        own = [trial for trial in recent if (trial.side, trial.subject) == search]
        return sum(1 if trial.outcome is Outcome.ACCEPTED else 2 for trial in own)

    return min(
        (s for s in _SEARCHES if mirror.get(s[0], 0) < AHEAD), key=spent, default=_SEARCHES[0]
    )
