"""Clients of feeds, for tests."""

import asyncio
from types import SimpleNamespace

import pytest

from moonhollow.match import clock as clocks
from moonhollow.match import feed as fed
from moonhollow.match import session as sessions
from moonhollow.match.clock import Clock
from moonhollow.match.seating import luck_for
from moonhollow.players.player import Turn
from moonhollow.players.random_player import RandomPlayer
from moonhollow.rules.views import View


class Client:
    """Keeps every item, and plays at random after whatever `first` does. `first` may answer."""

    def __init__(self, session, seat, first=None, pace=None):
        self.items, self.events, self._tasks = [], [], []
        self._seed, self._first = session.header.setup.seed, first
        self.feed = session.open_feed(seat, self.take, pace)

    def take(self, item):
        self.items.append(item)
        match item:
            case fed.Joined():
                self.events = list(item.events)
            case fed.Happened():
                self.events.append(item.event)
            case fed.Asked():
                self._tasks.append(asyncio.create_task(self._answer(item.ask)))
            case fed.Released() | fed.Closed():
                while self._tasks:
                    self._tasks.pop().cancel()

    def all(self, kind):
        return [item for item in self.items if isinstance(item, kind)]

    async def _answer(self, ask):
        turn = Turn(ask, View(ask.seat, tuple(self.events)), luck_for(self._seed, ask))
        answer = self._first and await self._first(ask)
        self.feed.answer(ask, answer or RandomPlayer(None).decide(turn))


def note_waits(session):
    """The session's clock stands still, and notes each timed wait in place of waiting."""
    waits = []
    session.clock.__class__ = type("Stopped", (Clock,), {"now": 0})

    async def sleep_until(moment):
        if moment == float("inf"):
            await asyncio.Future()
        waits.append(moment)

    session.clock.sleep_until = sleep_until
    return waits


def in_simulated_time(work):
    """On a loop that leaps to its next timer, with a match clock that follows it."""

    class Leaping(asyncio.SelectorEventLoop):
        now = 0.0

        def __init__(self):
            super().__init__()
            select = self._selector.select
            self._selector.select = lambda seconds: self._leap(seconds) or select(0)

        def _leap(self, seconds):
            self.now += seconds

        def time(self):
            return self.now

    with asyncio.Runner(loop_factory=Leaping) as runner, pytest.MonkeyPatch.context() as patch:
        patch.setattr(clocks, "time", SimpleNamespace(monotonic=runner.get_loop().time))
        patch.setattr(sessions, "MOST_PADDING_SECONDS", 10)
        return runner.run(work())
