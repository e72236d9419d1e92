"""The composer, where the person drafts a speech at any time, and says it on their turn."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from moonhollow.rules.asks import Act, Ask
from moonhollow.rules.knowledge import Phase
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import MAX_TEXT, Speech, Stance
from moonhollow.talk.hearing import hear
from moonhollow_desktop import theme
from moonhollow_desktop.context import Context
from moonhollow_desktop.drafts import Draft
from moonhollow_desktop.shown import ShownSoFar
from moonhollow_desktop.table.models import TableModels
from moonhollow_desktop.table.speech_editing import DraftBox, SpeechDraft, StanceEditor
from moonhollow_desktop.widgets.basics import Button, column, prose, row
from moonhollow_desktop.widgets.controls import AsyncButton


@dataclass(slots=True)
class _Channel:
    kept: Draft[SpeechDraft]
    draft: SpeechDraft
    heard_by_model: dict[str, tuple[Stance, ...]] = field(default_factory=dict)
    """By text, so that an edit is heard afresh."""


class Composer(QWidget):
    speak_wanted = Signal()
    passed = Signal()
    interrupt_wanted = Signal(object)
    """With the `Act`."""

    def __init__(
        self, context: Context, shown: ShownSoFar, seat: Seat, models: TableModels, match: str
    ) -> None:
        """The drafts are kept under the name of the match."""
        super().__init__()
        self._models = models
        self._shown = shown
        self._seat = seat
        self._words = words = shown.words
        self._is_my_turn = False
        # Two drafts, so that words meant for the pack are never sent to the table.
        kept = [Draft(context, f"{match}-{name}", SpeechDraft) for name in ("table", "pack")]
        self._channels = [_Channel(each, each.read() or SpeechDraft()) for each in kept]
        self._among_wolves = False

        self.status = prose("", theme.MUTED, 13)
        self.box = DraftBox(words("composer.draft"))
        self.box.put(self._draft.text)
        self.speak = Button(words("composer.speak"), self._ask_to_speak, "primary")
        self.speak.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        self.speak.setMinimumWidth(92)
        self.pass_turn = Button(words("composer.pass"), self.passed.emit, "quiet")
        acts = dict.fromkeys(act for role in shown.board.roles for act in role.spec.interrupts)
        self.interrupts = {act: self._interrupt_button(act) for act in acts}
        self.stances = StanceEditor(shown.narrator, shown.board.roles)
        labels = words("composer.model_hears"), words("advice.asking")
        self.model_hears = AsyncButton(context, *labels, self._ask_model, "quiet")
        top = row(self.status, self.model_hears, grow=[1])
        buttons = column(self.speak, self.pass_turn, *self.interrupts.values(), spacing=4)
        self.setLayout(row(column(top, self.box, spacing=4), self.stances, buttons, grow=[4, 3]))

        self.model_hears.setVisible(context.settings.model_hearing)
        self.box.rested.connect(self._show_stances)
        self.box.textChanged.connect(self._edited)
        self.box.entered.connect(self._ask_to_speak)
        self.stances.added.connect(lambda stance: self._correct(self._draft.adding(stance)))
        self.stances.removed.connect(lambda stance: self._correct(self._draft.removing(stance)))
        self._show_stances()

    @property
    def is_mid_sentence(self) -> bool:
        return self.box.hasFocus() and (self.box.is_composing or bool(self._draft.text.strip()))

    @property
    def can_speak(self) -> bool:
        return self.speak.isEnabled()

    @property
    def as_written(self) -> Speech:
        """The draft with all that is heard in it, even a call that has lapsed."""
        text, shown = self._draft.text.strip()[:MAX_TEXT], self._shown
        pack = shown.knowledge.pack
        heard = hear(
            text, self._seat, shown.board, shown.names, among_wolves=self._among_wolves, pack=pack
        )
        stances = self._draft.corrected(self._channel.heard_by_model.get(text, heard))
        return Speech(text, tuple(stance for stance in stances if stance.fits(shown.board)))

    @property
    def speech(self) -> Speech:
        written = self.as_written
        return replace(written, stances=self.stances.possible(written.stances))

    def take_speech(self) -> Speech:
        """It is being said, so the draft starts afresh."""
        speech = self.speech
        self._channel.heard_by_model.clear()
        self._keep(SpeechDraft())
        self.box.clear()
        self._show_stances()
        return speech

    def forget_drafts(self) -> None:
        for channel in self._channels:
            channel.kept.keep(None)

    def follow(self, ask: Ask | None, interrupts: Collection[Act]) -> None:
        """Catch up with what has been shown, what is asked, and what may be done out of turn."""
        shown = self._shown
        among_wolves = self._seat in shown.knowledge.pack and shown.knowledge.phase is Phase.NIGHT
        if self.stances.living != (living := list(shown.knowledge.alive)):
            self.stances.living = living
            self._show_stances()
        if among_wolves != self._among_wolves:
            self._among_wolves = among_wolves
            self.box.put(self._draft.text)
            self._show_stances()
        self._is_my_turn = bool(ask and ask.takes_speech)
        channel = "pack" if among_wolves else "table"
        self.box.setPlaceholderText(self._words(f"composer.placeholder.{channel}"))
        for act, button in self.interrupts.items():
            button.setVisible(bool(shown.role and act in shown.board.interrupts_of(shown.role)))
            button.setEnabled(act in interrupts)
        self._refresh()

    @property
    def _channel(self) -> _Channel:
        return self._channels[self._among_wolves]

    @property
    def _draft(self) -> SpeechDraft:
        return self._channel.draft

    def _interrupt_button(self, act: Act) -> Button:
        name = self._words(f"composer.interrupt.{act}.name")
        button = Button(name, lambda: self.interrupt_wanted.emit(act), "danger")
        button.setStyleSheet("QPushButton { padding: 2px 10px; }")
        return button

    def _keep(self, draft: SpeechDraft) -> None:
        if draft != self._draft:
            self._channel.draft = draft
            self._channel.kept.keep(draft if draft.text or draft.added else None)

    async def _ask_model(self) -> None:
        channel, text, view = self._channel, self.speech.text, self._shown.view
        if text and view:
            hearing = self._models.assistant.hear(view, text, among_wolves=self._among_wolves)
            channel.heard_by_model[text] = await hearing
            self._show_stances()

    def _ask_to_speak(self) -> None:
        self._show_stances()
        if self.can_speak:
            self.speak_wanted.emit()

    def _edited(self) -> None:
        self._keep(replace(self._draft, text=self.box.toPlainText()))
        self._refresh()

    def _correct(self, draft: SpeechDraft) -> None:
        self._keep(draft)
        self.box.setFocus()
        self._show_stances()

    def _show_stances(self) -> None:
        self.stances.show_stances(self.speech.stances, among_wolves=self._among_wolves)
        self._refresh()

    def _refresh(self) -> None:
        length = len(self._draft.text.strip())
        has_content = bool(length or self._draft.added)
        self.speak.setEnabled(self._is_my_turn and has_content and length <= MAX_TEXT)
        self.pass_turn.setEnabled(self._is_my_turn)
        if length > MAX_TEXT:
            self.status.say(self._words("composer.too_long", excess=length - MAX_TEXT), theme.RED)
        else:
            self.status.say(self._situation(), theme.GOLD if self._is_my_turn else theme.MUTED)

    def _situation(self) -> str:
        waiting = self._shown.knowledge.yet_to_speak
        if self._is_my_turn:
            return self._words("composer.your_turn")
        if self._seat not in waiting:
            return self._words("composer.pack_only" if self._among_wolves else "composer.any_time")
        ahead = waiting.index(self._seat)
        return self._words("composer.ahead" if ahead else "composer.you_are_next", count=ahead)
