"""The match as a count of heads: living wolves, villagers and power roles (轮次)."""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from moonhollow.belief.placements import Floats
from moonhollow.rules.boards import Board, Role, WolvesWin
from moonhollow.rules.events import Winner
from moonhollow.rules.roles.spec import Group
from moonhollow.rules.victory import WINNERS, ending_for

GROUPS = (Group.WOLVES, Group.VILLAGERS, Group.POWERS)
_EXILE_ODDS = (3.5, 1, 0.5)
"""How readily a plain table exiles one of each group."""


class HeadCounts(NamedTuple):
    """The village's chance by the living of each group, if both sides played plainly.

    The network starts from this and learns the rest, so it is never lost on a new board.
    """

    at_dusk: Floats
    at_dawn: Floats
    is_over: Floats


def group_of(role: Role) -> Group:
    """An outsider is one more head, like a villager."""
    return role.spec.group if role.spec.group in GROUPS else Group.VILLAGERS


@cache
def head_counts(board: Board) -> HeadCounts:
    cards = sorted(board.roles, key=lambda role: role.spec.group not in GROUPS)
    decks = [[role for role in cards if group_of(role) is group] for group in GROUPS]
    shape = [len(deck) + 1 for deck in decks]
    dusk, dawn, is_over = np.zeros((3, *shape), np.float32)
    for heads in product(*map(range, shape)):
        living = [role for deck, count in zip(decks, heads, strict=True) for role in deck[:count]]
        if ending := ending_for(board, living):
            is_over[heads] = 1
            dusk[heads] = dawn[heads] = WINNERS[ending] is Winner.VILLAGE
            continue
        less = {g: tuple(n - (g == h) for h, n in enumerate(heads)) for g in range(3) if heads[g]}
        exiles = [heads[group] * _EXILE_ODDS[group] for group in less]
        dawn[heads] = np.average([dusk[left] for left in less.values()], weights=exiles)
        bites = [dawn[left] for group, left in less.items() if group]
        blind = np.average(bites, weights=[heads[group] for group in less if group])
        dusk[heads] = (blind + min(bites)) / 2
    return HeadCounts(dusk, dawn, is_over)


def misses_to_spare(board: Board, wolves: int, villagers: int, powers: int) -> int:
    """How many good players the village can exile, from today, and still count on winning."""
    spare = (villagers + powers - wolves - 1) // 2
    if board.rules.wolves_win is WolvesWin.SLAUGHTER:
        spare = min(spare, min(filter(None, (villagers, powers)), default=0) - wolves)
    return max(0, spare)
