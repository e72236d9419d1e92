"""Raised hands on the open floor, for the seats that are not asked: people's and agents'.

Nobody wants to be asked after every remark whether they would like to speak. So a client only
signals through its feed's `Hand`, and is asked for a remark when the floor is its own.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from moonhollow.rules.asks import Act, Ask
from moonhollow.rules.open_floor import Exchange
from moonhollow.rules.seats import Seat


@dataclass(slots=True)
class Hand:
    """What one seat wants of the open floor of this day or night, even before it opens."""

    is_up: bool = False
    has_moved_on: bool = False
    has_passed: bool = False
    """It said nothing when it was last offered the floor."""
    is_away: bool = False
    """Its last ask ran out of time. It is offered nothing, or each offer would stall the table."""

    def put_up(self, is_up: bool = True) -> None:
        """Cut in at the next chance. The hand drops when the floor is given."""
        self.is_up = is_up
        self.has_moved_on &= not is_up

    def move_on(self) -> None:
        self.is_up, self.has_moved_on = False, True

    def begin_afresh(self) -> None:
        self.is_up = self.has_moved_on = False

    def shown(self, seat: Seat, exchange: Exchange, *, is_last_call: bool) -> Act | None:
        """A seat is offered the floor to reply, and once more before it closes."""
        if self.is_up:
            return Act.CUT_IN
        # One who has let a reply go is not asked for it again after every remark.
        is_owed = exchange.is_owed_a_reply(seat) and not self.has_passed
        is_offered = is_owed or seat in exchange.just_addressed or is_last_call
        return Act.RAISE_HAND if is_offered and not (self.has_moved_on or self.is_away) else None


def is_cut_short(people: Mapping[Seat, Hand], exchange: Exchange, seat: Seat) -> bool:
    """Whether a program or an agent must keep its hand down, since the people want to move on.

    `people` are those who take part in this floor. It may still reply to one of them.
    """
    is_answering_people = exchange.latest and exchange.latest.seat in people
    have_moved_on = bool(people) and all(hand.has_moved_on for hand in people.values())
    return have_moved_on and not (seat in exchange.just_addressed and is_answering_people)


def settled_hands(
    asks: Sequence[Ask],
    exchange: Exchange,
    wishes: Mapping[Seat, bool],
    hands: Mapping[Seat, Hand],
    people: Mapping[Seat, Hand],
    *,
    has_last_call: bool = True,
) -> dict[Ask, Act | None]:
    """The answers to a round of hands, but for the programs whose own answers stand.

    `wishes` says which programs want the floor. `hands` are the other seats'.
    """
    cut = {ask.seat for ask in asks if is_cut_short(people, exchange, ask.seat)}.difference(people)
    is_last_call = has_last_call and not any(x for seat, x in wishes.items() if seat not in cut)

    def shown(seat: Seat) -> Act | None:
        return None if seat in cut else hands[seat].shown(seat, exchange, is_last_call=is_last_call)

    return {ask: shown(ask.seat) for ask in asks if ask.seat in cut or ask.seat not in wishes}
