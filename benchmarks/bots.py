"""How strong the bots are: against each other, against scripts, and against any other player.

python -m benchmarks.bots [levels] [scripts] [against] [--pair PLAYER/OTHER]... [--matches 2000]

Every figure is on classic9, with a 95% interval. Figures that are compared share their deals.
"""

import argparse
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from benchmarks.held_out import STYLES
from moonhollow.match.runner import play_match
from moonhollow.match.seating import by_side, cast_table, seat_players
from moonhollow.rules.game import Setup
from moonhollow.rules.lots import derive
from moonhollow.rules.seats import Side
from moonhollow.stats import Score, rate_interval
from moonhollow.text.catalogue import Language
from moonhollow.workers import open_pool

NOVICE, CLUB, MASTER = LEVELS = ("bot@novice", "bot@club", "bot@master")
SCRIPTS = [f"benchmarks.held_out:{style.__name__}" for style in STYLES.values()]


def winner(village, wolves, guest, seed):
    """`guest` is a player and a side, of which it takes one seat."""
    setup = Setup(seed=seed)
    players = by_side(setup, village, wolves)
    if guest:
        seats = [seat for seat, role in enumerate(setup.roles, 1) if role.side is guest[1]]
        players[seats[seed % len(seats)]] = guest[0]
    header = cast_table(setup, Language.EN, players)
    record = play_match(header, seat_players(header, prose=False))
    assert not record.fallbacks
    return record.result.winner


@dataclass
class Bench:
    executor: object
    seeds: list[int]

    def __post_init__(self):
        self._played = {}

    def wins(self, side, player, opponent, guest=None):
        village, wolves = (player, opponent) if side is Side.VILLAGE else (opponent, player)
        contest = village, wolves, guest and (guest, side)
        if contest not in self._played:
            run = partial(self.executor.map, chunksize=25) if self.executor else map
            self._played[contest] = list(run(partial(winner, *contest), self.seeds))
        return [each == side.value for each in self._played[contest]]

    def mirror(self, player):
        wins = self.wins(Side.VILLAGE, player, player)
        share, low, high = rate_interval(sum(wins), len(wins))
        print(f"{player} plays itself: the village wins {share:.1%} ({low:.1%} to {high:.1%})")

    def over(self, player, other, opponent=None):
        """Each takes the side in turn, against the same opponent: by default, `other`."""
        for side in Side:
            both = (self.wins(side, each, opponent or other) for each in (player, other))
            report(f"{player} over {other}, as the {side} against {opponent or other}", *both)


def report(title, wins, baseline):
    score = sum(map(Score.of, wins, baseline), Score())
    gain, low, high = (100 * each for each in score.gain)
    rates = f"{sum(wins) / len(wins):.1%} to {sum(baseline) / len(baseline):.1%}"
    print(f"{title}: {gain:+.1f} ({low:+.1f} to {high:+.1f}); {rates}", flush=True)


def levels(bench, _):
    for level in LEVELS:
        bench.mirror(level)
    for lower, higher in pairwise(LEVELS):
        bench.over(higher, lower)


def scripts(bench, _):
    for script in SCRIPTS:
        bench.over(CLUB, script, CLUB)
        for side in Side:
            both = (bench.wins(side, CLUB, CLUB, guest) for guest in (None, script))
            report(f"{CLUB} over {script}, in one seat of the {side}", *both)


def against(bench, pairs):
    for pair in pairs:
        bench.over(*pair.split("/"))


FIGURES = {figures.__name__: figures for figures in (levels, scripts, against)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("figures", nargs="*", default=list(FIGURES))
    parser.add_argument("--pair", action="append", help="PLAYER/OTHER, for `against`")
    parser.add_argument("--matches", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int, default=2)
    options = parser.parse_args()
    seeds = [derive(options.seed, f"strength/{number}") for number in range(options.matches)]
    with open_pool(options.workers) as pool:
        bench = Bench(pool.executor, seeds)
        for name in options.figures:
            FIGURES[name](bench, options.pair or [f"{CLUB}/random"])


if __name__ == "__main__":
    main()
