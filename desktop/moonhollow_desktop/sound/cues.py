"""Which sound goes with which event. Only what the whole table sees, or a card dealt, has one."""

from collections.abc import Mapping
from enum import StrEnum, auto

from moonhollow.rules import events as ev


class SoundCue(StrEnum):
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


_CUES: Mapping[type[ev.Event], SoundCue] = {
    ev.MatchBegan: SoundCue.DEAL,
    ev.RoleDealt: SoundCue.CARD,
    ev.RoleShown: SoundCue.CARD,
    ev.NightFell: SoundCue.DUSK,
    ev.DayBroke: SoundCue.DAWN,
    ev.SheriffElected: SoundCue.BADGE,
    ev.BadgePassed: SoundCue.BADGE,
    ev.BallotCounted: SoundCue.BALLOTS,
    ev.Exiled: SoundCue.DEATH,
    ev.Shot: SoundCue.SHOT,
    ev.SelfDestructed: SoundCue.SHOT,
    ev.Taken: SoundCue.DEATH,
    ev.Followed: SoundCue.DEATH,
    ev.Duelled: SoundCue.SHOT,
    ev.Challenged: SoundCue.CARD,
    ev.Pardoned: SoundCue.CARD,
    ev.MatchEnded: SoundCue.ENDING,
}


def cue_for(event: ev.Event) -> SoundCue | None:
    return SoundCue.DEATH if isinstance(event, ev.Dawn) and event.dead else _CUES.get(type(event))
