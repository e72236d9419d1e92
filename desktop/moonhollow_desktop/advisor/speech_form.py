"""The Advisor's form for a speech: typed and heard, or picked from menus."""

from dataclasses import dataclass, field, replace

from PySide6.QtCore import Signal

from moonhollow.records.position_events import GivenStance, PositionSpeech
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import MAX_TEXT, Stance
from moonhollow.talk.hearing import hear
from moonhollow.text.errors import InputError
from moonhollow_desktop.advisor.form import EntryForm
from moonhollow_desktop.table.draft_box import DraftBox
from moonhollow_desktop.table.stance_editor import SpeechDraft, StanceEditor
from moonhollow_desktop.widgets.basics import Part


@dataclass(frozen=True, slots=True)
class DraftSpeech:
    """A speech that is being typed and has not been added."""

    speaker: Seat | None = None
    draft: SpeechDraft = field(default_factory=SpeechDraft)


class SpeechForm(EntryForm):
    kind = "speech"
    edited = Signal(object)
    """With the `DraftSpeech`, or None if it is blank."""

    def fields(self) -> list[Part]:
        self.speaker = self.picker("seat", dead_too=True)
        self.box = DraftBox(self.say("text"), self.say("example"))
        self.box.setFixedHeight(110)
        self.stances = StanceEditor(self.shown.narrator, self.shown.board.roles)
        self.stances.living = self.shown.knowledge.alive
        self.stances.setFixedHeight(110)
        self._draft = SpeechDraft()
        self.stances.added.connect(lambda stance: self._change(self._draft.adding(stance)))
        self.stances.removed.connect(lambda stance: self._change(self._draft.removing(stance)))
        self.box.textChanged.connect(self._read_box)
        self.speaker.changed.connect(self._read_box)
        for change in (self.stances.added, self.stances.removed, self.box.rested):
            change.connect(self._show_stances)
        self.speaker.changed.connect(self._show_stances)
        self.speaker.changed.connect(self.box.setFocus)
        self.box.entered.connect(self.entered)
        self._show_stances()
        return [self.speaker, self.box, self.stances]

    def restore_draft(self, speech: DraftSpeech) -> None:
        for seat, button in self.speaker.buttons.items():
            button.setChecked(seat == speech.speaker)
        self._draft = speech.draft
        self.box.put(speech.draft.text)
        self._show_stances()

    def entry(self) -> PositionSpeech:
        text = self._draft.text.strip()
        if len(text) > MAX_TEXT:
            raise InputError("composer.too_long", excess=len(text) - MAX_TEXT)
        stances = [GivenStance(kind=s.kind, seat=s.seat, role=s.role) for s in self._heard()]
        seat = self.speaker.required()
        return PositionSpeech(
            type="speech", day=self.day, seat=seat, text=text, text_en=None, stances=stances
        )

    def _read_box(self) -> None:
        self._change(replace(self._draft, text=self.box.toPlainText()))

    def _change(self, draft: SpeechDraft) -> None:
        self._draft = draft
        is_blank = not (draft.text or draft.added)
        self.edited.emit(None if is_blank else DraftSpeech(self.speaker.seat, draft))

    def _heard(self) -> tuple[Stance, ...]:
        speaker, shown = self.speaker.seat, self.shown
        heard = hear(self._draft.text, speaker, shown.board, shown.names) if speaker else ()
        return self._draft.corrected(heard)

    def _show_stances(self) -> None:
        self.stances.show_stances(self._heard())
