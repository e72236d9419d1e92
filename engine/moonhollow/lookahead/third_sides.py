"""The chance that a jester or a mixed pair of lovers takes the match, by a count of heads.

The learned value knows two sides. A third one wins by who happens to die, so counting serves.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from moonhollow.rules.boards import Board, Role
from moonhollow.rules.events import Winner
from moonhollow.rules.seats import Seat
from moonhollow.rules.victory import ending_for, third_side

_WOLF_EXILED, _JESTER_EXILED = 2.5, 1.6
"""How readily a table exiles each, beside any other seat."""
_LOVER_IN_DANGER = 0.42
"""Each lover steers their own side away from the other."""


class _Head(NamedTuple):
    role: Role
    """One stands for all of its group."""
    is_third: bool
    is_lover: bool


def third_side_chances(
    board: Board,
    deal: Sequence[Role],
    lovers: Sequence[Seat],
    alive: Collection[Seat],
    *,
    is_day: bool,
) -> Mapping[Winner, float]:
    """For each third side of this deal, before a day's exile or a night's attack."""
    third = third_side(deal, lovers)
    pair = lovers if third else ()
    sides = [Winner.LOVERS] * bool(third) + [Winner.JESTER] * any(
        role.spec.wins_by_exile for role in deal
    )
    if not sides:
        return {}
    if not {*pair} <= {*alive}:
        alive = [seat for seat in alive if seat not in pair]
    alike = {(role.spec.group, role.spec.wins_by_exile): role for role in sorted(deal)}
    specs = {seat: deal[seat - 1].spec for seat in alive}
    heads = (
        _Head(alike[x.group, x.wins_by_exile], s in third, s in pair) for s, x in specs.items()
    )
    chances = _chances(board, tuple(sorted(heads)), is_day)
    return {side: chances.get(side, 0) for side in sides}


@lru_cache(2**14)
def _chances(board: Board, heads: tuple[_Head, ...], is_day: bool) -> Mapping[Winner, float]:
    if heads and all(head.is_third for head in heads):
        return {Winner.LOVERS: 1}
    has_pair = any(head.is_lover for head in heads)
    if not has_pair and (not heads or ending_for(board, [head.role for head in heads])):
        return {}
    odds = {h: count * _danger(h, heads, is_day) for h, count in Counter(heads).items()}
    chances: dict[Winner, float] = {}
    for head, own in odds.items():
        if is_day and head.role.spec.wins_by_exile:
            after: Mapping[Winner, float] = {Winner.JESTER: 1}
        else:
            left = [each for each in heads if not (head.is_lover and each.is_lover)]
            if not head.is_lover:
                left.remove(head)
            after = _chances(board, tuple(left), not is_day) if own else {}
        for side, chance in after.items():
            chances[side] = chances.get(side, 0) + chance * own / sum(odds.values())
    return chances


def _danger(head: _Head, heads: Sequence[_Head], is_day: bool) -> float:
    shielded = _LOVER_IN_DANGER if head.is_lover else 1
    if is_day:
        if head.role.spec.wins_by_exile:
            return _JESTER_EXILED
        return (_WOLF_EXILED if head.role.is_wolf else 1) * shielded
    has_other_wolves = any(each.role.is_wolf and not each.is_third for each in heads)
    if head.is_third and not has_other_wolves:
        return 0
    if head.role.is_wolf:
        # With nobody else left to attack, a pack turns on its own.
        return not head.is_third and all(each.role.is_wolf or each.is_third for each in heads)
    return shielded
