"""Rules of thumb. Nothing says that one is right: the play-outs vote on it, match by match."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from moonhollow.analysis.decisions import Decision
from moonhollow.rules.answers import Move


class Maxim(StrEnum):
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
    """The bots' tactic that a maxim would move, and which way."""

    tactic: str
    more: bool


LEVERS = {
    Maxim.VOTE_LIKELIEST: Lever("follows_hunches", more=False),
    Maxim.VOTE_TOGETHER: Lever("follows_calls", more=True),
    Maxim.SPARE_LONE_CLAIM: Lever("respects_claims", more=True),
    Maxim.ELECT_TRUSTED: Lever("follows_hunches", more=False),
    Maxim.SEER_RUNS: Lever("seer_runs", more=True),
    Maxim.REPORT_CHECKS: Lever("seer_opens", more=True),
    Maxim.CHECK_DOUBTFUL: Lever("checks_suspects", more=False),
    Maxim.STAY_HIDDEN: Lever("reveals_power", more=False),
    Maxim.SAVE_FIRST_NIGHT: Lever("saves_first_night", more=True),
    Maxim.SAVE_TRUSTED: Lever("save_bar", more=True),
    Maxim.POISON_LIKELY: Lever("poison_bar", more=False),
    Maxim.HOLD_POISON: Lever("poison_bar", more=True),
    Maxim.SHOOT_LIKELY: Lever("shoot_bar", more=False),
    Maxim.HOLD_FIRE: Lever("shoot_bar", more=True),
    Maxim.PROTECT_SEER: Lever("guards_seer", more=True),
    Maxim.POSE_AS_SEER: Lever("poses_as_seer", more=True),
    Maxim.POSE_WHEN_PRESSED: Lever("poses_as_power", more=True),
    Maxim.DROP_LOST_MATE: Lever("sacrifices_mate", more=True),
    Maxim.JOIN_THE_WAGON: Lever("swings_vote", more=True),
    Maxim.HUNT_SEER: Lever("hunts_seer", more=True),
    Maxim.FINISH_A_GROUP: Lever("hunts_last", more=True),
    Maxim.SPARE_THE_PACK: Lever("attacks_self", more=False),
    Maxim.STAY_AT_TABLE: Lever("self_destructs", more=False),
}


@dataclass(frozen=True, slots=True)
class Dilemma:
    """A decision that heeded a maxim or broke it, with a move that would have done the other."""

    decision: Decision
    maxim: Maxim
    heeded: bool
    alternative: Move
    stake: float
    """A guess at how much hung on it, to choose what is worth playing out."""
