"""The board, my place at it, who fills the other seats, the seed and the language."""

from dataclasses import dataclass

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from moonhollow.match.plan import MatchPlan
from moonhollow.rules.boards import Board, Role
from moonhollow.rules.refusals import RuleError
from moonhollow.rules.seats import Seat
from moonhollow.rules.views import Viewpoint
from moonhollow.text.catalogue import Language
from moonhollow.text.errors import InputError, explain
from moonhollow_desktop import theme
from moonhollow_desktop.context import Context
from moonhollow_desktop.drafts import Draft
from moonhollow_desktop.new_match.board_editor import BoardEditor
from moonhollow_desktop.new_match.seats_card import SeatsCard
from moonhollow_desktop.widgets.backdrop import Backdrop
from moonhollow_desktop.widgets.basics import (
    Button,
    DropDown,
    Label,
    column,
    form,
    framed,
    heading,
    row,
    scrolling,
)
from moonhollow_desktop.widgets.choices import language_choice


@dataclass(frozen=True, slots=True)
class Choices:
    """What is remembered for next time. Not the seed, which would deal the same cards again."""

    board: Board
    watch: Viewpoint | None
    role: Role | None
    seat: Seat | None
    language: Language | None
    """None follows the window's."""
    generation: str
    players: tuple[str, ...]


class NewMatchScreen(Backdrop):
    chosen = Signal(object)
    """With the `MatchPlan`."""

    def __init__(self, context: Context) -> None:
        super().__init__(dark_sky=True)
        self._words = words = context.words
        self.seats = SeatsCard(context)
        self.editor = BoardEditor(words)
        self.problem = Label(colour=theme.RED, wrap=True)
        self.start = Button(words("new_match.start"), self._start, "primary")
        self.start.setMinimumSize(180, 44)
        top = row(
            heading(words("new_match.title"), 30), None, Button(words("app.back"), self.back.emit)
        )
        cards = row(self.editor, column(self._me_card(), self.seats, spacing=12), spacing=12)
        cards.setStretch(1, 1)
        bottom = row(self.problem, self.start)
        bottom.setStretch(0, 1)
        self.centre(column(top, scrolling(framed(cards)), bottom, spacing=10), 1060, 700)

        self.editor.changed.connect(self._refresh)
        self.watch.currentIndexChanged.connect(self._refresh)
        self.seat.currentIndexChanged.connect(self._refresh)
        self.seed.textChanged.connect(self._refresh)
        self._refresh()

        self._kept = Draft(context, "new-match", Choices)
        if choices := self._kept.read():
            self._recall(choices)
        self.editor.changed.connect(self._remember)
        for choice in self.findChildren(QComboBox):
            choice.currentIndexChanged.connect(self._remember)

    def plan(self) -> MatchPlan:
        board = self.editor.board()
        seed = self.seed.text().strip()
        if seed and not seed.isdecimal():
            raise InputError("new_match.bad_seed")
        return MatchPlan(
            board=board,
            language=self.language.value,
            seed=int(seed) if seed else None,
            seat=self.seat.value,
            role=self.role.value,
            players=self.seats.players(board),
            watch=self.watch.value,
        )

    def _recall(self, choices: Choices) -> None:
        self.editor.show_board(choices.board)
        self.watch.prefer(choices.watch)
        self.role.prefer(choices.role)
        self.seat.prefer(choices.seat)
        self.language.choose(choices.language or self._words.language)
        self.seats.generation.prefer(choices.generation)
        self.seats.show_players(choices.players)

    def _remember(self) -> None:
        try:
            board = self.editor.board()
        except RuleError:
            return
        language = self.language.value
        self._kept.keep(
            Choices(
                board,
                self.watch.value,
                self.role.value,
                self.seat.value,
                None if language is self._words.language else language,
                self.seats.generation.value,
                tuple(choice.value for choice in self.seats.choices.values()),
            )
        )

    def _me_card(self) -> QWidget:
        words = self._words
        self.watch = DropDown[Viewpoint | None](words("new_match.part"))
        self.role = DropDown[Role | None](words("new_match.role"))
        self.seat = DropDown[Seat | None](words("new_match.seat"))
        self.language = language_choice(words)
        self.seed = QLineEdit(maxLength=18, placeholderText=words("new_match.random"))
        self.seed.setAccessibleName(words("new_match.seed"))
        fields = form(self.watch, self.role, self.seat, self.language, self.seed)
        return framed(column(heading(words("new_match.me")), fields, spacing=10), "card", 16)

    def _refresh(self) -> None:
        try:
            self._fit_to(self.editor.board())
            self.plan()
        except (RuleError, InputError) as error:
            self.problem.setText(explain(error, self._words))
        else:
            self.problem.clear()
        self.start.setEnabled(not self.problem.text())

    def _fit_to(self, board: Board) -> None:
        words = self._words
        by_chance = (None, words("new_match.random"))
        self.role.offer(
            [
                by_chance,
                *((role, words(f"roles.{role}.name")) for role in dict.fromkeys(board.roles)),
            ]
        )
        self.seat.offer([by_chance, *((seat, str(seat)) for seat in board.seats)])
        self.watch.offer(
            [
                (None, words("new_match.play")),
                ("public", words("new_match.watch_public")),
                ("god", words("new_match.watch_god")),
                *((seat, words("new_match.watch_seat", seat=seat)) for seat in board.seats),
            ]
        )
        plays = self.watch.value is None
        self.role.setEnabled(plays)
        self.seat.setEnabled(plays)
        self.seats.fit_to(board, self.seat.value if plays else None)

    def _start(self) -> None:
        self.chosen.emit(self.plan())
