"""The composer, where the person drafts a speech at any time, and says it when they may."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from moonhollow.background import THINKING, in_background
from moonhollow.rules.asks import OUT_OF_TURN, Act, Ask, AskKind
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import MAX_REMARK, MAX_TEXT, Speech, Stance, StanceKind
from moonhollow.showing.offers import Offers
from moonhollow.talk.hearing import Hearing, listen
from moonhollow_desktop import theme
from moonhollow_desktop.context import Context, LatestTask
from moonhollow_desktop.drafts import Draft
from moonhollow_desktop.saying.buttons import SayButtons
from moonhollow_desktop.table.client import TableClient
from moonhollow_desktop.table.decisions import DecisionDialog
from moonhollow_desktop.table.floor import OpenFloor
from moonhollow_desktop.table.speech_editing import (
    DraftBox,
    SpeechDraft,
    StanceEditor,
    still_possible,
)
from moonhollow_desktop.widgets.basics import Button, Label, column, prose, row, set_tip
from moonhollow_desktop.widgets.containers import empty
from moonhollow_desktop.widgets.controls import AsyncButton

COUNTER_FROM = 0.7
"""The share of its limit at which a draft's length shows."""


@dataclass(slots=True)
class _Channel:
    kept: Draft[SpeechDraft]
    draft: SpeechDraft
    heard: tuple[str, Hearing] = ("", Hearing(()))
    """Kept until the text changes, so that "you" stays the seat that it was written to."""


