"""Where the match stands, and the controls for how it is shown."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QButtonGroup, QFrame, QWidget

from moonhollow.rules.boards import Board
from moonhollow.rules.knowledge import Phase
from moonhollow.rules.views import Viewpoint
from moonhollow.talk.narration import Narrator
from moonhollow_desktop import theme
from moonhollow_desktop.art.icons import icon
from moonhollow_desktop.widgets.basics import Button, DropDown, Label, empty, heading, picture, row
from moonhollow_desktop.widgets.chips import Chip

SPEEDS = (1, 2, 4)
SPACING = 6
MARGIN = 14


class TopBar(QFrame):
    speed_chosen = Signal(int)

    def __init__(
        self, narrator: Narrator, board: Board, generation: int | None, speed: int
    ) -> None:
        """The generation is None at a table that has no single one."""
        super().__init__()
        self._words = words = narrator.words
        self._phases = row(spacing=6)
        self._position: tuple[int, Phase] | None = None
        self._title = heading(words("narration.title"), 19)
        self._chips: dict[Chip, bool] = {}
        self.viewpoint = DropDown[Viewpoint](
            words("table.view.title"),
            [
                ("public", words("table.view.public")),
                ("god", words("table.view.god")),
                *(
                    (seat, words("table.view.seat", seat=narrator.seat(seat)))
                    for seat in board.seats
                ),
            ],
        )
        standing = "" if generation is None else words("table.generation", number=generation)
        self._generation = Label(standing, theme.MUTED, theme.body_font(13))
        self.waiting = Label(words("table.models.waiting"), theme.MUTED, theme.body_font(13))
        self.waiting.hide()
        self.skip = Button(words("table.skip"), kind="quiet")
        self.pause = Button(words("table.pause"), kind="quiet")
        self.pause.setCheckable(True)
        self.pause.toggled.connect(
            lambda paused: self.pause.setText(words("table.resume" if paused else "table.pause"))
        )
        self.speeds = QButtonGroup(self)
        for each in SPEEDS:
            button = Button(f"{each}×", partial(self.speed_chosen.emit, each), "quiet")
            button.setCheckable(True)
            button.setChecked(each == speed)
            button.setAccessibleName(words("table.speed", speed=each))
            self.speeds.addButton(button, each)
        self.agents = Button(words("table.agents.button"), kind="quiet")
        self.rules = Button(words("table.rules"), kind="quiet")
        self.leave = Button(words("table.leave"), kind="quiet")

        layout = row(
            picture(icon("logo", theme.GOLD, 28, self.devicePixelRatioF())),
            self._title,
            None,
            self._phases,
            self.waiting,
            None,
            self._generation,
            self.viewpoint,
            self.skip,
            self.pause,
            row(*self.speeds.buttons(), spacing=0),
            self.agents,
            self.rules,
            self.leave,
            spacing=SPACING,
        )
        layout.setContentsMargins(MARGIN, 0, 8, 0)
        self.setLayout(layout)
        self.setProperty("kind", "bar")
        self.setFixedHeight(48)

    def show_phase(self, day: int, phase: Phase) -> None:
        if self._position == (day, phase):
            return
        self._position = day, phase
        empty(self._phases)
        self._chips = {}
        morning = Phase.ELECTION if phase is Phase.ELECTION else Phase.DAWN
        for step in (Phase.NIGHT, morning, Phase.TALK, Phase.VOTE):
            is_now = step is phase and day > 0
            chip = Chip(
                self._words(f"table.phase.{step}", day=max(1, day)),
                theme.GOLD if is_now else theme.MUTED,
            )
            chip.setFont(theme.body_font(12, bold=is_now))
            self._phases.addWidget(chip)
            self._chips[chip] = is_now
            chip.setVisible(is_now)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()

    def fit(self) -> None:
        """In a narrow window, all but the present phase gives way to the controls."""
        extras = [self._title, self._generation, *(c for c, now in self._chips.items() if not now)]
        # The room for `waiting` is always kept, so that nothing moves when it shows.
        parts = [*extras, self.waiting]
        parts += [
            w for w in self.findChildren(QWidget) if w.parent() is self and w.isVisibleTo(self)
        ]
        needed = sum(part.sizeHint().width() + SPACING for part in set(parts)) + 2 * MARGIN
        for extra in extras:
            extra.setVisible(needed <= self.width())
