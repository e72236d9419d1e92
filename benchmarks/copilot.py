"""The copilot's CPU time, and the belief's error against exact odds on the bots' own views.

python -m benchmarks.copilot [--matches 3]
"""

import argparse
import time
from copy import deepcopy
from unittest.mock import patch

import numpy as np

from moonhollow.belief import packs
from moonhollow.belief.deals import Deals
from moonhollow.belief.posterior import Belief, Tracker
from moonhollow.belief.tells import bot_tells
from moonhollow.copilot.advice import advise
from moonhollow.rules.boards import BOARDS, Board
from moonhollow.rules.game import Setup
from tests.bot.table import Table

POWERS = {"wolf_king": 1, "seer": 1, "witch": 1, "hunter": 1, "guard": 1, "doctor": 1}
LARGE = Board.of(POWERS | {"werewolf": 4, "villager": 6}, name="sixteen")
CROWDED = Board.of(dict.fromkeys([*POWERS, "werewolf", "villager"], 2), name="sixteen in pairs")


def exact_and_sampled(view):
    """A seat's own belief, or for a wolf the outsider's: first with every pack weighed."""
    tracker = Tracker(bot_tells()).follow(view.events)
    belief, facts = tracker.public(), tracker.public_facts
    if not tracker.private.facts[0].role.is_wolf:
        belief, facts = tracker.belief(), [*tracker.private.facts, *facts]
    with patch.object(packs, "MOST_WORK", 10**12):
        possible = Deals(view.events[0].board.roles).all.given([fact.condition for fact in facts])
        exact = Belief(possible, belief.field)
        assert exact.wolf
    return exact, belief


def errors(views):
    """In each seat's chance of being a wolf, wherever that is uncertain."""
    return [
        abs(sampled.wolf[seat] - chance)
        for exact, sampled in map(exact_and_sampled, views)
        for seat, chance in exact.wolf.items()
        if 0 < chance < 1
    ]


def advice_time(turn):
    unshared = deepcopy(turn.view)
    start = time.process_time()
    advise(unshared, bot_tells(), turn.ask)
    return (time.process_time() - start) * 1e3


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--matches", type=int, default=3)
    matches = parser.parse_args().matches
    for board in (*map(BOARDS.get, ("classic9", "classic12", "wolfking12")), LARGE, CROWDED):
        tables = (Table(Setup(board, seed), prose=False).play() for seed in range(matches))
        turns = [play.turn for table in tables for play in table.plays]
        times = [advice_time(turn) for turn in turns[:: len(turns) // 20]]
        found = errors([turn.view for turn in turns[::7]])
        print(
            f"{board.name}: advice median {np.median(times):.0f} ms, worst {max(times):.0f} ms; "
            f"error in {len(found)} chances: mean {np.mean(found):.4f}, "
            f"99th percentile {np.percentile(found, 99):.4f}"
        )


if __name__ == "__main__":
    main()
