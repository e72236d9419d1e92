"""One character's page: their story, their talk, their record, and what can be done with them."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QBoxLayout, QButtonGroup, QWidget

from moonhollow.background import THINKING
from moonhollow.characters.character import SHIPPED, shipped
from moonhollow.characters.sample_talk import sample_talk
from moonhollow.files import write_atomically
from moonhollow.players.cast import TRAVELLER
from moonhollow_desktop import theme
from moonhollow_desktop.art.figures import Expression
from moonhollow_desktop.gallery.page import GalleryPage, GalleryState
from moonhollow_desktop.gallery.record_panel import RecordPanel
from moonhollow_desktop.widgets.basics import Button, Label, column, heading, named, picture, row
from moonhollow_desktop.widgets.containers import Scroller, card, framed, note
from moonhollow_desktop.widgets.controls import Chip
from moonhollow_desktop.widgets.files import ask_to_save
from moonhollow_desktop.widgets.tiles import face_tile

EXPRESSION = 58


class CharacterPage(GalleryPage):
    stepped = Signal(int)
    """To the next character, or with -1 the one before."""

    def __init__(self, state: GalleryState, screen: QWidget, key: str) -> None:
        super().__init__(state, screen)
        words = self.words
        self.key = key
        self._character = state.characters[key]
        self._width = self.poster_width(400, beneath=3)
        self._samples = 0
        self.record = RecordPanel(state, key)
        self._invite = Button("", self._toggle_invitation, checkable=True)
        self._play_as = Button("", self._toggle_playing, checkable=True)
        tools = [
            Button(words("gallery.edit"), partial(state.editor_wanted.emit, key)),
            Button(words("gallery.paint"), partial(state.painting_wanted.emit, [key])),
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
        top = self.top_bar(words("gallery.title"), *steps, None, *tools)
        body = row(self._pictures(), card(Scroller(self._text()), margin=6), spacing=20)
        self.setLayout(column(top, body, spacing=14))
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
        faces, group = [], QButtonGroup(self)

        def show(expression: Expression) -> None:
            large.setPixmap(self.poster_of(character, self._width, expression))

        # A picture has only the one expression.
        for expression in [Expression.CALM] if character.avatar else list(Expression):
            name = self.words(f"gallery.expression.{expression.name.lower()}")
            face = self.face_of(character, EXPRESSION, expression)
            faces.append(tile := face_tile(name, face, EXPRESSION, partial(show, expression)))
            tile.setCheckable(True)
            tile.setChecked(expression is Expression.CALM)
            group.addButton(tile)
        expressions = row(None, *faces, None, spacing=6)
        side = framed(column(large, expressions, self._invite, self._play_as, None))
        side.setFixedWidth(max(self._width, theme.styled_size(side).width()))
        self._invite.setVisible(self.key != TRAVELLER)
        return side

    def _text(self) -> QWidget:
        words, character, language = self.words, self._character, self.words.language
        text = column(heading(self.state.name(self.key), 40, theme.INK), spacing=8)
        if trade := character.trade(language):
            text.addWidget(Label(trade, theme.MUTED, 16, wrap=True))
        if phrase := character.catchphrase(language):
            quoted = words("gallery.quoted", text=phrase)
            text.addWidget(Label(quoted, theme.GOLD, 20, wrap=True))
        if story := character.story(language):
            text.addWidget(Label(story, pixels=16, wrap=True))
        if self.key != TRAVELLER:
            chip = Chip(self.state.title(self.key), theme.VIOLET, pixels=13)
            text.addSpacing(10)
            text.addLayout(row(heading(words("gallery.temperament"), 15), chip, None))
            text.addWidget(Label(words(f"cast.temperament.{character.personality}"), wrap=True))
            text.addSpacing(6)
            text.addLayout(self._talk())
        text.addSpacing(10)
        text.addWidget(self.record)
        text.addStretch(1)
        return framed(text, margin=18)

    def _talk(self) -> QBoxLayout:
        speeches = {Expression.ACCUSING: Label(wrap=True), Expression.SPEAKING: Label(wrap=True)}

        def speak() -> None:
            self._samples += 1
            seed = self._samples + sum(map(ord, self.key))
            said = sample_talk(self._character.personality, self.words, seed, besides=self.key)
            for label, speech in zip(speeches.values(), said, strict=True):
                label.setText(speech)

        speak()
        more = Button(self.words("gallery.more_talk"), speak, "quiet")
        talk = column(row(heading(self.words("gallery.talk"), 15), None, more), spacing=6)
        for expression, label in speeches.items():
            face = picture(self.face_of(self._character, 42, expression))
            talk.addLayout(row(face, note(label), grow=[0, 1]))
        return talk

    def _show_choices(self) -> None:
        choices, name = self.state.choices, self.state.name(self.key)
        states = (
            (self._invite, self.key in choices.guests, "invite"),
            (self._play_as, self.key == choices.me, "play_as"),
        )
        for button, is_on, key in states:
            button.setChecked(is_on)
            button.setText(self.words(f"gallery.{key}.{'on' if is_on else 'off'}", name=name))

    def _toggle_invitation(self) -> None:
        key = self.key
        self.state.choose(lambda c: c.without(key) if key in c.guests else c.inviting(key))

    def _toggle_playing(self) -> None:
        key = self.key
        self.state.choose(lambda c: c.without(key) if key == c.me else c.playing_as(key))

    async def _duplicate(self) -> None:
        copy = await self.state.change(lambda: self.state.roster.add(self._character))
        self.state.character_wanted.emit(copy)

    def _choose_where_to_share(self) -> None:
        def share(path: Path) -> None:
            write = partial(write_atomically, path, self._character.as_file())
            told = self.words("gallery.shared", path=path)
            self.state.context.run_blocking(write, lambda _: self.tell(told), self, THINKING)

        kinds = [self.words("gallery.character_files")]
        title, name = self.words("gallery.share"), self.state.name(self.key)
        ask_to_save(self, title, kinds, share, name)

    def _ask_to_delete(self) -> None:
        async def delete() -> None:
            self.state.choose(lambda choices: choices.without(self.key))
            await self.state.change(lambda: self.state.roster.delete(self.key))
            self.left.emit()

        self.confirm("gallery.delete", lambda: self.run(delete()), name=self.state.name(self.key))

    def _ask_to_restore(self) -> None:
        async def restore() -> None:
            await self.state.change(lambda: self.state.roster.save(self.key, shipped(self.key)))
            self.state.character_wanted.emit(self.key)

        name = self.state.name(self.key)
        self.confirm("gallery.restore", lambda: self.run(restore()), name=name)
