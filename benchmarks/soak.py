"""Play wild matches and audit each: `python -m benchmarks.soak --games 100000`.

With boards named after the options, that many are played on each, by its own rules.
"""

from collections import Counter
from functools import partial
from typing import Annotated

import typer

from moonhollow.rules.boards import BOARDS, board_named
from moonhollow.workers import cores, open_pool, results_of
from tests.rules.audit import audit
from tests.rules.wild import play_wildly

BATCH = 250


def audited(name, seeds):
    endings = Counter()
    for seed in seeds:
        try:
            game, turns = play_wildly(seed, BOARDS.get(name))
            audit(game, turns)
        except Exception as fault:
            raise AssertionError(f"on {name}, with --games 1 --seed {seed}") from fault
        endings[game.result.ending] += 1
    return endings


def soak(
    boards: Annotated[list[str] | None, typer.Argument()] = None,
    games: Annotated[int, typer.Option(min=1, help="How many matches to play.")] = 1_000,
    seed: Annotated[int, typer.Option(help="The first match's seed.")] = 0,
):
    seeds = range(seed, seed + games)
    with open_pool(cores()) as pool:
        for name in [board_named(each).name for each in boards or ()] or ["any board"]:
            tasks = (partial(audited, name, seeds[i : i + BATCH]) for i in range(0, games, BATCH))
            endings = sum(results_of(tasks, pool.executor, lambda: False), Counter())
            told = ", ".join(f"{count:,} {ending}" for ending, count in endings.most_common())
            print(f"{name}: no fault in {endings.total():,} matches: {told}", flush=True)


if __name__ == "__main__":
    typer.run(soak)
