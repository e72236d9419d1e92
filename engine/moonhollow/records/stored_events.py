"""A match's stored events, checked for viewing, and copies of it with less in them.

Viewing never runs the rules, so a match opens whatever they have since become. The check here asks
only that each event can be drawn and put into words, not that it could have happened.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields, replace

from moonhollow.records.entries import Answered, MatchRecord, Shown
from moonhollow.records.recorder import Recorder
from moonhollow.rules import events as ev
from moonhollow.rules.boards import Board, Role
from moonhollow.rules.events import MatchEnded, Private, Public
from moonhollow.rules.night import PACK
from moonhollow.rules.seats import Seat
from moonhollow.rules.views import Viewpoint, seen_from
from moonhollow.talk.narration import Narrator
from moonhollow.text.catalogue import Words
from moonhollow.text.errors import InputError

_COUNTS = ("day", "round")
_NOT_SEATS = (*_COUNTS, "choice", "bids")
"""Every other whole number in an event is a seat."""


def viewable_events(record: MatchRecord) -> list[ev.Event]:
    """They open with `MatchBegan`. A damaged or made-up one raises `InputError`."""
    board, narrator = record.header.setup.board, Narrator(Words(), {})
    events = record.events or [ev.MatchBegan(board)]
    for index, event in enumerate(events):
        if not (_fits(event, index, board) and _has_words(event, narrator)):
            raise InputError("analysis.errors.unviewable", number=index + 1)
    return events


def events_seen(record: MatchRecord, viewpoint: Viewpoint) -> tuple[ev.Event, ...]:
    return seen_from(viewpoint, viewable_events(record))


def dealt_roles(record: MatchRecord) -> dict[Seat, Role]:
    """As stored. The setup stands in for any card that a file was cut off before."""
    dealt = {event.seat: event.role for event in record.entries if isinstance(event, ev.RoleDealt)}
    return {seat: dealt.get(seat, role) for seat, role in enumerate(record.header.setup.roles, 1)}


@contextmanager
def blaming_the_file(record: MatchRecord) -> Iterator[None]:
    """For code that expects a match's events to be possible, such as a belief or a prompt.

    If it fails on events that the rules would not bring about, the error becomes an `InputError`
    that says so. On a sound match, the error is the program's own and is left as it is.
    """
    try:
        yield
    except (LookupError, ValueError, ArithmeticError):
        Recorder.restore(record)
        raise


def _fits(event: ev.Event, index: int, board: Board) -> bool:
    match event:
        case _ if index == 0 or isinstance(event, ev.MatchBegan):
            return index == 0 and event == ev.MatchBegan(board)
        case ev.Spoke() | ev.WolfSpoke() if not all(s.fits(board) for s in event.speech.stances):
            return False
        case _ if getattr(event, "role", None) not in (None, PACK, *board.roles):
            return False
        case ev.RoleDealt() | ev.RoleShown() if event.role not in board.roles:
            return False
        case ev.Decided() if event.audience != (event.seat,):
            return False
        case ev.BallotCounted() if {at for _, at in event.votes if at} != dict(event.tally).keys():
            return False
        case ev.PackMet() if not set(event.roles) <= set(board.roles):
            return False
        case ev.MatchEnded() if sorted(event.roles) != sorted(board.roles):
            return False
    named = (getattr(event, field.name) for field in fields(event) if field.name not in _NOT_SEATS)
    return all(seat in board.seats for seat in _numbers_in(tuple(named))) and all(
        1 <= getattr(event, count, 1) <= index for count in _COUNTS
    )


def _numbers_in(value: object) -> Iterator[int]:
    if isinstance(value, tuple):
        for part in value:
            yield from _numbers_in(part)
    elif type(value) is int:
        yield value


def _has_words(event: ev.Event, narrator: Narrator) -> bool:
    """A third ballot, or a villager who is called at night, has no text in the catalogue."""
    try:
        narrator.tell(event)
    except KeyError:
        return False
    return True


def without_spoilers(record: MatchRecord) -> MatchRecord:
    """What the whole table saw, short of who won and who was what."""
    public = (e for e in record.events if isinstance(e, Public) and not isinstance(e, MatchEnded))
    return replace(record, entries=tuple(public))


def as_far_as_shown(record: MatchRecord) -> MatchRecord:
    """A match runs ahead of the user's feed, and that part is a secret while they still play."""
    shown, happened, seat = 1, 0, record.header.user_seat
    for entry in record.entries:
        happened += isinstance(entry, Public | Private)
        if isinstance(entry, Shown) and entry.seat == seat:
            shown = max(shown, entry.count)
        # Whoever answers has seen all that went before.
        elif isinstance(entry, Answered) and entry.seat == seat:
            shown = max(shown, happened)
    return replace(record, entries=tuple(record.events[:shown]))
