"""The Gallery's editor for a character. Until Save, the changes are only a draft."""

import secrets
from contextlib import suppress
from dataclasses import dataclass

from pydantic import ValidationError
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QLabel, QWidget

from moonhollow.characters.character import Character, shipped
from moonhollow.characters.looks import look_from
from moonhollow.players.cast import TRAVELLER
from moonhollow.text.errors import InputError, explain
from moonhollow.text.user_files import first_problem
from moonhollow_desktop import theme
from moonhollow_desktop.art.figures import Expression
from moonhollow_desktop.drafts import Draft
from moonhollow_desktop.gallery.forms import LookForm, StoryForm, TypedStory
from moonhollow_desktop.gallery.page import GalleryPage, GalleryState
from moonhollow_desktop.gallery.picture_picker import PicturePicker
from moonhollow_desktop.widgets.basics import Button, Remark, column, picture, row
from moonhollow_desktop.widgets.containers import Scroller, card, framed, tabs

POSTER = 312
EXPRESSION = 66


@dataclass(frozen=True, slots=True)
class UnsavedCharacter:
    """The editor's draft of a character."""

    story: TypedStory
    likeness: str | None
    """A character's JSON, for its look and pictures, if they are not the saved ones."""


class EditorPage(GalleryPage):
    def __init__(self, state: GalleryState, screen: QWidget, key: str) -> None:
        """A key that nobody has yet makes a new character."""
        super().__init__(state, screen)
        words, existing = self.words, state.characters.get(key)
        self.key = key
        self.draft = existing or shipped(TRAVELLER).changed(look=look_from(key))
        """Holds the look and the pictures. The words are in `story` until they are saved."""
        self.story = StoryForm(words, existing, is_bot=key != TRAVELLER)
        self._start = self.draft, self.story.values()
        self._looks = LookForm(words, self.draft.look)
        self.picture_picker = PicturePicker(self, key, self.draft)
        self._poster = picture(QPixmap(), words("gallery.preview"))
        self._poster_width = self.poster_width(POSTER, beneath=2)
        self._faces = {expression: QLabel() for expression in Expression}
        self._problem = Remark(theme.RED, 14)
        parts = {"story": self.story, "face": self._looks, "pictures": self.picture_picker}
        pages = {name: Scroller(framed(column(part), margin=8)) for name, part in parts.items()}
        self.tabs = tabs(words, "gallery.edit", "gallery.tab.", pages)
        self.tabs.setFont(theme.body_font(15))
        reroll = Button(words("gallery.reroll"), self._reroll)
        side = framed(column(self._poster, row(None, *self._faces.values(), None), reroll, None))
        side.setFixedWidth(POSTER)
        title = words("gallery.editing", name=state.name(key)) if existing else words("gallery.new")
        save = Button(words("app.save"), lambda: self.run(self._save()), "primary")
        body = row(side, card(self.tabs, self._problem, margin=14, spacing=8), spacing=20)
        self.setLayout(column(self.top_bar(title, None, save), body, spacing=14))
        self.setFocusProxy(self.story.lines["name"])
        self._looks.adjusted.connect(self._adjust)
        self.picture_picker.picked.connect(lambda kind, chosen: self._change(**{kind: chosen}))
        self._is_new = existing is None
        name = "new" if self._is_new else f"of-{key}"
        self._kept = Draft(state.context, f"character-{name}", UnsavedCharacter)
        if unsaved := self._kept.read():
            self._restore_draft(unsaved)
        self.story.edited.connect(self._keep)
        self._change()

    def leave(self) -> None:
        if (self.draft, self.story.values()) == self._start:
            self.left.emit()
        else:
            self.confirm("gallery.discard", self._discard)

    def _discard(self) -> None:
        self._kept.keep(None)
        self.left.emit()

    def _restore_draft(self, unsaved: UnsavedCharacter) -> None:
        self.story.restore_draft(unsaved.story)
        if unsaved.likeness:
            with suppress(ValidationError):
                self.draft = Character.model_validate_json(unsaved.likeness)
        self.tell(self.words("gallery.draft_back"))

    def _keep(self) -> None:
        if (self.draft, self.story.values()) == self._start:
            self._kept.keep(None)
        else:
            is_saved = self.draft == self._start[0] and not self._is_new
            likeness = None if is_saved else self.draft.model_dump_json()
            self._kept.keep(UnsavedCharacter(self.story.typed(), likeness))

    def _reroll(self) -> None:
        self._change(look=look_from(secrets.token_hex()), avatar=None, art=None)

    def _adjust(self, part: str, value: object) -> None:
        self._change(look=self.draft.look.changed(**{part: value}))
        # The backdrop shows round a picture too. Anything else would be hidden by it.
        if part != "backdrop":
            self._change(avatar=None, art=None)

    def _change(self, **changes: object) -> None:
        self.draft = draft = self.draft.changed(**changes)
        self._poster.setPixmap(self.poster_of(draft, self._poster_width))
        for expression, label in self._faces.items():
            label.setPixmap(self.face_of(draft, EXPRESSION, expression))
        self._looks.show_look(draft.look)
        self.picture_picker.show_character(draft)
        self._keep()

    async def _save(self) -> None:
        try:
            character = self._finished()
            await self.state.change(lambda: self.state.roster.save(self.key, character))
        except (InputError, OSError) as error:
            self._problem.say(explain(error, self.words))
            self.tabs.setCurrentIndex(0)
            self.setFocus()
        else:
            self._kept.keep(None)
            self.left.emit()

    def _finished(self) -> Character:
        self.story.check()
        try:
            return self.draft.changed(**self.story.values())
        except ValidationError as error:
            raise InputError("gallery.cannot_save", reason=first_problem(error)) from None
