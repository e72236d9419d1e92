"""How each seat read the table when it left, beside the truth."""

from dataclasses import dataclass

from moonhollow.analysis.decisions import tells_for
from moonhollow.belief.posterior import Tracker
from moonhollow.records.entries import MatchRecord
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.events import BallotCounted, MatchEnded
from moonhollow.rules.seats import Seat
from moonhollow.rules.views import seen_from


@dataclass(frozen=True, slots=True)
class SeatReview:
    """How one seat read the table, and how the table read it."""

    seat: Seat
    role: Role
    suspects: tuple[Seat, ...]
    """The pack that its last view pointed to."""
    wolves_found: int
    """Among the suspects."""
    exposure: float
    """Its chance of being a wolf to an onlooker, then."""
    ballots: int
    ballots_on_wolves: int


def review_seats(record: MatchRecord) -> tuple[SeatReview, ...]:
    roles = dict(enumerate(record.header.setup.roles, 1))
    pack = {seat for seat, role in roles.items() if role.is_wolf}
    events = [event for event in record.events if not isinstance(event, MatchEnded)]
    ballots = [e for e in events if isinstance(e, BallotCounted) and e.kind is AskKind.VOTE]

    def review(seat: Seat) -> SeatReview:
        tracker = Tracker(tells_for(record.header)).follow(seen_from(seat, events))
        [(suspects, _)] = tracker.belief().teams(1)
        votes = [target for ballot in ballots for voter, target in ballot.votes if voter == seat]
        found, hits = len(pack.intersection(suspects)), sum(vote in pack for vote in votes)
        exposure = tracker.public().wolf[seat]
        return SeatReview(seat, roles[seat], suspects, found, exposure, len(votes), hits)

    return tuple(map(review, roles))
