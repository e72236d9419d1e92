"""The bars above and below the studio's table."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal

from moonhollow.records.entries import GaveUp
from moonhollow_desktop import theme
from moonhollow_desktop.studio.analysis import StudioAnalysis
from moonhollow_desktop.studio.playhead import Playhead
from moonhollow_desktop.studio.timeline_slider import TimelineSlider
from moonhollow_desktop.table.top_bar import speed_buttons
from moonhollow_desktop.widgets.basics import Button, Label, column, heading, named, row, set_tip
from moonhollow_desktop.widgets.choices import viewpoint_choice
from moonhollow_desktop.widgets.containers import Panel
from moonhollow_desktop.widgets.emblems import emblem, set_icon


class HeaderBar(Panel):
    """Which match this is, whose view is shown, and the ways on."""

    def __init__(self, analysis: StudioAnalysis, playhead: Playhead) -> None:
        super().__init__()
        words, timeline = analysis.words, analysis.timeline

        self.viewpoint = viewpoint_choice(analysis.narrator, timeline.viewpoints)
        self.viewpoint.setMaximumWidth(240)
        self.viewpoint.setEnabled(timeline.is_open)
        self.viewpoint.currentIndexChanged.connect(lambda: playhead.watch(self.viewpoint.value))
        playhead.viewpoint_changed.connect(lambda: self.viewpoint.choose(playhead.viewpoint))
        self.about = Label(" · ".join(_facts(analysis)), theme.MUTED, 13)
        self.about.setMinimumWidth(1)
        set_tip(self.about, self.about.text())
        self.original = Button(words("studio.original"), kind="quiet")
        self.give_up = Button(words("studio.give_up.open"), kind="toggle")
        self.take_over = Button(words("studio.take_over.open"), kind="toggle")
        self.share = Button(words("studio.share"), kind="quiet")
        self.leave = Button(words("app.back"), kind="quiet")
        title = emblem(self, "logo", theme.GOLD, 28), heading(words("studio.title"), 19)
        ways = self.original, self.viewpoint, self.give_up, self.take_over, self.share, self.leave
        self.hold(row(*title, self.about, *ways, grow=[0, 0, 1]), "bar", (14, 0, 8, 0))
        self.setFixedHeight(48)
        self.give_up.setVisible(not timeline.is_open)
        self.take_over.setVisible(analysis.can_fork)


def _facts(analysis: StudioAnalysis) -> list[str]:
    words, record = analysis.words, analysis.record
    header, result = record.header, record.result
    state = "studio.given_up" if GaveUp() in record.entries else "replays.filter.unfinished"
    facts = [words(f"game.winner.{result.winner}" if result else state)]
    if record.cut_off:
        facts.append(words("studio.cut_off"))
    if header.source:
        facts.append(words("replays.people", id=header.source))
    if header.parent:
        facts.append(words("studio.fork_of", match=header.parent.match))
    return facts


class PlaybackBar(Panel):
    """Under the table: the slider and its buttons."""

    speed_chosen = Signal(int)

    def __init__(self, analysis: StudioAnalysis, playhead: Playhead, speed: int) -> None:
        super().__init__()
        self._words = words = analysis.words
        self.slider = TimelineSlider(analysis, playhead)
        self.play = Button("", lambda: playhead.play(not playhead.is_playing), "primary")
        speeds = speed_buttons(self, words, speed, self.speed_chosen.emit)
        playhead.set_speed(speed)
        self.speed_chosen.connect(playhead.set_speed)
        controls = row(
            self._arrow("«", "earlier_chapter", partial(playhead.skip_chapter, -1)),
            self._arrow("‹", "back", partial(playhead.step, -1)),
            self.play,
            self._arrow("›", "forward", partial(playhead.step, 1)),
            self._arrow("»", "later_chapter", partial(playhead.skip_chapter, 1)),
            row(*speeds.buttons(), spacing=0),
            None,
            spacing=6,
        )
        controls.setContentsMargins(8, 0, 8, 0)
        self.hold(column(self.slider, controls, spacing=4), "bar", (8, 6, 8, 8))
        playhead.playing_changed.connect(self._show_playing)
        self._show_playing(False)

    def _arrow(self, sign: str, name: str, move: Callable[[], None]) -> Button:
        button = named(Button(sign, move, "toggle"), self._words(f"studio.go.{name}"))
        button.setFont(theme.body_font(16, bold=True))
        button.setFixedWidth(38)
        set_tip(button, button.accessibleName())
        return button

    def _show_playing(self, playing: bool) -> None:
        name = "pause" if playing else "play"
        set_icon(self.play, name, theme.NIGHT, 16)
        self.play.setAccessibleName(self._words(f"studio.go.{name}"))
        set_tip(self.play, self.play.accessibleName())
