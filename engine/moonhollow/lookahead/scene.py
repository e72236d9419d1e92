"""What the value knows of a match besides the deal: who lives, and how the table sees each seat."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

import numpy as np

from moonhollow.belief.placements import Floats
from moonhollow.rules.boards import Board, Role
from moonhollow.rules.events import Lulled
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.proofs import Exit
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.seats import Seat
from moonhollow.talk.claims import Claims
from moonhollow.talk.roles import is_seer

UNCONTESTED = 0.12
"""What a power claim that nobody contests multiplies a seat's odds of being a wolf by."""
_POTIONS = frozenset({Effect.HEAL, Effect.POISON})


class Fate(IntEnum):
    ALIVE = 0
    FALLING = 1
    """Just exiled or attacked, and so still able to shoot."""
    STRUCK = 2
    """Just poisoned or shot."""
    GONE = 3


class Time(IntEnum):
    """When an outcome is valued. At dusk and dawn the table has yet to take in what happened."""

    DUSK = 0
    DAWN = 1
    TALK = 2


@dataclass(frozen=True)
class Scene:
    board: Board
    day: int
    alive: tuple[Seat, ...]
    table: Mapping[Seat, float]
    """Each seat's chance of being a wolf, to an onlooker."""
    claims: Mapping[Seat, Role]
    sheriff: Seat | None
    potions: frozenset[Effect]
    """Those that are unspent, as far as the viewer can tell."""
    voters: tuple[Seat, ...]
    bonds: Mapping[Seat, Sequence[Seat]]
    """By seat: the living who would die with it, as far as the viewer knows."""
    lovers: tuple[Seat, ...]
    sleeper: Seat | None
    """Whom the viewer put to sleep the night before."""

    @classmethod
    def of(cls, known: Knowledge, claims: Claims, table: Mapping[Seat, float]) -> "Scene":
        alive, potions = tuple(known.alive), _POTIONS - _spent(known)
        seen = table, claims.standing, known.sheriff, potions, tuple(known.voters)
        bonds = {seat: [s for s in bound if s in alive] for seat, bound in known.bonds.items()}
        last_night = (use for night, use in known.secrets if night == known.day - 1)
        sleeper = next((use.target for use in last_night if type(use) is Lulled), None)
        return cls(known.board, known.day, alive, *seen, bonds, known.lovers, sleeper)

    @cached_property
    def contested(self) -> set[Seat]:
        """Those who claim a power role that too many claim."""
        claimed = [*self.claims.values()]
        return {
            seat
            for seat, role in self.claims.items()
            if role.has_power and claimed.count(role) > self.board.roles.count(role)
        }

    @cached_property
    def marks(self) -> Floats:
        """By seat: 1, suspicion, claims seer, another power, is contested, badge, claims none."""
        rows = []
        for seat in self.board.seats:
            claim = self.claims.get(seat)
            seer = is_seer(claim)
            power = claim is not None and claim.has_power and not seer
            is_contested = seat in self.contested
            plain = claim is not None and not claim.has_power
            rows.append(
                (1, self.table[seat], seer, power, is_contested, seat == self.sheriff, plain)
            )
        return np.array(rows, np.float32)

    def with_claim(self, seat: Seat, role: Role, rival: Seat | None = None) -> "Scene":
        """Roughly as the table would see it after this claim, and the rival's to the same role."""
        claims = {**self.claims, seat: role} | ({rival: role} if rival else {})
        claimants = [each for each, claim in claims.items() if claim is role]
        odds = {s: self.table[s] / (1.001 - self.table[s]) + 1e-3 for s in claimants}
        if len(claimants) > self.board.roles.count(role):
            moved = {s: 1 - (1 / odds[s]) / sum(1 / o for o in odds.values()) for s in claimants}
        else:
            moved = {seat: odds[seat] * UNCONTESTED / (1 + odds[seat] * UNCONTESTED)}
        return replace(self, claims=claims, table=self._table_with(moved))

    def after_duel(self, knight: Seat, role: Role, seat: Seat, *, is_wolf: bool) -> "Scene":
        """Roughly as the table would see it. A wolf's death is left for the outcome to bring."""
        rivals = [s for s in self.contested if self.claims[s] is self.claims.get(seat)]
        moved = dict.fromkeys(rivals, 0.1 if is_wolf else 0.9) | {seat: float(is_wolf), knight: 0}
        scene = replace(self, claims={**self.claims, knight: role}, table=self._table_with(moved))
        alive, voters = (
            tuple(s for s in each if s != knight) for each in (self.alive, self.voters)
        )
        return scene if is_wolf else replace(scene, alive=alive, voters=voters)

    def _table_with(self, moved: Mapping[Seat, float]) -> dict[Seat, float]:
        """The pack is no smaller for it, so the others take up the difference."""
        rest = {s: chance for s, chance in self.table.items() if s not in moved}
        room = sum(chance * (1 - chance) for chance in rest.values()) + 1e-6
        shift = max(-1, min(1, sum(self.table[s] - moved[s] for s in moved) / room))
        table = {s: chance + shift * chance * (1 - chance) for s, chance in rest.items()}
        return {**table, **moved}


def _spent(known: Knowledge) -> set[Effect]:
    """The witch knows. Anyone else goes by how many each night killed, and whom."""
    if any(
        role.effects & _POTIONS
        for role in map(known.roles.__getitem__, known.dealt - known.deaths.keys())
    ):
        return {use.effect for _, use in known.secrets}
    by_night = {s: death.day for s, death in known.deaths.items() if death.exit is Exit.NIGHT}
    toll, spent = Counter(by_night.values()), set()
    for night in range(1, known.dawns + 1):
        victim = known.victims.get(night)
        lived = by_night.get(victim) != night if victim else not toll[night]
        spent |= {Effect.HEAL} if lived else set()
        spent |= {Effect.POISON} if toll[night] > (not lived) else set()
    return spent
