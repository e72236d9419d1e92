"""When a feed moves on: how long each event stays, and how long a night seems to last."""

from collections.abc import Callable, Mapping, Sequence
from math import inf

from moonhollow.records.settings import Pace
from moonhollow.rules import events as ev
from moonhollow.rules.boards import Role
from moonhollow.rules.night import PACK, WOLF_TALK_ROUNDS
from moonhollow.rules.seats import Seat
from moonhollow.rules.views import Viewpoint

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


def takes_the_stage(event: ev.Event, viewpoint: Viewpoint) -> bool:
    """Whether the viewer is given time to look at it."""
    match event:
        case ev.RoleDealt():
            return event.seat == viewpoint
        case ev.CandidatesStood():
            return bool(event.candidates)
    return not isinstance(event, ev.Decided | ev.Departed)


def seconds_on_stage(
    event: ev.Event, pace: Pace, viewer: Seat | None, motives: Mapping[Seat, str]
) -> float:
    """It depends only on what the viewer sees, such as the motive shown beside a speech."""
    seconds = _SECONDS.get(type(event), _USUAL_SECONDS)
    if isinstance(event, ev.Spoke | ev.WolfSpoke):
        if event.seat == viewer:
            return 1.2
        text = event.speech.text + motives.get(event.seat, "")
        seconds = 1.8 + len(text.encode()) / _BYTES_A_SECOND
    if pace is Pace.MANUAL and isinstance(event, ev.Spoke | ev.WolfSpoke | ev.BallotCounted):
        return inf
    return seconds * _STRETCH[pace]


class NightDelay:
    """Holds one viewer's night for as long as if a slow player held every role in it.

    Otherwise a wait at "The Witch wakes" would tell that she lives, and that a model, an agent
    or a person plays her. The calls are held until daybreak or the viewer's own turn, and then
    come together.
    """

    def __init__(
        self,
        log: Sequence[ev.Event],
        shown: int,
        decision_seconds: Callable[[], float],
        *,
        roles_overlap: bool,
    ) -> None:
        """Roles overlap where the slow seats are all models, which are asked ahead."""
        self._log = log
        self._decision_seconds = decision_seconds
        self._roles_overlap = roles_overlap
        mornings = (i for i, event in enumerate(log) if isinstance(event, ev.DayBroke))
        self._released = max([shown, *mornings])
        self._called_at: dict[int, float] = {}
        """When each call was made, by its place in the log."""
        self._noted = self._released

    def note_time(self, now: float) -> None:
        """Call it whenever the log has grown."""
        for place in range(self._noted, len(self._log)):
            if isinstance(self._log[place], ev.RoleCalled):
                self._called_at[place] = now
        self._noted = len(self._log)

    def holds(self, place: int) -> bool:
        return place >= self._released and isinstance(self._log[place], ev.RoleCalled)

    def release(self, place: int, *, viewer_is_asked: bool) -> float | None:
        """The time at which the calls from this place on may be shown, once that is known."""
        log = self._log
        morning = next((i for i in range(place, len(log)) if type(log[i]) is ev.DayBroke), None)
        if morning is None and not viewer_is_asked:
            return None
        self._released = morning or len(log)
        done = [e.role for e in log[place : self._released] if isinstance(e, ev.RoleCalled)]
        if morning is None:
            done.pop()
        decisions = max(bool(done), sum(map(self._decisions_in_a_row, done)))
        return self._called_at[place] + decisions * self._decision_seconds()

    def _decisions_in_a_row(self, role: Role) -> int:
        if role is PACK:
            return WOLF_TALK_ROUNDS + 1
        needs_the_victim = any(ability.act for ability in role.spec.abilities)
        return int(needs_the_victim or not self._roles_overlap)
