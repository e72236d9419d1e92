"""Who, for all that the table knows, may be deciding in secret whom to take with them."""

from collections.abc import Collection

from moonhollow.rules import events as ev
from moonhollow.rules.asks import Act, AskKind
from moonhollow.rules.boards import Board
from moonhollow.rules.proofs import Exit, deaths_in
from moonhollow.rules.seats import Seat

_MAY_SHOOT = (Exit.NIGHT, Exit.EXILED, Exit.SHOT, Exit.TAKEN)
_NEVER_WAIT = ev.MatchEnded | ev.Dawn | ev.ElectionPutOff | ev.BadgeLost
"""The end shows every card. The rest come between a self-destruct and its victim."""


class DyingActs:
    """It is told public events alone, so the time that it asks for betrays no card."""

    def __init__(self, board: Board, slow_seats: Collection[Seat]) -> None:
        """Only people and agents need time."""
        self._slow = slow_seats
        self._has_shooters = any(role.spec.dying for role in board.roles)
        self._has_takers = any(
            role.spec.day and role.spec.day.act is Act.SELF_DESTRUCT for role in board.roles
        )
        self._takers: set[Seat] = set()
        self._shooters: set[Seat] = set()

    @property
    def are_due(self) -> bool:
        return bool(self._takers or self._shooters)

    @property
    def first_due(self) -> set[Seat]:
        """A wolf who has self-destructed takes someone before anyone shoots."""
        return self._takers or self._shooters

    def learn(self, event: ev.Public) -> None:
        if isinstance(event, ev.Taken):
            self._takers.clear()
        elif isinstance(event, ev.Shot) or (
            isinstance(event, ev.RoleShown) and not event.role.spec.dying
        ):
            self._shooters.discard(event.seat)
        for seat, way in deaths_in(event).items():
            if seat in self._slow and way is Exit.SELF_DESTRUCTED and self._has_takers:
                self._takers.add(seat)
            elif seat in self._slow and way in _MAY_SHOOT and self._has_shooters:
                self._shooters.add(seat)

    def must_come_before(self, what: ev.Public | AskKind) -> bool:
        """Whether their time has to run out before this is shown, or asked."""
        if isinstance(what, _NEVER_WAIT) or what is AskKind.TAKE:
            return False
        if isinstance(what, ev.Shot | ev.Taken) and what.seat in self.first_due:
            return False
        kind = what.kind if isinstance(what, ev.Spoke) else what
        is_earlier = kind in (AskKind.LAST_WORDS, AskKind.SHOOT)
        is_earlier |= isinstance(what, ev.Followed | ev.RoleShown)
        return bool(self._takers or (self._shooters and not is_earlier))

    def time_is_up(self, before: ev.Public | AskKind) -> bool:
        """Whether that settles it. Someone else's shot may have come ahead of theirs."""
        if is_settled := not isinstance(before, ev.Shot):
            self.first_due.clear()
        return is_settled
