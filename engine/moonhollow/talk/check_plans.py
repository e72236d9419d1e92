"""A seer's promise of checks to come, and of what the badge will mean (警徽流)."""

from typing import NamedTuple

from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Stance, StanceKind
from moonhollow.talk.roles import CHECKS

BADGE_BRANCHES = (StanceKind.BADGE_IF_GOOD, StanceKind.BADGE_IF_WOLF)
"""Indexed by whether the check finds a wolf."""


class CheckPlan(NamedTuple):
    day: int
    seats: tuple[Seat, ...]
    """One a night, in order."""
    branches: tuple[Stance, ...] = ()
    """Of the kinds in `BADGE_BRANCHES`."""

    def heir(self, *, is_wolf: bool) -> tuple[Seat | None, ...]:
        """The heir promised for this result of the first check, or nothing if none was."""
        wanted = BADGE_BRANCHES[is_wolf], self.seats[0]
        return tuple(each.other for each in self.branches if (each.kind, each.seat) == wanted)[-1:]

    @property
    def named(self) -> set[Seat | None]:
        """Those whom tonight's part of the plan needs alive."""
        return {self.seats[0], *self.heir(is_wolf=False), *self.heir(is_wolf=True)}

    def meaning_of(self, heir: Seat | None) -> Stance | None:
        """By custom, the badge goes to the checked seat if it is good, and elsewhere if not."""
        seat, if_wolf = self.seats[0], self.heir(is_wolf=True)
        means_good = (heir,) == (self.heir(is_wolf=False) or (seat,))
        # Someone who only names their next check may never have heard of the custom.
        knows_custom = bool(self.branches) or len(self.seats) > 1
        means_wolf = (heir,) == if_wolf if if_wolf else knows_custom and not means_good
        return Stance(CHECKS[means_wolf], seat) if means_good != means_wolf else None
