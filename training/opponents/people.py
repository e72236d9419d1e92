"""The human prior: how much likelier people are to take an option, for each of its features.

A bot sits in each recorded seat and is made to choose as the person did. Each kind of decision is
then a conditional logit over the options that the bot saw, held near the priors it starts from.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from moonhollow.learning.imitation import imitate
from moonhollow.players.bot.features import COURTESIES, PRIORS, Decision
from moonhollow.players.bot.judgement import Option, Schooling, Weights
from moonhollow.records.entries import MatchRecord
from moonhollow.records.jsonl import numbered_objects
from moonhollow.records.playthrough import play_through
from moonhollow.records.table_records import from_annotations_or_text, parse_table_record

SPREAD = 1.0
"""How far a prior may be expected to lie from where it starts."""

Observed = tuple[Sequence[Option], int]


def read_games(paths: Sequence[Path]) -> list[MatchRecord]:
    records = (parse_table_record(*each) for path in paths for each in numbered_objects(path))
    return [play_through(record, from_annotations_or_text) for record in records]


def observe(record: MatchRecord, schooling: Schooling) -> Iterator[tuple[Decision, Observed]]:
    for _, choosing, taken in imitate(record, record.header.setup.board.seats, None, schooling):
        yield choosing.decision, (choosing.options, taken)


def fit_priors(observed: Sequence[tuple[Decision, Observed]]) -> Weights:
    by_decision = defaultdict(list)
    for decision, each in observed:
        by_decision[decision].append(each)
    return {
        d.value: _fit(d, by_decision[d]) for d in by_decision if d is not Decision.SELF_DESTRUCT
    }


def _fit(decision: Decision, observed: Sequence[Observed]) -> dict[str, float]:
    """By Newton's method. A courtesy is fitted, lest it skew the rest, and then left out."""
    names = list(PRIORS[decision])
    start = np.array([*PRIORS[decision].values()])
    firmness = np.full(len(names), SPREAD**-2)
    tables = [
        np.array([[option.features.get(name, 0) for name in names] for option in options], float)
        for options, _ in observed
    ]
    weights = start.copy()
    for _ in range(20):
        slope, curve = firmness * (start - weights), np.diag(firmness)
        for table, (_, taken) in zip(tables, observed, strict=True):
            odds = np.exp(table @ weights)
            apart = table - odds @ table / odds.sum()
            slope += apart[taken]
            curve += apart.T * (odds / odds.sum()) @ apart
        weights += np.linalg.solve(curve, slope).clip(-1, 1)
    fitted = zip(names, weights.round(2).tolist(), strict=True)
    return {name: weight for name, weight in fitted if name not in COURTESIES}
