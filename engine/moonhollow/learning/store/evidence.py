"""The evidence for what is learned: the matches that suggested it, and the trial it passed."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Annotated

from pydantic import Field

from moonhollow.players.plays import Credit, Origin, Play
from moonhollow.rules.seats import Side
from moonhollow.stats import Count, Score

MAX_SOURCES = 12
MAX_TRIALS = 300
MAX_HINTS = 40
MAX_PLAYS = 120
"""For each side."""

Name = Annotated[str, Field(min_length=1, max_length=120)]
Fraction = Annotated[float, Field(ge=0, le=1)]
MatchName = Annotated[str, Field(pattern=r"^[^/\\:\x00-\x1f]{1,200}$")]
"""The name of a file in the library, without `.jsonl`. It can never be a path."""


@dataclass(frozen=True, slots=True)
class MatchMoment:
    """A moment in a real match."""

    match: MatchName
    event: Count | None = None
    """An index into the match's events."""


Sources = Annotated[tuple[MatchMoment, ...], Field(max_length=MAX_SOURCES)]


def latest_sources(*sources: MatchMoment) -> tuple[MatchMoment, ...]:
    """Without repeats, and no more than an entry may keep. Give the oldest first."""
    return tuple(dict.fromkeys(sources))[-MAX_SOURCES:]


@dataclass(frozen=True, slots=True)
class Idea:
    """Plays that were found together, with where. One that waits for its trial is a *hint*."""

    side: Side
    plays: Annotated[tuple[Play, ...], Field(min_length=1, max_length=MAX_PLAYS)]
    origin: Origin = Origin.SEARCH
    sources: Sources = ()
    promise: Annotated[float, Field(ge=0, le=10**6)] = 0
    """How strongly its matches suggest it. It orders the hints, and has no say at the gate."""
    lesson: Name | None = None
    """The id of the model's lesson that it states."""

    @property
    def gist(self) -> tuple[object, ...]:
        """The same for ideas that differ only in situation or in strength."""
        return self.side, *((play.deed, play.weight > 0) for play in self.plays)

    @property
    def credit(self) -> Credit:
        return Credit(self.origin, self.sources[-1].match if self.sources else None)

    @property
    def matches(self) -> set[str]:
        return {source.match for source in self.sources}


Ideas = Annotated[tuple[Idea, ...], Field(max_length=MAX_HINTS)]


@dataclass(frozen=True, slots=True)
class TrialEvidence:
    """The figures of the trial that something went through."""

    trial: Count
    score: Score
    board: Name
    seed: int
    """The trial's matches all follow from it."""
    player: Name = "bot"


class Subject(StrEnum):
    """What a trial tests."""

    PLAYS = auto()
    TACTICS = auto()
    TELLS = auto()
    """This and `TACTICS` are in the record of earlier releases."""
    LESSON = auto()
    """Words in a model's prompt."""


class TrialOutcome(StrEnum):
    ACCEPTED = auto()
    REJECTED = auto()
    UNDECIDED = auto()


class TrialReason(StrEnum):
    """Why a trial ended."""

    BETTER = auto()
    WORSE = auto()
    NO_BETTER = auto()
    RELATIVES_ONLY = auto()
    """It won, but showed no gain against strangers."""
    LOPSIDED = auto()
    DULL = auto()
    """This and `LOPSIDED` are in the record of earlier releases."""
    OUT_OF_GAMES = auto()
    OVERTAKEN = auto()
    """The generation in force changed during the trial."""

    @property
    def outcome(self) -> TrialOutcome:
        if self is TrialReason.BETTER:
            return TrialOutcome.ACCEPTED
        is_open = self in (TrialReason.OUT_OF_GAMES, TrialReason.OVERTAKEN)
        return TrialOutcome.UNDECIDED if is_open else TrialOutcome.REJECTED


@dataclass(frozen=True, slots=True, kw_only=True)
class Trial:
    """One candidate's finished test at the gate."""

    side: Side
    subject: Subject
    reason: TrialReason
    evidence: TrialEvidence
    incumbent: Count
    generation: Count | None = None
    """The generation that it became."""
    tactics: Mapping[Name, tuple[Fraction, Fraction]] = field(default_factory=dict)
    """Each changed tactic, before and after."""
    tells: Count = 0
    """How many weights it changed."""
    lesson: Name | None = None
    sources: Sources = ()
    ideas: Ideas = ()
    strangers: Score | None = None
    """The part of the score that was against opponents who are no kin of the bots."""

    @property
    def outcome(self) -> TrialOutcome:
        return self.reason.outcome


@dataclass(frozen=True, slots=True)
class History:
    """The record of a store's trials."""

    trials: Annotated[tuple[Trial, ...], Field(max_length=MAX_TRIALS)] = ()
    """The latest, oldest first."""
    totals: Mapping[TrialOutcome, Count] = field(default_factory=dict)
    """Of every trial there has been."""

    @property
    def count(self) -> int:
        return sum(self.totals.values())

    def without_the_person(self) -> "History":
        """A trial of the person's ideas that did not pass keeps only its figures."""

        def blank(trial: Trial) -> Trial:
            is_theirs = any(idea.origin is Origin.PERSON for idea in trial.ideas)
            return (
                replace(trial, ideas=(), sources=())
                if is_theirs and not trial.generation
                else trial
            )

        return replace(self, trials=tuple(map(blank, self.trials)))

    def with_trial(self, trial: Trial) -> "History":
        """The trial takes the next number."""
        trial = replace(trial, evidence=replace(trial.evidence, trial=self.count + 1))
        totals = {**self.totals, trial.outcome: self.totals.get(trial.outcome, 0) + 1}
        return History((*self.trials, trial)[-MAX_TRIALS:], totals)
