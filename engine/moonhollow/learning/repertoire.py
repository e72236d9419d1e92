"""The tactics as training sees them: whose each is, and how far it may go."""

from collections.abc import Mapping
from dataclasses import asdict

from moonhollow.players.bot import Tactics
from moonhollow.players.skills import Playbook
from moonhollow.rules.boards import Board, Role
from moonhollow.rules.seats import Side

DEFAULTS: Mapping[str, float] = asdict(Tactics())

_OF_ROLE = {
    Role.VILLAGER: ("reveals_power", "hides_power", "badge_bar"),
    Role.SEER: ("seer_runs", "seer_opens", "checks_suspects"),
    Role.WITCH: ("saves_first_night", "save_bar", "poison_bar"),
    Role.HUNTER: ("shoot_bar",),
    Role.GUARD: ("guards_seer",),
    Role.WEREWOLF: (
        *("poses_as_seer", "counters_seer", "poses_as_power", "poses_unprompted"),
        *("fakes_wolf_check", "clears_mate", "frames_mate", "shields_mate", "goes_undercover"),
        *("sacrifices_mate", "swings_vote", "leaves_mate_badge", "attacks_self", "hunts_seer"),
        *("spares_rival", "avoids_guard", "hunts_powers", "hunts_trusted", "hunts_last"),
        *("hears_mates", "self_destructs", "poses_in_the_open"),
    ),
}
"""The rest are for anyone at the table. The villager stands for the village as a whole."""

_ROLES = {name: role for role, names in _OF_ROLE.items() for name in names}
_AGAINST_PROTECTORS = ("guards_seer", "avoids_guard")
_MANNERS = ("talkative", "hears_mates")
"""These are for the person's sake, so winning has no say in them."""

# Left alone, a side learns to say nothing and claim nothing: strong, and dull to play with.
_LIVELY = {
    "poses_as_seer": (0.6, 1.0),
    "poses_in_the_open": (0.5, 1.0),
    "seer_runs": (0.7, 1.0),
    "calls_vote": (0.5, 1.0),
    "vouches": (0.2, 1.0),
    "holds_back": (0.0, 0.2),
    "follows_hunches": (0.02, 1.0),
    "attacks_self": (0.0, 0.35),
}


def role_of(tactic: str, side: Side) -> Role:
    """Whose lesson a change in this tactic is."""
    return _ROLES.get(tactic, Role.VILLAGER if side is Side.VILLAGE else Role.WEREWOLF)


def tactics_of(side: Side) -> list[str]:
    return [name for name in DEFAULTS if role_of(name, side).side is side]


def trainable(side: Side, board: Board) -> list[str]:
    absent = {*_MANNERS, "poses_as_seer" if board.rules.reveal_roles else "poses_in_the_open"}
    if not {Role.GUARD, Role.DOCTOR} & set(board.roles):
        absent.update(_AGAINST_PROTECTORS)
    for role in {Role.SEER, Role.WITCH, Role.HUNTER} - set(board.roles):
        absent.update(_OF_ROLE[role])
    return [name for name in tactics_of(side) if name not in absent]


def value_of(tactic: str, playbook: Playbook) -> float:
    return playbook.tactics.get(tactic, DEFAULTS[tactic])


def within_bounds(tactic: str, value: float) -> float:
    low, high = _LIVELY.get(tactic, (0.0, 1.0))
    return round(min(high, max(low, value)), 2)
