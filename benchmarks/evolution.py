"""What training has achieved, on seeds and against opponents that it never met.

python -m benchmarks.evolution gains [--games N] [--level club] DATA_FOLDER...
python -m benchmarks.evolution scripts|mirror [--games N] DATA_FOLDER...
python -m benchmarks.evolution reading --records FILE DATA_FOLDER...
python -m benchmarks.evolution gate --trials N

Each data folder is one that `evolve` has trained. Comparisons are paired by seed.
"""

import argparse
from collections import defaultdict
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from statistics import fmean

import numpy as np

from benchmarks.held_out import STYLES
from moonhollow.belief.posterior import Belief
from moonhollow.belief.tells import tells_at
from moonhollow.learning.repertoire import tells_with
from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import TrialOutcome
from moonhollow.learning.training.opponent_pool import has_won
from moonhollow.match.runner import play_match
from moonhollow.match.seating import cast_table, seating_for
from moonhollow.players.bot import Bot
from moonhollow.players.skills import Level, Playbook, Skills
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.game import Setup
from moonhollow.rules.lots import derive
from moonhollow.rules.seats import Side
from moonhollow.rules.speech import StanceKind
from moonhollow.stats import Score, bootstrap_intervals, rate_interval
from moonhollow.talk.claims import Claims
from moonhollow.text.catalogue import Language
from moonhollow.workers import cores, open_pool, results_of
from tests.learning.test_gate import outcomes, passes_on_strangers
from training.opponents.people import read_games

SEED = derive(0, "benchmark")


def results(tasks):
    with open_pool(cores()) as pool:
        return list(results_of(tasks, pool.executor, lambda: False))


def paired(later, earlier):
    return sum(map(Score.of, later, earlier), Score()).gain


def points(estimate):
    return "{:+.1f} ({:+.1f} to {:+.1f})".format(*(100 * each for each in estimate))


def share(results):
    return "{:.1%} ({:.1%} to {:.1%})".format(*rate_interval(sum(results), len(results)))


def play(number, skills, scripted=None):
    """The scripts, which take turns, have the seats of the `scripted` side."""
    header = cast_table(Setup(seed=derive(SEED, str(number))), Language.EN, {})
    bots = frozenset(s for s, role in enumerate(header.setup.roles, 1) if role.side is not scripted)
    script, players = list(STYLES.values())[number % len(STYLES)], {}
    for seat in header.setup.board.seats:
        seating = replace(seating_for(header, seat, prose=False), skills=skills, bots=bots)
        players[seat] = Bot(seating) if seat in bots else script(seating)
    return play_match(header, players)


def winner(number, skills, scripted):
    record = play(number, skills, scripted)
    return next((side for side in Side if has_won(side, record)), None)


def gains(stores, options, *, scripts=False):
    """Each side as trained, beside the same side untrained, against untrained opponents."""

    def winners(playbooks, scripted):
        skills = Skills(playbooks=playbooks, level=options.level)
        return results(partial(winner, n, skills, scripted) for n in range(options.games))

    untrained, totals = cache(partial(winners, {})), defaultdict(Score)
    for store in stores:
        latest = store.current()
        for side, foe in zip(Side, reversed(Side), strict=True):
            scripted = foe if scripts else None
            first = [each is side for each in untrained(scripted)]
            wins = [x is side for x in winners({side: latest.policy(side).playbook}, scripted)]
            totals[side] += sum(map(Score.of, wins, first), Score())
            told = f"{fmean(first):.1%} to {fmean(wins):.1%}, {points(paired(wins, first))}"
            yield f"{store.data_folder} generation {latest.number} {side}: {told}"
    yield from (f"mean, {side}: {100 * total.gain.value:+.1f}" for side, total in totals.items())


def manners(number, skills):
    """Whether the village won, whether a wolf posed, and what each personality did."""
    record = play(number, skills)
    claims, roles = Claims(record.events), record.header.setup.roles
    callers = {said.speaker for said in claims.of_kind(StanceKind.VOTE) if said.day == 1}
    seen = [
        (occupant.personality, seat in claims.runners, seat in callers)
        for seat, occupant in enumerate(record.header.occupants, 1)
        if seat not in claims.seers
    ]
    return has_won(Side.VILLAGE, record), any(roles[s - 1].is_wolf for s in claims.seers), seen


