"""Choosing a board: a named one, or any counts of roles, with any switches."""

from dataclasses import fields
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from moonhollow.rules.boards import (
    BOARDS,
    DEFAULT_BOARD,
    TALK_ROUNDS,
    Board,
    Role,
    Rules,
    SelfSave,
    WolvesWin,
)
from moonhollow.rules.seats import MAX_SEATS
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.art.cards import role_card
from moonhollow_desktop.widgets.basics import (
    DropDown,
    Number,
    column,
    form,
    framed,
    heading,
    picture,
    set_tip,
)
from moonhollow_desktop.widgets.choices import board_choice

CUSTOM = "custom"
WIDEST_PAIRED_SWITCH = 290
CARD_WIDTH = 58
CARDS_IN_A_ROW = 8


class BoardEditor(QWidget):
    changed = Signal()

    def __init__(self, words: Words) -> None:
        super().__init__()
        self._words = words
        self._loading = False
        self.preset = board_choice(words, [*BOARDS, CUSTOM])
        self.counts = {role: Number(maximum=MAX_SEATS) for role in Role}
        self.switches = {
            field.name: QCheckBox(words(f"new_match.switch.{field.name}"))
            for field in fields(Rules)
            if field.type is bool
        }
        self.choices: dict[str, DropDown[Any]] = {
            name: DropDown(
                words(f"new_match.switch.{name}"),
                [(value, words(f"new_match.value.{name}.{value}")) for value in values],
            )
            for name, values in (
                ("wolves_win", list(WolvesWin)),
                ("witch_self_save", list(SelfSave)),
                ("talk_rounds", list(TALK_ROUNDS)),
            )
        }
        self.setLayout(column(self._deck_card(), self._rules_card(), spacing=12))
        self._load(DEFAULT_BOARD)

        self.preset.currentIndexChanged.connect(self._preset_chosen)
        for count in self.counts.values():
            count.valueChanged.connect(self._deck_edited)
        for switch in self.switches.values():
            switch.toggled.connect(self._edited)
        for choice in self.choices.values():
            choice.currentIndexChanged.connect(self._edited)

    def board(self) -> Board:
        """Raises `RuleError` if these roles leave no game to play."""
        rules: dict[str, Any] = {name: box.isChecked() for name, box in self.switches.items()}
        rules.update({name: choice.value for name, choice in self.choices.items()})
        counts = {role: box.value() for role, box in self.counts.items()}
        return Board.of(counts, Rules(**rules), self.preset.value)

    def show_board(self, board: Board) -> None:
        is_preset = board.name in BOARDS and BOARDS[board.name].roles == board.roles
        self.preset.choose(board.name if is_preset else CUSTOM)
        self._load(board)
        self.changed.emit()

    def _deck_card(self) -> QWidget:
        deck = QGridLayout()
        deck.setSpacing(6)
        for place, (role, count) in enumerate(self.counts.items()):
            name = self._words(f"roles.{role}.name")
            card = picture(role_card(role, name, CARD_WIDTH, self.devicePixelRatioF()), name)
            set_tip(card, self._words(f"roles.{role}.power"))
            count.setAccessibleName(name)
            count.setFixedWidth(CARD_WIDTH)
            deck.addLayout(column(card, count, spacing=5), *divmod(place, CARDS_IN_A_ROW))
        title = heading(self._words("new_match.board"))
        return framed(column(title, self.preset, deck, spacing=10), "card", 16)

    def _rules_card(self) -> QWidget:
        grid = QGridLayout()
        widest = max(self.switches.values(), key=lambda switch: switch.sizeHint().width())
        columns = 2 if theme.styled_size(widest).width() <= WIDEST_PAIRED_SWITCH else 1
        for place, switch in enumerate(self.switches.values()):
            grid.addWidget(switch, *divmod(place, columns))
        title = heading(self._words("new_match.rules"))
        return framed(
            column(title, grid, form(*self.choices.values()), None, spacing=10), "card", 16
        )

    def _load(self, board: Board) -> None:
        self._loading = True
        for role, count in self.counts.items():
            count.setValue(board.roles.count(role))
        for name, switch in self.switches.items():
            switch.setChecked(getattr(board.rules, name))
        for name, choice in self.choices.items():
            choice.choose(getattr(board.rules, name))
        self._loading = False

    def _preset_chosen(self) -> None:
        if self.preset.value != CUSTOM:
            self._load(BOARDS[self.preset.value])
        self.changed.emit()

    def _deck_edited(self) -> None:
        if not self._loading:
            self.preset.choose(CUSTOM)
            self.changed.emit()

    def _edited(self) -> None:
        if not self._loading:
            self.changed.emit()
