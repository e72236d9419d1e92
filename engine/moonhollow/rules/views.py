"""The one filter between the event log and anyone who plays or watches."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from moonhollow.rules.events import Departed, Event, Public
from moonhollow.rules.seats import Seat

Viewpoint: TypeAlias = Seat | Literal["public", "god"]


@dataclass(frozen=True, slots=True)
class View:
    """All that a seat knows: the events addressed to it, in order."""

    seat: Seat
    events: tuple[Event, ...]
    among_bots: bool = field(default=False, compare=False)
    """Whether the other players are known to be programs, whose habits are not people's."""


class Lens:
    """Shown every event in order, it admits those that its viewpoint may see.

    A dead seat sees nothing after its last act, unless it `stays` to watch what is public.
    """

    def __init__(self, viewpoint: Viewpoint, *, stays: bool = False) -> None:
        self.viewpoint = viewpoint
        self.has_departed = False
        self._stays = stays

    def admits(self, event: Event) -> bool:
        return bool(self.let_through((event,)))

    def let_through(self, events: Iterable[Event]) -> tuple[Event, ...]:
        viewpoint = self.viewpoint
        if viewpoint == "god":
            return tuple(events)
        if self.has_departed:
            return tuple([e for e in events if self._stays and isinstance(e, Public)])
        admitted: list[Event] = []
        for event in (rest := iter(events)):
            if isinstance(event, Public):
                admitted.append(event)
            elif viewpoint in event.audience:
                admitted.append(event)
                if isinstance(event, Departed):
                    self.has_departed = True
                    admitted += self.let_through(rest)
        return tuple(admitted)


def seen_from(viewpoint: Viewpoint, log: Iterable[Event]) -> tuple[Event, ...]:
    return Lens(viewpoint).let_through(log)
