"""Play wild matches and audit each: `python -m benchmarks.soak --games 100000`."""

import sys
import time
from collections import Counter
from typing import Annotated

import typer

from tests.rules.audit import audit
from tests.rules.wild import play_wildly


def soak(
    games: Annotated[int, typer.Option(min=1, help="How many matches to play.")] = 1_000,
    seed: Annotated[int, typer.Option(help="The first match's seed.")] = 0,
):
    endings, events = Counter(), 0
    for match_seed in range(seed, seed + games):
        try:
            game, turns = play_wildly(match_seed)
            audit(game, turns)
        except Exception:
            print(f"Failed. To repeat it: --games 1 --seed {match_seed}", file=sys.stderr)
            raise
        endings[game.result.ending] += 1
        events += len(game.events)
    print(f"{games:,} matches, {events:,} events, no fault, {time.process_time():.0f} s of CPU")
    for ending, count in endings.most_common():
        print(f"{count:>9,} {ending}")


if __name__ == "__main__":
    typer.run(soak)
