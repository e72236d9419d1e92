"""The value: the village's chance of winning, given the deal, the scene and what just happened.

A seat adds its role's traits times its marks in the scene, so one network serves any board, and a
new role is valued by what it can do. Where the rules have ended the match, the value is exact.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from moonhollow.belief.placements import Floats, Indices
from moonhollow.lookahead.counting import GROUPS, group_of, head_counts
from moonhollow.lookahead.scene import Fate, Scene, Time
from moonhollow.rules.boards import Board, Role, WolvesWin
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.seats import Seat

TRAITS = 8
MARKS = 25
COUNTS = 18
"""The sizes of a role's traits, of a seat's marks over all its fates, and of the table's counts."""
_HEAT = 5.0
"""How sharply the next exile falls on the most suspected."""
POWERS = (Effect.CHECK, Effect.POISON, Effect.PROTECT, Effect.SHOOT)
_REVENGES = (Effect.SHOOT, Effect.TAKE, Effect.CHARM)


class Outcome(NamedTuple):
    """What a move may bring about."""

    fates: Mapping[Seat, Fate]
    """Of those who die of it."""
    spends: frozenset[Effect] = frozenset()

    def with_followers(self, bonds: Mapping[Seat, Sequence[Seat]]) -> "Outcome":
        followers = (seat for leader in self.fates for seat in bonds.get(leader, ()))
        return self._replace(fates={**dict.fromkeys(followers, Fate.STRUCK), **self.fates})


class Inputs(NamedTuple):
    """Of every outcome in every deal."""

    traits: Floats
    """By deal, seat and trait."""
    marks: Floats
    """By outcome, seat and mark."""
    heads: Indices
    """By outcome and deal: the row of `counts` for the living of each group."""
    counts: Floats
    """The first column is the log-odds by heads alone."""
    endings: Floats
    """For the same rows: 1 or 0 if the village has won or lost, and otherwise not a number."""

    @classmethod
    def of(cls, scene: Scene, time: Time, outcomes: Sequence[Outcome], traits: Floats) -> "Inputs":
        seats = scene.board.seats
        now = [Fate.ALIVE if seat in scene.alive else Fate.GONE for seat in seats]
        fates = np.array([now] * len(outcomes), np.int8)
        for place, outcome in enumerate(outcomes):
            for seat, fate in outcome.fates.items():
                fates[place, seat - 1] = fate
        marks = _spread(scene.marks) * _MARKS_OF_FATE.take(fates, 0)
        heat = marks[:, :, 0] * np.exp(_HEAT * scene.marks[:, 1])
        marks[:, :, _HEAT_MARK] = heat / (heat.sum(axis=1, keepdims=True) + 1e-9)
        for place, potion in enumerate((Effect.HEAL, Effect.POISON), _HEAT_MARK + 1):
            left = [potion in scene.potions and potion not in each.spends for each in outcomes]
            marks[:, :, place] *= np.array(left)[:, None]
        counts, endings, strides = _counts(scene.board, time, scene.day == 1)
        heads = marks[:, :, 0] @ (traits[:, :, :3] @ strides).T
        return cls(traits, marks, heads.astype(np.intp), counts, endings)

    def flat(self) -> Floats:
        """By outcome and deal, in the order of the first layer's rows."""
        pooled = np.einsum("osm,dst->odmt", self.marks, self.traits)
        return np.dstack([pooled.reshape(*self.heads.shape, -1), self.counts[self.heads]])


@dataclass(frozen=True, eq=False)
class Value:
    """Two hidden layers, whose output is added to the log-odds by heads alone."""

    first: Floats
    second: Floats
    second_bias: Floats
    last: Floats

    def chances(self, inputs: Inputs) -> Floats:
        """By outcome and deal. The marks meet the weights first, since all deals share them."""
        traits, marks, heads, counts, endings = inputs
        by_mark, by_count = self.first[: MARKS * TRAITS], self.first[MARKS * TRAITS :]
        by_trait = marks @ by_mark.reshape(MARKS, -1)
        hidden = traits.reshape(len(traits), -1) @ by_trait.reshape(len(marks), -1, len(by_mark.T))
        hidden += (counts @ by_count).take(heads, 0)
        hidden = np.maximum(hidden, 0, out=hidden) @ self.second
        hidden += self.second_bias
        odds = np.maximum(hidden, 0, out=hidden) @ self.last
        ended = endings.take(heads)
        chances = 1 / (1 + np.exp(-odds - counts[:, 0].take(heads)))
        return np.where(np.isnan(ended), chances, ended)


@cache
def shipped_value() -> Value:
    with (files("moonhollow.lookahead") / "value.npz").open("rb") as file:
        return Value(**np.load(file))


@cache
def traits_of(roles: tuple[Role, ...]) -> Floats:
    """By role: its group, what it does for the village, and if it is a wolf with a revenge."""
    rows = [
        [
            *(group_of(role) is group for group in GROUPS),
            *(role.has_power and not role.spec.insight and role.can(effect) for effect in POWERS),
            role.is_wolf and not role.effects.isdisjoint(_REVENGES),
        ]
        for role in roles
    ]
    return np.array(rows, np.float32)


_COLUMNS = {
    Fate.ALIVE: (0, 1, 2, 3, 4, 5, 6, 7, 8, 0, 0, 0),
    Fate.FALLING: (0, 1, 2, 3, 4, 5),
    Fate.STRUCK: (0, 1, 2),
    Fate.GONE: (1, 2, 3, 4),
}
"""Of `Scene.marks` and two products. The last three of the living are filled in by the outcome."""
_HEAT_MARK = 9
_ALL_COLUMNS = np.concatenate([*_COLUMNS.values()])
_MARKS_OF_FATE = np.repeat(np.eye(len(Fate), dtype=np.float32), [*map(len, _COLUMNS.values())], 1)


def _spread(marks: Floats) -> Floats:
    return np.hstack([marks, marks[:, 1:3] * marks[:, 1:2]]).take(_ALL_COLUMNS, 1)


@cache
def _counts(board: Board, time: Time, is_first_day: bool) -> tuple[Floats, Floats, Floats]:
    """With each row's ending, and how far a living seat of each group moves the row."""
    dusk, dawn, is_over = head_counts(board)
    chance = (dusk if time is Time.DUSK else dawn).ravel()
    heads = np.indices(is_over.shape).reshape(3, -1)
    likely, rules = chance.clip(0.02, 0.98), board.rules
    switches = (is_first_day, rules.reveal_roles, rules.wolves_win is WolvesWin.SLAUGHTER)
    columns = [
        np.log(likely / (1 - likely)),
        *(group == count for group in heads for count in (1, 2)),
        *(heads[1] + heads[2] - heads[0] <= lead for lead in (0, 1, 2, 3)),
        heads.sum(axis=0) % 2,
        *(np.full(len(chance), each) for each in (*(time is t for t in Time), *switches)),
    ]
    endings = np.where(is_over.ravel(), chance, np.nan)
    strides = np.array(is_over.strides, np.float32) / is_over.itemsize
    return np.array(columns, np.float32).T.copy(), endings, strides
