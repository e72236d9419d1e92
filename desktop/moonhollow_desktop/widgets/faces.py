"""The portrait, name and title with which each seat's occupant is shown."""

from collections.abc import Sequence
from dataclasses import dataclass

from moonhollow.records.entries import Occupant
from moonhollow.rules.seats import Seat
from moonhollow.text.catalogue import Words


@dataclass(frozen=True, slots=True)
class Face:
    character: str
    name: str
    title: str


def faces_of(occupants: Sequence[Occupant], words: Words) -> dict[Seat, Face]:
    faces = {}
    for seat, occupant in enumerate(occupants, 1):
        title = words("table.seat.title", seat=seat)
        name = occupant.name or title
        if occupant.personality:
            title += " · " + words(f"cast.personality.{occupant.personality}")
        faces[seat] = Face(occupant.character or f"seat-{seat}", name, title)
    return faces
