"""The Home screen: Play, Continue, Watch, and the ways to the other screens."""

import asyncio
from enum import StrEnum, auto
from functools import partial
from importlib import import_module

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent, QPaintEvent, QResizeEvent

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

MENU_WIDTH = 440
CAST_HEIGHT = 90


class Destination(StrEnum):
    PLAY = auto()
    FRIENDS = auto()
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


_MENU = (
    (Destination.NEW_MATCH, Destination.WATCH, Destination.RULES),
    (Destination.GALLERY, Destination.REPLAYS, Destination.ACADEMY),
    (Destination.ADVISOR, Destination.ARENA, Destination.SETTINGS),
)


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
        ways = (row(*map(self._button_for, destinations)) for destinations in _MENU)
        menu = framed(column(play, friends, self._continues, *ways))
        menu.setFixedWidth(MENU_WIDTH)
        logo = picture(icon("logo", theme.GOLD, 92, self.devicePixelRatioF()))
        name = heading(words("narration.title"), 60, centred=True)
        title = column(logo, name, Label(words("home.tagline"), pixels=17, centred=True), spacing=2)
        cast = framed(row(None, self._cast, None))
        self._ornaments = cast, logo
        self._content = column(None, title, row(None, menu, None), None, cast, spacing=18)
        self.centre(self._content, 980)
        about = self._button_for(Destination.ABOUT)
        about.setParent(self)
        about.resize(theme.styled_size(about))
        about.move(16, 16)
        context.spawn(self._add_from_files(context), owner=self)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        self._painted.set()

    def resizeEvent(self, event: QResizeEvent) -> None:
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

    async def _add_from_files(self, context: Context) -> None:
        """What is read from the user's files needs the engine, so the menu goes up without it."""
        await self._painted.wait()
        await in_background(partial(import_module, "moonhollow_desktop.home.panels"))
        from moonhollow_desktop.home.panels import continue_buttons, todays_cast

        for button in await continue_buttons(context, self.resume.emit):
            self._continues.addWidget(button)
            button.show()
        self._fit()
        for member in await todays_cast(context, self.devicePixelRatioF()):
            self._cast.addLayout(member)
        await asyncio.sleep(0)  # They are measured only once they are shown.
        self._fit()
