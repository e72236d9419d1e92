"""The base of the Advisor's forms, and their pickers: quick ways to say which seats."""

from collections.abc import Collection, Iterable
from typing import ClassVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QWidget

from moonhollow.records.advisor_games import AdvisorGame
from moonhollow.records.position_events import PositionEvent
from moonhollow.records.positions import Position
from moonhollow.rules.asks import Ask
from moonhollow.rules.seats import Seat
from moonhollow.talk.narration import Narrator
from moonhollow.text.errors import InputError
from moonhollow_desktop import theme
from moonhollow_desktop.shown import ShownSoFar
from moonhollow_desktop.widgets.basics import Button, DropDown, Label, Part, column, hint, set_tip
from moonhollow_desktop.widgets.flow_layout import FlowLayout
from moonhollow_desktop.widgets.remembering import Control

_UNRECORDED = 0
_COLUMNS = 3


class SeatPicker(QWidget):
    """A button for each seat, of which one may be down, or many."""

    changed = Signal()

    def __init__(
        self, name: str, narrator: Narrator, seats: Iterable[Seat], *, many: bool = False
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._many = many
        self.buttons = {seat: self._button(seat, narrator.seat(seat)) for seat in seats}
        self.setLayout(column(hint(name), FlowLayout(*self.buttons.values()), spacing=4))

    @property
    def seats(self) -> list[Seat]:
        return [seat for seat, button in self.buttons.items() if button.isChecked()]

    @property
    def seat(self) -> Seat | None:
        return next(iter(self.seats), None)

    def required(self) -> Seat:
        if self.seat is None:
            raise InputError("advisor.pick_a_seat", field=self.accessibleName())
        return self.seat

    def _button(self, seat: Seat, name: str) -> Button:
        def clicked() -> None:
            for other, button in self.buttons.items():
                if other != seat and not self._many:
                    button.setChecked(False)
            self.changed.emit()

        button = Button(str(seat), clicked, "toggle")
        button.setCheckable(True)
        button.setFixedSize(34, 32)
        button.setAccessibleName(name)
        set_tip(button, name)
        return button


class VotePicker(QWidget):
    """A drop-down for each voter. One left blank is not recorded, which is not an abstention."""

    changed = Signal()

    def __init__(self, narrator: Narrator, voters: Collection[Seat]) -> None:
        super().__init__()
        words = narrator.words
        self.choices: dict[Seat, DropDown[Seat | None]] = {}
        grid = QGridLayout()
        grid.setSpacing(4)
        for place, voter in enumerate(voters):
            options = [(_UNRECORDED, "—"), *((seat, str(seat)) for seat in voters)]
            name = words("advisor.vote_of", seat=narrator.seat(voter))
            choice = DropDown[Seat | None](name, [*options, (None, words("advisor.abstains"))])
            choice.currentIndexChanged.connect(self.changed)
            choice.setMinimumWidth(60)
            set_tip(choice, name)
            self.choices[voter] = choice
            line, across = divmod(place, _COLUMNS)
            grid.addWidget(Label(f" {voter} →", theme.MUTED), line, 2 * across)
            grid.addWidget(choice, line, 2 * across + 1)
            grid.setColumnStretch(2 * across + 1, 1)
        self.setLayout(column(hint(words("advisor.votes")), grid, spacing=4))

    @property
    def votes(self) -> dict[Seat, Seat | None]:
        return {voter: c.value for voter, c in self.choices.items() if c.value != _UNRECORDED}


class EntryForm(QWidget):
    """A form for one event that could come next. A fresh one is made after every entry."""

    kind: ClassVar[str]
    """The event's type."""
    changed = Signal()
    entered = Signal()

    def __init__(self, game: AdvisorGame, shown: ShownSoFar) -> None:
        super().__init__()
        self.game = game
        self.shown = shown
        self.day = game.day_of_next(self.kind)
        self.setLayout(column(*self.fields(), None, spacing=12))

    def fields(self) -> list[Part]:
        raise NotImplementedError

    def entry(self) -> PositionEvent:
        """Raises `InputError` if something is still to be filled in."""
        raise NotImplementedError

    def question(self) -> tuple[Position, Ask | None]:
        """What to ask the copilot while this form is open."""
        return self.game, None

    def controls(self) -> dict[str, Control]:
        """By name. The votes come first, since setting one fills in the outcome."""
        controls: dict[str, Control] = {c.accessibleName(): c for c in self.findChildren(DropDown)}
        for button in self.findChildren(QAbstractButton):
            holder = button.parentWidget() or self
            controls[f"{holder.accessibleName()}/{button.text()}"] = button
        return controls

    def say(self, key: str, **values: object) -> str:
        return self.shown.words(f"advisor.{self.kind}.{key}", **values)

    def picker(self, key: str, *, many: bool = False, dead_too: bool = False) -> SeatPicker:
        seats = self.shown.board.seats if dead_too else self.shown.knowledge.alive
        return SeatPicker(self.say(key), self.shown.narrator, seats, many=many)
