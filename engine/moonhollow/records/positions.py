"""A position: what one seat knows at one moment of a game played elsewhere."""

from typing import Self

from pydantic import Field, TypeAdapter

from moonhollow.belief.tells import Tells, heard_tells, people_tells
from moonhollow.records.jsonl import parse_line
from moonhollow.records.position_events import PositionEvent, PositionSpeech
from moonhollow.records.position_view import FieldError, ViewBuilder
from moonhollow.records.table_records import RecordedTable, RoleName, Seat, Seats
from moonhollow.rules.views import View
from moonhollow.text.errors import InputError

MAX_EVENTS = 1_000


class Position(RecordedTable):
    """A seat, its card, and the entries that it knows of so far."""

    other_keys = ("roles",)  # Left over in a position that was cut from a table record.

    id: str = ""
    seat: Seat
    role: RoleName
    pack: Seats | None = None
    pack_roles: dict[Seat, RoleName] = Field(default_factory=dict)
    """Which packmate is which, where the pack has more than one kind of wolf."""
    events: list[PositionEvent] = Field([], max_length=MAX_EVENTS, fail_fast=True)

    def view(self) -> View:
        """The events as a table would have shown them, or a `FieldError`."""
        builder = ViewBuilder(self.played_board(), self.seat, self.role)
        builder.meet(self.pack or [], self.pack_roles)
        for index, event in enumerate(self.events):
            builder.add(index, event)
        return builder.view()

    def tells(self) -> Tells:
        """The people's tells that suit how most of its speeches are given."""
        heard = [event.is_heard for event in self.events if isinstance(event, PositionSpeech)]
        return heard_tells() if 2 * sum(heard) > len(heard) else people_tells()

    def then(self, event: PositionEvent) -> Self:
        """With one more event, or a `FieldError` if it cannot come next."""
        longer = self.model_copy(update={"events": [*self.events, event]})
        longer.view()
        return longer

    def undone(self) -> Self:
        return self.model_copy(update={"events": self.events[:-1]})


_POSITION = TypeAdapter(Position)


def parse_position(number: int, line: str) -> Position:
    """A position whose `view` works, or an `InputError` that names the line and the field."""
    position = parse_line(_POSITION, number, line)
    try:
        position.view()
    except FieldError as error:
        raise InputError("errors.field", line=number, field=error.field, reason=error) from None
    return position
