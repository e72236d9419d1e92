"""Weighing signs: from tells and their weights to a field over one board's seats and roles."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

import numpy as np

from moonhollow.belief.evidence import Sign
from moonhollow.belief.placements import Floats, Indices
from moonhollow.belief.priors import POSES, TERMS, is_in_group
from moonhollow.belief.tells import MATES, Tells
from moonhollow.caches import large_cache
from moonhollow.rules.boards import Role
from moonhollow.talk.roles import CHECKS

_MISLEADING_CHECKS = 0.25
"""What is left of a true seer's word, on a board where some card checks as what it is not."""


class SignWeights:
    """One set of tells, for the roles of one board.

    A sign has three rows of scores by role: the actor's, the actor's if the target is a wolf, and
    the target's. `cells_of` says where they go in a field. A sign is weighed by the tells for its
    actor's kind of player.
    """

    def __init__(self, roles: tuple[Role, ...], tells: Tells) -> None:
        self._roles = roles
        self._weights = tells.as_dict()
        self._rows = lru_cache(2**14)(self._weigh)
        self._rows_of_one = cache(self._weigh_one)
        self._people = tells.people
        self._reads: SignWeights | None = None
        if tells.people:
            self._rows = sign_weights_for(roles, Tells(tells.weights))._rows
            self._peoples_rows = sign_weights_for(roles, tells.for_a_person())._rows
            self._reads = sign_weights_for(roles, Tells(tells.reads)) if tells.reads else None

    def added(self, field: Floats, signs: Sequence[Sign]) -> Floats:
        """The field with these signs weighed in. The one given is left as it is."""
        if not signs:
            return field
        shape, field = field.shape, field.copy()
        cells = np.concatenate([cells_of(shape, sign.actor, sign.target) for sign in signs])
        rows = np.concatenate([self._rows_for(sign) for sign in signs])
        np.add.at(field.ravel(), cells, rows)
        self._keep_people_level(field, signs)
        return field

    def _keep_people_level(self, field: Floats, signs: Sequence[Sign]) -> None:
        """People get the mean of what the reads give the programs.

        Reads that made every program a little more suspect would otherwise clear the people.
        """
        for sign in signs:
            if self._reads and sign.actor not in self._people:
                rows = self._reads._rows(sign.tells, sign.role, sign.strength)
                own, on_a_mate, _ = rows.reshape(3, -1)
                share = (own + MATES * on_a_mate) / (len(field) - len(self._people))
                field[[seat - 1 for seat in self._people], :, 0] += share

    def _rows_for(self, sign: Sign) -> Floats:
        rows = self._peoples_rows if sign.actor in self._people else self._rows
        return rows(sign.tells, sign.role, sign.strength)

    def _weigh(self, tells: tuple[str, ...], role: Role | None, strength: float) -> Floats:
        first, *others = (self._rows_of_one(tell, role) for tell in tells)
        return sum(others, first) * strength

    def _weigh_one(self, tell: str, role: Role | None) -> Floats:
        units = unit_rows(self._roles, tell, role)
        total: Floats = np.sum([self._weights[name] * rows for name, rows in units], axis=0)
        return total


sign_weights_for = large_cache(32)(SignWeights)


@lru_cache(2**12)
def cells_of(shape: tuple[int, ...], actor: int, target: int) -> Indices:
    """The flat indices in a field of a sign's three rows."""
    cells = np.arange(np.prod(shape)).reshape(shape)
    return np.hstack([cells[actor - 1, :, 0], cells[actor - 1, :, target], cells[target - 1, :, 0]])


def unit_rows(
    roles: tuple[Role, ...], tell: str, named: Role | None
) -> Iterator[tuple[str, Floats]]:
    """Each weight of a tell, with the three rows that one unit of it adds, end to end."""
    can_mislead = tell in CHECKS and any(r.is_wolf != r.spec.checks_as_wolf for r in roles)
    for term in TERMS[tell]:
        actor, target = term.split(">")
        actor = "liar" if term == "wolf>any" and tell.startswith(POSES) else actor
        of_actor, of_target = (
            np.array([is_in_group(role, group, tell, named) for role in roles], float)
            for group in (actor, target)
        )
        rows = np.zeros((3, len(roles)))
        if target in ("wolf", "good"):
            rows[:2] = np.outer((0, 1) if target == "wolf" else (1, -1), of_actor)
            rows *= _MISLEADING_CHECKS if can_mislead and actor == "seer" else 1
        elif target == "any":
            rows[0] = of_actor
        else:
            assert actor == "any", "a tell may tie a seat's role only to another's being a wolf"
            rows[2] = of_target
        yield f"{tell}:{term}", rows.ravel()
