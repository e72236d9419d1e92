"""The one filter between the event log and anyone who plays or watches."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from moonhollow.rules.events import Departed, Event, Public
from moonhollow.rules.seats import Seat

Viewpoint: TypeAlias = Seat | Literal["public", "god"]


@dataclass(slots=True, unsafe_hash=True)
class View:
    """All that a seat knows: the events addressed to it, in order.

    Like `Turn` and `Answer`, it is made for one decision and shared with nobody. So it is not
    frozen, which would make it several times dearer to build.
    """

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
                if type(event) is Departed:
                    self.has_departed = True
                    admitted += self.let_through(rest)
        return tuple(admitted)


def seen_from(viewpoint: Viewpoint, log: Iterable[Event]) -> tuple[Event, ...]:
    return Lens(viewpoint).let_through(log)


class Viewer:
    """One seat's view of a growing log. Each event is filtered once."""

    def __init__(self, seat: Seat, log: Sequence[Event], among_bots: bool) -> None:
        self._seat = seat
        self._log = log
        self._among_bots = among_bots
        self._lens = Lens(seat)
        self._seen: tuple[Event, ...] = ()
        self._read = 0

    def view(self) -> View:
        self._seen += self._lens.let_through(self._log[self._read :])
        self._read = len(self._log)
        return View(self._seat, self._seen, self._among_bots)
