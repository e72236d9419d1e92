"""Matches a second beside the peer, two workers against one, and memory over a long run.

`python -m benchmarks.speed [random] [bots] [boards] [decisions] [workers] [memory]`,
with the `bench` extra.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import replace
from enum import StrEnum, auto
from statistics import median, quantiles
from typing import Annotated

import psutil
import typer

import moonhollow
from benchmarks.peer import Peer
from moonhollow.arena.matches import Contest
from moonhollow.match.seating import by_side, cast_table, seat_players, turn_for
from moonhollow.players.spec import BOT, RANDOM
from moonhollow.rules.asks import HAND_KINDS
from moonhollow.rules.boards import BOARDS
from moonhollow.rules.game import Game, Setup
from moonhollow.text.catalogue import Language

AT_RANDOM = Contest(BOARDS["village9"], RANDOM, RANDOM)
THINKING = Contest(BOARDS["classic9"], BOT, BOT)
ROUNDS = 15
WARM_UP_ROUNDS = 3
PEER_MATCHES = 400


class Row(StrEnum):
    RANDOM = auto()
    BOTS = auto()
    BOARDS = auto()
    DECISIONS = auto()
    WORKERS = auto()
    MEMORY = auto()


def rate(play, matches, round_number):
    """Matches a CPU second. No two rounds share a seed, so no cache has seen a match before."""
    start = time.process_time()
    for number in range(round_number * matches, (round_number + 1) * matches):
        play(number)
    return matches / (time.process_time() - start)


def match_of(board, player):
    """As a user of the library plays one: with prose, a record, and every seat's view."""
    return lambda seed: moonhollow.play(board, seed=seed, village=player, wolves=player)


def beside(title, play, matches, other, other_matches):
    """The two take turns, so that whatever slows the machine slows both."""
    rounds = [
        (rate(play, matches, number), rate(other, other_matches, number))
        for number in range(WARM_UP_ROUNDS + ROUNDS)
    ][WARM_UP_ROUNDS:]
    ours, theirs = map(median, zip(*rounds, strict=True))
    ratios = [a / b for a, b in rounds]
    line = f"{title}: {ours:,.0f} a second against {theirs:,.0f}: "
    print(f"{line}{median(ratios):.3g}x (rounds {min(ratios):.3g} to {max(ratios):.3g})")


def decisions(matches=12):
    """Masters at twelve seats, with prose, from a cold start. A raised hand is not counted."""
    times = []
    for seed in range(matches):
        board = BOARDS[("classic12", "wolfking12")[seed % 2]]
        setup = Setup(board.with_rules(replace(board.rules, open_floor=True)), seed)
        game = Game(setup)
        players = seat_players(cast_table(setup, Language.EN, by_side(setup, *["bot@master"] * 2)))
        while asks := game.pending:
            for ask in asks:
                start = time.process_time()
                answer = players[ask.seat].decide(turn_for(game, ask))
                times += [1000 * (time.process_time() - start)] * (ask.kind not in HAND_KINDS)
                game.submit(ask, answer)
    line = f"twelve seats, {len(times)} decisions: median {median(times):.1f} ms, "
    print(f"{line}99th percentile {quantiles(times, n=100)[-1]:.0f} ms, worst {max(times):.0f} ms")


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
    print(f"{line}; the machine was {busy:.0f}% busy beforehand")


def memory(contest, sizes=(10_000, 100_000)):
    (_, short), (speed, long) = (arena(contest, games, 2) for games in sizes)
    growth = long / short - 1
    line = (
        f"{contest.board.name}, {contest.village}, largest process: {short:.0f} MB at {sizes[0]:,} "
    )
    line += f"matches, {long:.0f} MB at {sizes[1]:,} ({speed:,.0f} a second): {growth:+.1%}"
    print(line)


def main(
    rows: Annotated[list[Row] | None, typer.Argument(help="Default: all.")] = None,
    memory_with_bots: Annotated[bool, typer.Option(help="This takes some 20 minutes.")] = False,
):
    rows = rows or list(Row)
    peer = Peer().play, PEER_MATCHES
    if Row.RANDOM in rows:
        beside("village9, random, against the peer", match_of("village9", RANDOM), 300, *peer)
    if Row.BOTS in rows:
        beside("village9, bots, against the peer", match_of("village9", BOT), 30, *peer)
    if Row.BOARDS in rows:
        nine = match_of("classic9", BOT)
        for board in ("classic12", "wolfking12"):
            beside(f"classic9 against {board}, bots", nine, 12, match_of(board, BOT), 4)
    if Row.DECISIONS in rows:
        decisions()
    if Row.WORKERS in rows:
        two_workers()
    if Row.MEMORY in rows:
        memory(THINKING if memory_with_bots else AT_RANDOM)


if __name__ == "__main__":
    typer.run(main)
