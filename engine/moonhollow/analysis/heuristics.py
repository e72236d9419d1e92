"""Rules of thumb. Nothing says that one is right: the play-outs vote on it, match by match."""

from dataclasses import dataclass
from enum import StrEnum, auto

from moonhollow.analysis.decisions import Decision
from moonhollow.players.plays import Cue, Play, Target, Verb
from moonhollow.rules.answers import Move


class Heuristic(StrEnum):
    """A rule of thumb that a decision can heed or break."""

    VOTE_LIKELIEST = auto()
    VOTE_TOGETHER = auto()
    SPARE_LONE_CLAIM = auto()
    ELECT_TRUSTED = auto()
    BADGE_TO_TRUSTED = auto()
    SEER_RUNS = auto()
    REPORT_CHECKS = auto()
    CHECK_DOUBTFUL = auto()
    CLAIM_WHEN_PRESSED = auto()
    STAY_HIDDEN = auto()
    SAVE_FIRST_NIGHT = auto()
    SAVE_TRUSTED = auto()
    POISON_LIKELY = auto()
    HOLD_POISON = auto()
    SHOOT_LIKELY = auto()
    HOLD_FIRE = auto()
    PROTECT_SEER = auto()
    POSE_AS_SEER = auto()
    POSE_WHEN_PRESSED = auto()
    DROP_LOST_MATE = auto()
    JOIN_THE_WAGON = auto()
    HUNT_SEER = auto()
    FINISH_A_GROUP = auto()
    SPARE_THE_PACK = auto()
    STAY_AT_TABLE = auto()


AS_PLAYS = {
    Heuristic.VOTE_LIKELIEST: Play(Verb.EXILE, Target.MOST_SUSPECTED, (), 2),
    Heuristic.SPARE_LONE_CLAIM: Play(Verb.EXILE, Target.POWER, (), -2),
    Heuristic.ELECT_TRUSTED: Play(Verb.ELECT, Target.MOST_TRUSTED, (), 2),
    Heuristic.BADGE_TO_TRUSTED: Play(Verb.PASS_BADGE, Target.MOST_TRUSTED, (), 2),
    Heuristic.CHECK_DOUBTFUL: Play(Verb.CHECK, Target.MOST_SUSPECTED, (), -2),
    Heuristic.STAY_HIDDEN: Play(Verb.REVEAL, "", (), -2),
    Heuristic.SAVE_FIRST_NIGHT: Play(Verb.SAVE, "", (Cue.FIRST_DAY,), 2),
    Heuristic.POISON_LIKELY: Play(Verb.POISON, "", (), 2),
    Heuristic.HOLD_POISON: Play(Verb.POISON, "", (), -2),
    Heuristic.SHOOT_LIKELY: Play(Verb.SHOOT, "", (), 2),
    Heuristic.HOLD_FIRE: Play(Verb.SHOOT, "", (), -2),
    Heuristic.PROTECT_SEER: Play(Verb.PROTECT, Target.SEER, (), 2),
    Heuristic.POSE_AS_SEER: Play(Verb.CLAIM_SEER, "", (), 2),
    Heuristic.DROP_LOST_MATE: Play(Verb.EXILE, Target.PACKMATE, (Cue.MATE_ACCUSED,), 2),
    Heuristic.JOIN_THE_WAGON: Play(Verb.RALLY, "", (), 2),
    Heuristic.HUNT_SEER: Play(Verb.ATTACK, Target.SEER, (), 2),
    Heuristic.SPARE_THE_PACK: Play(Verb.ATTACK, Target.ONESELF, (), -2),
    Heuristic.STAY_AT_TABLE: Play(Verb.SELF_DESTRUCT, "", (), -2),
}
"""The rules of thumb that a play can state."""


@dataclass(frozen=True, slots=True)
class Dilemma:
    """A decision that heeded or broke a heuristic, with a move that would have done the other."""

    decision: Decision
    heuristic: Heuristic
    heeded: bool
    alternative: Move
    stake: float
    """A guess at how much hung on it, to choose what is worth playing out."""
