"""Matches a second beside the peer, two workers against one, and memory over a long run.

`python -m benchmarks.speed [random] [bots] [workers] [memory]`, with the `bench` extra.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from enum import StrEnum, auto
from functools import partial
from statistics import median
from typing import Annotated

import psutil
import typer
from threadpoolctl import threadpool_limits

from benchmarks.peer import Peer
from moonhollow.arena.matches import Contest
from moonhollow.belief.posterior import Tracker
from moonhollow.belief.tells import bot_tells
from moonhollow.match.runner import play_at_random, play_match
from moonhollow.players.spec import BOT, RANDOM
from moonhollow.records.entries import Answered
from moonhollow.rules.answers import Answer
from moonhollow.rules.boards import BOARDS
from moonhollow.rules.events import Public, Spoke

AT_RANDOM = Contest(BOARDS["village9"], RANDOM, RANDOM)
THINKING = Contest(BOARDS["classic9"], BOT, BOT)
ROUNDS = 15
WARM_UP_ROUNDS = 3
PEER_MATCHES = 400


class Row(StrEnum):
    RANDOM = auto()
    BOTS = auto()
    WORKERS = auto()
    MEMORY = auto()


def rate(play, matches, round_number):
    """Matches a CPU second. No two rounds share a seed, so no cache has seen a match before."""
    start = time.process_time()
    for number in range(round_number * matches, (round_number + 1) * matches):
        play(number)
    return matches / (time.process_time() - start)


def verdict(target, is_met):
    return f"target {target}: {'met' if is_met else 'missed'}"


def beside_peer(title, play, matches, target=None):
    """The two take turns, so that whatever slows the machine slows both."""
    peer = Peer()
    with threadpool_limits(1):
        rounds = [
            (rate(play, matches, number), rate(peer.play, PEER_MATCHES, number))
            for number in range(WARM_UP_ROUNDS + ROUNDS)
        ][WARM_UP_ROUNDS:]
    ours, theirs = map(median, zip(*rounds, strict=True))
    ratios = [a / b for a, b in rounds]
    ratio = median(ratios)
    line = f"{title}: {ours:,.0f} a second, peer {theirs:,.0f}: "
    line += f"{ratio:.3g}x (rounds {min(ratios):.3g} to {max(ratios):.3g})"
    print(f"{line}; {verdict(f'{target}x', ratio >= target)}" if target else line)


class Parrot:
    """Gives a finished match's answers again, for every seat."""

    def __init__(self, record):
        self.header = record.header
        self._answers = iter([Answer(e.move) for e in record.entries if isinstance(e, Answered)])

    def decide(self, turn):
        return next(self._answers)


def floor(matches=20):
    """What is left with no bot: the referee, and an onlooker's belief after each speech."""
    parrots = [Parrot(THINKING.play(n)) for n in range(matches * (WARM_UP_ROUNDS + ROUNDS))]

    def play(number):
        parrot, onlooker = parrots[number], Tracker(bot_tells())
        record = play_match(parrot.header, dict.fromkeys(THINKING.board.seats, parrot))
        events = [entry for entry in record.entries if isinstance(entry, Public)]
        return [
            onlooker.follow(events[:seen]).public().wolf
            for seen, event in enumerate(events, 1)
            if isinstance(event, Spoke)
        ]

    beside_peer("  the referee and one onlooker alone", play, matches)


def arena(contest, games, workers):
    """Run the command. Return its matches a second, and its largest process at its peak in MB."""
    command = [sys.executable, "-m", "moonhollow", "arena", "--json", f"--games={games}"]
    command += [f"--workers={workers}", f"--board={contest.board.name}"]
    command += [f"--village={contest.village}", f"--wolves={contest.wolves}"]
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryFile() as output:
        run = psutil.Popen(command, stdout=output, env=os.environ | {"MOONHOLLOW_HOME": home})
        peak = 0
        while run.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, *(p.memory_info().rss for p in (run, *run.children())))
            time.sleep(0.2)
        if run.returncode:
            raise subprocess.CalledProcessError(run.returncode, command)
        output.seek(0)
        return games / json.load(output)["seconds"], peak / 1e6


def two_workers(games=800, rounds=3):
    busy = psutil.cpu_percent(1)
    pairs = [[arena(THINKING, games, workers)[0] for workers in (1, 2)] for _ in range(rounds)]
    one, two = map(median, zip(*pairs, strict=True))
    ratio = median(two / one for one, two in pairs)
    line = f"classic9, bots: one worker {one:.0f} a second, two {two:.0f}: {ratio:.2f}x"
    print(f"{line}; {verdict('1.7x', ratio >= 1.7)}; the machine was {busy:.0f}% busy beforehand")


def memory(contest, sizes=(10_000, 100_000)):
    (_, short), (speed, long) = (arena(contest, games, 2) for games in sizes)
    growth = long / short - 1
    line = (
        f"{contest.board.name}, {contest.village}, largest process: {short:.0f} MB at {sizes[0]:,} "
    )
    line += f"matches, {long:.0f} MB at {sizes[1]:,} ({speed:,.0f} a second): {growth:+.1%}"
    print(f"{line}; {verdict('within 10% and under 300 MB', growth <= 0.1 and long < 300)}")


def main(
    rows: Annotated[list[Row] | None, typer.Argument(help="Default: all.")] = None,
    memory_with_bots: Annotated[bool, typer.Option(help="This takes some 20 minutes.")] = False,
):
    rows = rows or list(Row)
    if Row.RANDOM in rows:
        beside_peer("village9, random", lambda n: play_at_random(AT_RANDOM.setup(n)), 600, 1.5)
        beside_peer("  seated, with views and a record", AT_RANDOM.play, 200)
    if Row.BOTS in rows:
        beside_peer("classic9, bots", THINKING.play, 40, 0.1)
        beside_peer("  with prose", partial(THINKING.play, prose=True), 10)
        floor()
    if Row.WORKERS in rows:
        two_workers()
    if Row.MEMORY in rows:
        memory(THINKING if memory_with_bots else AT_RANDOM)


if __name__ == "__main__":
    typer.run(main)
