"""A run: so many deals of one contest, or of every pairing of a leaderboard's entrants."""

import hashlib
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from importlib.metadata import version
from itertools import permutations
from math import ceil
from pathlib import Path
from uuid import uuid4

from pydantic_core import to_json

from moonhollow.arena.matches import Contest
from moonhollow.arena.model_matches import model_identity, play_paid
from moonhollow.arena.plugins import LODGINGS, is_guest
from moonhollow.arena.scoring import Scorer
from moonhollow.arena.tally import Tally
from moonhollow.background import Cancelled
from moonhollow.match.seating import find_factory, seating_for
from moonhollow.players.player import Seating
from moonhollow.players.spec import RANDOM, parse_player
from moonhollow.providers.profiles import MOCK
from moonhollow.records.settings import Settings
from moonhollow.rules.boards import Board
from moonhollow.text.errors import InputError
from moonhollow.workers import Pool, results_of

MAX_ENTRANTS = 8


@dataclass(frozen=True, slots=True)
class Run:
    contest: Contest
    deals: int
    entrants: tuple[str, ...] = ()
    """For a leaderboard: each is the village against each other's wolves, on every deal."""
    identities: Mapping[str, str] = field(default_factory=dict)
    """What stands behind a name that may come to mean something else: a model, or source code."""
    release: str = ""
    """The version of Moonhollow that plays it."""

    @classmethod
    def leaderboard(cls, contest: Contest, deals: int, entrants: Sequence[str]) -> "Run":
        if not 2 <= len(set(entrants)) == len(entrants) <= MAX_ENTRANTS:
            raise InputError("arena.errors.entrants", most=MAX_ENTRANTS)
        return cls(contest, deals, tuple(entrants))

    def __post_init__(self) -> None:
        if not set(self.contest.seats) <= set(self.contest.board.seats):
            raise InputError("errors.no_such_seat", seats=len(self.contest.board.seats))

    @property
    def players(self) -> tuple[str, ...]:
        return self.entrants or self.contest.players

    @property
    def contests(self) -> list[Contest]:
        pairs = permutations(self.entrants, 2)
        return [replace(self.contest, village=a, wolves=b) for a, b in pairs] or [self.contest]

    @property
    def games(self) -> int:
        return self.deals * len(self.contests)

    @property
    def is_paid(self) -> bool:
        return any(map(_is_paid, self.players))

    @property
    def batch(self) -> int:
        """Deals in a task: enough to be worth sending, and few enough to stop or save soon."""
        if self.is_paid:
            return 1
        if any(parse_player(player).is_model or is_guest(player) for player in self.players):
            matches = 4
        else:
            matches = 500 if self.players == (RANDOM,) else 20
        return ceil(matches / len(self.contests))

    @property
    def fingerprint(self) -> str:
        """The same for runs whose matches are the same, however many they play."""
        return hashlib.sha256(to_json(replace(self, deals=0))).hexdigest()[:16]

    @property
    def sample_seat(self) -> tuple[Seating, Board]:
        """Where one's own player is made to learn which files it reads."""
        return seating_for(self.contest.header(0), 1), self.contest.board

    def checked(self, settings: Settings) -> "Run":
        """With its identities. Refuses a player that cannot play, before anything is paid for."""
        identities = {}
        for player in self.players:
            if parse_player(player).is_model:
                identities[player] = model_identity(player, settings)
            elif is_guest(player):
                with _lodgings_of(uuid4(), {}):
                    identities[player] = LODGINGS.of(player).try_out(*self.sample_seat)
            else:
                find_factory(player)
        return replace(self, identities=identities, release=version("moonhollow"))

    def paid_file(self, folder: Path, match: int) -> Path | None:
        """Where a match is kept, if it costs money. Matches count from 0, deal by deal."""
        contests = self.contests
        is_paid = any(map(_is_paid, contests[match % len(contests)].players))
        return folder / f"{match + 1:05}.jsonl" if is_paid else None


@dataclass(frozen=True, slots=True)
class Standing:
    """How far a run has come."""

    run: Run
    tally: Tally = field(default_factory=Tally)
    seconds: float = 0.0
    """Spent playing, without start-up."""

    @property
    def is_finished(self) -> bool:
        return self.tally.deals >= self.run.deals

    def workers_wanted(self, offered: int) -> int:
        batches = ceil((self.run.deals - self.tally.deals) / self.run.batch)
        return max(1, min(offered, batches))


def carry_on(
    standing: Standing, pool: Pool, paid_folder: Path, cancelled: Callable[[], bool]
) -> Iterator[Standing]:
    """The standing after each further batch, which is the same whatever the pool."""
    run, ticket, size = standing.run, uuid4(), standing.run.batch
    starts = range(standing.tally.deals, run.deals, size)
    # A worker is not asked to stop: it is dismissed.
    stop = _never if pool.executor else cancelled
    tasks = (
        partial(_play, run, range(start, min(start + size, run.deals)), ticket, paid_folder, stop)
        for start in starts
    )
    began = time.perf_counter() - standing.seconds
    with _lodgings_of(ticket, run.identities), suppress(Cancelled):
        for tally in results_of(tasks, pool.executor, cancelled, ahead=lambda: 4 * pool.size):
            standing = Standing(run, standing.tally.then(tally), time.perf_counter() - began)
            yield standing


def _play(
    run: Run, deals: range, ticket: object, paid_folder: Path, cancelled: Callable[[], bool]
) -> Tally:
    LODGINGS.serve(ticket, run.identities)
    contests, is_paid = run.contests, run.is_paid
    scorer = Scorer(run.contest.board, run.players, len(deals), len(contests))
    _check_guests(run)
    for deal in deals:
        for match, contest in enumerate(contests, deal * len(contests)):
            if is_paid and (path := run.paid_file(paid_folder, match)):
                record = play_paid(contest, deal, path, run.identities, scorer.slips, cancelled)
            else:
                record = contest.play(deal, slips=scorer.slips)
            _check_guests(run)
            scorer.note([each.player for each in record.header.occupants], record.entries)
    return scorer.tally()


def _check_guests(run: Run) -> None:
    for player in filter(is_guest, run.identities):
        LODGINGS.of(player).check_files(*run.sample_seat)


@contextmanager
def _lodgings_of(ticket: object, identities: Mapping[str, str]) -> Iterator[None]:
    LODGINGS.serve(ticket, identities)
    try:
        yield
    finally:
        LODGINGS.serve(None, {})


def _is_paid(player: str) -> bool:
    return parse_player(player).is_model and player != MOCK.name


def _never() -> bool:
    return False
