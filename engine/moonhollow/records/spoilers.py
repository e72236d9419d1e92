"""Copies of a match with less in them, for sharing."""

from dataclasses import replace

from moonhollow.records.entries import Answered, MatchRecord, Shown
from moonhollow.rules.events import MatchEnded, Private, Public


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
