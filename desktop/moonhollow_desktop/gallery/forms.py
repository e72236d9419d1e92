"""The character editor's forms, for the words and for the drawn portrait."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QBoxLayout, QColorDialog, QLineEdit, QSizePolicy, QWidget

from moonhollow.characters.character import MAX_LINE, MAX_PARAGRAPH, Character
from moonhollow.characters.looks import COLOURS, FEATURES, Look
from moonhollow.players.cast import Personality
from moonhollow.records.settings import MAX_NAME
from moonhollow.text.catalogue import Language, Words
from moonhollow.text.errors import InputError
from moonhollow_desktop import theme
from moonhollow_desktop.widgets.basics import Button, Label, column, hint, named, row
from moonhollow_desktop.widgets.choices import personality_options
from moonhollow_desktop.widgets.containers import form, grid
from moonhollow_desktop.widgets.fields import DropDown, TextBox, exclusive, line
from moonhollow_desktop.widgets.tiles import Swatch

_LINES = {"name": MAX_NAME, "trade": MAX_LINE, "catchphrase": MAX_LINE}
_PARAGRAPHS = ("story", "appearance")


@dataclass(frozen=True, slots=True)
class TypedStory:
    """A character's words as they stand in the form, where they may be too long or lack a name."""

    texts: dict[str, dict[str, str]]
    personality: Personality


class StoryForm(QWidget):
    """The form for a character's name, personality and story, in either language."""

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
        self.personality = DropDown(words("gallery.field.personality"), personality_options(words))
        self._temperament = hint()
        self.personality.currentIndexChanged.connect(self._explain)
        self.personality.choose(character.personality if character else Personality.DETECTIVE)
        languages = list(Language)
        toggles = [Button(words(f"app.language.name_{each}"), kind="toggle") for each in languages]
        first = languages.index(self._language)
        exclusive(self, toggles, lambda place: self._switch(languages[place]), first)
        switches = row(hint(words("gallery.either_language")), *toggles, grow=[1])
        fields = form(*self._boxes.values(), self.personality)
        fields.addRow("", self._temperament)
        self.setLayout(column(switches, fields, None, spacing=12))
        for widget in (self.personality, self._temperament):
            fields.setRowVisible(widget, is_bot)
        self._explain()
        self._fill()
        for box in self._boxes.values():
            box.textChanged.connect(self.edited)
        self.personality.currentIndexChanged.connect(self.edited)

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
        self.blockSignals(True)
        other = next(language for language in Language if language is not self._language)
        for field, entry in self.lines.items():
            entry.setText(self._texts[field][self._language])
            entry.setPlaceholderText(self._texts[field][other])
        for field, box in self.paragraphs.items():
            box.setPlainText(self._texts[field][self._language])
            example = self._words(f"gallery.example.{field}")
            box.setPlaceholderText(self._texts[field][other] or example)
        self.blockSignals(False)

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


class LookForm(QWidget):
    """The form for a drawn portrait, a feature or a colour at a time."""

    adjusted = Signal(str, object)
    """A field of `Look`, and its new value."""

    def __init__(self, words: Words, look: Look) -> None:
        super().__init__()
        self._words = words
        self._values = {part: Label(centred=True) for part in FEATURES}
        self._swatches: list[tuple[str, Swatch]] = []
        names = {p: Label(words(f"gallery.part.{p}"), theme.MUTED) for p in (*FEATURES, *COLOURS)}
        steppers, half = [(names[p], self._stepper(p)) for p in FEATURES], len(FEATURES) // 2
        pairs = zip(steppers[:half], steppers[half:], strict=True)
        features = grid((left + right for left, right in pairs), 14, 8, grow=[0, 1, 0, 1])
        colours = grid(((names[part], self._palette(part)) for part in COLOURS), down=8)
        self.setLayout(column(features, colours, None, spacing=20))
        self.show_look(look)

    def show_look(self, look: Look) -> None:
        self._look = look
        for part, label in self._values.items():
            value = getattr(look, part) or "none"
            key = "gallery.style" if isinstance(value, int) else f"gallery.option.{value}"
            label.setText(self._words(key, number=value))
        for part, swatch in self._swatches:
            swatch.setChecked(swatch.colour == getattr(look, part))

    def _stepper(self, part: str) -> QBoxLayout:
        name = self._words(f"gallery.part.{part}")
        back = Button("‹", partial(self._step, part, -1), "toggle")
        on = Button("›", partial(self._step, part, 1), "toggle")
        for button, key in ((back, "gallery.step_back"), (on, "gallery.step_on")):
            named(button, self._words(key, part=name)).setFixedWidth(34)
        self._values[part].setMinimumWidth(90)
        return row(back, self._values[part], on, spacing=2)

    def _step(self, part: str, step: int) -> None:
        options, value = FEATURES[part], getattr(self._look, part)
        place = options.index(value) + step if value in options else 0
        self.adjusted.emit(part, options[place % len(options)])

    def _palette(self, part: str) -> QBoxLayout:
        name = self._words(f"gallery.part.{part}")
        swatches = [
            Swatch(f"{name} {number}", colour, partial(self.adjusted.emit, part, colour))
            for number, colour in enumerate(COLOURS[part], 1)
        ]
        self._swatches += [(part, swatch) for swatch in swatches]
        other = Button(self._words("gallery.other_colour"), partial(self._mix, part), "quiet")
        other.setAccessibleDescription(name)
        return row(*swatches, other, None, spacing=3)

    def _mix(self, part: str) -> None:
        dialog = QColorDialog(QColor(getattr(self._look, part)), self)
        dialog.colorSelected.connect(lambda colour: self.adjusted.emit(part, colour.name()))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()
