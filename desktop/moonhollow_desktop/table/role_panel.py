"""My card and what I know by it: always in sight, and easy to turn face down."""

from collections.abc import Iterator

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QPushButton, QWidget

from moonhollow.rules.boards import Role
from moonhollow.rules.events import Checked, Healed, Poisoned
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.art.cards import role_card
from moonhollow_desktop.table.shown import ShownSoFar
from moonhollow_desktop.widgets.basics import row, set_tip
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
        self.card.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.card.setCursor(Qt.CursorShape.PointingHandCursor)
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
        for text, colour in _facts(role, shown) if role else ():
            self.facts.paragraph(2)
            self.facts.write(text, colour)


def _facts(role: Role, shown: ShownSoFar) -> Iterator[tuple[str, str]]:
    words, knowledge, name = shown.words, shown.knowledge, shown.narrator.seat
    if role is Role.WEREWOLF:
        mates = [s for s, held in knowledge.roles.items() if held is role and s != shown.seat]
        is_alone = shown.board.roles.count(role) == 1
        yield words("table.card.alone" if is_alone else "table.card.pack"), theme.MUTED
        for mate in sorted(mates):
            is_out = mate in knowledge.deaths
            text = words("table.card.fallen", seat=name(mate)) if is_out else name(mate)
            yield text, theme.MUTED if is_out else theme.RED
    elif role is Role.WITCH:
        used = {type(secret): secret.target for _, secret in knowledge.secrets}
        for potion, key in ((Healed, "antidote"), (Poisoned, "poison")):
            if potion in used:
                yield words(f"table.card.{key}_used", seat=name(used[potion])), theme.MUTED
            else:
                yield words(f"table.card.{key}"), theme.GREEN
        for night, victim in knowledge.victims.items():
            if victim:
                yield words("table.card.victim", night=night, seat=name(victim)), theme.INK
    elif not knowledge.secrets:
        yield words(f"roles.{role}.power"), theme.MUTED
    else:
        for night, secret in knowledge.secrets:
            key, colour = "protected", theme.BLUE
            if isinstance(secret, Checked):
                key, colour = ("wolf", theme.RED) if secret.is_wolf else ("good", theme.GREEN)
            yield words(f"table.card.{key}", night=night, seat=name(secret.target)), colour
