"""A table of friends: how soon it starts, how fast it is, what it weighs, and what it survives.

python -m benchmarks.party start|latency|load|mishaps

Everything runs on loopback, so no network's own delay is in the figures.
"""

import argparse
import asyncio
import os
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import aiohttp
import numpy as np

from tests.party.browsers import chromium, open_page
from tests.party.guests import Guest, until
from tests.party.hosts import hosting, rough_evening

SECONDS_TO_JOIN = 20
"""Allowed for a person to scan the code and type a name, which all three do at once."""


async def start(home):
    """In the real window, with the usual timers."""
    from moonhollow.records.settings import Settings
    from moonhollow_desktop.context import Context
    from moonhollow_desktop.window import MainWindow
    from tests.window.test_friends import open_lobby

    async def guest(name):
        await asyncio.sleep(SECONDS_TO_JOIN)
        return await open_page(browser, screen.party.invitation, name)

    async with chromium() as browser:
        window = MainWindow(Context(Settings(language="en")))
        window.show()
        began = time.monotonic()
        screen = await open_lobby(window)
        lobby = time.monotonic() - began
        pages = await asyncio.gather(*map(guest, ("Ada", "Bo", "Cy")))
        await until(screen.lobby.start.isEnabled)
        screen.lobby.start.click()
        for page in pages:
            await page.get_by_role("heading", name="Night 1").first.wait_for()
        print(
            f"the lobby after {lobby:.1f} s, and the night after {time.monotonic() - began:.1f} s"
        )
        window.close()
        await window.context.close()


async def latency(home, remarks=200):
    """From sending a remark until the last of 16 seats and 50 watchers has it."""
    sent, arrivals = {}, {}

    def note(news):
        for line in news.get("log", {}).get("lines", ()):
            if line["text"] in sent:
                arrivals.setdefault(line["text"], []).append(time.perf_counter())

    async def play(guest, rng):
        answered = None
        while True:
            await asyncio.sleep(0.05)
            if guest["result"] and guest["me"]["is_leader"]:
                await guest.request("start")
            elif (ask := guest["ask"]) and ask["id"] != answered:
                (kind, fields), answered = guest.any_move(rng), ask["id"]
                if ask["is_remark"] and guest["match"]["night"] is None:
                    text = f"I think {rng.randint(1, 16)} is lying, and I trust 3. ({len(sent)})"
                    kind, fields = "speak", {"ask": answered, "text": text, "typed": text}
                    sent[text] = time.perf_counter()
                    if await guest.request(kind, **fields) is None:
                        continue
                    del sent[text]  # It was doubted.
                await guest.send(kind, **fields | {"is_sure": True})

    with hosting(home, "--board", "grand16", "--speed", 30, "--call-seconds", 0.2) as host:
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
            guests = [await Guest(http, host.url, ("en", "zh")[n % 2]).connect() for n in range(66)]
            for number, guest in enumerate(guests):
                guest.on_state = note
                if number < 16:
                    await guest.join(f"Guest{chr(65 + number)}")
            await guests[0].send("start")
            playing = [asyncio.create_task(play(g, Random(n))) for n, g in enumerate(guests[:16])]
            await until(lambda: len(arrivals) > remarks, 900)
            for task in playing:
                task.cancel()
    delays = [1000 * (max(at) - sent[text]) for text, at in arrivals.items() if len(at) == 66]
    median, high, worst = np.percentile(delays, [50, 95, 100])
    print(f"{len(delays)} remarks: median {median:.0f} ms, 95% {high:.0f} ms, worst {worst:.0f} ms")


async def load(home):
    """With an empty cache, up to the door and up to the first night."""
    weigh = "performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)"
    with hosting(home, "--board", "grand16", "--speed", 5) as host:
        async with chromium() as browser:
            page = await open_page(browser, host.url, "Ada")
            await page.wait_for_load_state("networkidle")
            print(f"to the lobby: {await page.evaluate(weigh) / 1000:.0f} kB")
            await page.get_by_role("button", name="Deal the cards").click()
            await page.get_by_role("heading", name="Night 1").first.wait_for()
            print(f"to the first night: {await page.evaluate(weigh) / 1000:.0f} kB")


async def mishaps(home):
    flags = "--speed", 100, "--call-seconds", 0.5
    accepted, lost = await rough_evening(home, 6, 200, 20, *flags)
    print(f"200 disconnections and 20 kills: {accepted} moves accepted, {len(lost)} lost {lost}")


def main():
    measures = {each.__name__: each for each in (start, latency, load, mishaps)}
    parser = argparse.ArgumentParser()
    parser.add_argument("measure", choices=measures)
    measure, loop = measures[parser.parse_args().measure], None
    with TemporaryDirectory() as home:
        os.environ["MOONHOLLOW_HOME"] = home
        if measure is start:
            loop = window_loop()
        with asyncio.Runner(loop_factory=loop) as runner:
            runner.run(measure(Path(home)))


def window_loop():
    from PySide6.QtWidgets import QApplication

    from moonhollow.party import addresses
    from moonhollow_desktop.event_loop import EventLoop
    from moonhollow_desktop.theme import apply_theme

    addresses.local_addresses = list  # Loopback alone.
    application = QApplication([])
    application.setQuitOnLastWindowClosed(False)
    apply_theme(application)
    return EventLoop


if __name__ == "__main__":
    main()
