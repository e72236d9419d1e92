"""Raised hands on the open floor, for the seats that are not asked: people's and agents'.

Nobody wants to be asked after every remark whether they would like to speak. So a client only
signals through its `Feed`, and is asked for a remark when the floor is its own.
"""

from collections.abc import Collection, Mapping

from moonhollow.match.feed import Feed
from moonhollow.rules.asks import Act
from moonhollow.rules.open_floor import Exchange
from moonhollow.rules.seats import Seat


def hands_of(
    feeds: Mapping[Seat, Feed], exchange: Exchange, *, others_want_it: bool
) -> dict[Seat, Act | None]:
    """Each is offered the floor to reply, and once more before it closes."""
    hands: dict[Seat, Act | None] = {}
    for seat, feed in feeds.items():
        # One who has let a reply go is not asked for it again after every remark.
        is_owed = exchange.is_owed_a_reply(seat) and not feed.has_passed
        is_offered = is_owed or seat in exchange.just_addressed or not others_want_it
        if feed.has_hand_up:
            hands[seat] = Act.CUT_IN
        else:
            hands[seat] = Act.RAISE_HAND if is_offered and not feed.has_moved_on else None
    return hands


def is_cut_short(people: Collection[Feed], exchange: Exchange, seat: Seat) -> bool:
    """Whether a program or an agent must keep its hand down, since the people want the vote.

    It may still reply to what one of them has just said to it.
    """
    playing = [feed for feed in people if feed.is_playing]
    is_answering_people = exchange.latest and exchange.latest.seat in [f.seat for f in playing]
    wants_vote = bool(playing) and all(feed.has_moved_on for feed in playing)
    return wants_vote and not (seat in exchange.just_addressed and is_answering_people)
