"""What becomes of a party's match once it is over, or given up."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from moonhollow import background
from moonhollow.learning.guests import GuestBook
from moonhollow.learning.store import Store
from moonhollow.party.saved import Deal, Member
from moonhollow.records.entries import GaveUp, MatchRecord
from moonhollow.records.library import Library

_QUEUE = "guests"


def add_to_library(data_folder: Path, record: MatchRecord) -> str:
    """Gives its name there. Adding it again, as after a kill, keeps one copy."""
    # A guest who asks to be forgotten must not live on in the library.
    skills = {player: replace(x, guests_habits=()) for player, x in record.header.skills.items()}
    header = replace(record.header, skills=skills)
    entries = record.entries if record.result else (*record.entries, GaveUp())
    origin = f"{header.started:%Y%m%d-%H%M%S}"
    return Library(data_folder).add(MatchRecord(header, entries), origin).stem


def note_guests(
    store: Store, record: MatchRecord, name: str, deal: Deal, members: Sequence[Member]
) -> None:
    """In the background, and only those who agree, under the name that they played by."""
    agreed = {(m.id, m.name) for m in members if m.is_remembered and not m.is_user}
    if seats := [s for s, id in deal.members.items() if (id, record.header.names[s]) in agreed]:
        background.start(partial(GuestBook(store).learn, record, name, seats), _QUEUE)


def forget_guest(store: Store, name: str) -> None:
    background.start(partial(GuestBook(store).forget, [name]), _QUEUE)
