"""The stage in the middle of a puzzle's table: a page of text, and what can be done next."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QWidget

from moonhollow.showing.captions import Face
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.art.icons import icon
from moonhollow_desktop.art.portraits import portrait
from moonhollow_desktop.widgets.basics import (
    Button,
    ButtonKind,
    Label,
    Remark,
    column,
    named,
    prose,
    row,
    set_tip,
)
from moonhollow_desktop.widgets.containers import Panel, Scroller, framed

ROOMY_HEIGHT = 250
"""From here up its text and pictures are larger."""


def action(
    words: Words, key: str, on_click: Callable[[], object], kind: ButtonKind = "plain"
) -> Button:
    """A button for the foot of the stage."""
    return Button(words(f"puzzles.stage.{key}"), on_click, kind, pixels=13)


def arrows(words: Words, earlier: str, later: str, turn: Callable[[int], object]) -> list[Button]:
    """`earlier` and `later` are keys of the catalogue, and `turn` is given -1 or 1."""
    back, on = Button("‹", lambda: turn(-1), "toggle"), Button("›", lambda: turn(1), "toggle")
    for button, key in ((back, earlier), (on, later)):
        button.setMinimumWidth(30)
        set_tip(named(button, words(key)), words(key))
    return [back, on]


class Stage(Panel):
    def __init__(self, wolves: int, *controls: QWidget | None) -> None:
        super().__init__()
        self.title = Label(colour=theme.GOLD, wrap=True)
        self.aside = Label(colour=theme.MUTED, pixels=12)
        self.supposing = Remark(theme.VIOLET)
        self.text = prose("")
        for label in (self.supposing, self.text):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._suspects: Sequence[Face] = ()
        self._places = [QLabel() for _ in range(wolves)]
        self.line_up = framed(row(None, *self._places, None, spacing=10))
        page = column(None, self.supposing, self.line_up, self.text, None, spacing=6)
        self._page = Scroller(framed(page))
        top = row(self.title, self.aside, grow=[1])
        self.hold(column(top, self._page, row(*controls, spacing=5), spacing=5), "stage", 11)

    def tell(self, title: str, text: str, aside: str = "", colour: str = "") -> None:
        self.title.say(title, colour)
        self.aside.say(aside)
        self.text.say(text)
        self._page.verticalScrollBar().setValue(0)
        self.setAccessibleName(title)
        self.setAccessibleDescription(text)

    def line_up_suspects(self, suspects: Sequence[Face]) -> None:
        """There is a place for each wolf, and those that are not filled show a shadow."""
        self._suspects = suspects
        size, ratio = 72 if self._is_roomy else 36, self.devicePixelRatioF()
        for index, place in enumerate(self._places):
            if index < len(suspects):
                place.setPixmap(portrait(suspects[index].character, size, ratio))
            else:
                place.setPixmap(icon("werewolf", theme.LINE, size, ratio))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.title.setFont(theme.title_font(20 if self._is_roomy else 14))
        self.text.setFont(theme.body_font(16 if self._is_roomy else 13))
        self.line_up_suspects(self._suspects)

    @property
    def _is_roomy(self) -> bool:
        return self.height() >= ROOMY_HEIGHT
