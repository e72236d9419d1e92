"""Train the shipped bots from nothing: their human prior, value, worths and tells.

python -m training.opponents [--records FILE...] [--rounds 8] [--matches 4000] [--seed 0]

It replaces the files that the package ships. The same seed gives the same files on any number of
workers. Without records, the shipped human prior is kept.
"""

import argparse
import json
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np

import moonhollow
from moonhollow.belief.tells import Tells, people_tells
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
PARTS = 2
"""Of a round. Tells are fitted to each, and averaged."""
REMEMBERED_ROUNDS = 6
EPOCHS = 8


def blended(old: Tells, fits: Sequence[Tells], share: float) -> Tells:
    new = [fit.as_dict() for fit in fits]
    return Tells.of(
        {
            name: round((1 - share) * weight + share * float(np.mean([n[name] for n in new])), 3)
            for name, weight in old.as_dict().items()
        }
    )


def train(priors: Weights, rounds: int, matches: int, seed: int, executor: Executor | None):
    """Yields the schooling after each round."""
    rng, experience, recent = (
        np.random.default_rng(seed),
        Experience(),
        deque(maxlen=REMEMBERED_ROUNDS),
    )
    value = network.blank(rng, len(Side) * len(league.KINDS))
    schooling = Schooling(
        people_tells(), network.for_play(value), priors, {side: {} for side in Side}
    )
    for number in range(rounds):
        # The first rounds are played by bots that know little, and are kept short.
        size = matches * min(number + 1, 3) // 3
        seeds = [derive(seed, f"school/{number}/{place}") for place in range(size)]
        parts = [seeds[start::PARTS] for start in range(PARTS)]
        played, fits = zip(
            *(executor.map if executor else map)(
                partial(league.play_part, schooling=schooling), parts
            ),
            strict=True,
        )
        played = list(chain.from_iterable(played))
        recent.append([(match.inputs, match.village_won) for match in played])
        unseen = network.brier(value, recent[-1])
        value = network.fit_value(value, list(chain(*recent)), EPOCHS, rng)
        experience.add_round(played, value)
        tells = blended(schooling.tells, fits, max(0.35, 1 / (number + 1)))
        worths = {side: experience.worths(side) for side in Side}
        schooling = replace(schooling, tells=tells, value=network.for_play(value), worths=worths)
        won = np.mean([match.village_won for match in played])
        print(
            f"round {number + 1}: {size} matches, village {won:.1%}, Brier {unseen:.4f}", flush=True
        )
        yield schooling


def write(name: str, source: str, weights: object) -> None:
    text = json.dumps({"version": 1, "source": source, "weights": weights}, indent=1)
    (PACKAGE / "players/bot/weights" / name).write_text(text + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=Path, nargs="*", default=[])
    parser.add_argument("--rounds", type=int, default=8)
    parser.add_argument("--matches", type=int, default=4000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int, default=2)
    options = parser.parse_args()
    priors = shipped_schooling().priors
    if options.records:
        value = network.blank(np.random.default_rng(options.seed))
        unschooled = Schooling(people_tells(), value, {}, {side: {} for side in Side})
        games = people.read_games(options.records)
        priors = people.fit_priors([each for g in games for each in people.observe(g, unschooled)])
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
            tells = schooling.tells.to_json(source)
            (PACKAGE / "belief/weights/bots.json").write_text(tells, encoding="utf-8")


if __name__ == "__main__":
    main()
