"""How well the bots play classic9, and how often they do something that a player would mind.

python -m benchmarks.bots [--matches 2000] [--seed 0] [FIGURES ...]

Every interval is a 95% Wilson interval over matches.
"""

import argparse
from collections import Counter

from moonhollow.match.runner import play_match
from moonhollow.match.seating import by_side, cast_table, seat_players
from moonhollow.players.spec import BOT, RANDOM
from moonhollow.rules import events as ev
from moonhollow.rules.boards import Role
from moonhollow.rules.game import Setup
from moonhollow.rules.lots import derive
from moonhollow.rules.speech import Stance, StanceKind
from moonhollow.stats import rate_interval
from moonhollow.text.catalogue import Language

SEER_CLAIM = Stance(StanceKind.CLAIM, role=Role.SEER)


def play(seed, village=BOT, wolves=BOT):
    setup = Setup(seed=seed)
    header = cast_table(setup, Language.EN, by_side(setup, village, wolves))
    record = play_match(header, seat_players(header, prose=False))
    assert not record.fallbacks
    return record


def village(seed):
    winner = play(seed, wolves=RANDOM).result.winner
    yield "the bots' village beats random wolves", winner is ev.Winner.VILLAGE


def wolves(seed):
    winner = play(seed, village=RANDOM).result.winner
    yield "the bots' wolves beat a random village", winner is ev.Winner.WOLVES


def mirror(seed):
    record = play(seed)
    roles, seers, lost_lone_seer = record.header.setup.roles, set(), False
    for event in record.events:
        if isinstance(event, ev.Spoke) and SEER_CLAIM in event.speech.stances:
            seers.add(event.seat)
        elif isinstance(event, ev.Exiled):
            lost_lone_seer |= seers == {event.seat} and roles[event.seat - 1] is Role.SEER
    yield "the village wins, bots against bots", record.result.winner is ev.Winner.VILLAGE
    yield "a wolf claims to be the seer", any(roles[seat - 1] is Role.WEREWOLF for seat in seers)
    yield "an uncontested seer is exiled", lost_lone_seer


FIGURES = {figures.__name__: figures for figures in (village, wolves, mirror)}


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("figures", nargs="*", default=list(FIGURES))
    parser.add_argument("--matches", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for name in options.figures:
        counts = Counter()
        for number in range(options.matches):
            for figure, happened in FIGURES[name](derive(options.seed, f"{name}/{number}")):
                counts[figure] += happened
        for figure, count in counts.items():
            _, low, high = rate_interval(count, options.matches)
            print(f"{figure:42} {count / options.matches:6.1%}  ({low:.1%} to {high:.1%})")


if __name__ == "__main__":
    main()
