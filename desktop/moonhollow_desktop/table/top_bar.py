"""The table's top bar: where the match stands, and the controls for how it is shown."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QButtonGroup, QWidget

from moonhollow.rules.boards import Board
from moonhollow.rules.knowledge import Phase
from moonhollow.talk.narration import Narrator
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.context import Context
from moonhollow_desktop.widgets.basics import Button, Label, heading, named, row
from moonhollow_desktop.widgets.choices import viewpoint_choice
from moonhollow_desktop.widgets.containers import Panel, empty
from moonhollow_desktop.widgets.controls import Chip
from moonhollow_desktop.widgets.emblems import emblem
from moonhollow_desktop.widgets.volume import VolumeButton

SPEEDS = (1, 2, 4)
SPACING = 6
MARGIN = 14


def speed_buttons(
    owner: QWidget, words: Words, speed: int, chosen: Callable[[int], object]
) -> QButtonGroup:
    """Each has its speed for an id."""
    group = QButtonGroup(owner)
    for each in SPEEDS:
        button = Button(f"{each}×", partial(chosen, each), "quiet", checkable=True)
        button.setChecked(each == speed)
        group.addButton(named(button, words("table.speed", speed=each)), each)
    return group


class TopBar(Panel):
    speed_chosen = Signal(int)

    def __init__(self, context: Context, narrator: Narrator, board: Board) -> None:
        super().__init__()
        self._words = words = narrator.words
        self._phases = row(spacing=6)
        self._position: tuple[int, Phase, bool] | None = None
        self._title = heading(words("narration.title"), 19)
        self._chips: dict[Chip, bool] = {}
        self.viewpoint = viewpoint_choice(narrator, ["public", "god", *board.seats])
        self.opponents = Label("", theme.MUTED, 13)
        self.waiting = Label(words("table.models.waiting"), theme.MUTED, 13)
        self.waiting.hide()
        self.skip = Button(words("table.skip"), kind="quiet")
        self.pause = Button(words("table.pause"), kind="quiet", checkable=True)
        self.pause.toggled.connect(
            lambda paused: self.pause.setText(words("table.resume" if paused else "table.pause"))
        )
        self.speeds = speed_buttons(self, words, context.settings.speed, self.speed_chosen.emit)
        self.agents = Button(words("table.agents.button"), kind="quiet")
        self.rules = Button(words("table.rules"), kind="quiet")
        self.leave = Button(words("table.leave"), kind="quiet")

        layout = row(
            emblem(self, "logo", theme.GOLD, 28),
            self._title,
            None,
            self._phases,
            self.waiting,
            None,
            self.opponents,
            self.viewpoint,
            self.skip,
            self.pause,
            row(*self.speeds.buttons(), spacing=0),
            VolumeButton(context, words),
            self.agents,
            self.rules,
            self.leave,
            spacing=SPACING,
        )
        self.hold(layout, "bar", (MARGIN, 0, 8, 0))
        self.setFixedHeight(48)

    def show_phase(self, day: int, phase: Phase, *, is_floor_open: bool) -> None:
        if self._position == (day, phase, is_floor_open):
            return
        self._position = day, phase, is_floor_open
        empty(self._phases)
        self._chips = {}
        morning = Phase.ELECTION if phase is Phase.ELECTION else Phase.DAWN
        for step in (Phase.NIGHT, morning, Phase.TALK, Phase.VOTE):
            is_now = step is phase and day > 0
            key = "floor" if is_floor_open and step is phase is Phase.TALK else step
            name = self._words(f"table.phase.{key}", day=max(1, day))
            chip = Chip(name, theme.GOLD if is_now else theme.MUTED)
            chip.setFont(theme.body_font(12, bold=is_now))
            self._phases.addWidget(chip)
            self._chips[chip] = is_now
            chip.setVisible(is_now)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()

    def fit(self) -> None:
        """In a narrow window, all but the present phase gives way to the controls."""
        extras = [self._title, self.opponents, *(c for c, now in self._chips.items() if not now)]
        # The room for `waiting` is always kept, so that nothing moves when it shows.
        shown = (w for w in self.children() if isinstance(w, QWidget) and w.isVisibleTo(self))
        parts = {*extras, self.waiting, *shown}
        needed = sum(part.sizeHint().width() + SPACING for part in parts) + 2 * MARGIN
        for extra in extras:
            extra.setVisible(needed <= self.width())
