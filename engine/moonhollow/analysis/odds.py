"""The odds: each side's chance through a match, by the value, with the true deal."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from moonhollow.analysis.decisions import tells_for
from moonhollow.analysis.timeline import Timeline
from moonhollow.lookahead.course import course_of
from moonhollow.lookahead.foresight import Foresight
from moonhollow.lookahead.scene import Scene
from moonhollow.lookahead.value import shipped_value
from moonhollow.lookahead.worlds import Worlds
from moonhollow.records.stored_events import blaming_the_file
from moonhollow.rules import events as ev
from moonhollow.rules.boards import Role
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.seats import Side
from moonhollow.talk.claims import Claims
from moonhollow.text.errors import InputError

LEAST_SWING = 0.15
_FINAL = {ev.Winner.VILLAGE: 1.0, ev.Winner.WOLVES: 0.0}


@dataclass(frozen=True, slots=True)
class Odds:
    """The chances at one moment of a match."""

    event: int
    """How many of the match's events had happened."""
    village: float

    def of(self, side: Side) -> float:
        return self.village if side is Side.VILLAGE else 1 - self.village


@dataclass(frozen=True, slots=True)
class TurningPoint:
    """A swing in the odds from one moment to the next."""

    before: Odds
    after: Odds

    @property
    def gainer(self) -> Side:
        return Side.VILLAGE if self.after.village > self.before.village else Side.WOLVES


def odds_of(timeline: Timeline) -> list[Odds]:
    """From the deal to the result. Empty while it keeps its secrets, or if it is out of order."""
    if timeline.is_open:
        with suppress(InputError), blaming_the_file(timeline.record):
            return list(_course(timeline))
    return []


def turning_points(odds: Sequence[Odds]) -> list[TurningPoint]:
    """The swings that are too large to be the value's own error, in order."""
    pairs = pairwise(odds)
    return [TurningPoint(a, b) for a, b in pairs if abs(b.village - a.village) >= LEAST_SWING]


def chapter_of(timeline: Timeline, point: TurningPoint) -> ev.Event:
    """The night or day whose moves made it. A night's outcome shows only at daybreak."""
    place = timeline.place_at(point.after.event)
    return timeline.chapter_of(place - isinstance(timeline.event(place), ev.DayBroke))


def _course(timeline: Timeline) -> Iterator[Odds]:
    events, deal = timeline.events, tuple(timeline.roles[seat] for seat in timeline.board.seats)
    yield Odds(1, _at_the_deal(events[0], deal))
    for moment in course_of(events, deal, tells_for(timeline.record.header)):
        happened = moment.event + (
            type(events[moment.event]) not in (ev.FloorOpened, ev.BallotCounted)
        )
        yield Odds(happened, moment.chance(shipped_value()))
    if (result := timeline.record.result) and result.winner in _FINAL:
        yield Odds(len(events), _FINAL[result.winner])


def _at_the_deal(began: ev.Event, deal: tuple[Role, ...]) -> float:
    """The pack's first attack is blind."""
    known = Knowledge.of([began, ev.NightFell(1)])
    good = [seat for seat, role in enumerate(deal, 1) if not role.is_wolf]
    scene = Scene.of(known, Claims(), dict.fromkeys(known.alive, 1 - len(good) / len(deal)))
    truth = Worlds.known(deal)
    attacks = Foresight(scene, truth, Side.VILLAGE, shipped_value()).attacks
    return fmean(attacks[seat] for seat in good)
