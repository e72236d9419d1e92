"""The editor's form for a character's name, personality and story, in either language."""

from dataclasses import dataclass

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QLineEdit, QSizePolicy, QWidget

from moonhollow.characters.character import MAX_LINE, MAX_PARAGRAPH, Character
from moonhollow.players.cast import Personality
from moonhollow.records.settings import MAX_NAME
from moonhollow.text.catalogue import Language, Words
from moonhollow.text.errors import InputError
from moonhollow_desktop.widgets.basics import Button, DropDown, column, form, hint, row
from moonhollow_desktop.widgets.fields import TextBox, line

_LINES = {"name": MAX_NAME, "trade": MAX_LINE, "catchphrase": MAX_LINE}
_PARAGRAPHS = ("story", "appearance")


@dataclass(frozen=True, slots=True)
class TypedStory:
    """A character's words as they stand in the form, where they may be too long or lack a name."""

    texts: dict[str, dict[str, str]]
    personality: Personality


class StoryForm(QWidget):
    edited = Signal()

    def __init__(self, words: Words, character: Character | None, *, is_bot: bool) -> None:
        """With no character the fields start blank."""
        super().__init__()
        self._words = words
        self._language = words.language
        self._texts: dict[str, dict[str, str]] = {
            field: dict(getattr(character, field)) if character else dict.fromkeys(Language, "")
            for field in (*_LINES, *_PARAGRAPHS)
        }
        self.lines = {f: line(words(f"gallery.field.{f}"), longest=n) for f, n in _LINES.items()}
        self.paragraphs = {f: paragraph_box(words(f"gallery.field.{f}")) for f in _PARAGRAPHS}
        self._boxes: dict[str, QLineEdit | TextBox] = {**self.lines, **self.paragraphs}
        self.personality = DropDown(
            words("gallery.field.personality"),
            [(each, words(f"cast.personality.{each}")) for each in Personality],
        )
        self._temperament = hint()
        self.personality.currentIndexChanged.connect(self._explain)
        self.personality.choose(character.personality if character else Personality.DETECTIVE)
        switches, group = row(hint(words("gallery.either_language"))), QButtonGroup(self)
        switches.setStretch(0, 1)
        for language in Language:
            switch = Button(words(f"app.language.name_{language}"), kind="toggle")
            switch.setCheckable(True)
            switch.setChecked(language is self._language)
            switch.clicked.connect(lambda _=False, to=language: self._switch(to))
            group.addButton(switch)
            switches.addWidget(switch)
        fields = form(*self._boxes.values(), self.personality)
        fields.addRow("", self._temperament)
        self.setLayout(column(switches, fields, None, spacing=12))
        for widget in (self.personality, self._temperament):
            fields.setRowVisible(widget, is_bot)
        self._explain()
        self._is_filling = False
        self._fill()
        for box in self._boxes.values():
            box.textChanged.connect(self._note_edit)
        self.personality.currentIndexChanged.connect(self._note_edit)

    def typed(self) -> TypedStory:
        self._read()
        return TypedStory({f: dict(t) for f, t in self._texts.items()}, self.personality.value)

    def restore_draft(self, story: TypedStory) -> None:
        for field, texts in self._texts.items():
            for language in Language:
                texts[language] = story.texts.get(field, {}).get(language, "")
        self._fill()
        self.personality.choose(story.personality)

    def values(self) -> dict[str, object]:
        """Fields of `Character`, as typed."""
        story = self.typed()
        return {**story.texts, "personality": story.personality}

    def check(self) -> None:
        self._read()
        if not "".join(self._texts["name"].values()).strip():
            raise InputError("gallery.needs_name")
        for field, box in self.paragraphs.items():
            for text in self._texts[field].values():
                check_length(box.accessibleName(), text)

    def _note_edit(self) -> None:
        if not self._is_filling:
            self.edited.emit()

    def _switch(self, language: Language) -> None:
        self._read()
        self._language = language
        self._fill()

    def _read(self) -> None:
        for field, box in self._boxes.items():
            typed = box.text() if isinstance(box, QLineEdit) else box.toPlainText()
            self._texts[field][self._language] = typed

    def _fill(self) -> None:
        """A blank field shows what will stand in for it."""
        self._is_filling = True
        other = next(language for language in Language if language is not self._language)
        for field, entry in self.lines.items():
            entry.setText(self._texts[field][self._language])
            entry.setPlaceholderText(self._texts[field][other])
        for field, box in self.paragraphs.items():
            box.setPlainText(self._texts[field][self._language])
            example = self._words(f"gallery.example.{field}")
            box.setPlaceholderText(self._texts[field][other] or example)
        self._is_filling = False

    def _explain(self) -> None:
        self._temperament.setText(self._words(f"cast.temperament.{self.personality.value}"))


def paragraph_box(name: str, height: int = 84) -> TextBox:
    box = TextBox(name)
    box.setFixedHeight(height)
    box.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    return box


def check_length(field: str, text: str) -> None:
    if len(text) > MAX_PARAGRAPH:
        raise InputError("gallery.too_long", field=field, length=len(text), limit=MAX_PARAGRAPH)
