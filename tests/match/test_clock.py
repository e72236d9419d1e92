import asyncio
import time
from types import SimpleNamespace

from moonhollow.match.clock import Clock, TimeLimits


def test_the_default_clocks_are_one_minute_and_three():
    assert (TimeLimits().nudge, TimeLimits().skip) == (60, 180)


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
