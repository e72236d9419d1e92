"""How long each event stays on the stage. It depends only on what the viewer sees."""

from math import inf

from moonhollow.records.settings import Pace
from moonhollow.rules import events as ev
from moonhollow.rules.seats import Seat
from moonhollow_desktop.table.shown import ShownSoFar

_STRETCH = {Pace.MANUAL: 1.0, Pace.RELAXED: 1.4, Pace.NORMAL: 1.0, Pace.BRISK: 0.65}
_SECONDS: dict[type[ev.Event], float] = {
    ev.RoleDealt: 7,
    ev.PackMet: 4,
    ev.NightFell: 1.8,
    ev.DayBroke: 1.5,
    ev.RoleCalled: 1.8,
    ev.Checked: 4,
    ev.Dawn: 3.5,
    ev.BidsShown: 4.5,
    ev.BallotCounted: 7,
    ev.Shot: 4,
    ev.SelfDestructed: 4,
    ev.MatchEnded: 4.5,
}
_USUAL_SECONDS = 2.6
_BYTES_A_SECOND = 19
"""In UTF-8, about 200 English words or 380 Chinese characters a minute."""


def takes_the_stage(event: ev.Event, shown: ShownSoFar) -> bool:
    if isinstance(event, ev.RoleDealt):
        return event.seat == shown.seat
    return not isinstance(event, ev.Decided) and bool(shown.narrator.tell(event))


def seconds_on_stage(event: ev.Event, shown: ShownSoFar, pace: Pace, person: Seat | None) -> float:
    seconds = _SECONDS.get(type(event), _USUAL_SECONDS)
    if isinstance(event, ev.Spoke | ev.WolfSpoke):
        if event.seat == person:
            return 1.2
        text = event.speech.text + shown.motives.get(event.seat, "")
        seconds = 1.8 + len(text.encode()) / _BYTES_A_SECOND
    if pace is Pace.MANUAL and isinstance(event, ev.Spoke | ev.WolfSpoke | ev.BallotCounted):
        return inf
    return seconds * _STRETCH[pace]
