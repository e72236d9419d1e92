"""What a bot weighs in each kind of decision.

An option has features, and each feature has two weights. Its *prior* says how much likelier people
are to take such an option, in log-odds. Its *worth* is what it adds to the chance of winning. The
priors here are only where fitting starts, and stay as they are where people's games say nothing.

Two features come from looking ahead. `stake` is the chance of winning after the move, and `merit`
is that chance if the seat were exiled, to the player that the bot presents as.
"""

from collections.abc import Mapping
from enum import StrEnum, auto


class Decision(StrEnum):
    SUSPECT = auto()
    CALL = auto()
    VOTE = auto()
    RALLY = auto()
    CLAIM = auto()
    FALSE_CHECK = auto()
    RUN = auto()
    ELECT = auto()
    BADGE = auto()
    CHECK = auto()
    PROTECT = auto()
    POTION = auto()
    SHOOT = auto()
    ATTACK = auto()
    POSE = auto()
    PART = auto()
    SELF_DESTRUCT = auto()
    DUEL = auto()
    SLEEP = auto()
    CHARM = auto()
    INSPECT = auto()
    BIND = auto()


_EXILE = {
    "suspicion": 4.0,
    "follows_hunches": 0.5,
    "holds_grudges": 0.1,
    "follows_calls": 1.5,
    "follows_sheriff": 0.5,
    "keeps_word": 1.6,
    "named_before": 0.7,
    "fights_rival": 1.2,
    "trusts_checks": 0.6,
    "respects_claims": 1.0,
    "claims_no_power": 0.0,
    "unclaimed": 0.0,
    "argued": 16.0,
    "shields_mate": 0.8,
    "sacrifices_mate": 0.5,
    "agreed_push": 3.0,
}
_STRIKE = {"strikes": -2.0, "suspicion": 4.0, "fights_rival": 0.5, "requested": 0.7}

PRIORS: Mapping[Decision, Mapping[str, float]] = {
    Decision.SUSPECT: _EXILE | {"unheard": -0.5},
    Decision.VOTE: _EXILE | {"keeps_word": 3.0},
    Decision.CALL: {
        "calls_vote": -1.0,
        "call_when_sure": 3.0,
        "call_early": -1.0,
        "call_on_rival": 1.0,
        "call_with_others": 1.0,
        "call_later": 0.5,
    },
    Decision.RALLY: {"rallies": -1.0, "rally_breaks_word": -0.5},
    Decision.CLAIM: {
        "claims_villager": -2.8,
        "villager_in_danger": 3.0,
        "villager_later": 0.0,
        "villager_as_wolf": 0.0,
        "hides_power": -1.5,
        "asked_for_plain": 3.0,
        "seer_opens": 2.5,
        "reveals_power": -1.0,
        "reveal_in_danger": 5.0,
        "reveal_later": 0.5,
        "reveal_with_news": 0.5,
        "reveal_as_shooter": 0.0,
        "poses_as_power": -3.0,
        "pose_in_danger": 3.0,
        "pose_later": 0.0,
        "pose_against_claim": -1.0,
        "pose_while_holder_lives": -1.0,
        "pose_as_shooter": 0.0,
        "pose_is_testable": -1.0,
        "pose_with_own_power": 4.0,
        "counters_seer": 0.5,
    },
    Decision.FALSE_CHECK: {
        "fakes_wolf_check": -0.7,
        "clears_mate": -0.2,
        "frames_mate": -1.3,
        "frames_suspect": 1.0,
        "frames_rival": -0.5,
        "frames_power": -2.0,
        "frames_candidate": 0.0,
        "frames_night_victim": -3.0,
        "clears_candidate": -3.0,
        "checks_the_dead": -1.0,
        "checks_rivals_gold": 0.0,
        "checks_rivals_wolf": 0.0,
    },
    Decision.RUN: {"seer_runs": 6.0, "runs_plain": -1.0, "runs_with_power": 0.0},
    Decision.ELECT: {
        "trust": 4.0,
        "is_seer": 3.0,
        "is_my_seer": 1.0,
        "cleared_me": 0.3,
        "follows_calls": 1.0,
        "shields_mate": 0.3,
    },
    Decision.BADGE: {"trust": 6.0, "cleared_by_me": 2.0, "leaves_mate_badge": 0.0, "tears": 3.6},
    Decision.CHECK: {
        "doubtful": 3.0,
        "checks_suspects": 1.5,
        "requested": 6.0,
        "checks_power": -1.5,
        "checks_neighbour": 0.2,
        "checks_rivals_pick": 0.0,
    },
    Decision.PROTECT: {
        "guards_nobody": 0.0,
        "guards_self": 0.5,
        "trust": 2.0,
        "guards_seer": 1.5,
        "guards_power": 1.0,
        "requested": 1.0,
    },
    Decision.POTION: _STRIKE | {"saves": 1.0, "saves_first_night": 0.5, "saves_trusted": 1.0},
    Decision.SHOOT: _STRIKE | {"strikes": 0.0},
    Decision.ATTACK: {
        "attacks_self": -0.6,
        "hunts_seer": 1.0,
        "spares_rival": 1.5,
        "hunts_powers": 1.0,
        "hunts_witch": 0.0,
        "hunts_shooter": -1.0,
        "hunts_trusted": 2.0,
        "hunts_sheriff": 0.3,
        "hunts_accuser": 0.0,
        "hunts_survivor": 0.0,
        "spoils_story": -3.0,
    },
    Decision.POSE: {
        "poses_as_seer": 2.2,
        "poses_in_the_open": -0.5,
        "poser_is_armed": 1.5,
        "leaves_it_to_others": -4.0,
        "poses_for_wolves": 2.0,
        "poses_to_be_caught": 3.0,
    },
    Decision.PART: {"goes_undercover": -0.6, "second_in_line": 1.4},
    Decision.SELF_DESTRUCT: {"self_destructs": -0.6, "silences_seer": 1.0, "takes_one": -2.0},
    Decision.DUEL: {"duels": -4.0, "suspicion": 3.0, "settles_seers": 1.0, "requested": 1.0},
    Decision.SLEEP: {
        "marks_suspect": 2.0,
        "kills_sleeper": -1.0,
        "requested": 1.0,
        "shelters_seer": 5.0,
        "shelters_power": 2.0,
    },
    Decision.CHARM: {"hunts_powers": 2.0, "hunts_trusted": 1.0},
    Decision.INSPECT: {"unknown": 4.0, "sees_seer": 1.0, "sees_the_doomed": -3.0},
    Decision.BIND: {"binds_self": 3.0},
}

