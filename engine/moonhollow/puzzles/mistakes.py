"""Puzzles from the person's mistakes: the table as it stood when they turned on a good player."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import reduce
from itertools import combinations, islice
from operator import and_
from pathlib import Path

from moonhollow.puzzles.clues import packs_allowed
from moonhollow.puzzles.excerpt import excerpt, speech_entry
from moonhollow.puzzles.premises import Premise, broken_in_secret
from moonhollow.puzzles.puzzle import Puzzle, puzzle_from, true_clues
from moonhollow.puzzles.solver import Pack
from moonhollow.records.entries import MatchRecord
from moonhollow.records.index import ListedMatch, growing_lists
from moonhollow.records.library import Library
from moonhollow.records.match_file import read_match
from moonhollow.records.position_events import PositionEvent, PositionReveal
from moonhollow.records.positions import Position
from moonhollow.records.table_records import RecordedBallot
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Stance, StanceKind
from moonhollow.rules.victory import teams_of
from moonhollow.text.errors import InputError

MOST_MATCHES = 30
"""Only so many files are read, however large the library."""
HARMFUL = (AskKind.VOTE, AskKind.POTION, AskKind.SHOOT)
_CHOICES_TRIED = 10


@dataclass(frozen=True, slots=True)
class Mistake:
    path: Path
    played: datetime
    record: MatchRecord
    roles: tuple[Role, ...]
    seat: Seat
    """The person's."""
    moment: int
    """How many events came before the decision."""
    day: int
    kind: AskKind
    victim: Seat

    @property
    def key(self) -> str:
        return f"mistake-{self.path.stem}-{self.moment}"


def recent_mistakes(library: Library) -> list[Mistake]:
    """The latest first. It reads files, so keep it off the window's thread."""
    for listed in growing_lists(library):
        matches = list(islice(filter(_may_hold_one, listed), MOST_MATCHES))
        if len(matches) == MOST_MATCHES:
            break
    mistakes: list[Mistake] = []
    for match in matches:
        with suppress(OSError, InputError):  # It may have been deleted since it was listed.
            path = library.folder / match.file
            mistakes += mistakes_in(read_match(path), path, datetime.fromtimestamp(match.time))
    return mistakes


def mistakes_in(record: MatchRecord, path: Path, played: datetime) -> list[Mistake]:
    """The latest first, and none until the match is over. A revote repeats no mistake."""
    result, me = record.result, record.header.user_seat
    if not (result and me) or teams_of(result.roles, result.lovers)[me - 1] != ev.Winner.VILLAGE:
        return []
    roles, day, minded = result.roles, 0, record.minded
    found: dict[tuple[int, AskKind, Seat], Mistake] = {}
    for moment, event in enumerate(record.events):
        match event:
            case ev.NightFell():
                day = event.day
            case ev.Decided(kind=kind, choice=int(victim)) if event.seat == me and kind in HARMFUL:
                if victim != me and roles[victim - 1].is_good and moment not in minded:
                    mistake = Mistake(path, played, record, roles, me, moment, day, kind, victim)
                    found.setdefault((day, kind, victim), mistake)
    return [*reversed(found.values())]


def mistake_puzzle(mistake: Mistake) -> Puzzle:
    """With as few cards turned over as leave one answer that can be proved."""
    board, roles = mistake.record.header.setup.board, mistake.roles
    log = mistake.record.events[: mistake.moment]
    position = excerpt(log, board, roles, mistake.seat)
    events = [*_without_betrayals(position.events, roles), *_calls_for_exile(log, mistake)]
    table = _Table(
        position.model_copy(update={"events": events}),
        roles,
        set(Premise) - broken_in_secret(log, board, roles),
        mistake.day,
    )
    for choices in table.telling_cards():
        # It is better to learn why the victim was good than to be shown.
        tried = sorted(choices, key=lambda seats: mistake.victim in seats)[:_CHOICES_TRIED]
        if puzzles := [*filter(None, map(table.puzzle_with, tried))]:
            best = max(puzzles, key=lambda puzzle: len(puzzle.steps))
            if best.has_one_answer():
                return best
    raise InputError("puzzle.too_tangled")


