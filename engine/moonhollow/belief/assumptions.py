"""What-ifs that a player lays over a belief."""

from dataclasses import dataclass
from enum import StrEnum, auto

from moonhollow.belief.evidence import WOLVES, Count, holds
from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Seat
from moonhollow.text.catalogue import Words


class Suppose(StrEnum):
    ROLE = auto()
    WOLF = auto()
    """Of any kind."""
    GOOD = auto()
    LYING = auto()
    """Not the role it claims. A seat that claims none has only a wolf's reason to lie."""


@dataclass(frozen=True, slots=True)
class Assumption:
    seat: Seat
    kind: Suppose
    role: Role | None = None

    def count(self, claim: Role | None) -> Count:
        """What it asks of a deal, given the role that the seat claims."""
        if self.kind is Suppose.LYING and claim:
            return holds(self.seat, claim, False)
        return holds(self.seat, self.role or WOLVES, self.kind is not Suppose.GOOD)

    def text(self, words: Words) -> str:
        a_role = words(f"roles.{self.role}.a_name") if self.role else ""
        return words(f"copilot.assume.{self.kind}", seat=self.seat, a_role=a_role)
