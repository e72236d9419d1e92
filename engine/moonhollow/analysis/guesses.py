"""Guessing the pack: a game for a good player who is out, while the match goes on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from moonhollow.records.entries import Guessed, MatchRecord, Watching
from moonhollow.rules.events import Event, MatchEnded
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.seats import Seat, Side
from moonhollow.rules.views import seen_from

POINTS = 10
"""For each hidden wolf that a guess names. A guess that names them all counts double."""


@dataclass(frozen=True, slots=True)
class Riddle:
    """What is left to guess, going by what the whole table has seen."""

    day: int
    suspects: tuple[Seat, ...]
    """The living and the dead, but for those whose side is known."""
    wolves: int

    @classmethod
    def of(cls, events: Sequence[Event], me: Seat) -> "Riddle | None":
        """None unless the seat is out, and the table has something left to find out."""
        known = Knowledge.of(seen_from("public", events))
        settled = {me, *known.roles, *known.wolves, *known.cleared}
        suspects = tuple(seat for seat in known.board.seats if seat not in settled)
        wolves = known.board.wolf_count - len(known.wolves)
        is_open = me in known.deaths and not known.result and 0 < wolves < len(suspects)
        return cls(known.day, suspects, wolves) if is_open else None

    def admits(self, seats: Sequence[Seat]) -> bool:
        return len(seats) == len({*seats}.intersection(self.suspects)) == self.wolves


@dataclass(frozen=True, slots=True)
class Guess:
    day: int
    seats: tuple[Seat, ...]
    right: int

    @property
    def is_whole(self) -> bool:
        return self.right == len(self.seats)

    @property
    def points(self) -> int:
        return POINTS * self.right * (1 + self.is_whole)


def may_guess(record: MatchRecord) -> bool:
    """Not one who knows the pack: a wolf, someone who has peeked, or who chose the deal."""
    header, me = record.header, record.header.user_seat
    if (
        me is None
        or header.parent
        or header.seed_chosen
        or header.setup.roles[me - 1].side is Side.WOLVES
    ):
        return False
    views = (entry.viewpoint for entry in record.entries if isinstance(entry, Watching))
    return all(viewpoint in ("public", me) for viewpoint in views)


def days_guessed(record: MatchRecord) -> set[int]:
    return {riddle.day for riddle, _ in _made(record)}


def scored_guesses(record: MatchRecord, result: MatchEnded) -> list[Guess]:
    return [
        Guess(riddle.day, seats, sum(result.roles[seat - 1].is_wolf for seat in seats))
        for riddle, seats in _made(record)
    ]


def _made(record: MatchRecord) -> Iterator[tuple[Riddle, tuple[Seat, ...]]]:
    """The first fair guess of each day."""
    me, events, last_day = record.header.user_seat, record.events, 0
    for place, entry in enumerate(record.entries):
        if isinstance(entry, Guessed) and me:
            riddle = Riddle.of(events[: max(1, entry.event)], me)
            is_fair = may_guess(MatchRecord(record.header, record.entries[:place]))
            if is_fair and riddle and riddle.day > last_day and riddle.admits(entry.seats):
                last_day = riddle.day
                yield riddle, entry.seats
