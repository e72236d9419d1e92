"""A finished evening, read for its goals. Only what came after the person sat down counts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from moonhollow.analysis.lies import lies_in
from moonhollow.analysis.timeline import Timeline
from moonhollow.records.entries import MatchRecord
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Stance, StanceKind
from moonhollow.rules.views import seen_from
from moonhollow.talk.claims import FRIENDLY, HOSTILE, Claims
from moonhollow.talk.debate import Debate
from moonhollow.talk.roles import CHECKS, is_seer

E = TypeVar("E", bound=ev.Event)


@dataclass(frozen=True, slots=True)
class Ballot:
    """One count of the votes for an exile."""

    day: int
    said: tuple[Stance, ...]
    """All that the person had said by then."""
    votes: dict[Seat, Seat | None]
    exile: Seat | None = None

    @property
    def accused(self) -> set[Seat | None]:
        return {stance.seat for stance in self.said if stance.kind in HOSTILE}


class EveningPlayed:
    def __init__(self, record: MatchRecord) -> None:
        header, result = record.header, record.result
        if not (header.user_seat and header.evening and result):
            raise ValueError("only a finished evening can be judged")
        self.record, self.result, self.me = record, result, header.user_seat
        self.roles = dict(enumerate(result.roles, 1))
        self.wolves = {seat for seat, role in self.roles.items() if role.is_wolf}
        start = max(1, header.evening.event)
        self._before, self.events = record.events[:start], record.events[start:]
        self._first_day = max(1, Knowledge.of(self._before).day)

    def all(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    def targets(self, kind: type[ev.PowerUsed | ev.Shot | ev.Duelled]) -> set[Seat]:
        return {use.target for use in self.all(kind) if use.seat == self.me}

    @cached_property
    def stances(self) -> list[Stance]:
        """The person's."""
        spoken = (spoke for spoke in self.all(ev.Spoke) if spoke.seat == self.me)
        return [stance for spoke in spoken for stance in spoke.speech.stances]

    def said_of(self, *kinds: StanceKind) -> set[Seat | None]:
        return {stance.seat for stance in self.stances if stance.kind in kinds}

    @cached_property
    def ballots(self) -> list[Ballot]:
        found: list[Ballot] = []
        said: tuple[Stance, ...] = ()
        for day, event in self._by_day():
            match event:
                case ev.Spoke() if event.seat == self.me:
                    said += event.speech.stances
                case ev.BallotCounted(kind=AskKind.VOTE):
                    found.append(Ballot(day, said, dict(event.votes)))
                case ev.Exiled():
                    found[-1] = replace(found[-1], exile=event.seat)
        return found

    @property
    def first_days_ballots(self) -> list[Ballot]:
        """Of the day on which the person sat down."""
        return [ballot for ballot in self.ballots if ballot.day == self._first_day]

    @property
    def votes(self) -> list[Seat | None]:
        """The person's."""
        return [ballot.votes[self.me] for ballot in self.ballots if self.me in ballot.votes]

    @property
    def true_seer(self) -> Seat:
        return next(seat for seat, role in self.roles.items() if is_seer(role))

    @property
    def sided_with_the_seer(self) -> bool:
        """On the first day, and not with a rival as well."""
        today = [event for day, event in self._by_day() if day == self._first_day]
        rivals = {*Claims(seen_from("public", [*self._before, *today])).seers} - {self.true_seer}
        own = (event for event in today if isinstance(event, ev.Spoke) and event.seat == self.me)
        said = (stance for spoke in own for stance in spoke.speech.stances)
        backed = {stance.seat for stance in said if stance.kind in FRIENDLY or is_seer(stance.role)}
        return self.true_seer in backed and backed.isdisjoint(rivals)

    @property
    def gave_a_true_reason(self) -> bool:
        start = len(seen_from("public", self._before))
        arguments = Debate(seen_from("public", self.record.events)).arguments
        return any(a.fact and a.speaker == self.me and a.moment >= start for a in arguments)

    @cached_property
    def fooled(self) -> set[Seat]:
        lies = (lie for lie in lies_in(Timeline(self.record)) if lie.liar == self.me)
        return {believer.seat for lie in lies for believer in lie.believers}

    def _by_day(self) -> Iterator[tuple[int, ev.Event]]:
        day = self._first_day
        for event in self.events:
            day = event.day if isinstance(event, ev.NightFell) else day
            yield day, event


def claims_seer(said: Iterable[Stance]) -> bool:
    """Outright, or by reporting a check."""
    return any(s.kind in CHECKS or (s.kind is StanceKind.CLAIM and is_seer(s.role)) for s in said)
