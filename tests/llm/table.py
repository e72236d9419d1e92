"""Matches with models in them, against a provider that a test scripts."""

import asyncio
from dataclasses import replace

from moonhollow.match.models import Models
from moonhollow.match.seating import cast_table, seating_for, turn_for
from moonhollow.match.session import MatchSession
from moonhollow.providers.chat import Message, Reply, Request, Usage
from moonhollow.providers.mock import reply_to
from moonhollow.providers.profiles import Profile
from moonhollow.records.recorder import Recorder
from moonhollow.records.settings import Settings
from moonhollow.rules.boards import BOARDS
from moonhollow.rules.game import Setup
from moonhollow.text.catalogue import Language

MODEL = "llm@test"


def profile(name="test", **fields):
    return Profile(name=name, base_url="http://127.0.0.1:1/v1", model=name, **fields)


def header_for(board="party6", seed=1, language=Language.EN, seats=None, player=MODEL):
    setup = board if isinstance(board, Setup) else Setup(BOARDS[board], seed)
    return cast_table(setup, language, dict.fromkeys(seats or setup.board.seats, player))


def seat_at(script, kind, seat, language=Language.EN):
    """The seating and the turn of a seat, once a scripted game asks it this."""
    ask = script.until(kind, seat)[seat]
    header = header_for(script.game.setup, language=language)
    return seating_for(header, seat), turn_for(script.game, ask)


def as_request(seen):
    return Request(tuple(Message(*message) for message in seen.messages), seen.schema)


def sensibly(seen):
    """A step for a loopback server, which plays as the mock does."""
    return reply_to(as_request(seen))


class Service:
    """Plays as the mock does, at a cent a call, unless `first` returns a reply or raises."""

    def __init__(self, first=None):
        self.first = first
        self.requests = []
        self.profiles = []
        self.at_once = self.most_at_once = self.closed = 0

    def connect(self, profile, retry=None):
        self.profiles.append(profile)
        return self

    async def complete(self, request):
        self.requests.append(request)
        self.at_once += 1
        self.most_at_once = max(self.most_at_once, self.at_once)
        try:
            await asyncio.sleep(0)
            reply = self.first and await self.first(request)
        finally:
            self.at_once -= 1
        return reply or Reply(reply_to(request), usage=Usage(100, 0, 20, 0.01))

    async def aclose(self):
        self.closed += 1


class Host:
    """Gives these remedies in turn."""

    def __init__(self, *remedies, after=0):
        self.remedies = list(remedies)
        self.after = after
        self.reasons = []
        self.strugglers = []
        self.notices = []

    async def paused(self, reason):
        self.reasons.append(reason)
        await asyncio.sleep(self.after)
        return self.remedies.pop(0)

    def struggling(self, profile):
        self.strugglers.append(profile)

    def voice_stopped(self, notice):
        self.notices.append(notice)


def session_for(recorder, service, host=None, settings=None, **options):
    settings = settings or Settings(profiles=(profile(), profile("spare")))
    models = Models(recorder, host, lambda: settings, connect=service.connect)
    return MatchSession(recorder, models=models, **options)


def play(service, header=None, **arguments):
    recorder = header if isinstance(header, Recorder) else Recorder(header or header_for())
    asyncio.run(session_for(recorder, service, **arguments).run())
    return recorder.record


def with_open_floor(board="party6", seed=1):
    return Setup(BOARDS[board].with_rules(replace(BOARDS[board].rules, open_floor=True)), seed)
