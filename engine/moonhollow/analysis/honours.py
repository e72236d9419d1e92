"""Who did most to win a match, by deeds that anyone can check with the cards face up."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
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
    """Each is against an opponent or for a team-mate, but for the last two."""

    STRUCK = auto()
    """With poison, a shot or a duel."""
    SAVED = auto()
    FOUND = auto()
    FOOLED = auto()
    LED = auto()
    """Was the first to call for an exile."""
    VOTED = auto()
    MISLED = auto()
    """As a good player, voted a team-mate out. A wolf may mean to."""
    BLUNDERED = auto()
    """Struck a team-mate."""


WORTH = {
    Feat.STRUCK: 3.0,
    Feat.SAVED: 2.0,
    Feat.FOUND: 2.0,
    Feat.FOOLED: 1.5,
    Feat.LED: 1.5,
    Feat.VOTED: 1.0,
    Feat.MISLED: -1.0,
    Feat.BLUNDERED: -3.0,
}


@dataclass(frozen=True, slots=True)
class Merit:
    seat: Seat
    feat: Feat
    place: int

    @property
    def worth(self) -> float:
        return WORTH[self.feat]


def merits_by_seat(timeline: Timeline, lies: Sequence[Lie]) -> dict[Seat, list[Merit]]:
    """Each seat's, the greatest first. The user's leave out what a stand-in did."""
    result = timeline.record.result
    assert result
    user = timeline.record.header.user_seat
    found: dict[Seat, list[Merit]] = {seat: [] for seat in timeline.board.seats}
    merits = (*_merits(timeline, result), *_deceptions(lies))
    for merit in sorted(merits, key=lambda each: -each.worth):
        if merit.seat != user or not timeline.is_minded(merit.place):
            found[merit.seat].append(merit)
    return found


def best_player(merits: Mapping[Seat, Sequence[Merit]], winners: Iterable[Seat]) -> Seat | None:
    """None if the winners did nothing of note."""
    worths = {seat: sum(merit.worth for merit in merits[seat]) for seat in winners}
    return max((seat for seat in worths if worths[seat] > 0), key=worths.__getitem__, default=None)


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
                against = {seat for seat, at in voters.items() if at == exile}
                foes = sorted(seat for seat in against if team[seat] is not team[exile])
                if team[exile] is ev.Winner.VILLAGE:
                    yield from (Merit(s, Feat.MISLED, ballot) for s in sorted(against - {*foes}))
                yield from (Merit(seat, Feat.VOTED, ballot) for seat in foes)
                if exile in calls and calls[exile][0] in foes:
                    yield Merit(calls[exile][0], Feat.LED, calls[exile][1])
