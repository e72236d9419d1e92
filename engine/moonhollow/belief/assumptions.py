"""What-ifs that a player lays over a belief."""

from dataclasses import dataclass
from enum import StrEnum, auto

from moonhollow.belief.deals import Count
from moonhollow.belief.evidence import holds, lacks
from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Seat
from moonhollow.text.catalogue import Words


class Suppose(StrEnum):
    ROLE = auto()
    GOOD = auto()
    LYING = auto()
    """Not the role it claims. A seat that claims none has only a wolf's reason to lie."""


@dataclass(frozen=True, slots=True)
class Assumption:
    seat: Seat
    kind: Suppose
    role: Role | None = None

    @classmethod
    def holds(cls, seat: Seat, role: Role) -> "Assumption":
        return cls(seat, Suppose.ROLE, role)

    @classmethod
    def wolf(cls, seat: Seat) -> "Assumption":
        return cls.holds(seat, Role.WEREWOLF)

    @classmethod
    def good(cls, seat: Seat) -> "Assumption":
        return cls(seat, Suppose.GOOD)

    @classmethod
    def lying(cls, seat: Seat) -> "Assumption":
        return cls(seat, Suppose.LYING)

    def count(self, claim: Role | None) -> Count:
        """What it asks of a deal, given the role that the seat claims."""
        if self.kind is Suppose.GOOD:
            return lacks(self.seat, Role.WEREWOLF)
        if self.kind is Suppose.LYING and claim is not None:
            return lacks(self.seat, claim)
        return holds(self.seat, self.role or Role.WEREWOLF)

    def text(self, words: Words) -> str:
        a_role = words(f"roles.{self.role}.a_name") if self.role else ""
        return words(f"copilot.assume.{self.kind}", seat=self.seat, a_role=a_role)
