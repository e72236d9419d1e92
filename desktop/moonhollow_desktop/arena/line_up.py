"""Choosing an arena run: who plays, on what board, and how much."""

from collections.abc import Sequence
from enum import IntEnum
from typing import TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from moonhollow.arena.matches import Contest
from moonhollow.arena.runs import Run
from moonhollow.arena.tally import MAX_LISTED
from moonhollow.players.spec import BOT, RANDOM
from moonhollow.providers.profiles import MOCK
from moonhollow.rules.boards import BOARDS, DEFAULT_BOARD
from moonhollow.rules.seats import MAX_SEATS, Side
from moonhollow.showing.captions import board_label
from moonhollow.text.errors import InputError
from moonhollow_desktop import theme
from moonhollow_desktop.arena.tables import player_label
from moonhollow_desktop.context import Context
from moonhollow_desktop.widgets.basics import Button, Label, column, hint, named, row
from moonhollow_desktop.widgets.choices import (
    generation_options,
    level_options,
    model_options,
    voice_options,
)
from moonhollow_desktop.widgets.containers import Scroller, form, framed, wrapped
from moonhollow_desktop.widgets.fields import (
    Control,
    DropDown,
    Number,
    exclusive,
    on_change,
    tick_box,
)

T = TypeVar("T")

MAX_DEALS = 1_000
"""Few enough that every match of the largest leaderboard is listed."""
_USUAL_ENTRANTS = (BOT, MOCK.name, RANDOM)


class Mode(IntEnum):
    """How players are put in seats."""

    SIDES = 0
    SEATS = 1
    LEADERBOARD = 2


class LineUp(QWidget):
    """The form that makes a `Run`."""

    changed = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._words = words = context.words
        bots = [player for player, _ in generation_options(words, context.store)]
        models = [
            player
            for options in (model_options, voice_options)
            for player, _ in options(words, context.settings)
        ]
        levels = [player for player, _ in level_options(words)]
        # The latest generation is `bot` itself.
        players = [(p, player_label(words, p)) for p in (BOT, *levels, RANDOM, *models, *bots[2:])]
        boards = [(name, board_label(words, name, len(b.roles))) for name, b in BOARDS.items()]
        self.board = _narrow(words("new_match.board"), boards)
        self.board.choose(DEFAULT_BOARD.name)
        self.sides = {side: _narrow(words(f"arena.side.{side}"), players) for side in Side}
        self.seats = {
            seat: _narrow(words("game.seat.number", seat=seat), players)
            for seat in range(1, MAX_SEATS + 1)
        }
        self.entrants = {p: tick_box(name, is_ticked=p in _USUAL_ENTRANTS) for p, name in players}
        self.games = Number(words("arena.column.matches"), 1, MAX_LISTED, 200)
        self.deals = Number(words("arena_screen.deals"), 1, MAX_DEALS, 20)
        self.seed = named(QLineEdit("0", maxLength=18), words("new_match.seed"))
        self._cells = {seat: _numbered(seat, choice) for seat, choice in self.seats.items()}
        self._about = hint()
        self._form = form(*self.sides.values(), self.board, self.games, self.deals, self.seed)
        self._pages = {
            Mode.SEATS: framed(wrapped(self._cells.values(), 2, 5)),
            Mode.LEADERBOARD: framed(column(*self.entrants.values())),
        }
        names = [words(f"arena_screen.mode.{mode.name.lower()}") for mode in Mode]
        toggles = [Button(name, kind="toggle") for name in names]
        self.modes = exclusive(self, toggles, lambda _: self._edited())
        parts = column(self._about, *self._pages.values(), self._form, None, spacing=14)
        area = Scroller(fields := framed(parts, margin=(0, 0, 2, 0)))
        # Or a profile's long name would widen the fields beyond the card.
        fields.setMinimumWidth(1)
        self.setLayout(column(row(*toggles, spacing=4), area, spacing=10))
        self._edited()

        on_change(self._edited, *(c for c in self.controls().values() if c not in toggles))

    @property
    def mode(self) -> Mode:
        return Mode(self.modes.checkedId())

    def run(self) -> Run:
        """Raises `InputError` if the choices make none."""
        if not (seed := self.seed.text().strip() or "0").isdecimal():
            raise InputError("new_match.bad_seed")
        board, language = BOARDS[self.board.value], self._words.language
        if self.mode is Mode.SIDES:
            village, wolves = (self.sides[side].value for side in (Side.VILLAGE, Side.WOLVES))
            return Run(Contest(board, village, wolves, int(seed), language), self.games.value())
        seats = {seat: self.seats[seat].value for seat in board.seats if self.mode is Mode.SEATS}
        contest = Contest(board, seed=int(seed), language=language, seats=seats)
        if seats:
            return Run(contest, self.games.value())
        entrants = [player for player, box in self.entrants.items() if box.isChecked()]
        return Run.leaderboard(contest, self.deals.value(), entrants)

    def take_from(self, run: Run) -> None:
        """A player that is no longer on offer is passed over."""
        contest = run.contest
        mode = Mode.LEADERBOARD if run.entrants else Mode.SEATS if contest.seats else Mode.SIDES
        self.modes.button(mode).setChecked(True)
        self.board.prefer(contest.board.name)
        self.seed.setText(str(contest.seed))
        (self.deals if run.entrants else self.games).setValue(run.deals)
        places = [
            (self.sides[Side.VILLAGE], contest.village),
            (self.sides[Side.WOLVES], contest.wolves),
            *((self.seats[seat], player) for seat, player in contest.seats.items()),
        ]
        for choice, player in places:
            choice.prefer(player)
        for player, box in self.entrants.items():
            box.setChecked(player in (run.entrants or _USUAL_ENTRANTS))

    def controls(self) -> dict[str, Control]:
        return {
            **{f"mode {mode.name}": self.modes.button(mode) for mode in Mode},
            **{f"side {side}": choice for side, choice in self.sides.items()},
            **{f"seat {seat}": choice for seat, choice in self.seats.items()},
            **{f"entrant {player}": box for player, box in self.entrants.items()},
            "board": self.board,
            "games": self.games,
            "deals": self.deals,
            "seed": self.seed,
        }

    def _edited(self) -> None:
        mode = self.mode
        self._about.setText(self._words(f"arena_screen.about.{mode.name.lower()}"))
        for each, page in self._pages.items():
            page.setVisible(each is mode)
        for seat, cell in self._cells.items():
            cell.setVisible(seat in BOARDS[self.board.value].seats)
        for choice in self.sides.values():
            self._form.setRowVisible(choice, mode is Mode.SIDES)
        self._form.setRowVisible(self.games, mode is not Mode.LEADERBOARD)
        self._form.setRowVisible(self.deals, mode is Mode.LEADERBOARD)
        self.changed.emit()


def _narrow(name: str, options: Sequence[tuple[T, str]]) -> DropDown[T]:
    """No wider than its place, however long its options."""
    choice = DropDown(name, options)
    choice.setSizeAdjustPolicy(DropDown.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    choice.setMinimumContentsLength(3)
    choice.view().setMinimumWidth(choice.view().sizeHintForColumn(0) + 24)
    return choice


def _numbered(seat: int, choice: QWidget) -> QWidget:
    number = Label(str(seat), theme.MUTED)
    number.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
    number.setFixedWidth(number.fontMetrics().horizontalAdvance("00"))
    return framed(row(number, choice, spacing=4))
