"""Deeds: what one seat did to another in a finished match, as the two would remember it.

A deed is told only where the record leaves no doubt. A victim who was both attacked and poisoned,
for one, was not killed by the pack.
"""

from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from itertools import combinations, permutations
from typing import NamedTuple

from moonhollow.analysis.lies import lies_in
from moonhollow.analysis.saves import saves_in
from moonhollow.analysis.timeline import Timeline
from moonhollow.records.entries import MatchRecord
from moonhollow.rules import events as ev
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import StanceKind, is_charge
from moonhollow.rules.victory import teams_of


class DeedKind(StrEnum):
    """The most memorable first."""

    SOLD_OUT = auto()
    """Voted a packmate out."""
    LOVERS = auto()
    TOOK_ALONG = auto()
    POISONED = auto()
    SHOT = auto()
    DUELLED = auto()
    SAVED = auto()
    """Healed or protected the pack's victim, who lived."""
    RIVALS = auto()
    """Both claimed to be the seer."""
    FOOLED = auto()
    KILLED = auto()
    BADGE = auto()
    UNMASKED = auto()
    """Checked, and found a wolf."""
    VOTED_OUT = auto()
    PACKMATES = auto()
    DEFENDED = auto()
    """Spoke of trusting someone who had been accused that day."""
    GUARDED = auto()
    CLEARED = auto()
    ELECTED = auto()
    BEAT = auto()
    WON_TOGETHER = auto()
    LOST_TOGETHER = auto()

    @property
    def rank(self) -> int:
        return _RANKS[self]

    @property
    def is_mutual(self) -> bool:
        """If so, it makes no difference which of the two is the doer."""
        return self in _MUTUAL


_RANKS = {kind: place for place, kind in enumerate(DeedKind)}
_MUTUAL = {
    DeedKind.LOVERS,
    DeedKind.RIVALS,
    DeedKind.PACKMATES,
    DeedKind.WON_TOGETHER,
    DeedKind.LOST_TOGETHER,
}
_BY_DAY = {ev.Shot: DeedKind.SHOT, ev.Taken: DeedKind.TOOK_ALONG, ev.Duelled: DeedKind.DUELLED}


class Deed(NamedTuple):
    kind: DeedKind
    doer: Seat
    target: Seat
    day: int
    """Or night. A day has the number of the night before it."""


class _Sighting(NamedTuple):
    """A deed, with the places in the log of the one or two events that make it up."""

    kind: DeedKind
    doer: Seat
    target: Seat
    places: tuple[int, ...]


def deeds_in(record: MatchRecord) -> list[Deed]:
    """The most memorable first, and each only once. An unfinished match has none.

    Whatever a stand-in did or met with in the person's seat is left out.
    """
    if (result := record.result) is None:
        return []
    timeline = Timeline(record)
    events, person, minded = timeline.events, record.header.user_seat, record.minded
    sightings = (
        *_at_night(events),
        *(_Sighting(DeedKind.SAVED, act.seat, act.target, (at,)) for at, act in saves_in(events)),
        *_by_day(events),
        *_in_talk(timeline),
        *_by_lies(timeline),
        *_at_the_end(events, result),
    )
    nightfalls = [place for place, event in enumerate(events) if isinstance(event, ev.NightFell)]
    deeds: dict[tuple[DeedKind, Seat, Seat], Deed] = {}
    for kind, doer, target, places in sightings:
        if doer != target and (person not in (doer, target) or minded.isdisjoint(places)):
            day = sum(nightfall <= places[0] for nightfall in nightfalls)
            deeds.setdefault((kind, doer, target), Deed(kind, doer, target, day))
    return sorted(deeds.values(), key=lambda deed: deed.kind.rank)


def _at_night(events: Sequence[ev.Event]) -> Iterator[_Sighting]:
    night: dict[int, ev.Event] = {}
    for place, event in enumerate(events):
        if isinstance(event, ev.PackVoted | ev.PowerUsed) and not isinstance(event, ev.Examined):
            night[place] = event
        elif isinstance(event, ev.Dawn):
            yield from _in_one_night(night, event.dead)
            night = {}


