"""When a feed moves on: how long each event stays, and how long secret decisions seem to take."""

from collections.abc import Mapping, Sequence
from math import inf
from typing import NamedTuple

from moonhollow.records.settings import Pace
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.night import NIGHT_KINDS, PACK, SECRET_KINDS, WOLF_TALK_ROUNDS
from moonhollow.rules.open_floor import BY_NIGHT
from moonhollow.rules.roles.spec import Effect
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
    ev.Examined: 4,
    ev.Inspected: 4,
    ev.LoversMet: 5,
    ev.Dawn: 3.5,
    ev.BidsShown: 4.5,
    ev.BallotCounted: 7,
    ev.Shot: 4,
    ev.SelfDestructed: 4,
    ev.Taken: 4,
    ev.Duelled: 4.5,
    ev.Pardoned: 4.5,
    ev.Followed: 4,
    ev.MatchEnded: 4.5,
}
MODELS_PACK_REMARKS = 1
"""After each wolf's turn on an open floor. A model speaks again only if it is asked by name."""
SHOT_KINDS = SECRET_KINDS - NIGHT_KINDS
"""What the dying are asked in secret."""
_DEATHS_BY_DAY = ev.Exiled | ev.Shot | ev.SelfDestructed | ev.Taken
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
        # A remark stays in sight while the next is read.
        is_remark = isinstance(event, ev.Spoke) and event.kind is AskKind.REMARK
        seconds = (1.0 if is_remark else 1.8) + len(text.encode()) / _BYTES_A_SECOND
    if pace is Pace.MANUAL and isinstance(event, ev.Spoke | ev.WolfSpoke | ev.BallotCounted):
        return inf
    return seconds * _STRETCH[pace]


class NightRelease(NamedTuple):
    """The held part of a night, which may be shown from a time on."""

    end: int
    """Its place in the log."""
    time: float


class NightDelay:
    """Makes a night last as long as if a slow player held every role in it.

    Otherwise a wait at "The Witch wakes" would tell that she lives, and that a model, an agent or
    a person plays her. A feed holds the calls until daybreak or its own turn, and then shows them
    together. Every feed goes by one schedule, counted from nightfall, since the time for which one
    seat is held is time that the others can see. Only a seat that overruns it shows.

    An agent among quick bots has no such delay: `mcp.seat.Timing.beat` hides their milliseconds.
    """

    def __init__(self, log: Sequence[ev.Event], *, only_models_are_slow: bool) -> None:
        self._log = log
        self._only_models_are_slow = only_models_are_slow
        self._logged_at: list[float] = []
        self._nights: dict[int, tuple[float, float]] = {}
        """By the place of its `NightFell`: when each began, and the seconds for a decision."""

    def note_time(self, now: float) -> None:
        """Call it whenever the log has grown."""
        self._logged_at += [now] * (len(self._log) - len(self._logged_at))

    @property
    def has_night_begun(self) -> bool:
        return self._nightfall(len(self._log)) in self._nights

    def begin_night(self, now: float, decision_seconds: float) -> None:
        self._nights[self._nightfall(len(self._log))] = now, decision_seconds

    def release_from(self, place: int, *, viewer_is_asked: bool) -> NightRelease | None:
        """For a feed held at this call or daybreak. None until the match has got far enough."""
        log, nightfall = self._log, self._nightfall(place)
        morning = next((i for i in range(place, len(log)) if type(log[i]) is ev.DayBroke), None)
        if nightfall not in self._nights:  # It was played before the match was continued.
            return NightRelease(morning + 1, 0) if morning else None
        if not (morning or viewer_is_asked):
            return None
        began, seconds = self._nights[nightfall]
        calls = [i for i in range(nightfall, morning or len(log)) if type(log[i]) is ev.RoleCalled]
        done = calls if morning else calls[:-1]
        # The second time counts where the viewer's own turn has overrun the schedule.
        on_schedule = began + seconds * self._decisions_in(done)
        rest = self._logged_at[place] + seconds * self._decisions_in(
            [i for i in done if i >= place]
        )
        return NightRelease(morning + 1 if morning else len(log), max(on_schedule, rest))

    def _nightfall(self, before: int) -> int:
        return next(i for i in reversed(range(before)) if type(self._log[i]) is ev.NightFell)

    @property
    def _pack_decisions(self) -> int:
        """Its talk, and then the attack."""
        began = self._log[0]
        assert isinstance(began, ev.MatchBegan)
        if not began.board.rules.open_floor:
            return WOLF_TALK_ROUNDS + 1
        remarks = MODELS_PACK_REMARKS if self._only_models_are_slow else BY_NIGHT.in_all
        return began.board.wolf_count + remarks + 1

    def _decisions_in(self, calls: Sequence[int]) -> int:
        """How many come one after another. A model that needs no news is asked ahead of need."""
        count = 0
        for event in map(self._log.__getitem__, calls):
            assert isinstance(event, ev.RoleCalled)
            needs_victim = any(ability.aims_at_victim for ability in event.role.spec.abilities)
            needs_news = needs_victim or event.role.spec.in_pack or event.role.can(Effect.BIND)
            takes_a_turn = needs_news or not self._only_models_are_slow
            count += self._pack_decisions if event.role is PACK else takes_a_turn
        return max(count, bool(calls))


def may_bring_a_shot(event: ev.Event) -> bool:
    """Whether, for all that the table knows, someone who has just died is now being asked."""
    is_last_words = isinstance(event, ev.Spoke) and event.kind is AskKind.LAST_WORDS
    is_deadly_dawn = isinstance(event, ev.Dawn) and bool(event.dead)
    return is_last_words or is_deadly_dawn or isinstance(event, _DEATHS_BY_DAY)
