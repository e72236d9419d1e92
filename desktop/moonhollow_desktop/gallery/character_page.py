"""One character's page: their story, their talk, their record, and what can be done with them."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QBoxLayout, QButtonGroup, QWidget

from moonhollow.background import THINKING, in_background
from moonhollow.characters.character import SHIPPED, shipped
from moonhollow.characters.sample_talk import sample_talk
from moonhollow.files import write_atomically
from moonhollow.players.cast import TRAVELLER
from moonhollow_desktop import theme
from moonhollow_desktop.art.portraits import Expression, framed_face
from moonhollow_desktop.gallery.page import GalleryPage, caption
from moonhollow_desktop.gallery.record_panel import RecordPanel
from moonhollow_desktop.gallery.state import GalleryState
from moonhollow_desktop.gallery.tiles import Tile
from moonhollow_desktop.widgets.basics import (
    Button,
    Label,
    column,
    framed,
    named,
    picture,
    row,
    scrolling,
    set_tip,
)
from moonhollow_desktop.widgets.chips import Chip
from moonhollow_desktop.widgets.files import ask_to_save

EXPRESSION = 58


class CharacterPage(GalleryPage):
    opened = Signal(str)
    stepped = Signal(int)
    """To the next character, or with -1 the one before."""
    editing = Signal()
    painting = Signal()

    def __init__(self, state: GalleryState, screen: QWidget, key: str) -> None:
        super().__init__(state, screen)
        words = self.words
        self.key = key
        self._character = state.characters[key]
        self._width = self.poster_width(400, beneath=3)
        self._samples = 0
        self.record = RecordPanel(state, key)
        self._invite = Button("", self._toggle_invitation)
        self._play_as = Button("", self._toggle_playing)
        tools = [
            Button(words("gallery.edit"), self.editing.emit),
            Button(words("gallery.paint"), self.painting.emit),
            Button(words("gallery.duplicate"), lambda: self.run(self._duplicate())),
            Button(words("gallery.share"), self._choose_where_to_share),
        ]
        if key not in SHIPPED:
            tools.append(Button(words("gallery.delete.yes"), self._ask_to_delete, "danger"))
        elif state.is_edited(key):
            tools.append(Button(words("gallery.restore.yes"), self._ask_to_restore))
        steps = [
            named(Button(sign, partial(self.stepped.emit, step)), words(f"gallery.{name}"))
            for sign, step, name in (("‹", -1, "previous"), ("›", 1, "next"))
        ]
        self.setLayout(
            column(
                self.top_bar(words("gallery.title"), *steps, None, *tools),
                row(
                    self._pictures(), framed(column(scrolling(self._text())), "card", 6), spacing=20
                ),
                spacing=14,
            )
        )
        state.chosen.connect(self._show_choices)
        self._show_choices()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.stepped.emit(1 if event.key() == Qt.Key.Key_Right else -1)
        else:
            super().keyPressEvent(event)

    def _pictures(self) -> QWidget:
        character = self._character
        large = picture(self.poster_of(character, self._width), self.state.name(self.key))
        faces, group = row(None, spacing=6), QButtonGroup(self)

        def show(expression: Expression) -> None:
            large.setPixmap(self.poster_of(character, self._width, expression))

        # A picture has only the one expression.
        for expression in [Expression.CALM] if character.avatar else list(Expression):
            name = self.words(f"gallery.expression.{expression.name.lower()}")
            face_tile = Tile(
                name, EXPRESSION, EXPRESSION, partial(show, expression), EXPRESSION / 2
            )
            face_tile.show_picture(
                framed_face(character.look, character.avatar, EXPRESSION, self.ratio, expression)
            )
            face_tile.setCheckable(True)
            face_tile.setChecked(expression is Expression.CALM)
            set_tip(face_tile, name)
            group.addButton(face_tile)
            faces.addWidget(face_tile)
        faces.addStretch(1)
        side = framed(column(large, faces, self._invite, self._play_as, None))
        side.setFixedWidth(max(self._width, theme.styled_size(side).width()))
        self._invite.setVisible(self.key != TRAVELLER)
        return side

    def _text(self) -> QWidget:
        words, character, language = self.words, self._character, self.words.language
        text = column(Label(self.state.name(self.key), theme.INK, theme.title_font(40)), spacing=8)
        if trade := character.trade(language):
            text.addWidget(Label(trade, theme.MUTED, theme.body_font(16), wrap=True))
        if phrase := character.catchphrase(language):
            quoted = words("gallery.quoted", text=phrase)
            text.addWidget(Label(quoted, theme.GOLD, theme.body_font(20), wrap=True))
        if story := character.story(language):
            text.addWidget(Label(story, font=theme.body_font(16), wrap=True))
        if self.key != TRAVELLER:
            chip = Chip(self.state.title(self.key), theme.VIOLET, pixels=13)
            text.addSpacing(10)
            text.addLayout(row(caption(words("gallery.temperament")), chip, None))
            text.addWidget(Label(words(f"cast.temperament.{character.personality}"), wrap=True))
            text.addSpacing(6)
            text.addLayout(self._talk())
        text.addSpacing(10)
        text.addWidget(self.record)
        text.addStretch(1)
        return framed(text, margin=18)

    def _talk(self) -> QBoxLayout:
        speeches = [Label(wrap=True), Label(wrap=True)]

        def speak() -> None:
            self._samples += 1
            seed = self._samples + sum(map(ord, self.key))
            said = sample_talk(self._character.personality, self.words, seed, besides=self.key)
            for label, speech in zip(speeches, said, strict=True):
                label.setText(speech)

        speak()
        more = Button(self.words("gallery.more_talk"), speak, "quiet")
        talk = column(row(caption(self.words("gallery.talk")), None, more), spacing=6)
        look, avatar = self._character.look, self._character.avatar
        for label, expression in zip(
            speeches, (Expression.ACCUSING, Expression.SPEAKING), strict=True
        ):
            face = picture(framed_face(look, avatar, 42, self.ratio, expression))
            line = row(face, framed(column(label), "note", 10), grow=[0, 1])
            talk.addLayout(line)
        return talk

    def _show_choices(self) -> None:
        choices, name = self.state.choices, self.state.name(self.key)
        states = (
            (self._invite, self.key in choices.guests, "invite"),
            (self._play_as, self.key == choices.me, "play_as"),
        )
        for button, is_on, key in states:
            button.setCheckable(True)
            button.setChecked(is_on)
            button.setText(self.words(f"gallery.{key}.{'on' if is_on else 'off'}", name=name))

    def _toggle_invitation(self) -> None:
        key = self.key
        self.state.choose(lambda c: c.without(key) if key in c.guests else c.inviting(key))

    def _toggle_playing(self) -> None:
        key = self.key
        self.state.choose(lambda c: c.without(key) if key == c.me else c.playing_as(key))

    async def _duplicate(self) -> None:
        self.opened.emit(await self.state.change(lambda: self.state.roster.add(self._character)))

    def _choose_where_to_share(self) -> None:
        async def share(path: Path) -> None:
            data = self._character.as_file()
            await in_background(lambda: write_atomically(path, data), THINKING)
            self.tell(self.words("gallery.shared", path=path))

        kinds = [self.words("gallery.character_files")]
        title, name = self.words("gallery.share"), self.state.name(self.key)
        ask_to_save(self, title, kinds, lambda path: self.run(share(path)), name)

    def _ask_to_delete(self) -> None:
        async def delete() -> None:
            self.state.choose(lambda choices: choices.without(self.key))
            await self.state.change(lambda: self.state.roster.delete(self.key))
            self.left.emit()

        self.confirm("gallery.delete", lambda: self.run(delete()), name=self.state.name(self.key))

    def _ask_to_restore(self) -> None:
        async def restore() -> None:
            await self.state.change(lambda: self.state.roster.save(self.key, shipped(self.key)))
            self.opened.emit(self.key)

        name = self.state.name(self.key)
        self.confirm("gallery.restore", lambda: self.run(restore()), name=name)
