"""Leanings: what a personality, or a tactic that was learned, adds to the prior of a feature."""

from collections.abc import Mapping
from math import log

from moonhollow.players.cast import Personality

_WEIGHTS = {
    "follows_calls": 0.35,
    "follows_sheriff": 0.3,
    "follows_hunches": 0.17,
    "holds_grudges": 0.03,
    "keeps_word": 0.32,
    "fights_rival": 0.35,
    "trusts_checks": 0.15,
    "respects_claims": 0.25,
    "checks_suspects": 0.7,
    "shields_mate": 0.25,
    "hunts_seer": 0.35,
    "spares_rival": 0.5,
    "hunts_powers": 0.1,
    "hunts_trusted": 0.5,
}
_CHANCES = {
    "calls_vote": 0.9,
    "claims_villager": 0.08,
    "runs_plain": 0.2,
    "seer_runs": 0.96,
    "seer_opens": 0.85,
    "reveals_power": 0.35,
    "hides_power": 0.04,
    "saves_first_night": 0.88,
    "strikes": 0.5,
    "guards_seer": 0.75,
    "poses_as_seer": 0.85,
    "poses_in_the_open": 0.45,
    "counters_seer": 0.6,
    "poses_as_power": 0.4,
    "fakes_wolf_check": 0.32,
    "clears_mate": 0.33,
    "frames_mate": 0.08,
    "goes_undercover": 0.75,
    "sacrifices_mate": 0.4,
    "leaves_mate_badge": 0.4,
    "attacks_self": 0.1,
    "self_destructs": 0.25,
    "rallies": 0.5,
}
TACTICS: Mapping[str, float] = _WEIGHTS | _CHANCES
"""The features that training may lean on. A store keeps each as a number from 0 to 1, and these
are the numbers that mean no leaning. A weight leans in proportion, and a chance by its log-odds."""
_PER_WEIGHT = 4.0
_SURE = 1e-3

BENDS: Mapping[Personality, Mapping[str, float]] = {
    Personality.DETECTIVE: {"follows_hunches": -0.4, "follows_calls": -0.4, "suspicion": 0.5},
    Personality.HOTHEAD: {
        "holds_grudges": 0.6,
        "calls_vote": 1.2,
        "strikes": 0.8,
        "self_destructs": 1.3,
        "fakes_wolf_check": 0.6,
    },
    Personality.BOOKKEEPER: {"follows_hunches": -0.45, "keeps_word": 0.5, "trusts_checks": 0.3},
    Personality.JOKER: {"runs_plain": 1.0, "follows_hunches": 0.2, "poses_as_power": 1.0},
    Personality.QUIET: {
        "runs_plain": -2.0,
        "calls_vote": -0.8,
        "claims_villager": -1.0,
        "goes_undercover": 1.0,
    },
    Personality.VETERAN: {"holds_grudges": -0.1, "sacrifices_mate": 0.9, "reveals_power": -0.7},
    Personality.DREAMER: {"follows_hunches": 0.6, "calls_vote": -0.8, "keeps_word": -0.2},
    Personality.FOLLOWER: {
        "follows_calls": 1.4,
        "follows_sheriff": 0.5,
        "runs_plain": -1.5,
        "claims_villager": 1.2,
    },
    Personality.CONTRARIAN: {"follows_calls": -1.4, "runs_plain": 0.4, "goes_undercover": 0.6},
    Personality.CAPTAIN: {"runs_plain": 1.8, "calls_vote": 1.2, "reveals_power": 0.9},
    Personality.GAMBLER: {
        "strikes": 0.8,
        "guards_seer": -1.0,
        "attacks_self": 1.0,
        "frames_mate": 0.9,
        "fakes_wolf_check": 0.4,
    },
    Personality.PEACEMAKER: {"holds_grudges": -0.1, "calls_vote": -0.8, "strikes": -0.8},
}


def leanings_of(personality: Personality, tactics: Mapping[str, float]) -> dict[str, float]:
    """In log-odds. An unknown tactic is dropped, so that the playbooks of other versions load."""
    leanings = dict(BENDS[personality])
    for name, value in tactics.items():
        if name in _WEIGHTS:
            leanings[name] = leanings.get(name, 0) + _PER_WEIGHT * (value - _WEIGHTS[name])
        elif name in _CHANCES:
            leanings[name] = leanings.get(name, 0) + _log_odds(value) - _log_odds(_CHANCES[name])
    return leanings


def _log_odds(chance: float) -> float:
    return log((chance + _SURE) / (1 - chance + _SURE))