class Composer(QWidget):
    speak_wanted = Signal()
    passed = Signal()
    interrupt_wanted = Signal(object)
    """With the `Act`."""

    def __init__(self, context: Context, client: TableClient, seat: Seat, match: str) -> None:
        """The drafts are kept under the name of the match."""
        super().__init__()
        self._models = client.models
        self._shown = shown = client.shown
        self._seat = seat
        self._words = words = shown.words
        self._ask: Ask | None = None
        """The open one, if it takes a speech."""
        self._complaint = ""
        # Two drafts, so that words meant for the pack are never sent to the table.
        kept = [Draft(context, f"{match}-{name}", SpeechDraft) for name in ("table", "pack")]
        self._channels = [_Channel(each, each.read() or SpeechDraft()) for each in kept]
        self._among_wolves = False
        self._listening = LatestTask(context, self)
        self.floor = floor = OpenFloor(self, client, seat)
        self.offers = Offers(shown, seat)

        self.status = prose("", theme.MUTED, 13)
        self.counter = Label("", theme.MUTED, 12)
        self.box = DraftBox(words("composer.draft"))
        self.speak = Button(words("composer.speak"), self._ask_to_speak, "primary")
        self.speak.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        self.speak.setMinimumWidth(92)
        self.speak.setStyleSheet("QPushButton { padding: 0 12px; }")
        self.pass_turn = Button(words("composer.pass"), self.passed.emit, "quiet")
        self.move_on = Button("", floor.move_on, "toggle", pixels=13)
        self.move_on.setStyleSheet("QPushButton[kind] { padding: 2px 9px; }")
        set_tip(self.move_on, words("composer.move_on_tip"))
        self.interrupts = {act: self._interrupt_button(act) for act in OUT_OF_TURN}
        self.stances = StanceEditor(shown)
        self.sayings = SayButtons(words)
        labels = words("composer.model_hears"), words("advice.asking")
        self.model_hears = AsyncButton(context, *labels, self._ask_model, "quiet")
        self._prompt: DecisionDialog | None = None
        self._prompt_row = row()
        told = row(self.status, self._prompt_row, spacing=0)
        top = row(told, self.counter, self.model_hears, self.move_on, grow=[1])
        chips = column(self.stances, self.sayings, spacing=4, grow=[1])
        buttons = column(self.speak, self.pass_turn, *self.interrupts.values(), spacing=4)
        self.setLayout(row(column(top, self.box, spacing=4), chips, buttons, grow=[4, 3]))

        self.model_hears.setVisible(self._models.may_hear(among_wolves=False))
        floor.changed.connect(self._refresh)
        self.box.rested.connect(lambda: self._listening.start(self._listen()))
        self.box.textChanged.connect(self._edited)
        self.box.composing_changed.connect(self._note_edit)
        self.box.entered.connect(self._ask_to_speak)
        self.box.moved_on.connect(floor.move_on)
        self.box.paste_refused.connect(lambda length: self._complain("huge_paste", length=length))
        self.sayings.chosen.connect(self.say)
        self.stances.added.connect(lambda stance: self._correct(self._draft.adding(stance)))
        self.stances.removed.connect(lambda stance: self._correct(self._draft.removing(stance)))
        self.box.put(self._draft.text)

    @property
    def is_mid_sentence(self) -> bool:
        return self.box.hasFocus() and (self.box.is_composing or bool(self._draft.text.strip()))

    @property
    def can_speak(self) -> bool:
        return self._ask is not None and self._is_sayable

    @property
    def as_written(self) -> Speech:
        """The draft with all that is heard in it, even a call that has lapsed."""
        stances = self._draft.corrected(self._hearing.stances)
        fitting = tuple(stance for stance in stances if stance.fits(self._shown.board))
        return Speech(self._draft.text.strip()[:MAX_TEXT], fitting)

    @property
    def speech(self) -> Speech:
        written = self.as_written
        return replace(written, stances=still_possible(written.stances, self._shown))

    def take_speech(self) -> Speech:
        """It is being said, so the draft starts afresh."""
        speech = self.speech
        self._keep(SpeechDraft())
        self._channel.heard = "", Hearing(())
        self.box.clear()
        self._show_stances()
        return speech

    def say(self, stances: Sequence[Stance]) -> None:
        """Add a sentence for them to the draft."""
        said = self.speech.stances
        new = [each for each in stances if each.kind is not StanceKind.CLAIM or each not in said]
        line = self.offers.phrasebook.line(new or stances)
        self._correct(self._draft.saying(line, self._words("lines.gap")))
        self.box.put(self._draft.text)

    def host_prompt(self, prompt: DecisionDialog | None) -> None:
        """Above the draft, where the table is too low to hold it beside a remark."""
        empty(self._prompt_row)
        self._prompt = prompt
        if prompt:
            prompt.buttons[None].hide()
            self._prompt_row.addWidget(prompt)
        self._refresh()

    def forget_drafts(self) -> None:
        for channel in self._channels:
            channel.kept.keep(None)

    def follow(self, ask: Ask | None, interrupts: Collection[Act]) -> None:
        """Catch up with what has been shown, what is asked, and what may be done out of turn."""
        shown = self._shown
        if self._ask != (ask := ask if ask and ask.takes_speech else None):
            self._ask, self._complaint = ask, ""
        self.floor.follow()
        if shown.is_among_wolves != self._among_wolves:
            self._among_wolves = shown.is_among_wolves
            self.box.put(self._draft.text)
            self.model_hears.setVisible(self._models.may_hear(among_wolves=self._among_wolves))
        channel = "pack" if self._among_wolves else "floor" if self.floor.is_open else "table"
        self.box.setPlaceholderText(self._words(f"composer.placeholder.{channel}"))
        self.sayings.offer(self.offers.at_hand())
        for act, button in self.interrupts.items():
            button.setVisible(self._holds(act))
            button.setEnabled(act in interrupts)
        self._show_stances()

    @property
    def _channel(self) -> _Channel:
        return self._channels[self._among_wolves]

    @property
    def _draft(self) -> SpeechDraft:
        return self._channel.draft

    @property
    def _hearing(self) -> Hearing:
        """At once, for a draft that is sent before it has been listened to."""
        if (text := self._draft.typed) != self._channel.heard[0]:
            self._channel.heard = text, self._listener(text)()
        return self._channel.heard[1]

    @property
    def _limit(self) -> int:
        if self._ask:
            return MAX_REMARK if self._ask.kind is AskKind.REMARK else MAX_TEXT
        is_for_the_floor = self.floor.takes_a_draft and not self._among_wolves
        return MAX_REMARK if is_for_the_floor else MAX_TEXT

    @property
    def _has_content(self) -> bool:
        return bool(self._draft.text.strip() or self._draft.added)

    @property
    def _is_sayable(self) -> bool:
        return self._has_content and len(self._draft.text.strip()) <= self._limit

    def _holds(self, act: Act) -> bool:
        """Whether the person has this act, even if this is not the moment for it."""
        board, role, knowledge = self._shown.board, self._shown.role, self._shown.knowledge
        if act is Act.WITHDRAW:
            return board.rules.withdraw_any_time and self._seat in knowledge.candidates
        is_spent = self._seat in knowledge.has_duelled
        return role is not None and act in board.interrupts_of(role) and not is_spent

    def _interrupt_button(self, act: Act) -> Button:
        name = self._words(f"composer.interrupt.{act}.name")
        button = Button(name, lambda: self.interrupt_wanted.emit(act), "danger")
        button.setStyleSheet("QPushButton { padding: 2px 10px; }")
        return button

    def _keep(self, draft: SpeechDraft) -> None:
        if draft != self._draft:
            self._channel.draft, self._complaint = draft, ""
            self._channel.kept.keep(draft if draft.text or draft.added else None)
            self._note_edit()

    def _note_edit(self) -> None:
        self.floor.note_edit(has_draft=self._has_content or self.box.is_composing)

    def _listener(self, text: str) -> Callable[[], Hearing]:
        """With the table as it stands now, so that another thread may run it."""
        shown = self._shown
        heard = partial(listen, text, self._seat, shown.board, shown.names, view=shown.view)
        return partial(heard, among_wolves=self._among_wolves, pack=shown.knowledge.pack)

    async def _listen(self) -> None:
        channel, text = self._channel, self._draft.typed
        if text != channel.heard[0]:
            hearing = await in_background(self._listener(text), THINKING)
            if channel.draft.typed == text != channel.heard[0]:
                channel.heard = text, hearing
        self._show_stances()

    async def _ask_model(self) -> None:
        channel, text, view = self._channel, self._draft.typed, self._shown.view
        if text and view:
            hearing = self._models.hear(view, text, self._hearing, among_wolves=self._among_wolves)
            channel.heard = text, await hearing
            self._show_stances()

    def _ask_to_speak(self) -> None:
        if self.can_speak:
            self.speak_wanted.emit()
        elif self._is_sayable and self.floor.takes_a_draft:
            self.floor.queue()
        elif not self._has_content and (self._ask or self.floor.is_open):
            self._complain("empty.floor" if self.floor.is_open else "empty.turn")

    def _complain(self, key: str, **values: object) -> None:
        self._complaint = self._words(f"composer.{key}", **values)
        self._refresh()

    def _edited(self) -> None:
        """Clearing the text starts afresh, but for the chips that were added by hand."""
        if (text := self.box.toPlainText()) != self._draft.text:
            removed = self._draft.removed if text else ()
            self._keep(replace(self._draft, text=text, removed=removed))

    def _correct(self, draft: SpeechDraft) -> None:
        self._keep(draft)
        self.box.setFocus()
        self._show_stances()

    def _show_stances(self) -> None:
        """As last heard, which lags a moment behind the typing."""
        draft, (text, heard) = self._draft, self._channel.heard
        heard = heard if draft.typed else Hearing(())
        self.stances.show_stances(
            still_possible(draft.corrected(heard.stances), self._shown),
            still_possible(draft.offered(heard), self._shown),
            has_words=bool(text and draft.typed),
            among_wolves=self._among_wolves,
        )
        self._refresh()

    def _refresh(self) -> None:
        floor, words = self.floor, self._words
        length, limit = len(self._draft.text.strip()), self._limit
        may_queue = floor.takes_a_draft and not floor.is_queued
        self.speak.setEnabled(self._is_sayable and (self._ask is not None or may_queue))
        left = words("composer.left", count=floor.remarks_left) if floor.is_open else ""
        name = words("composer.cut_in" if floor.is_open and not self._ask else "composer.speak")
        self.speak.setText(f"{name}\n{left}".strip())
        self.pass_turn.setEnabled(self._ask is not None)
        self.move_on.setText(words(f"composer.move_on.{'pack' if self._among_wolves else 'table'}"))
        self.move_on.setVisible(floor.is_open)
        self.move_on.setEnabled(floor.is_mine or not floor.has_moved_on)
        self.box.is_finished = floor.is_queued
        self.counter.say(f"{length}/{limit}", theme.RED if length > limit else "")
        self.counter.setVisible(length > COUNTER_FROM * limit)
        is_prompting = self._prompt is not None and length <= limit and not self._complaint
        self.status.setVisible(not is_prompting)
        if self._prompt:
            self._prompt.setVisible(is_prompting)
        if length > limit:
            self.status.say(words("composer.too_long", excess=length - limit), theme.RED)
        elif self._complaint:
            self.status.say(self._complaint, theme.RED)
        else:
            is_urgent = self._ask or floor.has_hand_up or floor.is_queued or floor.was_cut_off
            self.status.say(self._situation(), theme.GOLD if is_urgent else theme.MUTED)

    def _situation(self) -> str:
        waiting = self._shown.knowledge.yet_to_speak
        if self._ask:
            return self._words("composer.your_turn")
        if state := self.floor.state:
            return self._words(f"composer.floor.{state}")
        if self._seat not in waiting:
            return self._words("composer.pack_only" if self._among_wolves else "composer.any_time")
        ahead = waiting.index(self._seat)
        return self._words("composer.ahead" if ahead else "composer.you_are_next", count=ahead)
