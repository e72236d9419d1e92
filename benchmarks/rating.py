"""Whether the rating puts players in their true order.

python -m benchmarks.rating [--careers 20] [--matches 30] [--seed 0] [--league] [PLAYER...]

A career is one player in the person's seat for some matches of Play: the classic board with an open
floor, a random seat and role, and club opponents. Each has its own deals, and a personality by lot.
"""

import argparse
from collections import defaultdict
from dataclasses import replace
from functools import partial
from itertools import pairwise, product
from statistics import fmean, stdev

from moonhollow.match.plan import MatchPlan, usual_board
from moonhollow.match.runner import play_match
from moonhollow.match.seating import find_factory, seat_players, seating_for
from moonhollow.players.cast import Personality
from moonhollow.players.skills import Level, Skills
from moonhollow.players.spec import parse_player
from moonhollow.progress.ledger import choices_in, counted
from moonhollow.progress.rating import Ratings
from moonhollow.rules.lots import derive, shuffled
from moonhollow.rules.seats import Side
from moonhollow.workers import cores, results_of, worker_pool


def played(player, seed, personality, board, opponents=Level.CLUB):
    header = MatchPlan(board=board, seed=seed, level=opponents).header()
    header, seat = replace(header, seed_chosen=False), header.user_seat
    skills = Skills(level=parse_player(player).level or Level.CLUB)
    seating = seating_for(header, seat, prose=False)
    person = find_factory(player)(replace(seating, skills=skills, personality=personality))
    return play_match(header, seat_players(header, prose=False) | {seat: person})


def career(player, number, options):
    seed, ledger = derive(options.seed, f"{player}/{number}"), {}
    personality = shuffled(seed, "personality", list(Personality))[0]
    board = usual_board(open_floor=not options.league)
    for count in range(options.matches):
        deal = derive(seed, f"match/{count}") % 10**15
        record = played(player, deal, personality, board, options.opponents)
        ledger[str(count)] = counted(record, count, choices_in(record))
    return ledger


def share_in_order(*ratings):
    """Of all the ways to take one career of each player."""
    return fmean(all(a < b for a, b in pairwise(each)) for each in product(*ratings))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", nargs="*", default=[f"bot@{level}" for level in Level])
    parser.add_argument("--careers", type=int, default=20)
    parser.add_argument("--matches", type=int, default=30)
    parser.add_argument("--opponents", type=Level, default=Level.CLUB)
    parser.add_argument("--league", action="store_true")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    found = defaultdict(list)
    with worker_pool(cores()) as pool:
        for player in options.players:
            careers = (partial(career, player, n, options) for n in range(options.careers))
            ledgers = list(results_of(careers, pool, lambda: False))
            rated = [Ratings.of(ledger) for ledger in ledgers]
            by_wins = [
                Ratings.of({name: replace(match, scores={}) for name, match in ledger.items()})
                for ledger in ledgers
            ]
            found["overall"].append(overall := [each.overall for each in rated])
            for side in Side:
                found[side].append([*filter(None, (each.latest(side) for each in rated))])
            found["by results alone"].append([each.overall for each in by_wins])
            sides = ", ".join(f"{side} {fmean(found[side][-1]):.0f}" for side in Side)
            print(f"{player}: {fmean(overall):.0f} ± {stdev(overall):.0f} ({sides})", flush=True)
    for name, ratings in found.items() if len(options.players) > 1 else ():
        print(f"In that order, {name}: {share_in_order(*ratings):.0%}")


if __name__ == "__main__":
    main()
