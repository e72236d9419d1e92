"""How large the skill store grows.

python -m benchmarks.store [--matches 10000]

A few real matches and their reviews are filed again and again under new names. Each also brings a
new lesson as from a model, a trial and, one time in ten, a generation with every tell refitted:
far more than real play does.
"""

import argparse
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.habits import Scripted, play
from moonhollow.analysis.review import Effort, review
from moonhollow.belief.priors import PRIORS
from moonhollow.learning.habits import HabitBook
from moonhollow.learning.lessons.votes import hints_from, vote, vote_on_review
from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import MatchMoment
from moonhollow.learning.store.lessons import LessonOrigin
from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Side
from tests.learning.stock import contents, lesson, policy, trial

SAMPLES = 9


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--matches", type=int, default=10_000)
    matches, rng = parser.parse_args().matches, Random(0)
    records = [play(Scripted, seed) for seed in range(SAMPLES)]
    reviews = [review(record, Effort(3, 12, 1)) for record in records]
    with TemporaryDirectory() as folder:
        store = Store(Path(folder))
        for number in range(1, matches + 1):
            match, reviewed = f"match-{number:05}", reviews[number % SAMPLES]
            HabitBook(store).learn(records[number % SAMPLES], match)
            vote_on_review(store, reviewed, match)
            store.add_hints(hints_from(reviewed, match))
            store.mark_reviewed(match)
            written = lesson(match, "x" * 300, rng.choice(list(Role)), LessonOrigin.MODEL)
            vote(store, written, MatchMoment(match), helpful=True)
            store.add_trial(trial())
            if number % 10 == 0:
                tells = {name: round(rng.uniform(-2, 2), 2) for name in PRIORS}
                store.add_generation(rng.choice(list(Side)), policy(tells))
            if number % max(1, matches // 5) == 0:
                sizes = [len(data) for data in contents(store.folder).values()]
                print(
                    f"{number} matches: {len(sizes)} files, {sum(sizes) / 1e6:.2f} MB", flush=True
                )


if __name__ == "__main__":
    main()
