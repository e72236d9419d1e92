"""The role panel: the viewer's card and what they know by it, easy to turn face down."""

from collections.abc import Iterator

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QPushButton, QWidget

from moonhollow.rules.boards import Role
from moonhollow.rules.events import Charmed, Checked, Inspected, Lulled
from moonhollow.rules.night import PACK
from moonhollow.rules.roles.spec import Effect
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.art.cards import ROLE_COLOURS, role_card
from moonhollow_desktop.shown import ShownSoFar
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
        for text, colour in _facts(role, shown) if role else ():
            self.facts.paragraph(2, text, colour)


def _facts(role: Role, shown: ShownSoFar) -> Iterator[tuple[str, str]]:
    """The role's rule stands until there is something more particular to say."""
    facts = [*_pack(shown), *_abilities(role, shown)]
    if not facts or (role.is_wolf and role.spec.abilities):
        facts.append((shown.words(f"roles.{role}.power"), theme.MUTED))
    yield from _lovers(shown)
    yield from facts


def _lovers(shown: ShownSoFar) -> Iterator[tuple[str, str]]:
    lovers = shown.knowledge.lovers
    if others := [seat for seat in lovers if seat != shown.seat]:
        key = "table.card.my_lover" if shown.seat in lovers else "table.card.lovers"
        yield shown.words(key, seats=shown.narrator.seats(others)), theme.PINK


def _pack(shown: ShownSoFar) -> Iterator[tuple[str, str]]:
    words, knowledge = shown.words, shown.knowledge
    if knowledge.pack:
        yield words("table.card.pack" if knowledge.pack[1:] else "table.card.alone"), theme.MUTED
    for mate in knowledge.pack:
        name = shown.narrator.seat(mate)
        if mate in knowledge.deaths and mate != shown.seat:
            yield words("table.card.fallen", seat=name), theme.MUTED
        elif mate != shown.seat:
            yield name, ROLE_COLOURS[knowledge.roles.get(mate, PACK)]


def _abilities(role: Role, shown: ShownSoFar) -> Iterator[tuple[str, str]]:
    words, knowledge, name = shown.words, shown.knowledge, shown.narrator.seat
    now = knowledge.situation(shown.seat or 0)
    for ability in reversed(role.spec.night.abilities if role.spec.night else ()):
        if ability.once and not ability.is_spent(now) and ability.effect is not Effect.BIND:
            yield words(f"table.card.ready.{ability.effect}"), theme.GREEN
    for night, use in knowledge.secrets:
        key, colour = str(use.effect), theme.BLUE
        if isinstance(use, Checked):
            key, colour = ("wolf", theme.RED) if use.is_wolf else ("good", theme.GREEN)
        elif isinstance(use, Lulled):
            key = Effect.SLEEP
        elif use.effect is not Effect.PROTECT:
            colour = theme.MUTED
        yield words(f"table.card.used.{key}", night=night, seat=name(use.target)), colour
    for night, secret in knowledge.unspoken_uses:
        seat = name(secret.target)
        if isinstance(secret, Inspected):
            card = words(f"roles.{secret.role}.name")
            yield words("table.card.used.inspect", seat=seat, role=card), ROLE_COLOURS[secret.role]
        elif isinstance(secret, Charmed) and night >= knowledge.day - 1:
            yield words("table.card.used.charm", night=night, seat=seat), theme.PINK
    for night, victim in knowledge.victims.items() if role.can(Effect.HEAL) else ():
        if victim:
            yield words("table.card.victim", night=night, seat=name(victim)), theme.INK
