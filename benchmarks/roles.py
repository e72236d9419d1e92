"""Every board with club bots in all its seats, and what each role's own play is worth.

python -m benchmarks.roles boards [--matches 1000] [BOARD ...]
python -m benchmarks.roles powers [--matches 1000] [ROLE ...]

`powers` plays each deal twice. The second time, the role's seat uses its power at random, and
talks and votes as before. A role with nothing to aim instead claims and reports by lot.
"""

import argparse
import time
from collections import Counter
from dataclasses import replace
from functools import cache, partial
from random import Random
from statistics import fmean

from benchmarks.evolution import paired, points, results
from moonhollow.match.runner import play_match
from moonhollow.match.seating import cast_table, seat_players
from moonhollow.rules import events as ev
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import BOARDS, Role
from moonhollow.rules.game import Setup
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.lots import derive
from moonhollow.rules.speech import Speech, Stance, StanceKind
from moonhollow.stats import rate_interval
from moonhollow.talk.roles import CHECKS
from moonhollow.text.catalogue import Language

HOMES = {
    Role.IDIOT: "standard12",
    Role.WOLF_KING: "wolfking12",
    Role.WHITE_WOLF_KING: "whitewolf12",
    Role.KNIGHT: "beauty12",
    Role.WOLF_BEAUTY: "beauty12",
    Role.GARGOYLE: "gargoyle12",
    Role.GRAVEKEEPER: "gargoyle12",
    Role.DREAMWEAVER: "dream12",
    Role.CUPID: "lovers10",
    Role.JESTER: "jester8",
    Role.MINION: "minion7",
}
RASHNESS = 1 / 3
"""The chance of an act, or of a claim, at each set speech."""


class AtRandom:
    """A bot, but for its role's power."""

    def __init__(self, bot, role):
        self.bot, self.role = bot, role

    def decide(self, turn):
        ask, spec, rng = turn.ask, self.role.spec, Random(turn.luck)
        is_its_own = ask.kind is AskKind.ATTACK and spec.inherits_attack
        if is_its_own or any(ask.kind is power.ask for power in spec.powers):
            known = Knowledge.of(turn.view.events).pack or [ask.seat]
            options = [each for each in ask.options if each is not None and each not in known]
            return Answer(rng.choice(options or ask.options))
        if not spec.powers and ask.kind is AskKind.SPEAK:
            return Answer(self.by_lot(turn, rng))
        if not spec.powers and ask.kind is AskKind.VOTE and not self.role.is_good:
            return Answer(rng.choice(ask.options))
        if spec.day and ask.takes_speech and spec.day.act in ask.options:
            if ask.kind is AskKind.SPEAK and rng.random() < RASHNESS:
                return Answer(spec.day.act)
            turn = replace(turn, ask=replace(ask, options=(None,)))
        return self.bot.decide(turn)

    def by_lot(self, turn, rng):
        known, said = Knowledge.of(turn.view.events), self.bot.decide(turn).move
        stances = [s for s in said.stances if s.kind not in (StanceKind.CLAIM, *CHECKS)]
        if rng.random() < RASHNESS:
            card = self.role if self.role.is_good else rng.choice(known.board.roles)
            found = (Stance(CHECKS[use.is_wolf], use.target) for _, use in known.secrets)
            stances += [Stance(StanceKind.CLAIM, role=card), *found]
        return Speech("", tuple(stances))


def play(name, seed, at_random=None):
    header = cast_table(Setup(BOARDS[name], seed), Language.EN, {})
    players, began = seat_players(header, prose=False), time.process_time()
    if at_random:
        seat = header.setup.roles.index(at_random) + 1
        players[seat] = AtRandom(players[seat], at_random)
    record = play_match(header, players)
    return record.result, record.fallbacks, time.process_time() - began


def boards(names, seeds):
    for name in names or BOARDS:
        ends, fallbacks, seconds = zip(*results(partial(play, name, s) for s in seeds), strict=True)
        wins = Counter(end.winner for end in ends)
        shares = ", ".join(
            "{} {:.0%} ({:.0%} to {:.0%})".format(winner, *rate_interval(wins[winner], len(seeds)))
            for winner in ev.Winner
            if wins[winner]
        )
        yield f"{name:12} {shares}; {sum(fallbacks)} fallbacks; {1000 * fmean(seconds):.0f} ms"


def powers(names, seeds):
    @cache
    def ends(name, at_random):
        return [end for end, _, _ in results(partial(play, name, s, at_random) for s in seeds)]

    for role in map(Role, names or HOMES):
        own, random = (
            [end.roles.index(role) + 1 in end.winners for end in ends(HOMES[role], at_random)]
            for at_random in (None, role)
        )
        yield f"{role:16} {fmean(own):.1%} over {fmean(random):.1%}: {points(paired(own, random))}"


def main():
    measures = {"boards": boards, "powers": powers}
    parser = argparse.ArgumentParser()
    parser.add_argument("measure", choices=measures)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--matches", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_intermixed_args()
    seeds = [derive(options.seed, f"roles/{number}") for number in range(options.matches)]
    for line in measures[options.measure](options.names, seeds):
        print(line, flush=True)


if __name__ == "__main__":
    main()
