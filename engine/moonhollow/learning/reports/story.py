"""The story of what the bots have learned: each idea, where it came from, and how it has fared."""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from moonhollow.learning.hints import waiting_hints
from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import Idea, TrialEvidence, TrialOutcome
from moonhollow.learning.training.candidate import GateTest
from moonhollow.learning.training.stages import TrainingStage
from moonhollow.players.plays import Origin
from moonhollow.rules.seats import Side

DROPPED_TOLD = 5


class Fate(StrEnum):
    ON_TRIAL = auto()
    LEARNED = auto()
    WAITING = auto()
    DROPPED = auto()


class Chapter(NamedTuple):
    idea: Idea
    fate: Fate
    evidence: TrialEvidence | None = None


def story_of(store: Store, stage: TrainingStage | None) -> list[Chapter]:
    """What is on trial, what is in force, what waits, and the hints that lately failed."""
    latest = store.current()
    learned = [each for side in Side for each in latest.policy(side).ideas]
    # What came from someone's play is the better story, however much search has found since.
    learned.sort(key=lambda each: (each.idea.origin is Origin.SEARCH, -each.evidence.trial))
    on_trial = ideas_on_trial(stage)
    gists = [idea.gist for idea in on_trial]
    waiting = [hint for hint in waiting_hints(store) if hint.gist not in gists]
    gists += [idea.gist for idea in (*waiting, *(each.idea for each in learned))]
    dropped = [each for each in _dropped(store) if each.idea.gist not in gists]
    return [
        *(Chapter(idea, Fate.ON_TRIAL) for idea in on_trial),
        *(Chapter(each.idea, Fate.LEARNED, each.evidence) for each in learned),
        *(Chapter(idea, Fate.WAITING) for idea in waiting),
        *dropped[:DROPPED_TOLD],
    ]


def ideas_on_trial(stage: TrainingStage | None) -> tuple[Idea, ...]:
    return stage.step.ideas if stage and isinstance(stage.step, GateTest) else ()


def _dropped(store: Store) -> Iterator[Chapter]:
    for trial in reversed(store.history.read().trials):
        for idea in trial.ideas if trial.outcome is TrialOutcome.REJECTED else ():
            if idea.origin is not Origin.SEARCH:
                yield Chapter(idea, Fate.DROPPED, trial.evidence)
