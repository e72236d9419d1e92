"""The field for an API key. A saved key is never shown again, only where it is kept."""

import asyncio
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLineEdit, QWidget

from moonhollow.background import in_background
from moonhollow.providers.keys import Place, clean_key, find_key, forget_key, keys_path, save_key
from moonhollow.providers.profiles import Profile
from moonhollow.records.model_settings import entrust
from moonhollow.text.errors import InputError
from moonhollow_desktop import theme
from moonhollow_desktop.context import Context
from moonhollow_desktop.settings.fields import FieldNote
from moonhollow_desktop.widgets.basics import Button, column, row
from moonhollow_desktop.widgets.fields import line


class KeyField(QWidget):
    def __init__(self, context: Context, profile: Profile, on_save: Callable[[], object]) -> None:
        """`on_save` settles the address first, then calls `save`."""
        super().__init__()
        self._context = context
        self._words = words = context.words
        self._profile = profile
        self._writing: asyncio.Task[None] | None = None
        self._looking: asyncio.Task[None] | None = None
        self.setAccessibleName(words("models.key"))
        self.line = line(words("models.key"))
        self.line.setEchoMode(QLineEdit.EchoMode.Password)
        self.line.returnPressed.connect(on_save)
        self._save = Button(words("models.save_key"), on_save)
        self._save.setEnabled(False)
        self.line.textChanged.connect(lambda text: self._save.setEnabled(bool(text.strip())))
        self._forget = Button(words("models.forget_key"), self._forget_key)
        self.note = FieldNote()
        self.setLayout(column(row(self.line, self._save, self._forget), self.note, spacing=4))

    def follow(self, profile: Profile) -> None:
        self._profile = profile
        self._forget.hide()
        self.note.say()
        if self._looking:
            self._looking.cancel()
        self._looking = self._context.spawn(self._describe(profile), self)

    def save(self) -> bool:
        """Start saving what was pasted. False if it cannot be, with the reason on show."""
        try:
            if not (secret := clean_key(self.line.text())):
                return True
            if not self._profile.url:
                raise InputError("models.address_first")
        except InputError as error:
            self.note.say(error.message(self._words), theme.RED)
            return False
        self.line.clear()
        self._write(partial(save_key, self._profile.url, secret))
        return True

    async def written(self) -> None:
        if self._writing:
            await asyncio.wait([self._writing])

    def _forget_key(self) -> None:
        self._write(partial(forget_key, self._profile.url))

    def _write(self, change: Callable[[], Place | None]) -> None:
        context, words, outcome = self._context, self._words, in_background(change)

        async def tell() -> None:
            if await outcome is Place.FILE:
                context.notice.emit(words("models.no_keyring"))

        # With no owner, so that leaving the screen does not silence it.
        self._writing = context.spawn(tell())
        self.follow(self._profile)

    async def _describe(self, profile: Profile) -> None:
        words, settings = self._words, self._context.settings
        await self.written()
        try:
            key = await in_background(lambda: find_key(entrust(profile, settings)))
        except InputError as error:
            self.note.say(error.message(words), theme.RED)
            return
        state = "replace" if key else "needed" if profile.service.needs_key else "optional"
        self.line.setPlaceholderText(words(f"models.paste.{state}"))
        if key:
            where = words(f"models.kept.{key.place}", path=keys_path(), variable=key.variable)
            self.note.say(where, theme.GOLD if key.place is Place.FILE else theme.MUTED)
            self._forget.setVisible(key.place is not Place.ENVIRONMENT)
