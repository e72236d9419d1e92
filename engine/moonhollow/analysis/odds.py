"""The odds: each side's chance through a match, by the value, with the true deal."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import fmean

from moonhollow.analysis.decisions import tells_for
from moonhollow.analysis.timeline import Timeline
from moonhollow.lookahead.course import course_of
from moonhollow.lookahead.foresight import Foresight
from moonhollow.lookahead.scene import Scene, Time
from moonhollow.lookahead.third_sides import third_side_chances
from moonhollow.lookahead.value import shipped_value
from moonhollow.lookahead.worlds import Worlds
from moonhollow.records.stored_events import blaming_the_file
from moonhollow.rules import events as ev
from moonhollow.rules.boards import Role
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.seats import Seat, Side
from moonhollow.talk.claims import Claims
from moonhollow.text.errors import InputError

LEAST_SWING = 0.15


@dataclass(frozen=True, slots=True)
class Odds:
    """The chances at one moment of a match."""

    event: int
    """How many of the match's events had happened."""
    village: float
    """If one of the two sides wins."""
    thirds: Mapping[ev.Winner, float] = field(default_factory=dict)

    @property
    def sides(self) -> tuple[ev.Winner, ...]:
        return ev.Winner.VILLAGE, ev.Winner.WOLVES, *self.thirds

    def of(self, side: ev.Winner) -> float:
        if side in self.thirds:
            return self.thirds[side]
        share = self.village if side == ev.Winner.VILLAGE else 1 - self.village
        return share * (1 - sum(self.thirds.values()))


@dataclass(frozen=True, slots=True)
class TurningPoint:
    """A swing in the odds from one moment to the next."""

    before: Odds
    after: Odds

    @property
    def gainer(self) -> ev.Winner:
        return max(self.after.sides, key=self.gain_of)

    def gain_of(self, side: ev.Winner) -> float:
        return self.after.of(side) - self.before.of(side)


def odds_of(timeline: Timeline) -> list[Odds]:
    """From the deal to the result. Empty while it keeps its secrets, or if it is out of order."""
    if timeline.is_open:
        with suppress(InputError), blaming_the_file(timeline.record):
            return list(_course(timeline))
    return []


def turning_points(odds: Sequence[Odds]) -> list[TurningPoint]:
    """The swings that are too large to be the value's own error, in order."""
    swings = (TurningPoint(before, after) for before, after in pairwise(odds))
    return [swing for swing in swings if swing.gain_of(swing.gainer) >= LEAST_SWING]


def chapter_of(timeline: Timeline, point: TurningPoint) -> ev.Event:
    """The night or day whose moves made it. A night's outcome shows only at daybreak."""
    place = timeline.place_at(point.after.event)
    return timeline.chapter_of(place - isinstance(timeline.event(place), ev.DayBroke))


def _course(timeline: Timeline) -> Iterator[Odds]:
    events, deal = timeline.events, tuple(timeline.roles[seat] for seat in timeline.board.seats)
    lovers = next((event.lovers for event in events if isinstance(event, ev.LoversMet)), ())

    def thirds(alive: Collection[Seat], *, is_day: bool) -> Mapping[ev.Winner, float]:
        return third_side_chances(timeline.board, deal, lovers, alive, is_day=is_day)

    odds = Odds(1, _at_the_deal(events[0], deal), thirds(timeline.board.seats, is_day=False))
    yield odds
    for moment in course_of(events, deal, tells_for(timeline.record.header)):
        event = events[moment.event]
        happened = moment.event + (type(event) not in (ev.FloorOpened, ev.BallotCounted))
        others = thirds(moment.alive, is_day=moment.time is not Time.DUSK)
        if isinstance(event, ev.Exiled) and deal[event.seat - 1].spec.wins_by_exile:
            others = {side: side is ev.Winner.JESTER for side in others}
        odds = Odds(happened, moment.chance(shipped_value()), others)
        yield odds
    if (result := timeline.record.result) and (won := result.winner) in odds.sides:
        village = odds.village if won in odds.thirds else won is ev.Winner.VILLAGE
        yield Odds(len(events), float(village), {side: side is won for side in odds.thirds})


def _at_the_deal(began: ev.Event, deal: tuple[Role, ...]) -> float:
    """The pack's first attack is blind."""
    known = Knowledge.of([began, ev.NightFell(1)])
    good = [seat for seat, role in enumerate(deal, 1) if not role.is_wolf]
    scene = Scene.of(known, Claims(), dict.fromkeys(known.alive, 1 - len(good) / len(deal)))
    truth = Worlds.known(deal)
    attacks = Foresight(scene, truth, Side.VILLAGE, shipped_value()).attacks
    return fmean(attacks[seat] for seat in good)
