import asyncio
import time
from random import Random
from types import SimpleNamespace

import pytest

from moonhollow.match.clock import Clock
from moonhollow.match.live import LiveMatch, TimeLimits
from moonhollow.match.plan import Plan
from moonhollow.match.runner import play_match
from moonhollow.match.seating import seat_players
from moonhollow.players.random_player import RandomPlayer
from moonhollow.players.spec import RANDOM
from moonhollow.records.entries import Answered, Nudged, Source
from moonhollow.records.recorder import Recorder
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import DEFAULT_BOARD, Role

EVERY_SEAT = dict.fromkeys(DEFAULT_BOARD.seats, RANDOM)


class Gallery:
    """An audience that has always seen everything, after `lag` seconds."""

    def __init__(self, lag=0):
        self.lag = lag
        self.told = []

    def log_grew(self):
        pass

    async def caught_up(self):
        await asyncio.sleep(self.lag)

    def nudged(self, ask):
        self.told.append(("nudged", ask.seat, ask.number))

    def skipped(self, ask):
        self.told.append(("skipped", ask.seat, ask.number))


class Slow:
    """Plays at random, after whatever `first` does."""

    def __init__(self, first):
        self.first = first

    async def decide(self, turn):
        return await self.first(turn.ask) or RandomPlayer(None).decide(turn)


def play(first, limits=None, audience=None, **plan):
    header = Plan(**{"seed": 3, "players": EVERY_SEAT, "watch": "public"} | plan).header()
    recorder = Recorder(header)

    async def run():
        players = dict.fromkeys(DEFAULT_BOARD.seats, Slow(first))
        await LiveMatch(
            recorder, players, audience or Gallery(), Clock(), limits or TimeLimits()
        ).run()

    asyncio.run(run())
    return recorder.record


def answers(record):
    return [entry for entry in record.entries if isinstance(entry, Answered)]


def test_the_default_clocks_are_one_minute_and_three():
    assert (TimeLimits().nudge, TimeLimits().skip) == (60, 180)


@pytest.mark.parametrize("seed", range(3))
def test_the_match_does_not_depend_on_who_answers_first(seed):
    rng = Random(seed)
    record = play(lambda ask: asyncio.sleep(rng.random() / 500))
    assert record.events == play_match(record.header, seat_players(record.header)).events
    assert Recorder.restore(record).game.events == record.events


def test_simultaneous_decisions_are_gathered_in_parallel():
    everyone = asyncio.Barrier(9)

    async def wait_for_the_rest(ask):
        if ask.kind is AskKind.RUN:
            await everyone.wait()

    assert play(wait_for_the_rest, TimeLimits(2, 3)).fallbacks == 0


def test_an_unanswered_ask_is_nudged_and_then_skipped_with_the_harmless_answer():
    async def hang_once(ask):
        if (ask.seat, ask.kind) == (2, AskKind.RUN):
            await asyncio.Future()

    gallery = Gallery()
    record = play(hang_once, TimeLimits(0.3, 0.4), gallery)
    (skipped,) = [answer for answer in answers(record) if answer.source is Source.TIMEOUT]
    assert (skipped.seat, skipped.kind, skipped.move) == (2, AskKind.RUN, None)
    assert gallery.told == [("nudged", 2, skipped.number), ("skipped", 2, skipped.number)]
    assert Nudged(2, skipped.number) in record.entries


def test_a_person_may_turn_their_own_clock_off():
    async def dawdle(ask):
        if (ask.seat, ask.kind) == (1, AskKind.RUN):
            await asyncio.sleep(0.4)

    for bound in (True, False):
        record = play(dawdle, TimeLimits(0.2, 0.3, bound), watch=None, seat=1)
        assert record.fallbacks == bound


def test_the_persons_clock_starts_when_they_have_seen_everything():
    class SlowAtFirst(Gallery):
        async def caught_up(self):
            lag, self.lag = self.lag, 0
            await asyncio.sleep(lag)

    seat = {"watch": None, "seat": 1, "role": Role.SEER}
    record = play(lambda ask: asyncio.sleep(0), TimeLimits(0.2, 0.3), SlowAtFirst(0.5), **seat)
    assert record.fallbacks == 0


def test_a_player_that_fails_or_cheats_loses_only_that_move():
    async def misbehave(ask):
        if (ask.seat, ask.kind) == (1, AskKind.RUN):
            raise RuntimeError
        return Answer(99) if (ask.seat, ask.kind) == (2, AskKind.RUN) else None

    record = play(misbehave)
    assert [a.seat for a in answers(record) if a.source is Source.FALLBACK] == [1, 2]
    assert record.result


def test_pause_stops_the_clock():
    async def check():
        clock = Clock()
        alarm = asyncio.create_task(clock.sleep_until(0.1))
        await asyncio.sleep(0)
        clock.pause()
        stopped_at = clock.now
        await asyncio.sleep(0.2)
        assert not alarm.done()
        assert clock.now == stopped_at
        clock.resume()
        await asyncio.wait_for(alarm, 5)

    asyncio.run(check())


def test_the_clock_stands_still_while_the_machine_sleeps(monkeypatch):
    slept = []
    machine = SimpleNamespace(monotonic=lambda: time.monotonic() + sum(slept))
    monkeypatch.setattr("moonhollow.match.clock.time", machine)
    monkeypatch.setattr("moonhollow.match.clock._HEARTBEAT", 0.01)

    async def check():
        clock = Clock()
        alarms = [asyncio.create_task(clock.sleep_until(moment)) for moment in (60, 180)]
        await asyncio.sleep(0)
        slept.append(8 * 3600)
        await asyncio.sleep(0.05)
        assert 0 <= clock.now < 30
        assert not any(alarm.done() for alarm in alarms)

    asyncio.run(check())
