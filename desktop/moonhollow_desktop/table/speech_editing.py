"""Writing a speech, at the table and in the Advisor: its draft, its stances and its box."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QInputMethodEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QMenu, QWidget

from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import MAX_STANCES, Stance, StanceKind
from moonhollow.talk.narration import Narrator
from moonhollow_desktop import theme
from moonhollow_desktop.widgets.basics import ENTER_KEYS, Label, column, literal
from moonhollow_desktop.widgets.choices import role_options
from moonhollow_desktop.widgets.containers import FlowLayout, Scroller, empty, framed
from moonhollow_desktop.widgets.controls import Chip, PopUp, stance_colour
from moonhollow_desktop.widgets.fields import TextBox

PUBLIC_MENUS = {
    "claim": [StanceKind.CLAIM],
    "report": [
        StanceKind.CHECKED_WOLF,
        StanceKind.CHECKED_GOOD,
        StanceKind.SAVED,
        StanceKind.POISONED,
        StanceKind.PROTECTED,
    ],
    "opinion": [StanceKind.VOTE, StanceKind.SUSPECT, StanceKind.TRUST, StanceKind.READ],
}
PACK_MENUS = {"plan": [StanceKind.ATTACK, StanceKind.POSE, StanceKind.VOTE]}

_FOR_THE_LIVING = (StanceKind.VOTE, StanceKind.ATTACK, StanceKind.POSE)
_ONE_A_SPEECH = (StanceKind.CLAIM, StanceKind.VOTE, StanceKind.ATTACK)
_OPPOSITES = [
    {StanceKind.TRUST, StanceKind.SUSPECT},
    {StanceKind.CHECKED_GOOD, StanceKind.CHECKED_WOLF},
]
PAUSE_IN_TYPING_MS = 200


@dataclass(frozen=True, slots=True)
class SpeechDraft:
    """A text, and the writer's changes to what is heard in it. They last while it is edited."""

    text: str = ""
    added: tuple[Stance, ...] = ()
    removed: tuple[Stance, ...] = ()

    def adding(self, stance: Stance) -> "SpeechDraft":
        kept = (old for old in self.added if not _displaces(stance, old))
        return replace(self, added=(*kept, stance))

    def removing(self, stance: Stance) -> "SpeechDraft":
        kept = tuple(old for old in self.added if old != stance)
        return replace(self, added=kept, removed=(*self.removed, stance))

    def corrected(self, heard: Iterable[Stance]) -> tuple[Stance, ...]:
        kept = [
            stance
            for stance in heard
            if stance not in self.removed and not any(_displaces(a, stance) for a in self.added)
        ]
        return (*kept, *self.added)[-MAX_STANCES:]


def _displaces(new: Stance, old: Stance) -> bool:
    if new.kind is old.kind:
        return new.kind in _ONE_A_SPEECH or new.seat == old.seat
    return new.seat == old.seat and {new.kind, old.kind} in _OPPOSITES


