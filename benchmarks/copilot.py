"""CPU time of advice and the bots' trackers: `python -m benchmarks.copilot`."""

import time
from copy import deepcopy
from statistics import median

from moonhollow.belief.advice import advise
from moonhollow.belief.posterior import Tracker
from moonhollow.belief.tells import people_tells
from moonhollow.rules.boards import BOARDS, Board, Role
from tests.belief.tables import babbling_turns

EVERY_ROLE = Board.of(
    dict.fromkeys(Role, 1) | {Role.WEREWOLF: 4, Role.VILLAGER: 3}, name="every role"
)
LARGEST = Board.of(dict.fromkeys(Role, 2) | {Role.DOCTOR: 1, Role.VILLAGER: 1}, name="largest")


def turns(board, matches):
    return [
        [(game.view(ask.seat), ask) for game, ask in babbling_turns(board, seed)]
        for seed in range(matches)
    ]


def advice_times(match, every):
    for view, ask in match[::every]:
        unshared = deepcopy(view)
        start = time.process_time()
        advise(unshared, people_tells(), ask)
        yield (time.process_time() - start) * 1e3


def tracking_time(matches):
    start = time.process_time()
    for match in matches:
        trackers = {view.seat: Tracker(people_tells()) for view, _ in match}
        for view, _ in match:
            _ = trackers[view.seat].follow(view.events).belief().wolf
    return (time.process_time() - start) / sum(map(len, matches)) * 1e6


if __name__ == "__main__":
    for board, count, every in (
        (BOARDS["classic9"], 60, 19),
        (BOARDS["classic12"], 3, 11),
        (BOARDS["party12"], 3, 11),
        (EVERY_ROLE, 2, 23),
        (LARGEST, 1, 37),
    ):
        matches = turns(board, count)
        times = [ms for match in matches for ms in advice_times(match, every)]
        line = f"{board.name}: advice median {median(times):.0f} ms, worst {max(times):.0f} ms"
        if board is not LARGEST:
            line += f"; a tracked belief {tracking_time(matches):.0f} µs"
        print(line)
