"""The bar under the studio's table: the slider, its buttons, and the analysis's progress."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QButtonGroup, QFrame

from moonhollow_desktop import theme
from moonhollow_desktop.art.icons import icon
from moonhollow_desktop.studio.analysis import StudioAnalysis
from moonhollow_desktop.studio.playhead import Playhead
from moonhollow_desktop.studio.timeline_slider import TimelineSlider
from moonhollow_desktop.table.top_bar import SPEEDS
from moonhollow_desktop.widgets.basics import Button, Label, column, named, row, set_tip
from moonhollow_desktop.widgets.controls import Meter


class PlaybackBar(QFrame):
    speed_chosen = Signal(int)

    def __init__(self, analysis: StudioAnalysis, playhead: Playhead, speed: int) -> None:
        super().__init__()
        self._analysis = analysis
        self._words = words = analysis.words
        self.slider = TimelineSlider(analysis, playhead)
        self.play = Button("", lambda: playhead.play(not playhead.is_playing), "primary")
        speeds = QButtonGroup(self)
        for each in SPEEDS:
            button = Button(f"{each}×", partial(self.speed_chosen.emit, each), "quiet")
            button.setCheckable(True)
            button.setChecked(each == speed)
            speeds.addButton(named(button, words("table.speed", speed=each)))
        playhead.set_speed(speed)
        self.speed_chosen.connect(playhead.set_speed)
        self.status = Label(colour=theme.MUTED, font=theme.body_font(12))
        self.bar = Meter(words("studio.analysing"))
        self.bar.setFixedWidth(110)
        self.deeper = Button(words("studio.deeper"), analysis.deepen, "quiet")
        set_tip(self.deeper, words("studio.deeper_tip"))
        controls = row(
            self._arrow("«", "earlier_chapter", partial(playhead.skip_chapter, -1)),
            self._arrow("‹", "back", partial(playhead.step, -1)),
            self.play,
            self._arrow("›", "forward", partial(playhead.step, 1)),
            self._arrow("»", "later_chapter", partial(playhead.skip_chapter, 1)),
            row(*speeds.buttons(), spacing=0),
            None,
            self.status,
            self.bar,
            self.deeper,
            spacing=6,
        )
        controls.setContentsMargins(8, 0, 8, 0)
        layout = column(self.slider, controls, spacing=4)
        layout.setContentsMargins(8, 6, 8, 8)
        self.setLayout(layout)
        self.setProperty("kind", "bar")
        playhead.playing_changed.connect(self._show_playing)
        analysis.changed.connect(self._show_progress)
        self._show_playing(False)
        self._show_progress()

    def _arrow(self, sign: str, name: str, move: Callable[[], None]) -> Button:
        button = named(Button(sign, move, "toggle"), self._words(f"studio.go.{name}"))
        button.setFont(theme.body_font(16, bold=True))
        button.setFixedWidth(38)
        set_tip(button, button.accessibleName())
        return button

    def _show_playing(self, playing: bool) -> None:
        name = "pause" if playing else "play"
        self.play.setIcon(QIcon(icon(name, theme.NIGHT, 16, self.devicePixelRatioF())))
        self.play.setAccessibleName(self._words(f"studio.go.{name}"))
        set_tip(self.play, self.play.accessibleName())

    def _show_progress(self) -> None:
        analysis = self._analysis
        progress, estimator = analysis.progress, analysis.estimator
        self.bar.fill(progress)
        self.deeper.setVisible(progress is None and bool(estimator and not estimator.has_failed))
        self.status.setText("" if progress is None else self._words("studio.analysing"))
