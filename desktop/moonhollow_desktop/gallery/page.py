"""What the Gallery's pages share: the characters, the user's choices and record, and a base."""

import asyncio
from collections.abc import Callable, Coroutine, Mapping
from functools import partial
from typing import Any, TypeVar

import shiboken6
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QBoxLayout, QWidget

from moonhollow.background import THINKING, in_background
from moonhollow.characters.character import SHIPPED, Character, shipped
from moonhollow.characters.meetings import A_FEW, Meeting, is_all_recalled, read_meetings
from moonhollow.characters.roster import GalleryChoices, Roster, load_choices, save_choices
from moonhollow.players.cast import TRAVELLER
from moonhollow.text.errors import InputError
from moonhollow_desktop import theme
from moonhollow_desktop.art.figures import Expression
from moonhollow_desktop.art.portraits import framed_face, poster, use_characters_in
from moonhollow_desktop.context import Context
from moonhollow_desktop.widgets.basics import Button, ButtonKind, Part, heading, row
from moonhollow_desktop.widgets.sheet import Confirmation

T = TypeVar("T")
_ABOVE_A_POSTER = 120
"""The screen's margins and the top bar."""


class GalleryState(QObject):
    changed = Signal()
    """The characters have changed."""
    chosen = Signal()
    record_read = Signal()
    character_wanted = Signal(str)
    editor_wanted = Signal(str)
    painting_wanted = Signal(list)
    """These three ask the screen for a page, with the characters' keys."""
    replay_wanted = Signal(object)

    def __init__(self, context: Context, parent: QObject) -> None:
        super().__init__(parent)
        self.context = context
        self.words = context.words
        self.roster = Roster(context.settings.data_path)
        self.characters: dict[str, Character] = {}
        self.choices = GalleryChoices()
        self.meetings: Mapping[str, list[Meeting]] | None = None
        """None until the matches have been read."""

    async def load(self) -> None:
        self.characters, problems = await in_background(self.roster.everyone, THINKING)
        try:
            self.choices = load_choices(self.roster)
        except (InputError, OSError) as error:
            problems.append(error)
        for key in {self.choices.me, *self.choices.guests} - self.characters.keys():
            self.choices = self.choices.without(key)
        for problem in problems:
            self.context.report(problem)
        self.changed.emit()
        library = self.context.library
        for most_new in (A_FEW, None):
            # On a thread of its own, so that saving does not queue behind thousands of matches.
            self.meetings = await in_background(partial(read_meetings, library, most_new))
            self.record_read.emit()
            if all(map(is_all_recalled, self.meetings.values())):
                break

    async def change(self, work: Callable[[], T]) -> T:
        """Do something to the roster's files, and show what they then hold.

        It is done even if the page that asked, or the whole Gallery, is left meanwhile.
        """
        try:
            return await asyncio.shield(in_background(work, THINKING))
        finally:
            use_characters_in(self.context.settings.data_path)
            self.characters, _ = await in_background(self.roster.everyone, THINKING)
            if shiboken6.isValid(self):
                self.changed.emit()

    def choose(self, change: Callable[[GalleryChoices], GalleryChoices]) -> None:
        with self.context.reporting():
            choices = change(self.choices)
            save_choices(self.roster, choices)
            self.choices = choices
        self.chosen.emit()

    def name(self, key: str) -> str:
        return self.characters[key].name(self.words.language)

    def title(self, key: str) -> str:
        """Their personality. The Traveller has none, being only ever played by the user."""
        if key == TRAVELLER:
            return self.characters[key].trade(self.words.language)
        return self.words(f"cast.personality.{self.characters[key].personality}")

    def is_edited(self, key: str) -> bool:
        return key in SHIPPED and self.characters[key] != shipped(key)


class GalleryPage(QWidget):
    """The base of the Gallery's pages."""

    left = Signal()

    def __init__(self, state: GalleryState, screen: QWidget) -> None:
        super().__init__()
        self.state = state
        self.words = state.words
        self.whole_screen = screen
        self.ratio = screen.devicePixelRatioF()

    def leave(self) -> None:
        """Back or Escape was pressed."""
        self.left.emit()

    def top_bar(self, title: str, *tools: Part) -> QBoxLayout:
        back = Button(self.words("app.back"), self.leave)
        return row(back, heading(title, 26), *tools, spacing=12)

    def run(self, work: Coroutine[Any, Any, object]) -> None:
        self.state.context.spawn(work, owner=self)

    def face_of(
        self, character: Character, size: int, expression: Expression = Expression.CALM
    ) -> QPixmap:
        return framed_face(character.look, character.avatar, size, self.ratio, expression)

    def tell(self, text: str) -> None:
        self.state.context.notice.emit(text)

    def poster_width(self, widest: int, beneath: int) -> int:
        """The widest that leaves this many lines of controls in sight under it."""
        line = theme.body_font().pixelSize() + 32
        room = self.whole_screen.height() - _ABOVE_A_POSTER - beneath * line
        return max(180, min(widest, room * 3 // 4))

    def poster_of(
        self, character: Character, width: int, expression: Expression = Expression.CALM
    ) -> QPixmap:
        return poster(
            character.look, character.avatar, character.art, width, self.ratio, expression
        )

    def confirm(
        self, key: str, then: Callable[[], object], kind: ButtonKind = "danger", **values: object
    ) -> None:
        Confirmation(self.whole_screen, self.words, key, then, kind, **values).open()
