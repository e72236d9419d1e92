"""The base of the Advisor's forms, and their pickers: quick ways to say which seats."""

from collections.abc import Collection, Iterable
from typing import ClassVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QAbstractButton, QWidget

from moonhollow.records.advisor_games import AdvisorGame
from moonhollow.records.position_events import PositionEvent
from moonhollow.records.positions import Position
from moonhollow.rules.asks import Ask
from moonhollow.rules.ballots import tally
from moonhollow.rules.seats import Seat
from moonhollow.showing.shown import ShownSoFar
from moonhollow.talk.narration import Narrator
from moonhollow.text.errors import InputError
from moonhollow_desktop import theme
from moonhollow_desktop.widgets.basics import Button, Label, Part, column, hint, named, set_tip
from moonhollow_desktop.widgets.containers import FlowLayout, wrapped
from moonhollow_desktop.widgets.fields import Control, DropDown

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

    def put_down(self, seats: Collection[Seat | None]) -> None:
        for seat, button in self.buttons.items():
            button.setChecked(seat in seats)

    def required(self) -> Seat:
        if self.seat is None:
            raise InputError("advisor.pick_a_seat", field=self.accessibleName())
        return self.seat

    def _button(self, seat: Seat, name: str) -> Button:
        def clicked() -> None:
            if not self._many:
                self.put_down({seat} & set(self.seats))
            self.changed.emit()

        button = named(Button(str(seat), clicked, "toggle", checkable=True), name)
        button.setFixedSize(34, 32)
        set_tip(button, name)
        return button


class VotePicker(QWidget):
    """A drop-down for each voter. One left blank is not recorded, which is not an abstention."""

    changed = Signal()

    def __init__(self, narrator: Narrator, voters: Collection[Seat]) -> None:
        super().__init__()
        words = narrator.words
        self.choices: dict[Seat, DropDown[Seat | None]] = {}
        options = [(_UNRECORDED, "—"), *((seat, str(seat)) for seat in voters)]
        cells: list[QWidget] = []
        for voter in voters:
            name = words("advisor.vote_of", seat=narrator.seat(voter))
            choice = DropDown[Seat | None](name, [*options, (None, words("advisor.abstains"))])
            choice.currentIndexChanged.connect(self.changed)
            choice.setMinimumWidth(60)
            set_tip(choice, name)
            self.choices[voter] = choice
            cells += [Label(f" {voter} →", theme.MUTED), choice]
        pairs = wrapped(cells, 2 * _COLUMNS, 4, grow=[0, 1] * min(_COLUMNS, len(voters)))
        self.setLayout(column(hint(words("advisor.votes")), pairs, spacing=4))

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

    def vote_picker(self, outcome: SeatPicker) -> VotePicker:
        """It fills in who has the most votes, or nobody on a tie. The user can say otherwise."""

        def pick_leader() -> None:
            counts = tally(picker.votes, self.shown.knowledge.sheriff)
            leaders = [seat for seat, count in counts if count == counts[0][1]]
            outcome.put_down(leaders if len(leaders) == 1 else ())

        picker = VotePicker(self.shown.narrator, self.shown.knowledge.voters)
        picker.changed.connect(pick_leader)
        return picker

    def picker(self, key: str, *, many: bool = False, dead_too: bool = False) -> SeatPicker:
        seats = self.shown.board.seats if dead_too else self.shown.knowledge.alive
        return SeatPicker(self.say(key), self.shown.narrator, seats, many=many)
