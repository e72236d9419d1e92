"""What the Gallery's pages share: the characters, the user's choices and their record."""

import asyncio
from collections.abc import Callable, Mapping
from typing import TypeVar

import shiboken6
from PySide6.QtCore import QObject, Signal

from moonhollow.background import THINKING, in_background
from moonhollow.characters.character import SHIPPED, Character, shipped
from moonhollow.characters.choices import GalleryChoices, load_choices, save_choices
from moonhollow.characters.meetings import Meeting, read_meetings
from moonhollow.characters.roster import Roster
from moonhollow.players.cast import TRAVELLER
from moonhollow.text.errors import InputError
from moonhollow_desktop.art.portraits import use_characters_in
from moonhollow_desktop.context import Context

T = TypeVar("T")


class GalleryState(QObject):
    changed = Signal()
    """The characters have."""
    chosen = Signal()
    record_read = Signal()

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
        # On a thread of its own, so that saving does not queue behind thousands of matches.
        self.meetings = await in_background(lambda: read_meetings(library))
        self.record_read.emit()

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
        try:
            choices = change(self.choices)
            save_choices(self.roster, choices)
            self.choices = choices
        except (InputError, OSError) as error:
            self.context.report(error)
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
