"""How each personality takes part in an argument.

Unlike tactics, this is never trained and is the same on both sides, so it cannot betray a role.
"""

from collections.abc import Mapping
from typing import NamedTuple

from moonhollow.players.cast import Personality


class Temper(NamedTuple):
    chatty: float
    """From 0 to 1: how readily it takes the floor unasked."""
    notices: float
    """The chance that it takes in a vote or a passing word, and that it checks a citation."""
    heeds: float
    """How far a true reason moves it. The usual is 1."""
    thorough: float
    """The chance that it lays out a whole pack, or both sides of a duel, where it could."""
    vouches: float
    """The chance that it names a seat that it trusts."""


TEMPERS: Mapping[Personality, Temper] = {
    Personality.DETECTIVE: Temper(0.6, 0.9, 1.0, 0.9, 0.5),
    Personality.HOTHEAD: Temper(0.9, 0.6, 0.8, 0.4, 0.2),
    Personality.BOOKKEEPER: Temper(0.5, 0.95, 1.0, 0.7, 0.8),
    Personality.JOKER: Temper(0.7, 0.65, 1.0, 0.4, 0.6),
    Personality.QUIET: Temper(0.15, 0.9, 1.0, 0.1, 0.25),
    Personality.VETERAN: Temper(0.45, 0.85, 0.9, 0.7, 0.5),
    Personality.DREAMER: Temper(0.35, 0.55, 1.0, 0.25, 0.6),
    Personality.FOLLOWER: Temper(0.4, 0.6, 1.3, 0.15, 0.6),
    Personality.CONTRARIAN: Temper(0.8, 0.8, 0.7, 0.55, 0.4),
    Personality.CAPTAIN: Temper(0.8, 0.75, 1.0, 0.8, 0.6),
    Personality.GAMBLER: Temper(0.55, 0.7, 1.1, 0.5, 0.5),
    Personality.PEACEMAKER: Temper(0.5, 0.75, 1.2, 0.2, 0.95),
}
