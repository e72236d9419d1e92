"""Which sound and which music go with which event.

Both follow only what the whole table sees, and a card that is dealt sounds like any other.
"""

from collections.abc import Mapping
from enum import StrEnum, auto

from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow_desktop.sound.moods import Mood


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
    EXILE = auto()
    VILLAGE_WINS = auto()
    WOLVES_WIN = auto()
    ENDING = auto()
    """Any other end of a match."""


_CUES: Mapping[type[ev.Event], SoundCue] = {
    ev.MatchBegan: SoundCue.DEAL,
    ev.RoleDealt: SoundCue.CARD,
    ev.RoleShown: SoundCue.CARD,
    ev.NightFell: SoundCue.DUSK,
    ev.DayBroke: SoundCue.DAWN,
    ev.SheriffElected: SoundCue.BADGE,
    ev.BadgePassed: SoundCue.BADGE,
    ev.BallotCounted: SoundCue.BALLOTS,
    ev.Exiled: SoundCue.EXILE,
    ev.Shot: SoundCue.SHOT,
    ev.SelfDestructed: SoundCue.SHOT,
    ev.Taken: SoundCue.DEATH,
    ev.Followed: SoundCue.DEATH,
    ev.Duelled: SoundCue.SHOT,
    ev.Challenged: SoundCue.CARD,
    ev.Pardoned: SoundCue.CARD,
}
_VERDICTS = {ev.Winner.VILLAGE: SoundCue.VILLAGE_WINS, ev.Winner.WOLVES: SoundCue.WOLVES_WIN}


def cue_for(event: ev.Event) -> SoundCue | None:
    if isinstance(event, ev.MatchEnded):
        return _VERDICTS.get(event.winner, SoundCue.ENDING)
    return SoundCue.DEATH if isinstance(event, ev.Dawn) and event.dead else _CUES.get(type(event))


def mood_for(event: ev.Event) -> Mood | None:
    """None leaves the music as it is. Any public event has one, as a match may resume anywhere."""
    match event:
        case ev.Private():
            return None
        case ev.MatchBegan():
            return Mood.INN
        case ev.NightFell() | ev.RoleCalled():
            return Mood.NIGHT
        case ev.BallotCounted(kind=AskKind.VOTE) | ev.Exiled():
            return Mood.BALLOT
        case ev.FloorOpened(kind=AskKind.DEFEND) | ev.Spoke(kind=AskKind.DEFEND):
            return Mood.BALLOT
        case ev.MatchEnded():
            return Mood.HUSH
    return Mood.DAY


def mood_when_asked(kind: AskKind) -> Mood | None:
    """No event tells that a ballot has opened, but everyone is asked at once."""
    return Mood.BALLOT if kind is AskKind.VOTE else None
