"""The person's part in an open floor: their hand, a remark that waits its turn, and moving on."""

from PySide6.QtCore import QObject, Signal

from moonhollow.match.feed import REMARK_KINDS
from moonhollow.rules.asks import Ask
from moonhollow.rules.events import Spoke, WolfSpoke
from moonhollow.rules.knowledge import Phase
from moonhollow.rules.seats import Seat
from moonhollow.talk.addressing import Address, addressed_by
from moonhollow_desktop.table.client import TableClient

_CALLS_FOR_A_REPLY = (Address.ASKED, Address.DISPUTED, Address.ACCUSED)


class OpenFloor(QObject):
    changed = Signal()
    opened = Signal()

    def __init__(self, owner: QObject, client: TableClient, seat: Seat) -> None:
        super().__init__(owner)
        self.is_open = False
        self.is_queued = False
        """The draft is to be said as soon as the floor is the person's."""
        self.was_cut_off = False
        """The floor closed on a draft."""
        self.is_last_call = False
        self.to_answer: list[Spoke | WolfSpoke] = []
        """The speeches to which the person has been given the floor to reply."""
        self._client, self._feed, self._seat = client, client.feed, seat
        self._wants_it = False
        self._offered: set[Spoke | WolfSpoke] = set()
        self._occasion: tuple[int, Phase] | None = None
        self._closed: tuple[int, Phase] | None = None

    @property
    def is_mine(self) -> bool:
        return self.is_open and self._feed.ask is not None and self._feed.ask.kind in REMARK_KINDS

    @property
    def is_near(self) -> bool:
        """The person has made their speech, so that what they write is for the floor."""
        shown = self._client.shown
        is_talk = shown.board.rules.open_floor and shown.knowledge.phase is Phase.TALK
        is_done = self._seat in set(shown.knowledge.alive) - set(shown.knowledge.yet_to_speak)
        return is_talk and is_done and not (shown.is_floor_open or self._feed.ask)

    @property
    def takes_a_draft(self) -> bool:
        return (self.is_open or self.is_near) and self.remarks_left > 0

    @property
    def has_hand_up(self) -> bool:
        return self._wants_it and self.is_open

    @property
    def has_moved_on(self) -> bool:
        return self.is_open and self._feed.hand.has_moved_on

    @property
    def remarks_left(self) -> int:
        shown = self._client.shown
        return max(0, shown.exchange.remarks_left(self._seat)) + self._awaits_pack_turn

    @property
    def state(self) -> str:
        """The key of the words for how it stands, while it is not the person's. Empty if shut."""
        states = {
            "queued": self.is_queued,
            "cut_off": self.was_cut_off,
            "near": self.is_near,
            "spent": self.is_open and not self.remarks_left,
            "hand_up": self.has_hand_up,
            "moved_on": self.has_moved_on,
            "open": self.is_open,
        }
        return next((state for state, holds in states.items() if holds), "")

    def follow(self) -> None:
        """Catch up with what has been shown, and with what is asked."""
        shown, ask, was_open = self._client.shown, self._feed.ask, self.is_open
        occasion = shown.knowledge.day, shown.knowledge.phase
        if ask and ask.kind not in REMARK_KINDS and shown.is_floor_open:
            self._closed = occasion  # No event tells of it until the votes are in.
        is_seated = shown.seat == self._seat and self._seat not in shown.knowledge.deaths
        self.is_open = is_seated and shown.is_floor_open and occasion != self._closed
        self.was_cut_off &= occasion == self._occasion
        self._occasion = occasion
        is_about_to_open = shown.knowledge.phase is Phase.TALK and not (was_open or ask)
        if self._wants_it and not (self.is_open or is_about_to_open):
            self.was_cut_off = not (ask and ask.takes_speech)
            self._want(False)
        if self.is_open and not was_open:
            self.was_cut_off = False
            self._want(self._wants_it)
            self.opened.emit()

    def note_edit(self, *, has_draft: bool) -> None:
        """Writing raises the hand, and takes back a remark that was waiting."""
        self.is_queued = self.was_cut_off = False
        self._want(has_draft and self.takes_a_draft and not self.is_mine)

    def queue(self) -> None:
        self._want(True)
        self.is_queued = True
        self.changed.emit()
        if self.is_open:
            self._feed.advance()

    def take(self, ask: Ask) -> bool:
        """A question has come. Whether the draft was waiting for it."""
        was_queued = self.is_queued and ask.kind in REMARK_KINDS
        aimed = self._aimed_at_me() if self.is_mine else []
        self.to_answer = [spoke for spoke in aimed if spoke not in self._offered]
        self._offered = set(aimed)
        is_called_on = self._wants_it or self.to_answer or self._awaits_pack_turn
        self.is_last_call = self.is_mine and not is_called_on
        self.was_cut_off &= not ask.takes_speech
        self._want(False)
        return was_queued

    def to_show(self) -> list[Spoke | WolfSpoke]:
        """The latest remarks and whatever awaits a reply, in order, but with questions last."""
        shown = self._client.shown
        asking = [s for s in self.to_answer if addressed_by(s)[self._seat] is Address.ASKED]
        wanted = {*shown.remarks, *self.to_answer}.difference(asking)
        return [*(spoke for spoke in shown.talk if spoke in wanted), *asking]

    def move_on(self) -> None:
        if self.is_open:
            self._want(False)
            self._feed.move_on()
            self._feed.advance()
            self.changed.emit()

    @property
    def _awaits_pack_turn(self) -> bool:
        shown = self._client.shown
        return shown.is_among_wolves and all(spoke.seat != self._seat for spoke in shown.talk)

    def _aimed_at_me(self) -> list[Spoke | WolfSpoke]:
        """The speeches that asked or accused the person since they last spoke."""
        found: list[Spoke | WolfSpoke] = []
        for spoke in self._client.shown.talk:
            if spoke.seat == self._seat:
                found = []
            elif addressed_by(spoke).get(self._seat) in _CALLS_FOR_A_REPLY:
                found.append(spoke)
        return found

    def _want(self, wants_it: bool) -> None:
        self._wants_it = wants_it
        self.is_queued &= wants_it
        self._feed.hand.put_up(self.has_hand_up)
        self.changed.emit()
