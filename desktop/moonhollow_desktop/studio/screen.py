"""The studio screen: it lays out the parts, and opens the sheets that they ask for."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QPaintEvent, QResizeEvent

from moonhollow.analysis.forks import ForkPoint, original_of
from moonhollow.analysis.timeline import PlayedMove
from moonhollow.rules.events import BallotCounted
from moonhollow.rules.knowledge import Phase
from moonhollow.rules.seats import Seat
from moonhollow.showing.seat_look import SeatLook, Tag, seat_look_for
from moonhollow_desktop import theme
from moonhollow_desktop.art.icons import icon
from moonhollow_desktop.context import Context
from moonhollow_desktop.studio.analysis import StudioAnalysis, Study
from moonhollow_desktop.studio.bars import HeaderBar, PlaybackBar
from moonhollow_desktop.studio.board_tab import BoardPage
from moonhollow_desktop.studio.choices_tab import ChoicesPage
from moonhollow_desktop.studio.now_tab import NowPage
from moonhollow_desktop.studio.playhead import Playhead
from moonhollow_desktop.studio.sheets import CallsSheet, TakeOverSheet, WhatIfSheet
from moonhollow_desktop.studio.suspects_tab import SuspectsPage
from moonhollow_desktop.studio.tabs import LiesPage, OddsPage, TabPage
from moonhollow_desktop.table.round_table import RoundTable
from moonhollow_desktop.table.stage import Page
from moonhollow_desktop.widgets.backdrop import Backdrop
from moonhollow_desktop.widgets.basics import Label, column, picture, row
from moonhollow_desktop.widgets.containers import framed, tabs
from moonhollow_desktop.widgets.motion import Motion
from moonhollow_desktop.widgets.sheet import Confirmation, Sheet


class StudioScreen(Backdrop):
    """The replay studio for one match."""

    share_wanted = Signal(object, object)
    """With the record and the viewpoint."""
    forked = Signal(object)
    """With the new match's record so far."""
    give_up_wanted = Signal()
    original_wanted = Signal(object, int)
    """With the path of a fork's original, and the moment at which they part."""

    def __init__(self, context: Context, study: Study, path: Path, moment: int = 0) -> None:
        """`moment` is a count of events."""
        analysis, record = StudioAnalysis(context, study), study.timeline.record
        super().__init__()
        self._context, self._path = context, path
        self.analysis, timeline, words = analysis, analysis.timeline, analysis.words
        self.playhead = playhead = Playhead(
            timeline, words, context.settings.pace, timeline.place_at(moment)
        )
        analysis.setParent(self)
        playhead.setParent(self)
        self.sheet: Sheet | None = None

        parent = record.header.parent
        original = original_of(record, context.library)
        self.top = HeaderBar(analysis, playhead)
        self.table = ReplayTable(analysis, playhead)
        self.playback = PlaybackBar(analysis, playhead, context.settings.replay_speed)
        self.playback.speed_chosen.connect(lambda to: context.change_settings(replay_speed=to))
        kinds: dict[str, type[TabPage]] = {
            "now": NowPage,
            "board": BoardPage,
            "suspects": SuspectsPage,
        }
        if timeline.is_open:
            kinds |= {"odds": OddsPage, "choices": ChoicesPage, "lies": LiesPage}
        self.pages = {name: kind(analysis, playhead) for name, kind in kinds.items()}
        self.tabs = tabs(words, "table.tab.title", "studio.tab.", self.pages)
        self.tabs.setUsesScrollButtons(False)
        # Large text would otherwise widen the panel at the stage's cost.
        self.tabs.tabBar().setStyleSheet("QTabBar::tab { padding-left: 6px; padding-right: 6px; }")
        self._side = framed(column(self.tabs), "panel", (12, 0, 6, 10))
        left = column(self.table, self.playback, spacing=0, grow=[1])
        self.setLayout(column(self.top, row(left, self._side, spacing=0), spacing=0))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

        self.table.seat_clicked.connect(self._click_seat)
        self.table.mark_wanted.connect(self._show_board)
        top = self.top
        top.leave.clicked.connect(self.back)
        top.share.clicked.connect(self._share)
        top.give_up.clicked.connect(self._confirm_giving_up)
        top.take_over.clicked.connect(self._take_over_here)
        top.viewpoint.activated.connect(lambda: self.setFocus())
        top.original.setVisible(original is not None)
        if parent:
            top.original.clicked.connect(lambda: self.original_wanted.emit(original, parent.event))
        for page in self.pages.values():
            page.what_if_wanted.connect(self._ask_what_if)
            page.replay_wanted.connect(self._take_over_before)
            page.source_wanted.connect(self._open_source)
            page.calls_wanted.connect(lambda played: self._open(CallsSheet(self, analysis, played)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        narrowest = max(320, self.tabs.tabBar().sizeHint().width() + 20)
        self._side.setFixedWidth(max(narrowest, min(620, round(self.width() * 0.28))))

    def paintEvent(self, event: QPaintEvent) -> None:
        """The parts cover the village, so painting it would only slow a seek."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        playhead, key = self.playhead, Qt.Key
        actions: Mapping[int, Callable[[], None]] = {
            key.Key_Left: partial(playhead.step, -1),
            key.Key_Right: partial(playhead.step, 1),
            key.Key_Space: partial(playhead.step, 1),
            key.Key_PageUp: partial(playhead.skip_chapter, -1),
            key.Key_PageDown: partial(playhead.skip_chapter, 1),
            key.Key_Home: partial(playhead.seek, 0),
            key.Key_End: partial(playhead.seek, len(self.analysis.timeline)),
            key.Key_B: partial(self._show_board, None),
            key.Key_P: self.playback.play.click,
        }
        actions.get(event.key(), partial(super().keyPressEvent, event))()

    def _click_seat(self, seat: Seat) -> None:
        """It shows the seat's record beside the board, and elsewhere looks through its eyes."""
        if self.tabs.currentWidget() is self.pages["board"]:
            self._show_board(seat)
        else:
            self.playhead.watch("god" if seat == self.playhead.viewpoint else seat)

    def _show_board(self, seat: Seat | None) -> None:
        page = self.pages["board"]
        assert isinstance(page, BoardPage)
        page.standings.show_seat(seat)
        self.tabs.setCurrentWidget(page)

    def _open_source(self, match: str) -> None:
        """A shared replay names a match of someone else's, and may name anything."""
        stored = self._context.library.folder.glob("*.jsonl")
        if path := next((each for each in stored if each.stem == match), None):
            self.original_wanted.emit(path, 0)
        else:
            self._context.notice.emit(self.analysis.words("studio.source_gone"))

    def _share(self) -> None:
        self.playhead.play(False)
        self.share_wanted.emit(self.analysis.record, self.playhead.viewpoint)

    def _ask_what_if(self, played: PlayedMove) -> None:
        decision, judged = self.analysis.decisions[played], self.analysis.judgement_of(played)
        first = [judged.other] if judged else []
        self._open(WhatIfSheet(self, self._context, self.analysis, decision, first))

    def _take_over_here(self) -> None:
        playhead = self.playhead
        seat = playhead.shown.seat or self.analysis.record.header.user_seat
        self._take_over(self.analysis.timeline.moment(playhead.place), seat)

    def _take_over_before(self, played: PlayedMove) -> None:
        self._take_over(self.analysis.decisions[played].event, played.seat)

    def _take_over(self, moment: int, seat: Seat | None) -> None:
        point = ForkPoint(self.analysis.record, self._path.stem, moment)
        self._open(TakeOverSheet(self, self._context, self.analysis, point, seat, self.forked.emit))

    def _confirm_giving_up(self) -> None:
        give_up = self.give_up_wanted.emit
        self._open(Confirmation(self, self.analysis.words, "studio.give_up", give_up))

    def _open(self, sheet: Sheet) -> None:
        self.playhead.play(False)
        self.sheet = sheet
        sheet.closed.connect(lambda: setattr(self, "sheet", None))
        sheet.open()


class ReplayTable(RoundTable):
    """The round table, as it stood at the playhead."""

    def __init__(self, analysis: StudioAnalysis, playhead: Playhead) -> None:
        self._person = analysis.record.header.user_seat
        super().__init__(analysis.faces, self._person or 1, analysis.words)
        self._analysis, self._playhead = analysis, playhead
        playhead.moved.connect(self._draw)
        analysis.changed.connect(self._show_seats)
        self.stage.clicked.connect(lambda: playhead.step(1))
        self._draw()

    def _draw(self) -> None:
        playhead = self._playhead
        shown, event = playhead.shown, None if playhead.is_frozen else playhead.on_stage
        if self.stage_has_focus:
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
        look = seat_look_for(
            seat,
            playhead.shown,
            is_me=seat == self._person,
            ballot=event if isinstance(event, BallotCounted) and not playhead.is_frozen else None,
            wolf_chance=None if is_sure else analysis.suspicion(viewpoint).get(place, {}).get(seat),
            is_tables_view=not analysis.timeline.is_own_belief(viewpoint),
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
