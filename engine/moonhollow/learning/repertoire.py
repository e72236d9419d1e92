"""The tactics and tells, which earlier releases trained: their defaults, and whose each is."""

from collections.abc import Mapping
from functools import cache

from moonhollow.belief.tells import Tells
from moonhollow.players.skills import Level, Playbook, plain_role
from moonhollow.rules.boards import Role
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.seats import Side

_OF_POWER = {
    **dict.fromkeys(("seer_runs", "seer_opens", "checks_suspects"), frozenset({Effect.CHECK})),
    "saves_first_night": frozenset({Effect.HEAL}),
    "strikes": frozenset({Effect.POISON, Effect.SHOOT}),
    "guards_seer": frozenset({Effect.PROTECT}),
}
_OF_SIDE = {
    Side.VILLAGE: {"reveals_power", "hides_power", *_OF_POWER},
    Side.WOLVES: {
        *("poses_as_seer", "poses_in_the_open", "counters_seer", "poses_as_power"),
        *("fakes_wolf_check", "clears_mate", "frames_mate", "shields_mate", "goes_undercover"),
        *("sacrifices_mate", "rallies", "leaves_mate_badge", "attacks_self", "hunts_seer"),
        *("spares_rival", "hunts_powers", "hunts_trusted", "self_destructs"),
    },
}
"""The rest are for anyone at the table."""


@cache
def default_tactics() -> Mapping[str, float]:
    """Generation 0's. Every generation is stored as its difference from these."""
    from moonhollow.players.bot.tactics import TACTICS  # The bot is slow to import.

    return TACTICS


@cache
def default_tells() -> Mapping[str, float]:
    """Generation 0's, at the level that trains."""
    from moonhollow.players.bot.judgement import ABILITIES, shipped_schooling

    return shipped_schooling().tells_at(ABILITIES[Level.CLUB]).as_dict()


def tactics_of(side: Side) -> list[str]:
    theirs = set().union(*(names for other, names in _OF_SIDE.items() if other is not side))
    return [name for name in default_tactics() if name not in theirs]


def is_lesson_for(role: Role, tactic: str) -> bool:
    """Whether a change in this tactic of the role's side is written down as the role's lesson."""
    if tactic in _OF_POWER and role.side is Side.VILLAGE:
        return not role.effects.isdisjoint(_OF_POWER[tactic])
    return role is plain_role(role.side) and tactic in tactics_of(role.side)


def weights_of(changes: Mapping[str, float]) -> dict[str, float]:
    """Every tell's weight: generation 0's, with these changes."""
    return {name: changes.get(name, weight) for name, weight in default_tells().items()}


def tells_with(playbook: Playbook) -> Tells:
    """The same, with the playbook's reads added."""
    reads = ((play.tell, play.weight) for play in playbook.plays if play.tell)
    return Tells.of(weights_of(playbook.tells)).with_reads(reads)


def retired(playbook: Playbook) -> Playbook:
    """What was learned for tactics and tells that today's bot no longer has."""
    return Playbook(
        {name: x for name, x in playbook.tactics.items() if name not in default_tactics()},
        {name: x for name, x in playbook.tells.items() if name not in default_tells()},
    )


def value_of(tactic: str, playbook: Playbook) -> float:
    return playbook.tactics.get(tactic, default_tactics()[tactic])
