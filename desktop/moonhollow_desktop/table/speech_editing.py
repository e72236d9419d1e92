"""Writing a speech, at the table and in the Advisor: its draft, its stances and its box."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QMimeData, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QInputMethodEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QWidget

from moonhollow.rules.speech import MAX_STANCES, MAX_TEXT, Stance, StanceKind
from moonhollow.showing.emblems import stance_colour
from moonhollow.showing.lines import Line
from moonhollow.showing.shown import ShownSoFar
from moonhollow.showing.stance_choices import FOR_THE_LIVING, StanceChoices
from moonhollow.talk.addressing import SECONDARY
from moonhollow.talk.hearing import Hearing
from moonhollow_desktop import theme
from moonhollow_desktop.saying.menus import menu_of
from moonhollow_desktop.widgets.basics import ENTER_KEYS, Label, column, set_tip
from moonhollow_desktop.widgets.containers import FlowLayout, Scroller, empty, framed
from moonhollow_desktop.widgets.controls import Chip
from moonhollow_desktop.widgets.fields import TextBox

_ONE_A_SPEECH = (StanceKind.CLAIM, StanceKind.VOTE, StanceKind.ATTACK, StanceKind.ELECT)
_OPPOSITES = [
    {StanceKind.TRUST, StanceKind.SUSPECT},
    {StanceKind.CHECKED_GOOD, StanceKind.CHECKED_WOLF},
    {StanceKind.AGREE, StanceKind.DISPUTE},
]
PAUSE_IN_TYPING_MS = 200
LONGEST_PASTE = 5 * MAX_TEXT
"""More would be slow to lay out, and is too much to cut down by hand."""


@dataclass(frozen=True, slots=True)
class SpeechDraft:
    """A text, and the writer's changes to what is heard in it. They last while it is edited."""

    text: str = ""
    added: tuple[Stance, ...] = ()
    removed: tuple[Stance, ...] = ()
    lines: tuple[Line, ...] = ()
    """Those chosen from menus. Each counts for as long as the text holds it unchanged."""

    @property
    def typed(self) -> str:
        """The part of the text that has to be heard."""
        text = self.text
        for line in self.lines:
            text = text.replace(line.text, "\n")
        return text.strip()[:MAX_TEXT]

    def adding(self, stance: Stance) -> "SpeechDraft":
        kept = (old for old in self.added if not _displaces(stance, old))
        return replace(self, added=(*kept, stance))

    def removing(self, stance: Stance) -> "SpeechDraft":
        kept = tuple(old for old in self.added if old != stance)
        return replace(self, added=kept, removed=(*self.removed, stance))

    def saying(self, line: Line, gap: str) -> "SpeechDraft":
        """With the line at its end, unless it is there already."""
        text = self.text
        if line.text not in text:
            text = gap.join(filter(None, (text.rstrip(), line.text)))
        lines = (*(old for old in self.lines if old.text in text and old != line), line)
        removed = tuple(old for old in self.removed if old not in line.stances)
        return replace(self, text=text, removed=removed, lines=lines)

    def offered(self, heard: Hearing) -> tuple[Stance, ...]:
        """What may have been meant, less what the writer has taken or turned down."""
        settled = (*self.corrected(heard.stances), *self.removed)
        return tuple(stance for stance in heard.unsure if stance not in settled)

    def corrected(self, heard: Iterable[Stance]) -> tuple[Stance, ...]:
        stances = [stance for stance in heard if stance not in self.removed]
        said = (stance for line in self.lines if line.text in self.text for stance in line.stances)
        for new in (*(stance for stance in said if stance not in self.removed), *self.added):
            stances = [*(old for old in stances if not _displaces(new, old)), new]
        return tuple(stances[-MAX_STANCES:])


def _displaces(new: Stance, old: Stance) -> bool:
    kinds = {new.kind, old.kind}
    if new.kind is StanceKind.BECAUSE or new.kind is StanceKind.AMONG:
        return new == old
    if new.kind is old.kind:
        is_alike = (new.seat, new.topic, new.effect) == (old.seat, old.topic, old.effect)
        return new.kind in _ONE_A_SPEECH or is_alike
    is_reversal = new.seat == old.seat and kinds in _OPPOSITES
    return is_reversal or kinds == {StanceKind.VOTE, StanceKind.ABSTAIN}


