"""Who did most to win a match, by deeds that anyone can check with the cards face up."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from moonhollow.analysis.lies import Lie
from moonhollow.analysis.saves import saves_in
from moonhollow.analysis.timeline import Timeline
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import StanceKind
from moonhollow.rules.victory import teams_of


class Feat(StrEnum):
    """Each is against an opponent or for a team-mate, but for a blunder."""

    STRUCK = auto()
    """With poison, a shot or a duel."""
    SAVED = auto()
    FOUND = auto()
    FOOLED = auto()
    LED = auto()
    """Was the first to call for an exile."""
    VOTED = auto()
    BLUNDERED = auto()
    """Struck a team-mate."""


WORTH = {
    Feat.STRUCK: 3.0,
    Feat.SAVED: 2.0,
    Feat.FOUND: 2.0,
    Feat.FOOLED: 1.5,
    Feat.LED: 1.5,
    Feat.VOTED: 1.0,
    Feat.BLUNDERED: -3.0,
}


@dataclass(frozen=True, slots=True)
class Merit:
    seat: Seat
    feat: Feat
    place: int


@dataclass(frozen=True, slots=True)
class BestPlayer:
    seat: Seat
    merits: tuple[Merit, ...]
    """The greatest first, with no blunders."""


def best_player(timeline: Timeline, lies: Sequence[Lie]) -> BestPlayer | None:
    """Among the winners. None if they did nothing of note."""
    result = timeline.record.result
    assert result
    user, minded = timeline.record.header.user_seat, timeline.record.minded
    by_seat: defaultdict[Seat, list[Merit]] = defaultdict(list)
    for merit in (*_merits(timeline, result), *_deceptions(lies)):
        is_a_stand_ins = merit.seat == user and timeline.moment(merit.place) - 1 in minded
        if merit.seat in result.winners and not is_a_stand_ins:
            by_seat[merit.seat].append(merit)
    worths = {seat: sum(WORTH[merit.feat] for merit in by_seat[seat]) for seat in sorted(by_seat)}
    if (best := max(worths, key=worths.__getitem__, default=None)) is None or worths[best] <= 0:
        return None
    feats = (merit for merit in by_seat[best] if WORTH[merit.feat] > 0)
    return BestPlayer(best, tuple(sorted(feats, key=lambda merit: -WORTH[merit.feat])))


def _deceptions(lies: Sequence[Lie]) -> Iterator[Merit]:
    first = {(lie.liar, b.seat): lie.place for lie in reversed(lies) for b in lie.believers}
    return (Merit(liar, Feat.FOOLED, place) for (liar, _), place in first.items())


def _merits(timeline: Timeline, result: ev.MatchEnded) -> Iterator[Merit]:
    team = dict(enumerate(teams_of(result.roles, result.lovers), 1))
    calls: dict[Seat | None, tuple[Seat, int]] = {}
    voters: dict[Seat, Seat | None] = {}
    ballot = 0
    for index, act in saves_in(timeline.events):
        if team[act.seat] is team[act.target]:
            yield Merit(act.seat, Feat.SAVED, timeline.place_at(index + 1))
    for place in range(len(timeline)):
        match event := timeline.event(place):
            case ev.NightFell():
                calls = {}
            case ev.Poisoned() | ev.Shot() | ev.Duelled() | ev.Taken():
                is_foe = team[event.seat] is not team[event.target]
                yield Merit(event.seat, Feat.STRUCK if is_foe else Feat.BLUNDERED, place)
            case ev.Checked(is_wolf=True) if type(event) is ev.Checked:
                yield Merit(event.seat, Feat.FOUND, place)
            case ev.Spoke():
                called = (s.seat for s in event.speech.stances if s.kind is StanceKind.VOTE)
                calls = dict.fromkeys(called, (event.seat, place)) | calls
            case ev.BallotCounted(kind=AskKind.VOTE):
                voters, ballot = dict(event.votes), place
            case ev.Exiled(seat=exile):
                foes = [s for s, at in voters.items() if at == exile and team[s] is not team[exile]]
                yield from (Merit(seat, Feat.VOTED, ballot) for seat in foes)
                if exile in calls and calls[exile][0] in foes:
                    yield Merit(calls[exile][0], Feat.LED, calls[exile][1])
