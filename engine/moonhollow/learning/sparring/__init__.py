"""Opponents who are no kin of the bots: a partner that plays as people do, and scripts."""

from moonhollow.learning.sparring.motley import Motley
from moonhollow.learning.sparring.partner import LIKE_PEOPLE, Partner
from moonhollow.learning.sparring.script import Script
from moonhollow.learning.sparring.styles import Brawler, Crowd, League, Lurker

STYLES: dict[str, type[Script]] = {
    style.__name__: style for style in (League, Crowd, Lurker, Brawler)
}

__all__ = [
    "LIKE_PEOPLE",
    "STYLES",
    "Brawler",
    "Crowd",
    "League",
    "Lurker",
    "Motley",
    "Partner",
    "Script",
]
