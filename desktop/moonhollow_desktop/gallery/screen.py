"""The Gallery, which shows one of its pages at a time and knows which leads to which."""

from collections.abc import Sequence
from functools import partial
from importlib import import_module

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent

from moonhollow.background import in_background
from moonhollow.characters.roster import new_key
from moonhollow_desktop.context import Context
from moonhollow_desktop.gallery.browser import Browser
from moonhollow_desktop.gallery.company import Company
from moonhollow_desktop.gallery.page import Page
from moonhollow_desktop.gallery.profile import Profile
from moonhollow_desktop.widgets.backdrop import Backdrop
from moonhollow_desktop.widgets.basics import column
from moonhollow_desktop.widgets.sheet import Sheet


class GalleryScreen(Backdrop):
    replay_wanted = Signal(object)
    """The path of a match."""

    def __init__(self, context: Context, key: str = "") -> None:
        """It opens at the page of the character with this key, if there is one."""
        super().__init__(shade=0.62, dark_sky=True)
        self.company = Company(context, self)
        self.browser = Browser(self.company, self)
        self.page: Page = self.browser
        self._pages = column(self.browser)
        self.browser.left.connect(self.back)
        self.browser.opened.connect(self.show_character)
        self.browser.creating.connect(lambda: self._edit(new_key()))
        self.browser.painting.connect(lambda: self._paint(self.browser.shown()))
        self.centre(self._pages, 1300, 1300)
        if key:
            once = Qt.ConnectionType.SingleShotConnection
            self.company.changed.connect(lambda: self.show_character(key), once)
        context.spawn(self.company.load(), owner=self)
        context.spawn(_prepare_late_pages(), owner=self)

    @property
    def key(self) -> str:
        """Of the character whose page is showing, if one is."""
        return self.page.key if isinstance(self.page, Profile) else ""

    def show_character(self, key: str) -> None:
        """Or everyone, if there is no such character."""
        if key not in self.company.characters:
            self._show(self.browser)
            return
        page = Profile(self.company, self, key)
        page.left.connect(partial(self._show, self.browser))
        page.opened.connect(self.show_character)
        page.stepped.connect(partial(self._step_from, key))
        page.editing.connect(partial(self._edit, key))
        page.painting.connect(partial(self._paint, [key]))
        page.record.replay_wanted.connect(self.replay_wanted)
        self._show(page)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.page.leave()
        else:
            super().keyPressEvent(event)

    def _step_from(self, key: str, step: int) -> None:
        shown = self.browser.shown()
        keys = shown if key in shown else list(self.company.characters)
        self.show_character(keys[(keys.index(key) + step) % len(keys)])

    def _edit(self, key: str) -> None:
        from moonhollow_desktop.gallery.editor import Editor

        page = Editor(self.company, self, key)
        page.left.connect(partial(self.show_character, key))
        page.saved.connect(self.show_character)
        self._show(page)

    def _paint(self, keys: Sequence[str]) -> None:
        from moonhollow_desktop.gallery.studio import Studio

        page = Studio(self.company, self, keys)
        page.left.connect(partial(self.show_character, keys[0] if len(keys) == 1 else ""))
        self._show(page)

    def _show(self, page: Page) -> None:
        """The browser is kept, with its search and its place."""
        for sheet in self.findChildren(Sheet):  # A slow save may end while its page asks something.
            sheet.dismiss()
        self.page.hide()
        if self.page is not self.browser:
            self.page.deleteLater()
        self.page = page
        self._pages.addWidget(page)
        page.show()
        self.setFocusProxy(page)
        page.setFocus()


async def _prepare_late_pages() -> None:
    """What the editor and the studio need is too slow to import at launch, or on a click."""
    await in_background(lambda: import_module("moonhollow.characters.painter"))
