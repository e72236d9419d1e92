"""Choosing a board: from the league's, the party's or one's own, or in the editor."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from moonhollow.records.board_files import SavedBoards, with_name, write_board
from moonhollow.rules.boards import (
    BOARDS,
    LEAGUE_BOARDS,
    PARTY_BOARDS,
    PARTY_SIZES,
    Board,
    party_board,
)
from moonhollow.rules.refusals import RuleError
from moonhollow.showing.captions import board_key, board_label
from moonhollow.talk.narration import Narrator
from moonhollow_desktop import theme
from moonhollow_desktop.context import Context
from moonhollow_desktop.new_match.board_cards import BoardCard
from moonhollow_desktop.new_match.board_editor import BoardEditor
from moonhollow_desktop.widgets.basics import Button, column, hint, prose, row
from moonhollow_desktop.widgets.containers import (
    Panel,
    Scroller,
    Slot,
    form,
    framed,
    tabs,
    wrapped,
)
from moonhollow_desktop.widgets.fields import DropDown, Number
from moonhollow_desktop.widgets.files import ask_to_open, ask_to_save
from moonhollow_desktop.widgets.rules_sheet import rules_sheet
from moonhollow_desktop.widgets.sheet import Confirmation

COLUMNS = 3
USUAL_PARTY = 8


class BoardPicker(Panel):
    """The editor holds the choice. A card only fills it in."""

    changed = Signal()

    def __init__(self, context: Context, screen: QWidget) -> None:
        super().__init__()
        self._context, self._screen = context, screen
        self._words = words = context.words
        self._saved = SavedBoards(context.settings.data_path)
        self._own: list[Board] = []
        self.cards: dict[str, BoardCard] = {}
        self.editor = BoardEditor(context)
        self.players = Number(words("new_match.players"), PARTY_SIZES[0], PARTY_SIZES[-1])
        self.players.setValue(USUAL_PARTY)
        self.delete = Button(words("new_match.own.delete"), self._ask_to_delete, "danger")
        self.import_file = Button(words("new_match.own.import"), self._ask_to_import)
        self._party, self._mine = Slot(), Slot()
        own_buttons = row(self.import_file, self.delete, None)
        pages = {
            "league": column(self._grid(LEAGUE_BOARDS), None),
            "party": column(self._party, row(form(self.players), None), None, spacing=10),
            "own": column(self._mine, own_buttons, None, spacing=10),
        }
        scrollers = {key: Scroller(framed(page)) for key, page in pages.items()}
        self.tabs = tabs(words, "new_match.board", "new_match.tab.", scrollers)
        self.tabs.addTab(Scroller(self.editor), words("new_match.tab.editor"))
        self.summary = prose("", pixels=13)
        self.rules = Button(words("new_match.rules"), self._show_rules, "quiet")
        orders = [(True, words("new_match.floor.open")), (False, words("new_match.floor.league"))]
        self.floor = DropDown(words("new_match.floor.title"), orders)
        """It is the player's taste, so choosing a board leaves it alone."""
        self.floor.choose(context.settings.open_floor)
        self.floor.setMinimumWidth(120)
        chosen = row(self.summary, self.rules, grow=[1])
        self.hold(column(self.tabs, chosen, form(self.floor), grow=[1]), "card", (16, 2, 12, 14))
        self._show_party()
        self._show_own()

        self.editor.changed.connect(self._refresh)
        self.editor.save.clicked.connect(self._ask_to_save)
        self.editor.share.clicked.connect(self._ask_to_share)
        self.floor.currentIndexChanged.connect(self._refresh)
        self.players.valueChanged.connect(self._resize_party)

    def board(self) -> Board:
        """Raises `RuleError` if the editor's roles leave no game to play."""
        board = self.editor.board()
        return board.with_rules(replace(board.rules, open_floor=self.floor.value))

    def show_board(self, board: Board) -> None:
        """With the tab that it is on."""
        own = [each.name for each in self._own]
        if board.name in BOARDS and board_key(board.name) == "party":
            self.players.setValue(len(board.roles))
        self.editor.show_board(board)
        groups = [[each.name for each in group] for group in (LEAGUE_BOARDS, PARTY_BOARDS)]
        places = (place for place, names in enumerate([*groups, own]) if board.name in names)
        self.tabs.setCurrentIndex(next(places, self.tabs.count() - 1))

    def _grid(self, boards: Iterable[Board]) -> QGridLayout:
        cards = [BoardCard(board, self._words) for board in boards]
        for card in cards:
            self.cards[card.board.name] = card
            card.clicked.connect(partial(self.editor.show_board, card.board))
        return wrapped(cards, COLUMNS, 7, grow=[1] * COLUMNS)

    def _forget_cards(self, boards: Iterable[Board]) -> None:
        for board in boards:
            self.cards.pop(board.name, None)

    def _show_party(self) -> None:
        self._forget_cards(PARTY_BOARDS)
        boards = [board for board in PARTY_BOARDS if board_key(board.name) != "party"]
        boards.append(party_board(self.players.value()))
        self._party.draw(boards, lambda: self._grid(boards))

    def _resize_party(self) -> None:
        self._show_party()
        self.editor.show_board(party_board(self.players.value()))

    def _show_own(self) -> None:
        boards, problems = self._saved.all()
        for problem in problems:
            self._context.report(problem)
        if boards != self._own:
            self._forget_cards(self._own)
        self._own = boards
        nothing = self._words("new_match.own.none")
        self._mine.draw(boards, lambda: self._grid(boards) if boards else column(hint(nothing)))
        self._refresh()

    def _refresh(self) -> None:
        words, name = self._words, self.editor.chosen_name
        for card in self.cards.values():
            card.setChecked(card.board.name == name)
        self.delete.setEnabled(any(board.name == name for board in self._own))
        try:
            board = self.editor.board()
        except RuleError:
            self.summary.say(words("new_match.no_board"), theme.MUTED)
            self.rules.setEnabled(False)
        else:
            is_changed = name in self.cards and self.cards[name].board != board
            label = board_label(words, name, len(board.roles))
            deck = Narrator(words, {}).deck(board)
            key = "new_match.chosen_changed" if is_changed else "new_match.chosen"
            self.summary.say(words(key, name=label, deck=deck))
            self.rules.setEnabled(True)
        self.changed.emit()

    def _show_rules(self) -> None:
        rules_sheet(self._screen, self._words, self.board()).open()

    def _named_board(self) -> Board:
        return with_name(self.editor.board(), self.editor.name.text())

    def _ask_to_save(self) -> None:
        with self.editor.told.showing_errors(self._words):
            board = self._named_board()
            save = partial(self._save, board)
            if (taken := self._saved.find(board.name)) and taken != board:
                key = "new_match.own.replacing"
                Confirmation(self._screen, self._words, key, save, name=taken.name).open()
            else:
                save()

    def _save(self, board: Board) -> None:
        with self.editor.told.showing_errors(self._words):
            self._saved.save(board)
            self._show_own()
            self.editor.show_board(board)
            self.editor.told.say(self._words("new_match.own.saved", name=board.name), theme.GREEN)

    def _ask_to_share(self) -> None:
        def share(path: Path) -> None:
            with self.editor.told.showing_errors(self._words):
                write_board(path, board)
                self.editor.told.say(self._words("new_match.own.shared", path=path), theme.GREEN)

        with self.editor.told.showing_errors(self._words):
            board = self._named_board()
            title, kinds = self.editor.share.text(), [self._words("new_match.own.kind")]
            ask_to_save(self, title, kinds, share, board.name)

    def _ask_to_import(self) -> None:
        def take_in(path: Path) -> None:
            with self._context.reporting():
                board = self._saved.import_file(path)
                self._show_own()
                self.editor.show_board(board)

        ask_to_open(self, self.import_file.text(), [self._words("new_match.own.kind")], take_in)

    def _ask_to_delete(self) -> None:
        def delete() -> None:
            with self._context.reporting():
                self._saved.delete(name)
                self._show_own()

        name = self.editor.chosen_name
        Confirmation(self._screen, self._words, "new_match.own.deleting", delete, name=name).open()
