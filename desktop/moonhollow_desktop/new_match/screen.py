"""The New match screen: the board, the level, the user's place, the other seats and the rest."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from moonhollow.match.plan import MatchPlan
from moonhollow.players.spec import AGENT, BOT, RANDOM
from moonhollow.rules.boards import Board, Role
from moonhollow.rules.refusals import RuleError
from moonhollow.rules.seats import MAX_SEATS, Seat
from moonhollow.rules.views import Viewpoint
from moonhollow.showing.captions import role_options
from moonhollow.text.catalogue import Language
from moonhollow.text.errors import InputError
from moonhollow_desktop import theme
from moonhollow_desktop.context import Context
from moonhollow_desktop.drafts import Draft
from moonhollow_desktop.new_match.board_picker import BoardPicker
from moonhollow_desktop.new_match.level_card import LevelCard
from moonhollow_desktop.widgets.backdrop import Backdrop
from moonhollow_desktop.widgets.basics import Button, Label, column, heading, hint, row
from moonhollow_desktop.widgets.choices import (
    generation_options,
    language_choice,
    level_options,
    model_options,
    voice_options,
)
from moonhollow_desktop.widgets.containers import Panel, Scroller, card, form, framed, wrapped
from moonhollow_desktop.widgets.fields import DropDown, line, on_change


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
        self.levels = LevelCard(context)
        self.seats = SeatsCard(context)
        self.boards = BoardPicker(context, self)
        self.problem = Label(colour=theme.RED, wrap=True)
        self.start = Button(words("new_match.start"), kind="primary")
        self.start.clicked.connect(lambda: self.chosen.emit(self.plan()))
        self.start.setMinimumSize(180, 44)
        top = self.title_bar(words, "new_match.title", None)
        players = column(self.levels, self._me_card(), self.seats, spacing=12, grow=[0, 0, 1])
        cards = row(self.boards, Scroller(framed(players)), spacing=12, grow=[7, 5])
        bottom = row(self.problem, self.start, grow=[1])
        self.centre(column(top, cards, bottom, spacing=10, grow=[0, 1]), 1140, 880)

        self.boards.changed.connect(self._refresh)
        on_change(self._refresh, self.watch, self.seat, self.seed)
        self._refresh()

        self._kept = Draft(context, "new-match", Choices)
        if choices := self._kept.read():
            self._recall(choices)
        self.boards.changed.connect(self._remember)
        on_change(self._remember, *self.findChildren(DropDown))
        # It is a setting, since Play and Watch on the home screen go by it too.
        floor = self.boards.floor
        on_change(lambda: context.change_settings(open_floor=floor.value), floor)

    def plan(self) -> MatchPlan:
        board = self.boards.board()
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
            level=self.levels.level,
            watch=self.watch.value,
        )

    def _recall(self, choices: Choices) -> None:
        self.boards.show_board(choices.board)
        self.watch.prefer(choices.watch)
        self.role.prefer(choices.role)
        self.seat.prefer(choices.seat)
        self.language.choose(choices.language or self._words.language)
        self.seats.generation.prefer(choices.generation)
        self.seats.show_players(choices.players)

    def _remember(self) -> None:
        try:
            board = self.boards.board()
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
        self.seed = line(words("new_match.seed"), words("new_match.random"), 18)
        fields = form(self.watch, self.role, self.seat, self.language, self.seed)
        return card(heading(words("new_match.me")), fields)

    def _refresh(self) -> None:
        self.problem.clear()
        with self.problem.showing_errors(self._words):
            self._fit_to(self.boards.board())
            self.plan()
        self.start.setEnabled(not self.problem.text())

    def _fit_to(self, board: Board) -> None:
        words = self._words
        by_chance = (None, words("new_match.random"))
        self.role.offer([by_chance, *role_options(words, board.roles)])
        self.seat.offer([by_chance, *((seat, str(seat)) for seat in board.seats)])
        views: list[tuple[Viewpoint | None, str]] = [(None, words("new_match.play"))]
        views.append(("public", words("new_match.watch_public")))
        views.append(("god", words("new_match.watch_god")))
        views += [(seat, words("new_match.watch_seat", seat=seat)) for seat in board.seats]
        self.watch.offer(views)
        plays = self.watch.value is None
        self.role.setEnabled(plays)
        self.seat.setEnabled(plays)
        self.seats.fit_to(board, self.seat.value if plays else None)


class SeatsCard(Panel):
    """Who fills each seat, and which generation the bots are."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        words = context.words
        kinds = [(player, words(f"new_match.player.{player}")) for player in (BOT, RANDOM)]
        kinds += level_options(words)
        kinds += [*voice_options(words, context.settings), *model_options(words, context.settings)]
        kinds.append((AGENT, words("new_match.player.agent")))
        generations = generation_options(words, context.store)
        self.generation = DropDown(words("new_match.generation"), generations)
        mixed = (None, words("new_match.mixed"))
        self.everyone = DropDown[str | None](words("new_match.everyone"), [*kinds, mixed])
        self.everyone.activated.connect(self._fill_every_seat)
        for wordy in (self.generation, self.everyone):
            wordy.setMinimumWidth(90)
        self.choices: dict[Seat, DropDown[str]] = {}
        self._cells: dict[Seat, QWidget] = {}
        for seat in range(1, MAX_SEATS + 1):
            self.choices[seat] = choice = DropDown(words("game.seat.number", seat=seat), kinds)
            choice.setMinimumWidth(90)
            choice.view().setMinimumWidth(200)  # The box is too narrow for a voice's whole name.
            choice.activated.connect(lambda: self.everyone.choose(None))
            number = Label(str(seat), theme.MUTED, centred=True)
            number.setFixedWidth(18)
            self._cells[seat] = framed(row(number, choice, spacing=3))
        fields, seats = form(self.generation, self.everyone), wrapped(self._cells.values(), 3, 6)
        title = heading(words("new_match.seats"))
        self.voice_hint = hint(words("new_match.voice_hint"))
        self.hold(column(title, fields, self.voice_hint, seats, None, spacing=10), "card", 16)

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
