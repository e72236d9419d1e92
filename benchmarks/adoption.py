"""Whether the bots take up a strong play that a scripted person shows them, and how soon.

python -m benchmarks.adoption [--seeds 3] [--matches 5] [TRICK]
python -m benchmarks.adoption --busy [--seeds 1] [--minutes 7] [TRICK]

After each match the store learns as it does in the window, and plays the games that are owed.
With `--busy` every core is kept busy, and training has only as long as a match lasts.
"""

import argparse
import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.tricks import TRICKS, play
from moonhollow.analysis.jobs import JobRunner
from moonhollow.learning.after_match import after_match
from moonhollow.learning.reports.wording import describe_ideas
from moonhollow.learning.store import Store
from moonhollow.learning.training.trainer import BackgroundTraining
from moonhollow.players.plays import Origin
from moonhollow.rules.boards import Role
from moonhollow.rules.lots import derive
from moonhollow.text.catalogue import Words
from moonhollow.workers import cores, open_pool, worker_pool


def spin():
    while True:
        pass


def learn(store, record, match, options):
    began, workers = time.monotonic(), 1 if options.busy else cores()
    with open_pool(workers, polite=True) as pool:
        after_match(record, match, store, runner=JobRunner(pool.executor))
    training = BackgroundTraining(store, workers=workers)
    while not training.finished.done():
        is_late = time.monotonic() - began > 60 * options.minutes
        if options.busy and (is_late or training.report.trials):
            training.cancel()
        time.sleep(0.2)
    return training.finished.result(), time.monotonic() - began


def table(seed, options):
    with TemporaryDirectory() as folder:
        store = Store(Path(folder))
        for number in range(1, options.matches + 1):
            record = play(TRICKS[options.trick], derive(seed, f"shown/{number}"), Role.WEREWOLF)
            report, seconds = learn(store, record, f"match-{number}", options)
            yield f"seed {seed}, match {number}: {report.games} games in {seconds:.0f} s"
            for trial in report.trials:
                plays = " ".join(describe_ideas(trial.ideas, Words()))
                yield f"  {trial.outcome} after {trial.evidence.score.pairs} pairs: {plays}"
            learned = [each.idea for each in store.current().wolves.ideas]
            if credited := [idea for idea in learned if idea.origin is Origin.PERSON]:
                yield f"  credited to the person, in {sorted(credited[0].matches)}"
            if credited or (options.busy and report.trials):
                return


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("trick", nargs="?", default="clears-a-stranger", choices=TRICKS)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--matches", type=int, default=5)
    parser.add_argument("--busy", action="store_true")
    parser.add_argument("--minutes", type=float, default=7)
    options = parser.parse_args()
    with ExitStack() as load:
        if options.busy:
            hogs = load.enter_context(worker_pool(cores()))
            for _ in range(cores()):
                hogs.submit(spin)
        for seed in range(options.seeds):
            for line in table(seed, options):
                print(line, flush=True)


if __name__ == "__main__":
    main()
