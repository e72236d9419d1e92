"""Before a game with friends: the board, my card, and who sits where."""

from dataclasses import dataclass
from itertools import combinations

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QLineEdit

from moonhollow.match.names import check_person_name, same_to_the_ear
from moonhollow.records.advisor_games import AdvisorGame
from moonhollow.records.settings import MAX_NAME
from moonhollow.rules.boards import BOARDS, Role, WolvesWin
from moonhollow.rules.seats import MAX_SEATS, Seat
from moonhollow.talk.narration import Narrator
from moonhollow.text.errors import InputError
from moonhollow_desktop import theme
from moonhollow_desktop.advisor.pickers import SeatPicker
from moonhollow_desktop.context import Context
from moonhollow_desktop.drafts import Draft
from moonhollow_desktop.widgets.backdrop import Backdrop
from moonhollow_desktop.widgets.basics import (
    Button,
    Choice,
    Label,
    column,
    form,
    framed,
    heading,
    hint,
    named,
    row,
    scrolling,
)
from moonhollow_desktop.widgets.choices import board_choice


@dataclass(frozen=True, slots=True)
class Company:
    """What is remembered, since the same friends usually play again."""

    board: str
    wolves_win: WolvesWin
    seat: Seat
    names: tuple[str, ...]


class AdvisorSetup(Backdrop):
    begun = Signal(object)
    """With the `AdvisorGame`."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._words = words = context.words
        self.board = board_choice(words, list(BOARDS))
        endings = [(rule, words(f"advisor.wolves_win.{rule}")) for rule in WolvesWin]
        self.wolves_win = Choice(words("advisor.wolves_win.title"), endings)
        self.seat = Choice[Seat](words("new_match.seat"))
        self.role = Choice[Role](words("new_match.role"))
        seats = range(1, MAX_SEATS + 1)
        self.pack = SeatPicker(words("advisor.pack"), Narrator(words, {}), seats, many=True)
        self.names = {seat: self._name_field(seat) for seat in seats}
        grid = QGridLayout()
        for seat, field in self.names.items():
            grid.addWidget(field, *divmod(seat - 1, 4))
        self.problem = Label(colour=theme.RED, wrap=True)
        self.start = Button(words("advisor.start"), self._start, "primary")
        self.start.setMinimumSize(160, 42)
        bottom = row(self.problem, self.start)
        bottom.setStretch(0, 1)
        fields = form(self.board, self.wolves_win, self.seat, self.role)
        card = column(hint(words("advisor.about")), fields, self.pack, spacing=14)
        card.addLayout(column(hint(words("advisor.names")), grid, spacing=4))
        back = Button(words("app.back"), self.back.emit)
        top = row(heading(words("advisor.title"), 30), None, back)
        card.addStretch(1)
        page = framed(column(scrolling(framed(card, margin=14))), "card", 6)
        self.centre(column(top, page, bottom, spacing=12), 660, 620)

        self.board.currentIndexChanged.connect(self._fit_to_board)
        self.role.currentIndexChanged.connect(self._fit_to_role)
        self._fit_to_board()

        self._kept = Draft(context, "advisor-company", Company)
        if company := self._kept.read():
            self._recall(company)
        for choice in (self.board, self.wolves_win, self.seat):
            choice.currentIndexChanged.connect(self._remember)
        for field in self.names.values():
            field.textChanged.connect(self._remember)

    def _recall(self, company: Company) -> None:
        self.board.prefer(company.board)
        self.wolves_win.choose(company.wolves_win)
        self.seat.prefer(company.seat)
        for field, name in zip(self.names.values(), company.names, strict=False):
            field.setText(name)

    def _remember(self) -> None:
        names = tuple(field.text() for field in self.names.values())
        self._kept.keep(Company(self.board.value, self.wolves_win.value, self.seat.value, names))

    def _name_field(self, seat: Seat) -> QLineEdit:
        name = self._words("game.seat.number", seat=seat)
        return named(QLineEdit(maxLength=MAX_NAME, placeholderText=name), name)

    def _fit_to_board(self) -> None:
        board = BOARDS[self.board.value]
        self.wolves_win.choose(board.rules.wolves_win)
        self.seat.offer((seat, str(seat)) for seat in board.seats)
        roles = dict.fromkeys(reversed(board.roles))
        self.role.offer((role, self._words(f"roles.{role}.name")) for role in roles)
        for seat, field in self.names.items():
            field.setVisible(seat in board.seats)
            self.pack.buttons[seat].setVisible(seat in board.seats)
            self.pack.buttons[seat].setChecked(False)
        self._fit_to_role()

    def _fit_to_role(self) -> None:
        self.pack.setVisible(self.role.value is Role.WEREWOLF)

    def _start(self) -> None:
        game = AdvisorGame(
            board=self.board.value,
            rules={"wolves_win": self.wolves_win.value},
            events=[],
            seat=self.seat.value,
            role=self.role.value,
            pack=self.pack.seats if self.role.value is Role.WEREWOLF else None,
            names={s: self.names[s].text().strip() for s in BOARDS[self.board.value].seats},
        )
        try:
            _check_names([name for name in game.names.values() if name])
            game.view()
        except InputError as error:
            self.problem.setText(error.message(self._words))
        else:
            self.begun.emit(game)


def _check_names(names: list[str]) -> None:
    for name in names:
        check_person_name(name)
    for one, other in combinations(names, 2):
        if same_to_the_ear(one, other):
            raise InputError("advisor.same_name", name=other)
