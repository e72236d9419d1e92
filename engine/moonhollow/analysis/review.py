"""The review of a finished match: the decisions that most hung on, played out both ways."""

from collections import Counter
from dataclasses import astuple, dataclass

from moonhollow.analysis.comparisons import Comparison, comparison_job
from moonhollow.analysis.decisions import tells_for
from moonhollow.analysis.dilemmas import dilemmas
from moonhollow.analysis.heuristics import Dilemma
from moonhollow.analysis.jobs import IN_PROCESS, JobRunner
from moonhollow.belief.posterior import Tracker
from moonhollow.records.entries import MatchRecord
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Board, Role
from moonhollow.rules.events import BallotCounted, MatchEnded
from moonhollow.rules.seats import Seat
from moonhollow.rules.views import seen_from
from moonhollow.stats import Score
from moonhollow.text.errors import InputError

CLOSE_BALLOT = 2
"""The lead that one changed vote can wipe out."""
PERSONS_WEIGHT = 2.0
USUAL_SEATS = 9


@dataclass(frozen=True, slots=True)
class Effort:
    """How many decisions a review plays out, and how many times."""

    decisions: int
    rounds: int
    """For each decision, on what its seat knew."""
    hindsight_rounds: int

    def on(self, board: Board) -> "Effort":
        """Less on a large board, where each play-out is dearer."""
        cut = max(1, len(board.roles) / USUAL_SEATS) ** 2
        parts = zip(astuple(self), astuple(LEAST), strict=True)
        return Effort(*(max(round(part / cut), min(part, least)) for part, least in parts))


LEAST = Effort(decisions=2, rounds=10, hindsight_rounds=3)
QUICK = Effort(decisions=5, rounds=28, hindsight_rounds=10)


@dataclass(frozen=True, slots=True)
class Verdict:
    """What the play-outs say of one dilemma."""

    dilemma: Dilemma
    informed: Comparison
    """On what the seat knew then."""
    hindsight: Comparison

    @property
    def regret(self) -> Score:
        """What the alternative would have gained, on what the seat knew."""
        return self.informed.alternatives[0].score

    @property
    def leaning(self) -> int:
        """1 for the alternative and -1 for the move made, by over a standard error; else 0."""
        gain, error = self.regret.gain.value, self.regret.error
        return (gain > error) - (gain < -error)

    @property
    def support(self) -> int:
        """The same vote, as one for the heuristic or against it."""
        return -self.leaning if self.dilemma.heeded else self.leaning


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


@dataclass(frozen=True, slots=True)
class Review:
    """The analysis made after a match, for its lessons: each seat's reading, and key decisions."""

    seats: tuple[SeatReview, ...]
    dilemmas: tuple[Dilemma, ...]
    verdicts: tuple[Verdict, ...]
    """On the dilemmas that were played out, the clearest first."""


def review(
    record: MatchRecord, effort: Effort = QUICK, *, seed: int = 0, runner: JobRunner = IN_PROCESS
) -> Review:
    if record.result is None:
        raise InputError("review.errors.unfinished")
    found, effort = dilemmas(record), effort.on(record.header.setup.board)
    chosen = _weightiest(record, found, effort.decisions)
    jobs = [
        comparison_job(record, d.decision, [d.alternative], rounds, hindsight=hindsight, seed=seed)
        for d in chosen
        for hindsight, rounds in ((False, effort.rounds), (True, effort.hindsight_rounds))
    ]
    compared = map(Comparison.of, jobs, runner.run(jobs))
    verdicts = [Verdict(dilemma, next(compared), next(compared)) for dilemma in chosen]
    verdicts.sort(key=lambda verdict: -abs(verdict.regret.gain.value) / verdict.regret.error)
    return Review(_review_seats(record), tuple(found), tuple(verdicts))


def _weightiest(record: MatchRecord, found: list[Dilemma], count: int) -> list[Dilemma]:
    """The person's come first, and each heuristic counts for less once it has been taken."""
    events, person = record.events, record.header.user_seat
    taken: list[Dilemma] = []
    heuristics: Counter[str] = Counter()

    def weight(dilemma: Dilemma) -> float:
        decision = dilemma.decision
        worth = dilemma.stake * (PERSONS_WEIGHT if decision.seat == person else 1)
        if decision.kind in (AskKind.VOTE, AskKind.ELECT):
            ballot = next(e for e in events[decision.event :] if isinstance(e, BallotCounted))
            first, second, *_ = (*(votes for _, votes in ballot.tally), 0, 0)
            worth *= 1 if first - second <= CLOSE_BALLOT else 0.3
        return worth / (1 + 2 * heuristics[dilemma.heuristic])

    while found and len(taken) < count:
        taken.append(best := max(found, key=weight))
        heuristics[best.heuristic] += 1
        found = [other for other in found if not _is_same(other, best)]
    return taken


def _is_same(one: Dilemma, other: Dilemma) -> bool:
    """The wolves' ballots on one night are one decision."""
    a, b = one.decision, other.decision
    return a == b or (a.kind is AskKind.ATTACK and a.event == b.event)


def _review_seats(record: MatchRecord) -> tuple[SeatReview, ...]:
    roles = dict(enumerate(record.header.setup.roles, 1))
    pack = {seat for seat, role in roles.items() if role.is_wolf}
    events = [event for event in record.events if not isinstance(event, MatchEnded)]
    ballots = [e for e in events if isinstance(e, BallotCounted) and e.kind is AskKind.VOTE]

    def review_seat(seat: Seat) -> SeatReview:
        tracker = Tracker(tells_for(record.header)).follow(seen_from(seat, events))
        [(suspects, _)] = tracker.belief().teams(1)
        votes = [target for ballot in ballots for voter, target in ballot.votes if voter == seat]
        found, hits = len(pack.intersection(suspects)), sum(vote in pack for vote in votes)
        exposure = tracker.public().wolf[seat]
        return SeatReview(seat, roles[seat], suspects, found, exposure, len(votes), hits)

    return tuple(map(review_seat, roles))
