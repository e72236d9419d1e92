"""How large the skill store grows.

python -m benchmarks.store [--matches 10000]

One match in ten brings a generation. That is the rate of the first 30,000 games of training, which
later falls, and both sides soon know as many plays as they may. All else in the store is capped,
so only the last thousand matches are filed: a few real ones under new names, each with a new
lesson as from a model, and the last 300 with a trial of forty plays.
"""

import argparse
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.tricks import Scripted, play
from moonhollow.analysis.review import Effort, review
from moonhollow.learning.backup import export_store, import_store
from moonhollow.learning.habits import HabitBook
from moonhollow.learning.lessons.votes import vote, vote_on_review
from moonhollow.learning.mining import mine, sample
from moonhollow.learning.store import Store
from moonhollow.learning.store.evidence import Idea, MatchMoment
from moonhollow.learning.store.lessons import LessonOrigin
from moonhollow.players.plays import READABLE, VERBS, Cue, Origin, Play, Target
from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Side
from tests.learning.stock import EVIDENCE, contents, lesson, trial

SAMPLES = 9


def found(side, rng):
    verbs, reads = sorted(VERBS[side]), READABLE if side is Side.VILLAGE else ()
    choices = [
        Play(rng.choice(verbs), rng.choice([*Target]), (rng.choice([*Cue]),), 2.5) for _ in range(6)
    ]
    read = (
        Play.read(name, round(rng.uniform(-1, 1), 2))
        for name in rng.sample(reads, min(36, len(reads)))
    )
    return Idea(side, (*choices, *read))


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--matches", type=int, default=10_000)
    matches, rng = parser.parse_args().matches, Random(0)
    records = [play(Scripted, seed) for seed in range(SAMPLES)]
    reviews = [review(record, Effort(3, 12, 1)) for record in records]
    samples = [sample(record, record.header.people) for record in records]
    with TemporaryDirectory() as folder:
        store = Store(Path(folder))
        for number in range(1, matches + 1):
            match, place, side = f"match-{number:05}", number % SAMPLES, rng.choice(list(Side))
            if number % 10 == 0:
                taught = store.current().policy(side).taught([found(side, rng)], EVIDENCE)
                store.add_generation(side, taught)
            if number <= matches - 1000:
                continue
            HabitBook(store).learn(records[place], match)
            vote_on_review(store, reviews[place], match)
            store.mark_reviewed(match)
            written = lesson(match, "x" * 300, rng.choice(list(Role)), LessonOrigin.MODEL)
            vote(store, written, MatchMoment(match), helpful=True)
            if number > matches - 300:
                mine(store, Origin.PERSON, {match: samples[place]})
                store.add_trial(replace(trial(), ideas=(found(Side.VILLAGE, rng),)))
        sizes = [len(data) for data in contents(store.folder).values()]
        print(f"{matches} matches: {len(sizes)} files, {sum(sizes) / 1e6:.1f} MB")
        export_store(store, export := Path(folder) / "export.json")
        import_store(store, export)
        kept = len(store.generations()) - 1
        print(f"exported as {export.stat().st_size / 1e6:.1f} MB and imported: {kept} generations")


if __name__ == "__main__":
    main()
