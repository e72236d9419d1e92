"""A feed's client on behalf of browsers: one seat's, or all the onlookers'."""

from collections.abc import Callable

from moonhollow.match import feed as fed
from moonhollow.match.lockstep import Lockstep
from moonhollow.party.telling import Telling
from moonhollow.rules.asks import Ask
from moonhollow.rules.events import Event
from moonhollow.rules.seats import Seat
from moonhollow.rules.views import Viewpoint
from moonhollow.text.catalogue import Language


class Viewer:
    """It outlives any connection, so whoever comes back finds all that they have missed."""

    def __init__(self, session: Lockstep, seat: Seat | None, changed: Callable[[], None]) -> None:
        self.seat = seat
        self.deadline = 0.0
        """Of the open ask, on the match's clock."""
        self.missed: int | None = None
        """The number of the latest ask whose time ran out."""
        self._session, self._changed = session, changed
        self._viewpoint: Viewpoint = "public"
        self._events: list[Event] = []
        self._tellings: dict[Language, Telling] = {}
        self.ask: Ask | None = None
        self.taken = seat and session.last_taken(seat)
        """The receipt for the seat's latest answer."""
        self.feed = session.open_feed(seat, self._take)

    def told_in(self, language: Language) -> Telling:
        if language not in self._tellings:
            self._tellings[language] = Telling(self._session.header, self._viewpoint, language)
        telling = self._tellings[language]
        telling.follow(self._events)
        return telling

    def _take(self, item: fed.FeedItem) -> None:
        match item:
            case fed.Joined(viewpoint=viewpoint, events=events):
                self._viewpoint, self._events, self._tellings = viewpoint, list(events), {}
            case fed.Happened(event=event):
                self._events.append(event)
            case fed.Asked(ask=ask, seconds=seconds):
                self.ask, self.deadline = ask, self._session.clock.now + seconds
            case fed.TimeUp() if self.ask:
                self.missed = self.ask.number
            case fed.Released():
                self.ask, self.taken = None, self.seat and self._session.last_taken(self.seat)
        self._changed()
