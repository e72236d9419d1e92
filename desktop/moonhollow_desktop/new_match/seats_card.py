"""Who fills each seat, and which generation the bots are."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from moonhollow.players.spec import AGENT, BOT, RANDOM
from moonhollow.rules.boards import Board
from moonhollow.rules.seats import MAX_SEATS, Seat
from moonhollow_desktop import theme
from moonhollow_desktop.context import Context
from moonhollow_desktop.widgets.basics import DropDown, Label, column, form, framed, heading, row
from moonhollow_desktop.widgets.choices import generation_options, model_options


class SeatsCard(QFrame):
    def __init__(self, context: Context) -> None:
        super().__init__()
        words = context.words
        kinds = [(player, words(f"new_match.player.{player}")) for player in (BOT, RANDOM)]
        kinds += [*model_options(words, context.settings), (AGENT, words("new_match.player.agent"))]
        generations = generation_options(words, context.store)
        self.generation = DropDown(words("new_match.generation"), generations)
        mixed = (None, words("new_match.mixed"))
        self.everyone = DropDown[str | None](words("new_match.everyone"), [*kinds, mixed])
        self.everyone.activated.connect(self._fill_every_seat)
        for wordy in (self.generation, self.everyone):
            wordy.setMinimumWidth(90)
        self.choices: dict[Seat, DropDown[str]] = {}
        self._cells: dict[Seat, QWidget] = {}
        grid = QGridLayout()
        grid.setSpacing(6)
        for seat in range(1, MAX_SEATS + 1):
            self.choices[seat] = choice = DropDown(words("game.seat.number", seat=seat), kinds)
            choice.setMinimumWidth(90)
            choice.activated.connect(lambda: self.everyone.choose(None))
            number = Label(str(seat), theme.MUTED, centred=True)
            number.setFixedWidth(18)
            self._cells[seat] = framed(row(number, choice, spacing=3))
            grid.addWidget(self._cells[seat], *divmod(seat - 1, 3))
        fields = form(self.generation, self.everyone)
        layout = column(heading(words("new_match.seats")), fields, grid, None, spacing=10)
        layout.setContentsMargins(16, 16, 16, 16)
        self.setLayout(layout)
        self.setProperty("kind", "card")

    def players(self, board: Board) -> dict[Seat, str]:
        chosen = {seat: self.choices[seat].value for seat in board.seats}
        return {s: self.generation.value if p == BOT else p for s, p in chosen.items()}

    def show_players(self, players: Sequence[str]) -> None:
        """By seat. One that is no longer on offer, such as a deleted model, is left a bot."""
        for choice, player in zip(self.choices.values(), players, strict=False):
            choice.prefer(player)
        kinds = {choice.value for choice in self.choices.values()}
        self.everyone.choose(kinds.pop() if len(kinds) == 1 else None)

    def fit_to(self, board: Board, my_seat: Seat | None) -> None:
        for seat, cell in self._cells.items():
            cell.setVisible(seat in board.seats)
            self.choices[seat].setEnabled(seat != my_seat)

    def _fill_every_seat(self) -> None:
        if (player := self.everyone.value) is not None:
            for choice in self.choices.values():
                choice.choose(player)
