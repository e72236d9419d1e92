"""The characters who can sit at the table. Their names are in the text catalogue."""

from collections.abc import Mapping
from enum import StrEnum, auto
from types import MappingProxyType

from moonhollow.rules.lots import derive, shuffled


class Personality(StrEnum):
    DETECTIVE = auto()
    HOTHEAD = auto()
    BOOKKEEPER = auto()
    JOKER = auto()
    QUIET = auto()
    VETERAN = auto()
    DREAMER = auto()
    FOLLOWER = auto()
    CONTRARIAN = auto()
    CAPTAIN = auto()
    GAMBLER = auto()
    PEACEMAKER = auto()


_TROUPES: Mapping[Personality, tuple[str, ...]] = {
    Personality.DETECTIVE: ("ilse", "lucan"),
    Personality.HOTHEAD: ("bram", "sigrid"),
    Personality.BOOKKEEPER: ("mei", "anselm"),
    Personality.JOKER: ("odo", "tilly"),
    Personality.QUIET: ("wren", "goran"),
    Personality.VETERAN: ("tomas", "agatha"),
    Personality.DREAMER: ("runa", "emil"),
    Personality.FOLLOWER: ("pell", "suki"),
    Personality.CONTRARIAN: ("kasim", "vesna"),
    Personality.CAPTAIN: ("hedda", "jabari"),
    Personality.GAMBLER: ("yuri", "colette"),
    Personality.PEACEMAKER: ("nora", "shen"),
}

CAST: Mapping[str, Personality] = MappingProxyType(
    {character: personality for personality, troupe in _TROUPES.items() for character in troupe}
)

TRAVELLER = "traveller"
"""The character of the person who plays."""


def deal_characters(seed: int) -> list[str]:
    """In seat order: one of each personality, and then the rest for a larger table.

    The lots are their own, so a character says nothing of a role. Personalities are dealt first,
    so a larger cast changes who appears in a seeded match but not how it is played.
    """
    troupes = shuffled(seed, "cast", list(_TROUPES.values()))
    first = [
        troupe[derive(seed, f"troupe/{place}") % len(troupe)]
        for place, troupe in enumerate(troupes)
    ]
    return first + [each for troupe in troupes for each in troupe if each not in first]