def still_possible(stances: Iterable[Stance], shown: ShownSoFar) -> tuple[Stance, ...]:
    """Less any call to action that names a player who is out."""
    return tuple(
        stance
        for stance in stances
        if stance.fits(shown.board)
        if not (stance.kind in FOR_THE_LIVING and stance.seat in shown.knowledge.deaths)
    )


class StanceEditor(QWidget):
    """What the table will hear in a draft, and the ways to correct it."""

    added = Signal(object)
    removed = Signal(object)

    def __init__(self, shown: ShownSoFar) -> None:
        super().__init__()
        self._narrator, self._words = shown.narrator, shown.words
        self._choices = StanceChoices(shown)
        self._among_wolves = False
        self._showing: object = None
        self._flow = FlowLayout(gap=4)
        # The chips scroll, so that however many there are the buttons stay in sight.
        chips = Scroller(framed(self._flow))
        chips.setMinimumHeight(26)
        self.setLayout(column(chips))

    def show_stances(
        self,
        stances: Sequence[Stance],
        unsure: Sequence[Stance] = (),
        *,
        has_words: bool = False,
        among_wolves: bool = False,
    ) -> None:
        """What it is unsure of is offered, and counts only once it is clicked."""
        if self._showing == (showing := (stances, unsure, has_words, among_wolves)):
            return
        self._showing, self._among_wolves, words = showing, among_wolves, self._words
        empty(self._flow)
        lead = "pack_hears" if among_wolves else "table_hears"
        if has_words and not stances:
            lead = "hears_nothing"
        self._flow.addWidget(Label(words(f"composer.{lead}"), theme.MUTED, 12))
        for stance in sorted(stances, key=lambda stance: stance.kind in SECONDARY):
            self._add_chip(stance, "{}  ×", "remove", self.removed.emit)
        for stance in unsure:
            self._add_chip(stance, "+ {}", "accept", self.added.emit)
        add: Chip = Chip(words("composer.add"), on_click=lambda: self._open_menu(add))
        set_tip(add, words("composer.add_tip"))
        self._flow.addWidget(add)

    def _add_chip(
        self, stance: Stance, shape: str, key: str, act: Callable[[Stance], None]
    ) -> None:
        text, colour = self._narrator.stance(stance), stance_colour(stance)
        chip = Chip(shape.format(text), colour, partial(act, stance), is_offer=key == "accept")
        chip.setAccessibleName(self._words(f"composer.{key}", stance=text))
        set_tip(chip, chip.accessibleName())
        self._flow.addWidget(chip)

    def _open_menu(self, anchor: QWidget) -> None:
        options = partial(self._choices.everything, among_wolves=self._among_wolves)
        menu_of(self, options, lambda stances: self.added.emit(*stances)).open_beside(anchor)


class DraftBox(TextBox):
    """The box that a speech is typed in."""

    entered = Signal()
    escaped = Signal()
    rested = Signal()
    """The text has changed, and the writer has paused."""
    spaced = Signal()
    """Space, where it would have been no part of a sentence."""
    moved_on = Signal()
    composing_changed = Signal()
    paste_refused = Signal(int)
    """With its length."""
    digit_lent = Signal(int)
    number_entered = Signal()
    number_taken_back = Signal()

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__(name, placeholder)
        self.setFont(theme.body_font(15))
        self.is_finished = False
        """The text is only waiting to be said."""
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
        is_between_words = self.is_finished or self.document().isEmpty()
        if event.key() in ENTER_KEYS and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.moved_on.emit()
        elif event.key() == Qt.Key.Key_Space and is_between_words and not self.is_composing:
            self.spaced.emit()
        elif (
            event.key() in ENTER_KEYS and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        ):
            (self.number_entered if self._lent else self.entered).emit()
        elif event.key() == Qt.Key.Key_Escape:
            self.escaped.emit()
        elif event.key() == Qt.Key.Key_Backspace and self._lent:
            self._lent = ""
            self.number_taken_back.emit()
        elif not self._lends(event.text()):
            super().keyPressEvent(event)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if (length := len(source.text())) > LONGEST_PASTE:
            self.paste_refused.emit(length)
        else:
            super().insertFromMimeData(source)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        was_composing = self.is_composing
        if not self._lends(event.commitString() + event.preeditString()):
            super().inputMethodEvent(event)
        if self.is_composing != was_composing:
            self.composing_changed.emit()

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
