"""How tactics and tells differ between generations."""

import csv
import io
from dataclasses import dataclass

from moonhollow.learning.repertoire import DEFAULTS, tactics_of, value_of
from moonhollow.learning.reports.strength import point_of
from moonhollow.learning.store import Store
from moonhollow.learning.store.generations import Generation
from moonhollow.learning.training.candidate import weights_of
from moonhollow.rules.seats import Side


@dataclass(frozen=True, slots=True)
class Change:
    side: Side
    name: str
    before: float
    after: float


@dataclass(frozen=True, slots=True)
class Difference:
    """In each, by side, the largest change first."""

    tactics: tuple[Change, ...]
    tells: tuple[Change, ...]


def diff(before: Generation, after: Generation) -> Difference:
    tactics, tells = [], []
    for side in Side:
        old, new = before.craft(side).playbook, after.craft(side).playbook
        tactics += [Change(side, n, value_of(n, old), value_of(n, new)) for n in tactics_of(side)]
        weights = weights_of(new.tells)
        tells += [Change(side, n, w, weights[n]) for n, w in weights_of(old.tells).items()]
    return Difference(_largest_first(tactics), _largest_first(tells))


def drift(store: Store, side: Side) -> dict[str, dict[int, float]]:
    """Each of a side's tactics by generation, from 0 to the one in force."""
    line = store.generations(store.current().line)
    playbooks = {each.number: each.craft(side).playbook for each in line}
    return {
        name: {number: value_of(name, playbook) for number, playbook in playbooks.items()}
        for name in tactics_of(side)
    }


def drift_csv(store: Store) -> str:
    """A row for each generation and side. No cell is text from the store, so none is a formula."""
    text, strengths = io.StringIO(), store.strengths.read()
    figures = ("win_rate", "low", "high")
    table = csv.DictWriter(
        text, ["generation", "side", "games", *figures, *DEFAULTS], "", lineterminator="\n"
    )
    table.writeheader()
    for generation in store.generations(store.current().line):
        for side in Side:
            playbook = generation.craft(side).playbook
            row = {name: value_of(name, playbook) for name in tactics_of(side)}
            if point := point_of(generation, side, strengths):
                row |= dict(zip(figures, (round(x, 4) for x in point.rate), strict=True))
                row["games"] = point.games
            table.writerow({"generation": generation.number, "side": side, **row})
    return text.getvalue()


def _largest_first(changes: list[Change]) -> tuple[Change, ...]:
    real = [change for change in changes if change.before != change.after]
    return tuple(sorted(real, key=lambda c: (c.side, -round(abs(c.after - c.before), 6))))
