"""How one seat played: what its moves came to, and its best and worst decision."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from moonhollow.analysis.decisions import tells_for
from moonhollow.analysis.judging import Grade, Judged, decisions_by_move, judge
from moonhollow.analysis.timeline import Timeline
from moonhollow.belief.posterior import Tracker
from moonhollow.records.summaries import Rate
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Seat


@dataclass(frozen=True, slots=True)
class Performance:
    role: Role
    ballots: Rate
    """Of its votes for an exile, those that fell on a wolf."""
    checks: Rate
    blows: Rate
    """The same of its checks, and of its poison, shots and duel."""
    suspicion: tuple[float, ...]
    """Its chance of being a wolf to an onlooker, before each day's vote that it lived to."""
    judged: tuple[Judged, ...]

    @classmethod
    def of(cls, timeline: Timeline, seat: Seat) -> "Performance":
        """For a match that is laid open. Raises `InputError` as `decisions` does."""
        judged = judge(timeline.record, decisions_by_move(timeline), seat)
        record, roles = timeline.record, timeline.roles
        minded = record.minded if seat == record.header.user_seat else set()
        events = [event for index, event in enumerate(timeline.events) if index not in minded]
        votes = [target for event in events if (target := _votes(event).get(seat))]

        def aimed(*kinds: type[ev.Checked | ev.Poisoned | ev.Shot | ev.Duelled]) -> list[Seat]:
            own = (e for e in events if isinstance(e, kinds) and e.seat == seat)
            return [e.target for e in own if type(e) is not ev.Examined]

        def on_wolves(targets: Sequence[Seat]) -> Rate:
            return Rate.of(roles[target].is_wolf for target in targets)

        rates = map(on_wolves, (votes, aimed(ev.Checked), aimed(ev.Poisoned, ev.Shot, ev.Duelled)))
        ballots, checks, blows = rates
        suspicion = tuple(_suspicion(timeline, seat))
        return cls(roles[seat], ballots, checks, blows, suspicion, tuple(judged))

    def clearest(self, grade: Grade) -> Judged | None:
        graded = (each for each in self.judged if each.grade is grade and each.mattered)
        return max(graded, key=lambda each: each.weight, default=None)


def _suspicion(timeline: Timeline, seat: Seat) -> Iterator[float]:
    tracker, public = Tracker(tells_for(timeline.record.header)), list[ev.Event]()
    for event in timeline.events:
        if isinstance(event, ev.BallotCounted) and event.round == 1 and seat in _votes(event):
            yield tracker.follow(public).public().wolf[seat]
        if isinstance(event, ev.Public):
            public.append(event)


def _votes(event: ev.Event) -> dict[Seat, Seat | None]:
    """By voter. Empty unless it is the count of a vote for an exile."""
    if isinstance(event, ev.BallotCounted) and event.kind is AskKind.VOTE:
        return dict(event.votes)
    return {}
