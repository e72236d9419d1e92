"""A finished match as material for fitting: what each viewer knew, and the truth."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from moonhollow.belief.deals import Deals, Floats
from moonhollow.belief.evidence import Sign
from moonhollow.belief.posterior import Tracker
from moonhollow.belief.priors import PRIORS
from moonhollow.belief.scales import private_weight, shapes
from moonhollow.belief.tells import Tells
from moonhollow.rules import events as ev
from moonhollow.rules.boards import Role
from moonhollow.rules.views import Viewpoint, seen_from

Indices = NDArray[np.intp]

_PLACES = {name: place for place, name in enumerate(PRIORS)}
_UNFITTED = Tells.of({})


@dataclass(frozen=True, slots=True)
class Recipe:
    """An array that is linear in the weights: each entry adds `amount` of a weight to a cell."""

    cells: Indices
    weights: Indices
    amounts: Floats
    shape: tuple[int, int]

    def make(self, weights: Floats) -> Floats:
        size = self.shape[0] * self.shape[1]
        made = np.bincount(self.cells, weights[self.weights] * self.amounts, size)
        return made.astype(np.float32).reshape(self.shape)

    def trace_back(self, slopes: Floats) -> Floats:
        """From a slope for each cell to a slope for each weight."""
        amounts = slopes.ravel()[self.cells] * self.amounts
        return np.bincount(self.weights, amounts, len(PRIORS)).astype(np.float64)


@dataclass(frozen=True, slots=True)
class Lesson:
    """One moment of one match, seen by an outsider and by each living seat."""

    deals: Deals
    truth: tuple[int, int]
    field: Recipe
    leanings: Recipe
    """By viewer and seat."""
    possible: NDArray[np.uint8]
    """By viewer, row and column, as packed bits."""
    judged: Floats
    """By viewer and seat: 1 where the viewer has to judge whether the seat is a wolf."""


def lessons_from(log: Sequence[ev.Event]) -> list[Lesson]:
    """Before each first ballot, for the badge or for exile, and at each nightfall but the first."""
    result = log[-1]
    if not isinstance(result, ev.MatchEnded):
        raise ValueError("only a finished match can be learned from")
    outsider = Tracker(_UNFITTED)
    trackers = {seat: Tracker(_UNFITTED) for seat in range(1, len(result.roles) + 1)}
    lessons = []
    for cut in _moments_of_choice(log):
        outsider.follow(seen_from("public", log[:cut]))
        deals, alive = outsider.ledger.deals, outsider.ledger.marks[outsider.step].alive
        viewers: dict[Viewpoint, Tracker] = {"public": outsider}
        viewers |= {s: trackers[s].follow(seen_from(s, log[:cut])) for s in sorted(alive)}
        wolves = {seat for seat in alive if result.roles[seat - 1] is Role.WEREWOLF}
        judged = [[s in alive and s != v and v not in wolves for s in deals.seats] for v in viewers]
        lessons.append(
            Lesson(
                deals,
                deals.find(result.roles),
                _field(deals, outsider.public_signs),
                _leanings(deals, [tracker.private_signs for tracker in viewers.values()]),
                np.packbits([tracker.possible().mask for tracker in viewers.values()], axis=2),
                np.array(judged, np.float64),
            )
        )
    return lessons


def _moments_of_choice(log: Sequence[ev.Event]) -> Iterator[int]:
    for index, event in enumerate(log):
        if isinstance(event, ev.BallotCounted) and event.round == 1:
            yield index
        elif isinstance(event, ev.NightFell) and event.day > 1:
            yield index + 1


def _field(deals: Deals, signs: Sequence[Sign]) -> Recipe:
    entries = [np.zeros((0, 3))]
    for sign in signs:
        corner = ((sign.actor - 1) * deals.width + sign.target - 1) * deals.traits
        unit = _entries(deals.roles, deals.width, sign.tells, sign.role)
        entries.append(unit * (1, 1, sign.strength) + (corner, 0, 0))
    return _recipe(np.concatenate(entries), (deals.width, deals.width))


@lru_cache(maxsize=2**14)
def _entries(
    roles: tuple[Role, ...], width: int, tells: tuple[str, ...], named: Role | None
) -> Floats:
    entries = [
        (row * width + column, _PLACES[name], shape[row, column])
        for tell in tells
        for name, shape in shapes(roles, tell, named)
        for row, column in zip(*shape.nonzero(), strict=True)
    ]
    return np.array(entries, np.float64).reshape(-1, 3)


def _leanings(deals: Deals, by_viewer: Sequence[Sequence[Sign]]) -> Recipe:
    seats = len(deals.seats)
    entries = [
        (viewer * seats + sign.target - 1, _PLACES[private_weight(sign)], 1)
        for viewer, signs in enumerate(by_viewer)
        for sign in signs
    ]
    return _recipe(np.array(entries, np.float64).reshape(-1, 3), (len(by_viewer), seats))


def _recipe(entries: Floats, shape: tuple[int, int]) -> Recipe:
    cells, weights, amounts = entries.T
    return Recipe(cells.astype(np.intp), weights.astype(np.intp), amounts.astype(np.float32), shape)
