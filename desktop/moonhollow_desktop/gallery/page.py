"""The base class of the Gallery's pages."""

from collections.abc import Callable, Coroutine
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QBoxLayout, QWidget

from moonhollow.characters.character import Character
from moonhollow_desktop import theme
from moonhollow_desktop.art.figures import Expression
from moonhollow_desktop.gallery.posters import poster
from moonhollow_desktop.gallery.state import GalleryState
from moonhollow_desktop.widgets.basics import Button, ButtonKind, Label, Part, heading, row
from moonhollow_desktop.widgets.sheet import Confirmation

_ABOVE_A_POSTER = 120
"""The screen's margins and the top bar."""


class GalleryPage(QWidget):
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
        return row(
            Button(self.words("app.back"), self.leave), heading(title, 26), *tools, spacing=12
        )

    def run(self, work: Coroutine[Any, Any, object]) -> None:
        self.state.context.spawn(work, owner=self)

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


def caption(text: str) -> Label:
    """The title of part of a page."""
    return Label(text, theme.GOLD, theme.title_font(15))