class StanceEditor(QWidget):
    """What the table will hear in a draft, and the ways to correct it."""

    added = Signal(object)
    removed = Signal(object)

    def __init__(self, narrator: Narrator, roles: Sequence[Role]) -> None:
        super().__init__()
        self.living: Sequence[Seat] = list(narrator.names)
        self._narrator = narrator
        self._words = narrator.words
        self._roles = role_options(self._words, roles)
        self._flow = FlowLayout(gap=4)
        self._adders = FlowLayout(gap=4)
        self._menus: Mapping[str, Sequence[StanceKind]] = {}
        # The chips scroll, so that however many there are the buttons stay in sight.
        chips = Scroller(framed(self._flow))
        chips.setMinimumHeight(26)
        self.setLayout(column(chips, self._adders, spacing=4))

    def show_stances(self, stances: Sequence[Stance], *, among_wolves: bool = False) -> None:
        words = self._words
        empty(self._flow)
        lead = words("composer.pack_hears" if among_wolves else "composer.table_hears")
        self._flow.addWidget(Label(lead, theme.MUTED, 12))
        for stance in stances:
            text = self._narrator.stance(stance)
            chip = Chip(f"{text}  ×", stance_colour(stance), partial(self.removed.emit, stance))
            chip.setAccessibleName(words("composer.remove", stance=text))
            self._flow.addWidget(chip)
        if (menus := PACK_MENUS if among_wolves else PUBLIC_MENUS) is not self._menus:
            self._menus = menus
            empty(self._adders)
            for name, kinds in menus.items():
                self._adders.addWidget(self._adder(name, kinds))

    def possible(self, heard: Iterable[Stance]) -> tuple[Stance, ...]:
        """Less any call to action that names a player who is out."""
        return tuple(s for s in heard if s.kind not in _FOR_THE_LIVING or s.seat in self.living)

    def _adder(self, name: str, kinds: Sequence[StanceKind]) -> Chip:
        text = self._words(f"composer.add.{name}")
        chip: Chip = Chip(text, on_click=lambda: self._open_menu(kinds, chip))
        return chip

    def _open_menu(self, kinds: Sequence[StanceKind], anchor: QWidget) -> None:
        menu = PopUp(self)
        for kind in kinds:
            if "seat" in kind.parts[0]:
                self._fill_seats(menu.addMenu(self._words(f"composer.kind.{kind}")), kind)
            else:
                self._fill_roles(menu, kind, None)
        menu.open_above(anchor)

    def _fill_seats(self, menu: QMenu, kind: StanceKind) -> None:
        for seat in self.living if kind in _FOR_THE_LIVING else self._narrator.names:
            name = literal(self._narrator.seat(seat))
            if "role" in kind.parts[0]:
                self._fill_roles(menu.addMenu(name), kind, seat)
            else:
                menu.addAction(name, partial(self.added.emit, Stance(kind, seat)))

    def _fill_roles(self, menu: QMenu, kind: StanceKind, seat: Seat | None) -> None:
        for role, name in self._roles:
            menu.addAction(name, partial(self.added.emit, Stance(kind, seat, role)))


class DraftBox(TextBox):
    """The box that a speech is typed in."""

    entered = Signal()
    escaped = Signal()
    rested = Signal()
    """The text has changed, and the writer has paused."""
    digit_lent = Signal(int)
    number_entered = Signal()
    number_taken_back = Signal()

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__(name, placeholder)
        self.setFont(theme.body_font(15))
        self._lent: str | None = None
        """The digits that have gone to a question, or None while digits are only text."""
        pause = QTimer(self, singleShot=True, interval=PAUSE_IN_TYPING_MS)
        pause.timeout.connect(self.rested)
        self.textChanged.connect(pause.start)

    @property
    def has_lent_digits(self) -> bool:
        return bool(self._lent)

    def lend_digits(self, lending: bool) -> None:
        """For a question that opens in mid-draft: digits typed next are its answer.

        If words follow, they were part of the sentence after all, and go back into it.
        """
        self._lent = "" if lending else None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            (self.number_entered if self._lent else self.entered).emit()
        elif event.key() == Qt.Key.Key_Escape:
            self.escaped.emit()
        elif event.key() == Qt.Key.Key_Backspace and self._lent:
            self._lent = ""
            self.number_taken_back.emit()
        elif not self._lends(event.text()):
            super().keyPressEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if not self._lends(event.commitString() + event.preeditString()):
            super().inputMethodEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._lent = None
        super().mousePressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if event.reason() is not Qt.FocusReason.ActiveWindowFocusReason:
            self._lent = None
        super().focusOutEvent(event)

    def _lends(self, typed: str) -> bool:
        if self._lent is None or not typed:
            return False
        if typed.isdecimal():
            self._lent += typed
            for digit in typed:
                self.digit_lent.emit(int(digit))
            return True
        lent, self._lent = self._lent, None
        if lent:
            self.insertPlainText(lent)
            self.number_taken_back.emit()
        return False
