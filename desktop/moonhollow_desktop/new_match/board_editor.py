"""Choosing a board: a named one, or any counts of roles, with any switches."""

from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from moonhollow.rules.boards import (
    BOARDS,
    DEFAULT_BOARD,
    TALK_ROUNDS,
    Board,
    Rules,
    SelfSave,
    WolvesWin,
)
from moonhollow.rules.seats import MAX_SEATS
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.art.cards import role_card
from moonhollow_desktop.widgets.basics import column, heading, picture, set_tip
from moonhollow_desktop.widgets.choices import board_choice, role_options
from moonhollow_desktop.widgets.containers import card, form, wrapped
from moonhollow_desktop.widgets.fields import DropDown, Number, on_change

CUSTOM = "custom"
WIDEST_PAIRED_SWITCH = 290
CARD_WIDTH = 58
CARDS_IN_A_ROW = 8
_RULE_VALUES: dict[str, Iterable[object]] = {
    "wolves_win": WolvesWin,
    "witch_self_save": SelfSave,
    "talk_rounds": TALK_ROUNDS,
}


class BoardEditor(QWidget):
    changed = Signal()

    def __init__(self, words: Words, *, open_floor: bool) -> None:
        super().__init__()
        self._words = words
        self._loading = False
        self.preset = board_choice(words, [*BOARDS, CUSTOM])
        self.counts = {role: Number(name, 0, MAX_SEATS) for role, name in role_options(words)}
        self.switches = {
            field.name: QCheckBox(words(f"new_match.switch.{field.name}"))
            for field in fields(Rules)
            if field.type is bool and field.name != "open_floor"
        }
        orders = [(True, words("new_match.floor.open")), (False, words("new_match.floor.league"))]
        self.floor = DropDown(words("new_match.floor.title"), orders)
        """It is the player's taste, so choosing a board leaves it alone."""
        self.floor.choose(open_floor)
        self.choices: dict[str, DropDown[Any]] = {}
        for name, values in _RULE_VALUES.items():
            options = [(value, words(f"new_match.value.{name}.{value}")) for value in values]
            self.choices[name] = DropDown(words(f"new_match.switch.{name}"), options)
        self.setLayout(column(self._deck_card(), self._rules_card(), spacing=12))
        self._load(DEFAULT_BOARD)

        self.preset.currentIndexChanged.connect(self._preset_chosen)
        on_change(self._deck_edited, *self.counts.values())
        on_change(self._edited, *self.switches.values(), *self.choices.values(), self.floor)

    def board(self) -> Board:
        """Raises `RuleError` if these roles leave no game to play."""
        rules: dict[str, Any] = {name: box.isChecked() for name, box in self.switches.items()}
        rules.update({name: choice.value for name, choice in self.choices.items()})
        counts = {role: box.value() for role, box in self.counts.items()}
        return Board.of(counts, Rules(**rules, open_floor=self.floor.value), self.preset.value)

    def show_board(self, board: Board) -> None:
        is_preset = board.name in BOARDS and BOARDS[board.name].roles == board.roles
        self.preset.choose(board.name if is_preset else CUSTOM)
        self._load(board)
        self.changed.emit()

    def _deck_card(self) -> QWidget:
        deck = []
        for role, count in self.counts.items():
            name = count.accessibleName()
            face = picture(role_card(role, name, CARD_WIDTH, self.devicePixelRatioF()), name)
            set_tip(face, self._words(f"roles.{role}.power"))
            count.setFixedWidth(CARD_WIDTH)
            deck.append(column(face, count, spacing=5))
        title = heading(self._words("new_match.board"))
        return card(title, self.preset, wrapped(deck, CARDS_IN_A_ROW, 6))

    def _rules_card(self) -> QWidget:
        widest = max(self.switches.values(), key=lambda switch: switch.sizeHint().width())
        columns = 2 if theme.styled_size(widest).width() <= WIDEST_PAIRED_SWITCH else 1
        switches = wrapped(self.switches.values(), columns)
        title = heading(self._words("new_match.rules"))
        return card(title, form(self.floor), switches, form(*self.choices.values()), None)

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
