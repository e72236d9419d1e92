"""A finished match as material for fitting: what each viewer knew, and the truth."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from moonhollow.belief.deals import Deals, Possible
from moonhollow.belief.evidence import Sign
from moonhollow.belief.placements import Floats, Indices
from moonhollow.belief.posterior import Tracker
from moonhollow.belief.priors import PRIORS
from moonhollow.belief.sign_weights import cells_of, unit_rows
from moonhollow.belief.tells import Tells
from moonhollow.rules import events as ev
from moonhollow.rules.boards import Role
from moonhollow.rules.views import Viewpoint, seen_from

_PLACES = {name: place for place, name in enumerate(PRIORS)}
_UNFITTED = Tells.of({})


class LinearFields(NamedTuple):
    """Fields as a function of the weights: each entry adds an amount of a weight to a cell."""

    cells: Indices
    weights: Indices
    amounts: Floats
    shape: tuple[int, ...]

    def make(self, weights: Floats) -> Floats:
        made = np.bincount(self.cells, weights[self.weights] * self.amounts, np.prod(self.shape))
        return made.astype(float).reshape(self.shape)

    def trace_back(self, slopes: Floats) -> Floats:
        """From a slope for each cell to a slope for each weight."""
        amounts = slopes.ravel()[self.cells] * self.amounts
        return np.bincount(self.weights, amounts, len(PRIORS)).astype(float)


@dataclass(frozen=True, slots=True)
class TrainingExample:
    """One moment of one match, seen by an outsider and by each living seat."""

    truth: Indices
    """Each seat's role, as its place in `Deals.roles`."""
    fields: LinearFields
    """The public one, which is also the outsider's, then how each seat's differs from it."""
    possible: Sequence[Possible]
    judged: Floats
    """By viewer and seat: 1 where the viewer has to judge whether the seat is a wolf."""


def examples_from(log: Sequence[ev.Event]) -> list[TrainingExample]:
    """Before each first ballot, for the badge or for exile, and at each nightfall but the first."""
    result = log[-1]
    if not isinstance(result, ev.MatchEnded):
        raise ValueError("only a finished match can be learned from")
    outsider = Tracker(_UNFITTED)
    trackers = {seat: Tracker(_UNFITTED) for seat in range(1, len(result.roles) + 1)}
    examples = []
    for cut in _moments_of_choice(log):
        outsider.follow(seen_from("public", log[:cut]))
        deals, alive = outsider.ledger.deals, outsider.ledger.marks[outsider.step].alive
        seated = {s: trackers[s].follow(seen_from(s, log[:cut])) for s in sorted(alive)}
        viewers: list[Viewpoint] = ["public", *seated]
        wolves = {seat for seat in alive if result.roles[seat - 1].is_wolf}
        judged = [[s in alive and s != v and v not in wolves for s in deals.seats] for v in viewers]
        signs = [outsider.public_signs, *map(_difference_from_public, seated.values())]
        examples.append(
            TrainingExample(
                np.array([deals.roles.index(role) for role in result.roles]),
                _fields(deals, signs),
                [tracker.possible() for tracker in (outsider, *seated.values())],
                np.array(judged, float),
            )
        )
    return examples


def _difference_from_public(tracker: Tracker) -> list[Sign]:
    """What turns the outsider's field into the one that this seat is advised from."""
    counts = Counter(tracker.signs_by_others())
    counts.subtract(tracker.public_signs)
    return [sign._replace(strength=sign.strength * n) for sign, n in counts.items() if n]


def _moments_of_choice(log: Sequence[ev.Event]) -> Iterator[int]:
    for index, event in enumerate(log):
        if isinstance(event, ev.BallotCounted) and event.round == 1:
            yield index
        elif isinstance(event, ev.NightFell) and event.day > 1:
            yield index + 1


def _fields(deals: Deals, signs_by_field: Sequence[Sequence[Sign]]) -> LinearFields:
    field = deals.empty_field
    entries: list[tuple[Indices, Indices, Floats]] = [
        (np.zeros(0, int), np.zeros(0, int), np.zeros(0))
    ]
    for number, signs in enumerate(signs_by_field):
        for sign in signs:
            places, weights, amounts = _entries(deals.roles, sign.tells, sign.role)
            cells = cells_of(field.shape, sign.actor, sign.target)[places] + number * field.size
            entries.append((cells, weights, amounts * sign.strength))
    cells, weights, amounts = map(np.concatenate, zip(*entries, strict=True))
    shape = len(signs_by_field), *field.shape
    return LinearFields(
        cells.astype(np.int32), weights.astype(np.int16), amounts.astype("f"), shape
    )


@lru_cache(maxsize=2**14)
def _entries(
    roles: tuple[Role, ...], tells: tuple[str, ...], named: Role | None
) -> tuple[Indices, Indices, Floats]:
    """For one sign: places in its rows, the weight that adds to each, and how much of it."""
    units = dict(unit for tell in tells for unit in unit_rows(roles, tell, named))
    rows = np.array([*units.values()])
    weights, places = rows.nonzero()
    return places, np.array([_PLACES[name] for name in units])[weights], rows[weights, places]
