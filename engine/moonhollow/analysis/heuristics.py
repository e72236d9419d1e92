"""Rules of thumb. Nothing says that one is right: the play-outs vote on it, match by match."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from moonhollow.analysis.decisions import Decision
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


class Lever(NamedTuple):
    """The bots' tactic that a heuristic would move, and which way."""

    tactic: str
    more: bool


LEVERS = {
    Heuristic.VOTE_LIKELIEST: Lever("follows_hunches", more=False),
    Heuristic.VOTE_TOGETHER: Lever("follows_calls", more=True),
    Heuristic.SPARE_LONE_CLAIM: Lever("respects_claims", more=True),
    Heuristic.ELECT_TRUSTED: Lever("follows_hunches", more=False),
    Heuristic.SEER_RUNS: Lever("seer_runs", more=True),
    Heuristic.REPORT_CHECKS: Lever("seer_opens", more=True),
    Heuristic.CHECK_DOUBTFUL: Lever("checks_suspects", more=False),
    Heuristic.STAY_HIDDEN: Lever("reveals_power", more=False),
    Heuristic.SAVE_FIRST_NIGHT: Lever("saves_first_night", more=True),
    Heuristic.POISON_LIKELY: Lever("strikes", more=True),
    Heuristic.HOLD_POISON: Lever("strikes", more=False),
    Heuristic.SHOOT_LIKELY: Lever("strikes", more=True),
    Heuristic.HOLD_FIRE: Lever("strikes", more=False),
    Heuristic.PROTECT_SEER: Lever("guards_seer", more=True),
    Heuristic.POSE_AS_SEER: Lever("poses_as_seer", more=True),
    Heuristic.POSE_WHEN_PRESSED: Lever("poses_as_power", more=True),
    Heuristic.DROP_LOST_MATE: Lever("sacrifices_mate", more=True),
    Heuristic.JOIN_THE_WAGON: Lever("rallies", more=True),
    Heuristic.HUNT_SEER: Lever("hunts_seer", more=True),
    Heuristic.SPARE_THE_PACK: Lever("attacks_self", more=False),
    Heuristic.STAY_AT_TABLE: Lever("self_destructs", more=False),
}


@dataclass(frozen=True, slots=True)
class Dilemma:
    """A decision that heeded or broke a heuristic, with a move that would have done the other."""

    decision: Decision
    heuristic: Heuristic
    heeded: bool
    alternative: Move
    stake: float
    """A guess at how much hung on it, to choose what is worth playing out."""
