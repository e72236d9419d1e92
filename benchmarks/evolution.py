"""What training has achieved, on seeds that it never saw.

python -m benchmarks.evolution gains|pool|mirror [--games N] DATA_FOLDER...
python -m benchmarks.evolution gate|planted --trials N
python -m benchmarks.evolution playing --games N NEW_DATA_FOLDER

Each data folder is one that `evolve` or `playing` has trained. Comparisons are paired by seed.
"""

import argparse
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory

from threadpoolctl import threadpool_limits

from moonhollow.learning.after_match import after_match
from moonhollow.learning.equipping import equip
from moonhollow.learning.lessons.trial import try_lesson
from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import TrialOutcome
from moonhollow.learning.training.candidate import play_vetting_match
from moonhollow.learning.training.opponent_pool import OpponentPool, TrainingMatch
from moonhollow.learning.training.trainer import train
from moonhollow.match.plan import MatchPlan
from moonhollow.match.runner import play_match
from moonhollow.match.seating import seat_players
from moonhollow.players.skills import Playbook
from moonhollow.records.library import Library
from moonhollow.rules.boards import DEFAULT_BOARD, Role
from moonhollow.rules.game import Setup
from moonhollow.rules.lots import derive
from moonhollow.rules.seats import Side
from moonhollow.stats import Score, rate_interval
from tests.learning.stock import lesson
from tests.learning.test_gate import HARMFUL, Obedient, outcomes

SEED = derive(0, "benchmark")


def matches(side, opponent, games):
    setups = (Setup(DEFAULT_BOARD, derive(SEED, str(number))) for number in range(games))
    return [TrainingMatch(setup, side, opponent) for setup in setups]


def paired(later, earlier):
    return sum(map(Score.of, later, earlier), Score()).gain


def points(estimate):
    return "{:+.1f} ({:+.1f} to {:+.1f})".format(*(100 * each for each in estimate))


def share(results):
    return "{:.1%} ({:.1%} to {:.1%})".format(*rate_interval(sum(results), len(results)))


def gains(stores, games):
    """Each side against generation 0, beside generation 0 in the same seats."""
    village = [match.wins(Playbook()) for match in matches(Side.VILLAGE, Playbook(), games)]
    # A draw counts for generation 0's wolves, which can only make the wolves' gain smaller.
    first = {Side.VILLAGE: village, Side.WOLVES: [not won for won in village]}
    yield f"generation 0: village {share(village)}"
    for store in stores:
        latest = store.current()
        for side in Side:
            wins = [b.wins(latest.policy(side).playbook) for b in matches(side, Playbook(), games)]
            gain = points(paired(wins, first[side]))
            yield f"{store.data_folder} generation {latest.number} {side}: {share(wins)}, {gain}"


def against_pool(stores, games):
    """Every version of each side against the final pool, and against each version before it."""
    for store in stores:
        latest = store.current()
        for side in Side:
            pool = OpponentPool.of(store, latest, side, DEFAULT_BOARD, SEED)
            policies = {
                g.policy(side).since: g.policy(side) for g in store.generations(latest.line)
            }
            matches = [pool.match("pool", number) for number in range(games)]
            wins = {n: [b.wins(policy.playbook) for b in matches] for n, policy in policies.items()}
            steps = {(a, b): paired(wins[b], wins[a]) for a, b in combinations(wins, 2)}
            rates = ", ".join(f"{n}: {sum(won) / games:.1%}" for n, won in wins.items())
            yield f"{store.data_folder} {side}: {rates}"
            if steps:
                worse = sum(gain.high < 0 for gain in steps.values())
                least = min(steps, key=steps.__getitem__)
                yield f"  worse in {worse} of {len(steps)}; least {least} {points(steps[least])}"


def liveliness(stores, games):
    """The latest generation against itself."""
    for store in stores:
        village, wolves = (store.current().policy(s).playbook for s in (Side.VILLAGE, Side.WOLVES))
        played = [
            play_vetting_match(match, village) for match in matches(Side.VILLAGE, wolves, games)
        ]
        wins, false_seers = map(share, zip(*played, strict=True))
        yield f"{store.data_folder}: village {wins}, a wolf claims seer {false_seers}"


def playing(stores, games):
    """Twenty matches, each with its review and training for so many games."""
    for store in stores:
        for number in range(1, 21):
            plan = MatchPlan(seed=derive(0, f"{store.data_folder.name}/{number}"), watch="public")
            header = equip(plan.header(), store)
            record = play_match(header, seat_players(header))
            after_match(record, Library(store.data_folder).add(record, "simulated").stem, store)
            report = train(store, games, seed=plan.seed)
            yield f"{store.data_folder} match {number}: generation {report.generation}"


def gate(trials):
    """On pairs drawn by lot, with a known gain and a known share of pairs that differ."""
    for gain, differing in ((0, 0.1), (0, 0.3), (0, 0.5), (-0.03, 0.3), (0.03, 0.3), (0.05, 0.3)):
        passed = outcomes(gain, differing, trials)[TrialOutcome.ACCEPTED]
        yield f"gain {100 * gain:+.0f}, {differing:.0%} of pairs differ: {passed:.1%} pass"


def planted(trials):
    """In real matches, by a player that obeys the lesson."""
    harmful = lesson(text=HARMFUL, role=Role.WEREWOLF)
    with TemporaryDirectory() as folder:
        store = Store(Path(folder))
        for number in range(1, trials + 1):
            trial = try_lesson(store, harmful, f"{Obedient.__module__}:Obedient", 200, seed=SEED)
            score = trial.evidence.score
            yield f"{number}: {trial.outcome} after {score.pairs} pairs, {points(score.gain)}"


def main():
    measures = {"gains": gains, "pool": against_pool, "mirror": liveliness, "playing": playing}
    checks = {"gate": gate, "planted": planted}
    parser = argparse.ArgumentParser()
    parser.add_argument("measure", choices=[*measures, *checks])
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--trials", type=int, default=10)
    options = parser.parse_intermixed_args()
    if options.measure in checks:
        lines = checks[options.measure](options.trials)
    else:
        lines = measures[options.measure](list(map(Store, options.folders)), options.games)
    with threadpool_limits(1):
        for line in lines:
            print(line, flush=True)


if __name__ == "__main__":
    main()