def _without_betrayals(entries: list[PositionEvent], roles: Sequence[Role]) -> list[PositionEvent]:
    """A ballot in which a wolf voted against a wolf keeps only its result, so the rest can count.

    To leave out that one vote would point at the voter.
    """

    def is_betrayal(ballot: RecordedBallot) -> bool:
        votes = ballot.votes.items()
        return any(at and roles[voter - 1].is_wolf and roles[at - 1].is_wolf for voter, at in votes)

    ballots = [entry for entry in entries if isinstance(entry, RecordedBallot)]
    betrayals = [*filter(is_betrayal, ballots)]
    if betrayals == ballots:
        return entries
    return [
        each.model_copy(update={"votes": {}}) if each in betrayals else each for each in entries
    ]


def _calls_for_exile(log: Sequence[ev.Event], mistake: Mistake) -> Iterator[PositionEvent]:
    """Each living player's latest since the last ballot, which is all that a first day has.

    A wolf's call against a wolf is left out.
    """
    calls: dict[Seat, Seat] = {}
    for event in log:
        if isinstance(event, ev.NightFell | ev.BallotCounted):
            calls = {}
        elif isinstance(event, ev.Spoke) and event.seat != mistake.seat:
            for stance in event.speech.stances:
                if stance.kind is StanceKind.VOTE and stance.seat:
                    calls[event.seat] = stance.seat
    alive = Knowledge.of(log).alive
    for seat, target in calls.items():
        if seat in alive and not all(mistake.roles[each - 1].is_wolf for each in (seat, target)):
            yield speech_entry(mistake.day, seat, [Stance(StanceKind.VOTE, target)])


def _may_hold_one(match: ListedMatch) -> bool:
    summary = match.summary
    if not (match.was_played_out and summary and summary.role):
        return False
    is_armed = summary.role.can(Effect.POISON) or summary.role.can(Effect.SHOOT)
    return summary.role.is_good and (is_armed or not all(summary.votes))


@dataclass(frozen=True)
class _Table:
    position: Position
    roles: Sequence[Role]
    premises: set[Premise]
    day: int

    @property
    def wolves(self) -> Pack:
        return frozenset(seat for seat, role in enumerate(self.roles, 1) if role.is_wolf)

    def telling_cards(self) -> Iterator[list[tuple[Seat, ...]]]:
        """By size, the sets of seats whose cards leave one pack. They give away few wolves."""
        board, wolves = self.position.played_board(), self.wolves
        clues = true_clues(self.position, wolves, self.premises)
        packs = frozenset(packs_allowed(board, clues))
        left: dict[Seat, frozenset[Pack]] = {}
        for seat in sorted(set(board.seats) - {self.position.seat}):
            new = set(true_clues(self._showing([seat]), wolves, self.premises)).difference(clues)
            left[seat] = frozenset(pack for pack in packs if all(c.holds(pack) for c in new))
        most_wolves = len(wolves) // 3
        for size in range(len(left) + 1):
            yield [
                seats
                for seats in combinations(left, size)
                if len(wolves.intersection(seats)) <= most_wolves
                and len(reduce(and_, map(left.__getitem__, seats), packs)) == 1
            ]

    def puzzle_with(self, seats: Sequence[Seat]) -> Puzzle | None:
        position = self._showing(seats)
        added = frozenset(range(len(self.position.events), len(position.events)))
        puzzle = puzzle_from(position, self.wolves, self.premises)
        return puzzle and replace(puzzle, added=added)

    def _showing(self, seats: Sequence[Seat]) -> Position:
        cards = [
            PositionReveal(type="reveal", day=self.day, seat=seat, role=self.roles[seat - 1])
            for seat in seats
        ]
        return self.position.model_copy(update={"events": [*self.position.events, *cards]})
