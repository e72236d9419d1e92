"""The studio's top bar: which match this is, whose view is shown, and the ways on."""

from pathlib import Path

from PySide6.QtWidgets import QFrame

from moonhollow.records.entries import GaveUp
from moonhollow.rules.views import Viewpoint
from moonhollow_desktop import theme
from moonhollow_desktop.art.icons import icon
from moonhollow_desktop.studio.analysis import StudioAnalysis
from moonhollow_desktop.studio.playhead import Playhead
from moonhollow_desktop.widgets.basics import (
    Button,
    DropDown,
    Label,
    heading,
    picture,
    row,
    set_tip,
)


class HeaderBar(QFrame):
    def __init__(
        self, analysis: StudioAnalysis, playhead: Playhead, parent_file: Path | None
    ) -> None:
        super().__init__()
        words, timeline = analysis.words, analysis.timeline

        def title(viewpoint: Viewpoint) -> str:
            if isinstance(viewpoint, int):
                return words("table.view.seat", seat=analysis.narrator.seat(viewpoint))
            return words(f"table.view.{viewpoint}")

        views = [(viewpoint, title(viewpoint)) for viewpoint in timeline.viewpoints]
        self.viewpoint = DropDown[Viewpoint](words("table.view.title"), views)
        self.viewpoint.setMaximumWidth(240)
        self.viewpoint.setEnabled(timeline.is_open)
        self.viewpoint.currentIndexChanged.connect(lambda: playhead.watch(self.viewpoint.value))
        playhead.viewpoint_changed.connect(lambda: self.viewpoint.choose(playhead.viewpoint))
        self.about = Label(" · ".join(_facts(analysis)), theme.MUTED, theme.body_font(13))
        self.about.setMinimumWidth(1)
        set_tip(self.about, self.about.text())
        self.original = Button(words("studio.original"), kind="quiet")
        self.give_up = Button(words("studio.give_up.open"), kind="toggle")
        self.take_over = Button(words("studio.take_over.open"), kind="toggle")
        self.share = Button(words("studio.share"), kind="quiet")
        self.leave = Button(words("app.back"), kind="quiet")
        layout = row(
            picture(icon("logo", theme.GOLD, 28, self.devicePixelRatioF())),
            heading(words("studio.title"), 19),
            self.about,
            self.original,
            self.viewpoint,
            self.give_up,
            self.take_over,
            self.share,
            self.leave,
            grow=[0, 0, 1],
        )
        layout.setContentsMargins(14, 0, 8, 0)
        self.setLayout(layout)
        self.setProperty("kind", "bar")
        self.setFixedHeight(48)
        self.original.setVisible(parent_file is not None)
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
