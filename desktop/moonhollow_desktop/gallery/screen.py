"""The Gallery, which shows one of its pages at a time and knows which leads to which."""

from collections.abc import Sequence
from functools import partial
from importlib import import_module

from PySide6.QtCore import Qt, Signal

from moonhollow_desktop.context import Context
from moonhollow_desktop.gallery.browser_page import BrowserPage
from moonhollow_desktop.gallery.character_page import CharacterPage
from moonhollow_desktop.gallery.page import GalleryPage, GalleryState
from moonhollow_desktop.widgets.backdrop import Backdrop
from moonhollow_desktop.widgets.basics import column
from moonhollow_desktop.widgets.sheet import Sheet


class GalleryScreen(Backdrop):
    replay_wanted = Signal(object)
    """The path of a match."""

    def __init__(self, context: Context, key: str = "") -> None:
        """It opens at the page of the character with this key, if there is one."""
        super().__init__(shade=0.62, dark_sky=True)
        self.state = GalleryState(context, self)
        self.browser = BrowserPage(self.state, self)
        self.page: GalleryPage = self.browser
        self._pages = column(self.browser)
        self.browser.left.connect(self.back)
        self.state.character_wanted.connect(self.show_character)
        self.state.editor_wanted.connect(self._edit)
        self.state.painting_wanted.connect(self._paint)
        self.state.replay_wanted.connect(self.replay_wanted)
        self.centre(self._pages, 1300, 1300)
        if key:
            once = Qt.ConnectionType.SingleShotConnection
            self.state.changed.connect(lambda: self.show_character(key), once)
        context.spawn(self.state.load(), owner=self)
        # What the editor and painting need is too slow to import at launch, or on a click.
        context.run_blocking(partial(import_module, "moonhollow.characters.painter"), owner=self)

    @property
    def key(self) -> str:
        """Of the character whose page is showing, if one is."""
        return self.page.key if isinstance(self.page, CharacterPage) else ""

    def show_character(self, key: str) -> None:
        """Or everyone, if there is no such character."""
        if key in self.state.characters:
            page = CharacterPage(self.state, self, key)
            page.stepped.connect(partial(self._step_from, key))
            self._show(page)
        else:
            self._show(self.browser)

    def leave(self) -> None:
        self.page.leave()

    def _step_from(self, key: str, step: int) -> None:
        shown = self.browser.shown()
        keys = shown if key in shown else list(self.state.characters)
        self.show_character(keys[(keys.index(key) + step) % len(keys)])

    def _edit(self, key: str) -> None:
        from moonhollow_desktop.gallery.editor_page import EditorPage

        self._show(EditorPage(self.state, self, key), back_to=key)

    def _paint(self, keys: Sequence[str]) -> None:
        from moonhollow_desktop.gallery.painting_page import PaintingPage

        self._show(PaintingPage(self.state, self, keys), back_to=keys[0] if len(keys) == 1 else "")

    def _show(self, page: GalleryPage, back_to: str = "") -> None:
        """Back leads to that character, or else the browser, which keeps its search and place."""
        if page is not self.browser:
            page.left.connect(partial(self.show_character, back_to))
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
