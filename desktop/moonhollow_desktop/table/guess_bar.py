"""Guess the pack: where the draft was, for a good player who is out."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLayout, QWidget

from moonhollow.analysis.guesses import POINTS, Riddle, days_guessed, may_guess
from moonhollow.rules.seats import Seat
from moonhollow.showing.captions import faces_of
from moonhollow_desktop.art.portraits import portrait
from moonhollow_desktop.table.client import TableClient
from moonhollow_desktop.widgets.basics import Button, column, heading, hint, named, row, set_tip
from moonhollow_desktop.widgets.containers import FlowLayout, Slot

FACE = 26


class GuessBar(QWidget):
    def __init__(self, client: TableClient) -> None:
        super().__init__()
        self._client, self._words = client, client.words
        self._faces = faces_of(client.header.occupants, client.words)
        # Left after its end was settled, a match lies open in the library.
        self._could_have_looked = client.record.result is not None
        self.riddle: Riddle | None = None
        self.picked: list[Seat] = []
        self.seats: dict[Seat, Button] = {}
        self.status = hint()
        self.confirm = Button(self._words("guess.confirm"), self._confirm, "primary")
        self._suspects = Slot()
        top = row(heading(self._words("guess.title"), 16), self.status, spacing=12, grow=[0, 1])
        self.setLayout(column(top, row(self._suspects, self.confirm, grow=[1]), None, spacing=6))
        self.hide()

    def offers(self, seat: Seat) -> bool:
        return self.riddle is not None and seat in self.seats and self.seats[seat].isEnabled()

    def follow(self) -> None:
        client, me = self._client, self._client.seat
        is_out = me is not None and (client.shown.is_out or client.shown.seat != me)
        is_offered = is_out and not self._could_have_looked and may_guess(client.record)
        self.riddle = riddle = Riddle.of(client.shown.events, me) if me and is_offered else None
        self.setVisible(riddle is not None)
        if riddle:
            self.picked = [seat for seat in self.picked if seat in riddle.suspects][
                -riddle.wolves :
            ]
            self._suspects.draw(riddle.suspects, partial(self._buttons, riddle))
            self._show(riddle)

    def _buttons(self, riddle: Riddle) -> QLayout:
        self.seats = {}
        for seat in riddle.suspects:
            name = self._client.shown.narrator.seat(seat)
            button = Button(str(seat), partial(self.pick, seat), "toggle", checkable=True)
            button.setIcon(
                QIcon(portrait(self._faces[seat].character, FACE, self.devicePixelRatioF()))
            )
            button.setIconSize(QSize(FACE, FACE))
            set_tip(button, name)
            self.seats[seat] = named(button, name)
        return FlowLayout(*self.seats.values(), gap=4)

    def pick(self, seat: Seat) -> None:
        """Or take it back. One too many drops the earliest."""
        others = [each for each in self.picked if each != seat]
        self.picked = others if seat in self.picked else [*others, seat]
        self.follow()

    def _confirm(self) -> None:
        self._client.feed.guess(self.picked)
        self.follow()

    def _show(self, riddle: Riddle) -> None:
        is_made = riddle.day in days_guessed(self._client.record)
        key = "guess.made" if is_made else "guess.rule"
        self.status.setText(self._words(key, count=riddle.wolves, points=POINTS))
        self.confirm.setEnabled(not is_made and riddle.admits(self.picked))
        for seat, button in self.seats.items():
            button.setChecked(seat in self.picked)
            button.setEnabled(not is_made)
