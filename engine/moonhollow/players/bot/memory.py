"""What a bot remembers of a match, besides the record of claims that the whole table shares."""

from collections import defaultdict
from collections.abc import Sequence

from moonhollow.rules import events as ev
from moonhollow.rules.boards import Board, Role
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import StanceKind


class Memory(Knowledge):
    """The state of play as one seat knows it, with the pack's talk and the turn of the night."""

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self.read: Sequence[ev.Event] = ()
        self.called: Role | None = None
        """The role that the referee woke last."""
        self.pack_talk: defaultdict[int, list[ev.WolfSpoke]] = defaultdict(list)
        """By night."""

    def catch_up(self, events: Sequence[ev.Event]) -> bool:
        """Learn what is new. False, with nothing learned, if these do not extend the last."""
        known = len(self.read)
        if events[:known] != self.read and known:
            return False
        for event in events[known:]:
            if type(event) is ev.RoleCalled:
                self.called = event.role
            elif type(event) is ev.WolfSpoke:
                self.pack_talk[self.day].append(event)
            elif type(event) is not ev.Decided:
                self.learn(event)
        self.read = events
        return True

    def is_shown(self, seat: Seat) -> bool:
        return self.board.rules.reveal_roles and seat in self.deaths

    @property
    def parts_taken(self) -> dict[Seat, tuple[Seat, bool]]:
        """By wolf: the packmate whom it last said it would back by day (True), or turn on."""
        return {
            spoke.seat: (stance.seat, stance.kind is StanceKind.TRUST)
            for talk in self.pack_talk.values()
            for spoke in talk
            for stance in spoke.speech.stances
            if stance.kind in (StanceKind.TRUST, StanceKind.SUSPECT)
            if stance.seat and stance.seat != spoke.seat and stance.seat in self.pack
        }

    def was_alive(self, seat: Seat, night: int) -> bool:
        return seat not in self.deaths or self.deaths[seat].day >= night