FORESEEN: Mapping[Decision, Mapping[str, float]] = {
    Decision.SUSPECT: {"merit": 0.3, "stake": 1.0},
    Decision.VOTE: {"merit": 0.3, "stake": 1.0},
    Decision.RALLY: {"stake": 0.7},
    Decision.CLAIM: {"stake": 0.7},
    Decision.PROTECT: {"stake": 0.7},
    Decision.POTION: {"stake": 1.0},
    Decision.SHOOT: {"stake": 1.0},
    Decision.ATTACK: {"stake": 0.7},
    Decision.SELF_DESTRUCT: {"stake": 0.5},
    Decision.DUEL: {"stake": 0.5},
    Decision.SLEEP: {"stake": 0.7},
    Decision.CHARM: {"stake": 0.7},
}
"""The worth of looking ahead, before training corrects it. Every other worth starts at nothing."""

PICKS = frozenset({Decision.SUSPECT, Decision.VOTE, Decision.ELECT, Decision.BADGE, Decision.SHOOT})
"""Matters of judgement, in which a poor option is a blunder. The rest are matters of style too."""

BLUFFS: Mapping[Decision, float] = {
    Decision.FALSE_CHECK: 0.2,
    Decision.PART: 0.4,
    Decision.CLAIM: 0.6,
    Decision.PROTECT: 0.5,
}
"""What is left of a bot's greed where the other side could read a habit, so that it mixes."""

COURTESIES = frozenset(
    {
        *("follows_hunches", "argued", "agreed_push", "requested", "asked_for_plain"),
        *("poses_as_seer", "seer_runs", "runs_plain", "self_destructs"),
        *("merit", "attacks_self", "claims_villager", "villager_later", "reveal_later"),
    }
)
"""These are there for the company, so no worth is learned for them.

Left to winning alone, bots would be deaf to argument, claim nothing, never contest the badge, and
vote anyhow where their vote decides nothing. Nor are their priors fitted: people's records count
a villager's manner as a claim, and their packs bite their own far more often than is pleasant.
"""
