"""The Home screen: what a player came for, and behind that the ways to the other screens."""

import asyncio
from collections.abc import Callable
from enum import StrEnum, auto
from functools import partial
from importlib import import_module

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent, QPaintEvent, QPixmap, QResizeEvent

from moonhollow.background import in_background
from moonhollow_desktop import theme
from moonhollow_desktop.art.icons import icon
from moonhollow_desktop.context import Context
from moonhollow_desktop.widgets.backdrop import MARGIN_ABOVE, Backdrop
from moonhollow_desktop.widgets.basics import (
    ENTER_KEYS,
    Button,
    ButtonKind,
    Label,
    column,
    heading,
    picture,
    row,
)
from moonhollow_desktop.widgets.containers import framed
from moonhollow_desktop.widgets.volume import VolumeButton

MENU_WIDTH = 520
CAST_HEIGHT = 90


class Destination(StrEnum):
    PLAY = auto()
    FRIENDS = auto()
    JOURNEY = auto()
    PUZZLE = auto()
    RECORD = auto()
    NEW_MATCH = auto()
    WATCH = auto()
    RULES = auto()
    GALLERY = auto()
    REPLAYS = auto()
    ACADEMY = auto()
    ADVISOR = auto()
    ARENA = auto()
    SETTINGS = auto()
    ABOUT = auto()


_FOR_PLAYERS = (Destination.NEW_MATCH, Destination.RECORD, Destination.GALLERY, Destination.REPLAYS)
_FOR_STUDY = (
    Destination.RULES,
    Destination.WATCH,
    Destination.ACADEMY,
    Destination.ADVISOR,
    Destination.ARENA,
)


class Feature(Button):
    """A large button with an emblem, and a line that says how things stand."""

    def __init__(self, title: str, emblem: QPixmap, go: Callable[[], object]) -> None:
        super().__init__("", go)
        self.setAccessibleName(title)
        self.status = Label("", theme.MUTED, 12)
        self.status.setMinimumWidth(1)
        told = column(None, heading(title, 16, theme.INK), self.status, None, spacing=0)
        layout = row(picture(emblem), told, spacing=10, grow=[0, 1])
        layout.setContentsMargins(12, 4, 8, 4)
        self.setLayout(layout)
        self.setMinimumHeight(max(60, layout.sizeHint().height()))

    def tell(self, status: str) -> None:
        self.status.setText(status)
        self.setAccessibleDescription(status)


class HomeScreen(Backdrop):
    wanted = Signal(object)
    """With a `Destination`."""
    resume = Signal(object)

    def __init__(self, context: Context) -> None:
        super().__init__(shade=0.1)
        self._words = words = context.words
        self._painted = asyncio.Event()
        self._continues = column()
        self._cast = row(spacing=6)
        self._cast.addStrut(CAST_HEIGHT)
        play = self._button_for(Destination.PLAY, "primary")
        play.setFont(theme.title_font(22))
        play.setMinimumHeight(56)
        friends = self._button_for(Destination.FRIENDS)
        friends.setFont(theme.title_font(16))
        self.journey = self._feature(Destination.JOURNEY, "compass")
        self.puzzle = self._feature(Destination.PUZZLE, "scales")
        features = row(self.journey, self.puzzle, grow=[1, 1])
        ways = row(*map(self._button_for, _FOR_PLAYERS))
        tools = row(*(self._button_for(each, "quiet") for each in _FOR_STUDY), spacing=0)
        behind = framed(tools, "card", (6, 2, 6, 2))
        menu = framed(column(play, friends, features, self._continues, ways, behind))
        menu.setFixedWidth(MENU_WIDTH)
        logo = picture(icon("logo", theme.GOLD, 92, self.devicePixelRatioF()))
        name = heading(words("narration.title"), 60, centred=True)
        title = column(logo, name, Label(words("home.tagline"), pixels=17, centred=True), spacing=2)
        cast = framed(row(None, self._cast, None))
        self._ornaments = cast, logo
        self._content = column(None, title, row(None, menu, None), None, cast, spacing=18)
        self.centre(self._content, 980)
        settings, about = map(self._button_for, (Destination.SETTINGS, Destination.ABOUT))
        self._corner = corner = framed(row(VolumeButton(context), about, settings))
        corner.setParent(self)
        corner.resize(theme.styled_size(corner))
        context.spawn(self._add_from_files(context), owner=self)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        self._painted.set()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._corner.move(self.width() - self._corner.width() - 16, 16)
        self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.wanted.emit(Destination.PLAY)
        else:
            super().keyPressEvent(event)

    def _fit(self) -> None:
        """In a short window the ornaments give way, one by one, to the menu."""
        for ornament in self._ornaments:
            ornament.show()
        for ornament in self._ornaments:
            if self._content.sizeHint().height() > self.height() - 2 * MARGIN_ABOVE:
                ornament.hide()

    def _button_for(self, destination: Destination, kind: ButtonKind = "plain") -> Button:
        go = partial(self.wanted.emit, destination)
        return Button(self._words(f"home.{destination}"), go, kind)

    def _feature(self, destination: Destination, emblem: str) -> Feature:
        gilded = icon(emblem, theme.GOLD, 34, self.devicePixelRatioF())
        go = partial(self.wanted.emit, destination)
        return Feature(self._words(f"home.{destination}"), gilded, go)

    async def _add_from_files(self, context: Context) -> None:
        """What is read from the user's files needs the engine, so the menu goes up without it."""
        await self._painted.wait()
        await in_background(partial(import_module, "moonhollow_desktop.home.panels"))
        from moonhollow_desktop.home import panels

        for button in await panels.continue_buttons(context, self.resume.emit):
            self._continues.addWidget(button)
            button.show()
        self._fit()
        progress = await panels.read_progress(context)
        self.journey.tell(panels.journey_status(progress, context))
        self.puzzle.tell(panels.puzzle_status(progress, self._words))
        for member in await panels.todays_cast(context, self.devicePixelRatioF()):
            self._cast.addLayout(member)
        await asyncio.sleep(0)  # They are measured only once they are shown.
        self._fit()
