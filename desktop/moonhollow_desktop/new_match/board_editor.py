"""The board editor: any counts of roles with any switches, a name, and how fair it is."""

from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QLayout, QWidget

from moonhollow.rules.boards import (
    BOARDS,
    DEFAULT_BOARD,
    HOUSE_SWITCHES,
    MAX_BOARD_NAME,
    TALK_ROUNDS,
    UNNAMED,
    Board,
    Role,
    Rules,
    SelfSave,
    WolvesWin,
)
from moonhollow.rules.seats import MAX_SEATS
from moonhollow.showing.captions import role_options
from moonhollow_desktop import theme
from moonhollow_desktop.art.cards import role_card
from moonhollow_desktop.context import Context
from moonhollow_desktop.new_match.balance import BalanceEstimate
from moonhollow_desktop.widgets.basics import (
    Button,
    Remark,
    column,
    heading,
    picture,
    row,
    set_tip,
)
from moonhollow_desktop.widgets.containers import FlowLayout, form, framed, wrapped
from moonhollow_desktop.widgets.fields import DropDown, Number, line, on_change

WIDEST_PAIRED_SWITCH = 290
CARD_WIDTH = 58
_RULE_VALUES: dict[str, Iterable[object]] = {
    "wolves_win": WolvesWin,
    "witch_self_save": SelfSave,
    "talk_rounds": TALK_ROUNDS,
}


class BoardEditor(QWidget):
    changed = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._words = words = context.words
        self._loading = False
        self.chosen_name = UNNAMED
        """Of the board that it started from, for as long as the deck is that board's."""
        roles = role_options(words, sorted(Role, key=DEFAULT_BOARD.roles.count, reverse=True))
        self.counts = {role: Number(name, 0, MAX_SEATS) for role, name in roles}
        self.switches = {
            field.name: QCheckBox(words(f"new_match.switch.{field.name}"))
            for field in fields(Rules)
            if field.type is bool and field.name != "open_floor"
        }
        for name in HOUSE_SWITCHES:
            set_tip(self.switches[name], words(f"prompt.rule.{name}"))
        self.choices: dict[str, DropDown[Any]] = {}
        for name, values in _RULE_VALUES.items():
            options = [(value, words(f"new_match.value.{name}.{value}")) for value in values]
            self.choices[name] = DropDown(words(f"new_match.switch.{name}"), options)
            self.choices[name].setMinimumWidth(120)
        self.balance = BalanceEstimate(context, self.board)
        title = words("new_match.own.name")
        self.name = line(title, title, MAX_BOARD_NAME)
        self.save = Button(words("app.save"))
        self.share = Button(words("new_match.own.share"))
        self.told = Remark()
        naming = row(self.name, self.save, self.share, grow=[1])
        parts = self._deck(), self.balance, naming, self.told, self._rules()
        self.setLayout(column(*parts, None, spacing=12))
        self.show_board(DEFAULT_BOARD)

        self.name.returnPressed.connect(self.save.click)
        on_change(self._deck_edited, *self.counts.values())
        on_change(self._edited, *self.switches.values(), *self.choices.values())

    def board(self) -> Board:
        """Raises `RuleError` if these roles leave no game to play."""
        rules: dict[str, Any] = {name: box.isChecked() for name, box in self.switches.items()}
        rules.update({name: choice.value for name, choice in self.choices.items()})
        counts = {role: box.value() for role, box in self.counts.items()}
        return Board.of(counts, Rules(**rules), self.chosen_name)

    def show_board(self, board: Board) -> None:
        self._loading = True
        is_misnamed = board.name in BOARDS and BOARDS[board.name].roles != board.roles
        self.chosen_name = UNNAMED if is_misnamed else board.name
        self.name.setText("" if board.name in (*BOARDS, UNNAMED) else board.name)
        for role, count in self.counts.items():
            count.setValue(board.roles.count(role))
        for name, switch in self.switches.items():
            switch.setChecked(getattr(board.rules, name))
        for name, choice in self.choices.items():
            choice.choose(getattr(board.rules, name))
        self._loading = False
        self._edited()

    def _deck(self) -> QLayout:
        deck = []
        for role, count in self.counts.items():
            name = count.accessibleName()
            face = picture(role_card(role, name, CARD_WIDTH, self.devicePixelRatioF()), name)
            set_tip(face, f"{name}\n{self._words(f'roles.{role}.power')}")
            face.setEnabled(False)
            count.valueChanged.connect(lambda cards, face=face: face.setEnabled(cards > 0))
            count.setFixedWidth(CARD_WIDTH)
            deck.append(framed(column(face, count, spacing=4)))
        return FlowLayout(*deck, gap=6)

    def _rules(self) -> QLayout:
        widest = max(self.switches.values(), key=lambda switch: switch.sizeHint().width())
        columns = 2 if theme.styled_size(widest).width() <= WIDEST_PAIRED_SWITCH else 1
        switches = wrapped(self.switches.values(), columns)
        title = heading(self._words("new_match.rules"))
        return column(title, form(*self.choices.values()), switches, spacing=10)

    def _deck_edited(self) -> None:
        if not self._loading:
            self.chosen_name = UNNAMED
            self._edited()

    def _edited(self) -> None:
        if not self._loading:
            self.balance.forget()
            self.told.say()
            self.changed.emit()
