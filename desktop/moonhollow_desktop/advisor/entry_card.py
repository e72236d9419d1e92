"""The Advisor's card for choosing what happened, and filling it in."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from moonhollow.records.advisor_games import AdvisorGame
from moonhollow.rules.roles.spec import Effect
from moonhollow.text.errors import InputError
from moonhollow_desktop import theme
from moonhollow_desktop.advisor import day_forms
from moonhollow_desktop.advisor.form import EntryForm
from moonhollow_desktop.advisor.night_form import NightForm
from moonhollow_desktop.advisor.speech_form import DraftSpeech, SpeechForm
from moonhollow_desktop.context import Context
from moonhollow_desktop.drafts import Draft
from moonhollow_desktop.shown import ShownSoFar
from moonhollow_desktop.widgets.basics import Button, Label, column, heading, refill, row, scrolling
from moonhollow_desktop.widgets.flow_layout import FlowLayout
from moonhollow_desktop.widgets.remembering import remember

FORMS: tuple[type[EntryForm], ...] = (
    NightForm,
    day_forms.ElectionForm,
    day_forms.DawnForm,
    SpeechForm,
    day_forms.BallotForm,
    day_forms.ShotForm,
    day_forms.BadgeForm,
    day_forms.SelfDestructForm,
    day_forms.RevealForm,
)


class EntryCard(QFrame):
    """A button for each kind of entry, above the form that is open."""

    added = Signal(object)
    """With the game, one event longer."""
    question_changed = Signal()

    form: EntryForm
    _kept: Draft[Any]
    """Of the form that is open."""

    def __init__(self, context: Context, name: str) -> None:
        """What is filled in and not yet added is kept under the name of the game."""
        super().__init__()
        self._context, self._name = context, f"advisor-{name}"
        self._unentered = Draft(context, self._name, DraftSpeech)
        self._words = words = context.words
        self.kinds = {form.kind: self._kind_button(form) for form in FORMS}
        self._title = heading("", 18)
        self._area = scrolling()
        self.problem = Label(colour=theme.RED, font=theme.body_font(13), wrap=True)
        self.add = Button(words("advisor.add"), self._add, "primary")
        self.add.setMinimumWidth(110)
        bottom = row(self.problem, self.add, grow=[1])
        layout = column(FlowLayout(*self.kinds.values()), self._title, self._area, bottom)
        layout.setContentsMargins(14, 14, 14, 14)
        self.setLayout(layout)
        self.setProperty("kind", "card")

    def follow(self, game: AdvisorGame, shown: ShownSoFar) -> None:
        """Offer what can happen next, with the likeliest open."""
        self._game, self._shown = game, shown
        knowledge = shown.knowledge
        wakes = game.role.spec.in_pack or game.role.spec.night is not None
        possible = {
            "night": wakes and game.seat in knowledge.alive,
            "election": knowledge.sheriff is None,
            "badge": knowledge.sheriff is not None,
            "shot": bool(shown.board.roles_that_can(Effect.SHOOT) and knowledge.deaths),
        }
        for kind, button in self.kinds.items():
            button.setVisible(possible.get(kind, True))
        last = game.events[-1] if game.events else None
        if self._unentered.read():
            self._open(SpeechForm)
        elif last is None or last.type == "self_destruct" or getattr(last, "exiled", None):
            self._open(NightForm if possible["night"] else day_forms.DawnForm)
        else:
            self._open(day_forms.DawnForm if last.type in ("night", "election") else SpeechForm)

    def _kind_button(self, form: type[EntryForm]) -> Button:
        title = self._words(f"advisor.{form.kind}.title")
        button = Button(title, lambda: self._open(form), "toggle")
        button.setCheckable(True)
        return button

    def _open(self, form: type[EntryForm]) -> None:
        self.form = form(self._game, self._shown)
        if isinstance(self.form, SpeechForm):
            self.form.restore_draft(self._unentered.read() or DraftSpeech())
            self.form.edited.connect(self._unentered.keep)
            self._kept = self._unentered
        else:
            name = f"{self._name}-{form.kind}-{self.form.day}"
            self._kept = remember(self._context, name, self.form.controls())
        self.form.changed.connect(self.question_changed)
        self.form.entered.connect(self._add)
        refill(self._area, self.form)
        for kind, button in self.kinds.items():
            button.setChecked(kind == form.kind)
        when = "narration.night" if form is NightForm else "narration.day"
        self._title.setText(self._words(when, day=self.form.day))
        self.problem.clear()
        self.question_changed.emit()

    def _add(self) -> None:
        try:
            longer = self._game.then(self.form.entry())
        except InputError as error:
            self.problem.setText(error.message(self._words))
        else:
            self._kept.keep(None)
            self.added.emit(longer)
