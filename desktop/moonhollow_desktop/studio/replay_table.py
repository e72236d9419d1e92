"""The studio's round table, as it stood at the playhead."""

from dataclasses import replace

from moonhollow.rules.events import BallotCounted
from moonhollow.rules.knowledge import Phase
from moonhollow.rules.seats import Seat
from moonhollow_desktop import theme
from moonhollow_desktop.art.icons import icon
from moonhollow_desktop.studio.analysis import StudioAnalysis
from moonhollow_desktop.studio.playhead import Playhead
from moonhollow_desktop.table.round_table import RoundTable
from moonhollow_desktop.table.seat_look import SeatLook, look_of
from moonhollow_desktop.table.stage import Page
from moonhollow_desktop.table.tags import Tag
from moonhollow_desktop.widgets.basics import Label, column, picture
from moonhollow_desktop.widgets.motion import Motion


class ReplayTable(RoundTable):
    def __init__(self, analysis: StudioAnalysis, playhead: Playhead) -> None:
        self._person = analysis.record.header.user_seat
        super().__init__(analysis.faces, self._person or 1, analysis.words)
        self._analysis, self._playhead = analysis, playhead
        playhead.moved.connect(self._draw)
        analysis.changed.connect(self._show_seats)
        self.stage.clicked.connect(lambda: playhead.step(1))
        self.seat_clicked.connect(self._look_through)
        self._draw()

    def _look_through(self, seat: Seat) -> None:
        self._playhead.watch("god" if seat == self._playhead.viewpoint else seat)

    def _draw(self) -> None:
        playhead = self._playhead
        shown, event = playhead.shown, None if playhead.is_frozen else playhead.on_stage
        if (focus := self.focusWidget()) and self.stage.isAncestorOf(focus):
            self.setFocus()
        self.set_night(shown.knowledge.phase is Phase.NIGHT)
        self.stage_event(event, shown)
        if playhead.is_frozen:
            self.stage.show_page(self._frozen_page())
        self._show_seats()
        if not playhead.is_playing:
            for motion in self.findChildren(Motion):
                motion.finish()

    def _show_seats(self) -> None:
        self.set_looks(self._look_of)

    def _look_of(self, seat: Seat) -> SeatLook:
        analysis, playhead = self._analysis, self._playhead
        viewpoint, place, event = playhead.viewpoint, playhead.seen_place, playhead.on_stage
        is_sure = seat == viewpoint and analysis.timeline.is_own_belief(viewpoint)
        look = look_of(
            seat,
            playhead.shown,
            is_me=seat == self._person,
            hide_secrets=False,
            mark=None,
            ballot=event if isinstance(event, BallotCounted) and not playhead.is_frozen else None,
            wolf_chance=None if is_sure else analysis.suspicion(viewpoint).get(place, {}).get(seat),
        )
        is_lying = any((lie.place, lie.liar) == (place, seat) for lie in analysis.lies)
        if is_lying and viewpoint == "god":
            return replace(look, mark=Tag(analysis.words("studio.lie.tag"), theme.RED))
        return look

    def _frozen_page(self) -> Page:
        seat = self._analysis.narrator.seat(self._playhead.shown.seat)
        page, text = Page(), self._analysis.words("studio.frozen", seat=seat)
        emblem = picture(icon("hidden", theme.MUTED, 44, self.devicePixelRatioF()))
        page.hold(column(emblem, Label(text, pixels=16, wrap=True, centred=True)), text)
        return page