def _in_one_night(night: dict[int, ev.Event], dead: Sequence[Seat]) -> Iterator[_Sighting]:
    acts = night.values()
    victims = {act.target for act in acts if isinstance(act, ev.PackVoted)}
    tended = {a.target for a in acts if isinstance(a, ev.Healed | ev.Poisoned | ev.Protected)}
    asleep = {act.target for act in acts if isinstance(act, ev.Lulled)}
    for place, act in night.items():
        match act:
            case ev.PackVoted(target=int(victim)) if victim in dead and victim not in tended:
                killers = (wolf for wolf, choice in act.votes if choice == victim)
                yield from (_Sighting(DeedKind.KILLED, wolf, victim, (place,)) for wolf in killers)
            case ev.Poisoned() if act.target not in asleep:
                yield _Sighting(DeedKind.POISONED, act.seat, act.target, (place,))
            case ev.Protected() if (
                act.target not in (*dead, *victims) and type(act) is not ev.Lulled
            ):
                yield _Sighting(DeedKind.GUARDED, act.seat, act.target, (place,))
            case ev.Checked():
                kind = DeedKind.UNMASKED if act.is_wolf else DeedKind.CLEARED
                yield _Sighting(kind, act.seat, act.target, (place,))


def _by_day(events: Sequence[ev.Event]) -> Iterator[_Sighting]:
    pack = next((event.pack for event in events if isinstance(event, ev.PackMet)), ())
    votes: ev.Votes = ()
    for place, event in enumerate(events):
        match event:
            case ev.BallotCounted():
                votes = event.votes
            case ev.Exiled(seat=seat):
                for voter in (voter for voter, choice in votes if choice == seat):
                    yield _Sighting(DeedKind.VOTED_OUT, voter, seat, (place,))
                    if voter in pack and seat in pack:
                        yield _Sighting(DeedKind.SOLD_OUT, voter, seat, (place,))
            case ev.SheriffElected(seat=seat):
                voters = (voter for voter, choice in votes if choice == seat)
                yield from (_Sighting(DeedKind.ELECTED, each, seat, (place,)) for each in voters)
            case ev.BadgePassed(heir=int(heir)):
                yield _Sighting(DeedKind.BADGE, event.seat, heir, (place,))
            case ev.Shot() | ev.Taken() | ev.Duelled():
                yield _Sighting(_BY_DAY[type(event)], event.seat, event.target, (place,))


def _in_talk(timeline: Timeline) -> Iterator[_Sighting]:
    seers = timeline.board.roles_where(lambda role: role.spec.night and role.can(Effect.CHECK))
    claims: list[tuple[Seat, int]] = []
    accusers: dict[Seat, set[Seat]] = {}
    for place, event in enumerate(timeline.events):
        if isinstance(event, ev.NightFell):
            accusers = {}
        elif isinstance(event, ev.Spoke):
            for stance in event.speech.stances:
                if stance.kind is StanceKind.CLAIM and stance.role in seers:
                    claims.append((event.seat, place))
                elif stance.seat and is_charge(stance):
                    accusers.setdefault(stance.seat, set()).add(event.seat)
                elif stance.seat and stance.kind is StanceKind.TRUST:
                    accused_by = accusers.get(stance.seat)
                    if accused_by and event.seat not in accused_by:
                        yield _Sighting(DeedKind.DEFENDED, event.seat, stance.seat, (place,))
    for (one, first), (other, second) in combinations(sorted(claims), 2):
        yield _Sighting(DeedKind.RIVALS, one, other, (first, second))


def _by_lies(timeline: Timeline) -> Iterator[_Sighting]:
    for lie in lies_in(timeline):
        for believer in lie.believers:
            places = timeline.moment(lie.place) - 1, timeline.moment(believer.place) - 1
            yield _Sighting(DeedKind.FOOLED, lie.liar, believer.seat, places)


def _at_the_end(events: Sequence[ev.Event], result: ev.MatchEnded) -> Iterator[_Sighting]:
    end, winners = (len(events) - 1,), result.winners
    pack = next((event.pack for event in events if isinstance(event, ev.PackMet)), ())
    for kind, seats in (
        (DeedKind.LOVERS, result.lovers),
        (DeedKind.PACKMATES, pack),
        (DeedKind.WON_TOGETHER, winners),
    ):
        yield from (_Sighting(kind, one, other, end) for one, other in combinations(seats, 2))
    teams = dict(enumerate(teams_of(result.roles, result.lovers), 1))
    for one, other in permutations(teams, 2) if winners else ():
        if one in winners and other not in winners:
            yield _Sighting(DeedKind.BEAT, one, other, end)
        elif one < other and teams[one] is teams[other] and not {one, other} & {*winners}:
            yield _Sighting(DeedKind.LOST_TOGETHER, one, other, end)
