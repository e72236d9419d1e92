"""What each seat has asserted in public. Any of it may be a lie."""

from collections.abc import Iterable
from dataclasses import dataclass

from moonhollow.rules import events as ev
from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Stance, StanceKind

_REPORTERS = {
    StanceKind.CHECKED_WOLF: Role.SEER,
    StanceKind.CHECKED_GOOD: Role.SEER,
    StanceKind.SAVED: Role.WITCH,
}


@dataclass(frozen=True, slots=True)
class Said:
    day: int
    speaker: Seat
    stance: Stance
    moment: int
    """The index of the speech among the viewer's events."""


class Claims:
    def __init__(self, events: Iterable[ev.Event] = ()) -> None:
        self.said: list[Said] = []
        self.roles: dict[Seat, Role] = {}
        """The role that each seat claimed last."""
        self.shown: dict[Seat, Role] = {}
        """The roles that the whole table has seen."""
        self._deck: tuple[Role, ...] = ()
        self._day = 0
        self._moment = 0
        for event in events:
            self.learn(event)

    def learn(self, event: ev.Event) -> None:
        if isinstance(event, ev.NightFell):
            self._day = event.day
        elif isinstance(event, ev.Spoke):
            for stance in event.speech.stances:
                self.said.append(Said(self._day, event.seat, stance, self._moment))
                if stance.kind is StanceKind.CLAIM and stance.role is not None:
                    self.roles[event.seat] = stance.role
        elif isinstance(event, ev.MatchBegan):
            self._deck = event.board.roles
        elif isinstance(event, ev.RoleShown):
            self.shown[event.seat] = event.role
        elif isinstance(event, ev.Shot | ev.SelfDestructed):
            self.shown[event.seat] = Role.HUNTER if isinstance(event, ev.Shot) else Role.WEREWOLF
        self._moment += 1

    def claimants(self, role: Role) -> list[Seat]:
        return [seat for seat, claimed in self.roles.items() if claimed is role]

    def of_kind(self, *kinds: StanceKind) -> list[Said]:
        return [said for said in self.said if said.stance.kind in kinds]

    def standing_reports(self, seat: Seat) -> list[Said]:
        """Each speaker's latest check or save of this seat, if they may yet hold that power."""
        latest = {
            (said.speaker, _REPORTERS[said.stance.kind]): said
            for said in self.of_kind(*_REPORTERS)
            if said.stance.seat == seat
        }
        return [said for (speaker, role), said in latest.items() if self._may_be(speaker, role)]

    def _may_be(self, seat: Seat, role: Role) -> bool:
        if seat in self.shown:
            return self.shown[seat] is role
        is_taken = [*self.shown.values()].count(role) >= self._deck.count(role)
        return self.roles.get(seat, role) is role and not is_taken
