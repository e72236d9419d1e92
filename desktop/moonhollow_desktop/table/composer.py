"""Where the person writes. They may draft at any time, and speak when it is their turn."""

from dataclasses import dataclass, field

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from moonhollow.rules.asks import Ask
from moonhollow.rules.boards import Role, Seat
from moonhollow.rules.knowledge import Phase
from moonhollow.rules.speech import MAX_TEXT, Speech, Stance
from moonhollow.talk.hearing import hear
from moonhollow_desktop import theme
from moonhollow_desktop.context import Context
from moonhollow_desktop.table.model_desk import ModelDesk
from moonhollow_desktop.table.shown import ShownSoFar
from moonhollow_desktop.table.stance_editor import Corrections, StanceEditor
from moonhollow_desktop.widgets.basics import ENTER_KEYS, Button, Label, column, row, scrolling
from moonhollow_desktop.widgets.errand import ErrandButton

PAUSE_IN_TYPING_MS = 200


@dataclass(slots=True)
class _Draft:
    text: str = ""
    corrections: Corrections = field(default_factory=Corrections)
    heard_by_model: dict[str, tuple[Stance, ...]] = field(default_factory=dict)
    """By text, so that an edit is heard afresh."""


class DraftBox(QPlainTextEdit):
    entered = Signal()
    escaped = Signal()
    rested = Signal()
    """The text has changed, and the writer has paused."""

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__(tabChangesFocus=True, placeholderText=placeholder)
        self.setAccessibleName(name)
        self.setFont(theme.body_font(15))
        pause = QTimer(self, singleShot=True, interval=PAUSE_IN_TYPING_MS)
        pause.timeout.connect(self.rested)
        self.textChanged.connect(pause.start)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.entered.emit()
        elif event.key() == Qt.Key.Key_Escape:
            self.escaped.emit()
        else:
            super().keyPressEvent(event)


class Composer(QWidget):
    spoke = Signal(object)
    """With a `Speech`, or None to pass."""
    self_destruct_wanted = Signal()

    def __init__(self, context: Context, shown: ShownSoFar, seat: Seat, desk: ModelDesk) -> None:
        super().__init__()
        self._desk = desk
        self._shown = shown
        self._seat = seat
        self._words = words = shown.words
        self._is_my_turn = False
        # Two drafts, so that words meant for the pack are never sent to the table.
        self._drafts = {False: _Draft(), True: _Draft()}
        self._among_wolves = False

        self.status = Label(colour=theme.MUTED, font=theme.body_font(13))
        self.status.setMinimumWidth(1)
        self.box = DraftBox(words("composer.draft"))
        self.box.setFixedHeight(62)
        self.speak = Button(words("composer.speak"), self._send, "primary")
        self.speak.setFixedSize(92, 62)
        self.pass_turn = Button(words("composer.pass"), lambda: self.spoke.emit(None), "quiet")
        self.self_destruct = Button(
            words("composer.self_destruct"), self.self_destruct_wanted.emit, "danger"
        )
        self.self_destruct.setStyleSheet("QPushButton { padding: 2px 10px; }")
        self.stances = StanceEditor(shown.narrator, shown.board.roles)
        chips = scrolling(self.stances)
        chips.setMinimumHeight(26)
        labels = words("composer.model_hears"), words("advice.asking")
        self.model_hears = ErrandButton(context, *labels, self._ask_model, "quiet")
        top = row(self.status, self.model_hears, self.self_destruct, self.pass_turn)
        top.setStretch(0, 1)
        self.setLayout(column(top, row(self.box, self.speak), chips, spacing=4))

        self.model_hears.setVisible(context.settings.model_hearing)
        self.box.rested.connect(self._show_stances)
        self.box.textChanged.connect(self._edited)
        self.box.entered.connect(self._send)
        self.stances.added.connect(self._add)
        self.stances.removed.connect(self._remove)
        self._show_stances()

    @property
    def is_mid_sentence(self) -> bool:
        return self.box.hasFocus() and bool(self._draft.text.strip())

    def follow(self, ask: Ask | None, *, may_self_destruct: bool) -> None:
        """Catch up with what has been shown, and with what the person is being asked."""
        shown = self._shown
        is_wolf = shown.role is Role.WEREWOLF
        among_wolves = is_wolf and shown.knowledge.phase is Phase.NIGHT
        if self.stances.living != (living := list(shown.knowledge.alive)):
            self.stances.living = living
            self._show_stances()
        if among_wolves != self._among_wolves:
            self._among_wolves = among_wolves
            self.box.setPlainText(self._draft.text)
            self._show_stances()
        self._is_my_turn = bool(ask and ask.takes_speech)
        channel = "pack" if among_wolves else "table"
        self.box.setPlaceholderText(self._words(f"composer.placeholder.{channel}"))
        self.self_destruct.setVisible(is_wolf and shown.board.rules.self_destruct)
        self.self_destruct.setEnabled(may_self_destruct)
        self._refresh()

    @property
    def _draft(self) -> _Draft:
        return self._drafts[self._among_wolves]

    def _speech(self) -> Speech:
        text, shown = self._draft.text.strip()[:MAX_TEXT], self._shown
        heard = hear(text, self._seat, shown.board, shown.names, among_wolves=self._among_wolves)
        heard = self.stances.possible(self._draft.heard_by_model.get(text, heard))
        return Speech(text, self._draft.corrections.applied_to(heard))

    async def _ask_model(self) -> None:
        draft, text, view = self._draft, self._speech().text, self._shown.view
        if text and view:
            hearing = self._desk.consultant.hear(view, text, among_wolves=self._among_wolves)
            draft.heard_by_model[text] = await hearing
            self._show_stances()

    def _send(self) -> None:
        self._show_stances()
        if self.speak.isEnabled():
            speech = self._speech()
            self._drafts[self._among_wolves] = _Draft()
            self.box.clear()
            self._show_stances()
            self.spoke.emit(speech)

    def _edited(self) -> None:
        self._draft.text = self.box.toPlainText()
        self._refresh()

    def _add(self, stance: Stance) -> None:
        self._draft.corrections.add(stance)
        self._corrected()

    def _remove(self, stance: Stance) -> None:
        self._draft.corrections.remove(stance)
        self._corrected()

    def _corrected(self) -> None:
        self.box.setFocus()
        self._show_stances()

    def _show_stances(self) -> None:
        self.stances.show_stances(self._speech().stances, among_wolves=self._among_wolves)
        self._refresh()

    def _refresh(self) -> None:
        length = len(self._draft.text.strip())
        has_content = bool(length or self._draft.corrections.applied_to(()))
        self.speak.setEnabled(self._is_my_turn and has_content and length <= MAX_TEXT)
        self.pass_turn.setEnabled(self._is_my_turn)
        if length > MAX_TEXT:
            self.status.set_colour(theme.RED)
            self.status.setText(self._words("composer.too_long", excess=length - MAX_TEXT))
        else:
            self.status.set_colour(theme.GOLD if self._is_my_turn else theme.MUTED)
            self.status.setText(self._situation())

    def _situation(self) -> str:
        waiting = self._shown.knowledge.yet_to_speak
        if self._is_my_turn:
            return self._words("composer.your_turn")
        if self._seat not in waiting:
            return self._words("composer.pack_only" if self._among_wolves else "composer.any_time")
        ahead = waiting.index(self._seat)
        key = {0: "composer.you_are_next", 1: "composer.one_ahead"}.get(ahead, "composer.ahead")
        return self._words(key, count=ahead)
