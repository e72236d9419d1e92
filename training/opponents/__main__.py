"""Train the shipped bots from nothing: their human prior, value, worths and tells.

python -m training.opponents [--records FILE...] [--rounds 8] [--matches 4500] [--seed 0]

It replaces the files that the package ships. The same seed gives the same files on any number of
workers. Without records, the shipped human prior is kept.
"""

import argparse
import json
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Executor
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np

import moonhollow
from moonhollow.belief.placements import Floats
from moonhollow.belief.tells import people_tells
from moonhollow.lookahead.value import Value
from moonhollow.players.bot.judgement import Schooling, Weights, shipped_schooling
from moonhollow.rules.lots import derive
from moonhollow.rules.seats import Side
from moonhollow.workers import open_pool
from training.opponents import league, network, people
from training.opponents.worths import Experience

PACKAGE = Path(moonhollow.__file__).parent
CREDIT = (
    'Fitted to the games of Ye, Zhang, Zhang, Kuang, Wei and Sun, "Multi-agent KTO", '
    "arXiv:2501.14225 (ReneeYe/werewolf_game_reasoning, MIT licence)"
)
REMEMBERED_ROUNDS = 6
EPOCHS = 8


def train(
    priors: Weights, rounds: int, matches: int, seed: int, executor: Executor | None
) -> Iterator[Schooling]:
    """Yields the schooling after each round. Half of a round goes to each set of tells."""
    rng, experience = np.random.default_rng(seed), Experience()
    recent: deque[list[tuple[Floats, float]]] = deque(maxlen=REMEMBERED_ROUNDS)
    value = network.blank(rng, len(Side) * len(league.KINDS))
    schooling = unschooled(value, priors)
    for number in range(rounds):
        # The first rounds are played by bots that know little, and are kept short.
        size = matches * min(number + 1, 3) // 3
        seeds = [derive(seed, f"school/{number}/{place}") for place in range(size)]
        play, run = (
            partial(league.play_part, schooling=schooling),
            executor.map if executor else map,
        )
        (first, general), (second, own) = run(play, (seeds[::2], seeds[1::2]), (True, False))
        recent.append([(match.inputs, match.village_won) for match in first + second])
        brier, share = network.brier(value, recent[-1]), max(0.3, 1 / (number + 1))
        value = network.fit_value(value, list(chain(*recent)), EPOCHS, rng)
        experience.add_round(first + second, value)
        schooling = Schooling(
            schooling.general_tells.towards(general, share),
            schooling.bot_tells.towards(own, share),
            network.for_play(value),
            priors,
            {side: experience.worths(side) for side in Side},
        )
        print(f"round {number + 1}: {size} matches, Brier {brier:.4f} before fitting", flush=True)
        yield schooling


def unschooled(value: Value, priors: Weights) -> Schooling:
    worths: dict[Side, Weights] = {side: {} for side in Side}
    return Schooling(people_tells(), people_tells(), network.for_play(value), priors, worths)


def write(name: str, source: str, weights: object) -> None:
    text = json.dumps({"version": 1, "source": source, "weights": weights}, indent=1)
    (PACKAGE / "players/bot/weights" / name).write_text(text + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=Path, nargs="*", default=[])
    parser.add_argument("--rounds", type=int, default=8)
    parser.add_argument("--matches", type=int, default=4500)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int, default=2)
    options = parser.parse_args()
    priors = shipped_schooling().priors
    if options.records:
        blank = unschooled(network.blank(np.random.default_rng(options.seed)), {})
        games = people.read_games(options.records)
        priors = people.fit_priors([each for g in games for each in people.observe(g, blank)])
        write("priors.json", CREDIT, priors)
    source = (
        f"training.opponents: {options.rounds} rounds of {options.matches}, seed {options.seed}"
    )
    with open_pool(options.workers) as pool:
        for schooling in train(
            priors, options.rounds, options.matches, options.seed, pool.executor
        ):
            write("worths.json", source, schooling.worths)
            np.savez(PACKAGE / "lookahead/value.npz", **vars(schooling.value))
            for name, tells in ("general", schooling.general_tells), ("bots", schooling.bot_tells):
                path = PACKAGE / "belief/weights" / f"{name}.json"
                path.write_text(tells.to_json(source), encoding="utf-8")


if __name__ == "__main__":
    main()