def mirror(stores, options):
    """A generation against itself: its balance, and whether its characters still differ."""
    for name, skills in [
        ("untrained", Skills()),
        *((s.data_folder, s.current().skills) for s in stores),
    ]:
        played = results(partial(manners, number, skills) for number in range(options.games))
        wins, poses, seen = zip(*played, strict=True)
        by_personality = defaultdict(list)
        for personality, *did in (each for match in seen for each in match):
            by_personality[personality].append(did)
        rates = np.array([np.mean(did, axis=0) for did in by_personality.values()])
        ran, called = (f"{min(each):.0%} to {max(each):.0%}" for each in rates.T)
        yield f"{name}: village {share(wins)}, a wolf poses {fmean(poses):.0%}"
        yield f"  by personality: runs for sheriff {ran}, calls a vote on day 1 {called}"


def errors(record, tells):
    """An onlooker's squared errors before each exile ballot, and those of the base rate."""
    public = [event for event in record.events if isinstance(event, ev.Public)]
    roles, total = record.header.setup.roles, np.zeros(2)
    for cut, event in enumerate(public):
        if isinstance(event, ev.BallotCounted) and (event.kind, event.round) == (AskKind.VOTE, 1):
            wolf, dead = Belief.public(public[:cut], tells).wolf, Claims(public[:cut]).dead
            base = fmean(role.is_wolf for role in roles)
            for seat in wolf.keys() - dead:
                total += (np.array([wolf[seat], base]) - roles[seat - 1].is_wolf) ** 2
    return total


def reading(stores, options):
    """Brier skill on people's games: as the bots read such a table, and if each seat were read
    as the one person among bots is."""
    records = read_games(options.records)
    ways = {
        "a table of people": lambda tells, board: tells_at(board, board.seats, tells),
        "each as the one person": lambda tells, board: tells.with_people(board.seats),
    }

    def sums(playbook, way):
        tells = tells_with(playbook)
        return np.array([errors(each, way(tells, each.header.setup.board)) for each in records])

    for name, way in ways.items():
        first = sums(Playbook(), way)
        yield f"{name}, untrained: {1 - first[:, 0].sum() / first[:, 1].sum():.3f}"
        for store in stores:
            saved = first[:, 0] - sums(store.current().village.playbook, way)[:, 0]
            [gain] = bootstrap_intervals(
                lambda n, saved=saved, first=first: [n @ saved / (n @ first[:, 1])], len(records)
            )
            yield "  {}: {:+.3f} ({:+.3f} to {:+.3f})".format(store.data_folder, *gain)


def gate(_, options):
    """On pairs drawn by lot, with a known gain and a known share of pairs that differ."""
    for gain, differing in ((0, 0.1), (0, 0.3), (0, 0.5), (-0.03, 0.3), (0.03, 0.3), (0.05, 0.3)):
        passed = outcomes(gain, differing, options.trials)[TrialOutcome.ACCEPTED]
        yield f"gain {100 * gain:+.0f}, {differing:.0%} of pairs differ: {passed:.1%} pass"
    for gain in (-0.06, -0.03, 0, 0.03, 0.05):
        passed = passes_on_strangers(gain, options.trials)
        yield f"gain {100 * gain:+.0f} on strangers, +10 on relatives: {passed:.1%} pass"


def main():
    measures = {"gains": gains, "scripts": partial(gains, scripts=True)}
    measures |= {"mirror": mirror, "reading": reading, "gate": gate}
    parser = argparse.ArgumentParser()
    parser.add_argument("measure", choices=measures)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--level", type=Level, default=Level.CLUB)
    parser.add_argument("--records", type=Path, action="append")
    parser.add_argument("--trials", type=int, default=2000)
    options = parser.parse_intermixed_args()
    for line in measures[options.measure](list(map(Store, options.folders)), options):
        print(line, flush=True)


if __name__ == "__main__":
    main()
