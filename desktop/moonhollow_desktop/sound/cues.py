"""Which sound goes with which event. Only what the whole table sees, or a card dealt, has one."""

from collections.abc import Mapping
from enum import StrEnum, auto

from moonhollow.rules import events as ev


class Cue(StrEnum):
    """A sound effect, named after its file in assets/sounds."""

    DEAL = auto()
    CARD = auto()
    DUSK = auto()
    DAWN = auto()
    BADGE = auto()
    BALLOTS = auto()
    DEATH = auto()
    SHOT = auto()
    TURN = auto()
    ENDING = auto()


_CUES: Mapping[type[ev.Event], Cue] = {
    ev.MatchBegan: Cue.DEAL,
    ev.RoleDealt: Cue.CARD,
    ev.RoleShown: Cue.CARD,
    ev.NightFell: Cue.DUSK,
    ev.DayBroke: Cue.DAWN,
    ev.SheriffElected: Cue.BADGE,
    ev.BadgePassed: Cue.BADGE,
    ev.BallotCounted: Cue.BALLOTS,
    ev.Exiled: Cue.DEATH,
    ev.Shot: Cue.SHOT,
    ev.SelfDestructed: Cue.SHOT,
    ev.MatchEnded: Cue.ENDING,
}


def cue_for(event: ev.Event) -> Cue | None:
    return Cue.DEATH if isinstance(event, ev.Dawn) and event.dead else _CUES.get(type(event))
