"""The role panel: the viewer's card and what they know by it, easy to turn face down."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QPushButton, QWidget

from moonhollow.showing.card_facts import card_facts
from moonhollow.showing.shown import ShownSoFar
from moonhollow.text.catalogue import Words
from moonhollow_desktop.art.cards import role_card
from moonhollow_desktop.widgets.basics import make_pressable, row, set_tip
from moonhollow_desktop.widgets.reader import Reader

CARD = QSize(90, 126)


class RolePanel(QWidget):
    def __init__(self, words: Words) -> None:
        super().__init__()
        self.card = QPushButton()
        self.card.setCheckable(True)
        self.card.setIconSize(CARD)
        self.card.setStyleSheet(
            "QPushButton { padding: 0; background: none; border-color: transparent; }"
            "QPushButton:focus { border-color: white; }"
        )
        make_pressable(self.card, None)
        self.card.setFixedSize(CARD + QSize(4, 4))
        set_tip(self.card, words("table.card.turn"))
        self.facts = Reader(words("table.card.facts"), 12)
        self.facts.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.facts.setFixedSize(136, CARD.height())
        self.setLayout(row(self.card, self.facts, None))

    @property
    def is_face_down(self) -> bool:
        return self.card.isChecked()

    def follow(self, shown: ShownSoFar) -> None:
        role = None if self.is_face_down else shown.role
        name = shown.words(f"roles.{role}.name") if role else ""
        self.card.setIcon(QIcon(role_card(role, name, CARD.width(), self.devicePixelRatioF())))
        self.card.setAccessibleName(name or shown.words("table.card.hidden"))
        self.facts.clear()
        for text, colour in card_facts(role, shown) if role else ():
            self.facts.paragraph(2, text, colour)
