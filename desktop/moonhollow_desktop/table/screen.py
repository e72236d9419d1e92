"""The table screen: it lays out the parts, and keeps them in step with the session."""

import asyncio
from collections.abc import Callable
from math import ceil

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QGridLayout, QWidget

from moonhollow.records.entries import Marked
from moonhollow.records.recorder import Recorder
from moonhollow.rules.answers import Move
from moonhollow.rules.asks import Ask, AskKind
from moonhollow.rules.events import BallotCounted, Event
from moonhollow.rules.knowledge import Phase
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Speech
from moonhollow.talk.doubts import doubts
from moonhollow.text.errors import InputError
from moonhollow_desktop.context import Context
from moonhollow_desktop.copilot.reliability import ReliabilitySheet
from moonhollow_desktop.table.composer import Composer
from moonhollow_desktop.table.decisions import DecisionDialog, FateDialog
from moonhollow_desktop.table.number_entry import NumberEntry
from moonhollow_desktop.table.pacing import takes_the_stage
from moonhollow_desktop.table.pages import Props, page_for, seats_in
from moonhollow_desktop.table.panels.side_panel import SidePanel
from moonhollow_desktop.table.pause_sheet import PauseSheet
from moonhollow_desktop.table.role_panel import RolePanel
from moonhollow_desktop.table.round_table import RoundTable
from moonhollow_desktop.table.seat_look import SeatLook, look_of
from moonhollow_desktop.table.session import Session
from moonhollow_desktop.table.sheets import DoubtSheet, MarkSheet, self_destruct_sheet
from moonhollow_desktop.table.shown import ShownSoFar
from moonhollow_desktop.table.soundtrack import Soundtrack
from moonhollow_desktop.table.tips import Tips
from moonhollow_desktop.table.top_bar import TopBar
from moonhollow_desktop.widgets.basics import ENTER_KEYS, column, framed, row
from moonhollow_desktop.widgets.faces import faces_of
from moonhollow_desktop.widgets.rules_sheet import rules_sheet
from moonhollow_desktop.widgets.sheet import Sheet

LAST_WARNING_SECONDS = 15
WIDE = 1400
"""In a narrower window, the draft takes the room under the side panel too."""


class TableScreen(QWidget):
    left = Signal()
    model_settings_wanted = Signal()
    finished = Signal(object)

    def __init__(self, context: Context, recorder: Recorder, name: str) -> None:
        """`name` is the match's, in the library."""
        super().__init__()
        self._context = context
        self.session = session = Session(context, recorder)
        self._presenter = session.presenter
        self._words = words = session.words
        self._faces = faces_of(session.occupants, words)
        self._task: asyncio.Task[None] | None = None
        self._on_stage: Event | None = None
        self._numbers = NumberEntry(len(self._faces))
        self._asked_at = 0.0
        self._is_warned = False
        self._ticker = QTimer(self, interval=500)
        self._soundtrack = Soundtrack(context.audio, session, self)
        self.dialog: DecisionDialog | None = None
        self.sheet: Sheet | None = None

        shown, seat = self.shown, session.person_seat
        self.top = TopBar(shown.narrator, shown.board, session.generation, context.settings.speed)
        self.table = RoundTable(self._faces, seat or shown.seat or 1, words)
        self.role = RolePanel(words)
        self.composer = Composer(context, shown, seat, session.desk, name) if seat else None
        self.tips = Tips(context, words, playing=shown.seat is not None and shown.seat == seat)
        self.side = SidePanel(context, shown, self._faces, self.tips, session.desk)
        bottom = row(self.role, self.composer, spacing=10)
        bottom.setStretch(1, 1)
        self._bottom = framed(bottom, "bar", 9)
        self._grid = QGridLayout()
        self._grid.setSpacing(0)
        self._grid.setRowStretch(0, 1)
        self._grid.setColumnStretch(0, 1)
        self._grid.addWidget(self.table, 0, 0)
        self._is_wide: bool | None = None
        self.setLayout(column(self.top, self._grid, spacing=0))
        self._arrange()
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.top.viewpoint.choose(shown.viewpoint)
        self._connect()

    @property
    def shown(self) -> ShownSoFar:
        return self._presenter.shown

    def start(self) -> None:
        async def play() -> None:
            try:
                result = await self.session.run()
            except Exception as error:
                self.left.emit()
                self._context.report(error)
            else:
                if self.composer:
                    self.composer.forget_drafts()
                self.finished.emit(result)

        self._refresh()
        self._task = self._context.spawn(play())

    def stop(self) -> None:
        if self._task:
            self.blockSignals(True)
            self._presenter.blockSignals(True)
            self.session.person.blockSignals(True)
            self._context.audio.hush()
            self._task.cancel()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        self._bottom.setFixedHeight(max(148, min(220, round(self.height() * 0.19))))
        if self._is_wide != (is_wide := self.width() >= WIDE):
            self._is_wide = is_wide
            self._grid.removeWidget(self.side)
            self._grid.removeWidget(self._bottom)
            self._grid.addWidget(self.side, 0, 1, 2 if is_wide else 1, 1)
            self._grid.addWidget(self._bottom, 1, 0, 1, 1 if is_wide else 2)
        narrowest = max(276, self.side.tabs.tabBar().sizeHint().width() + 22)
        self.side.setFixedWidth(max(narrowest, min(560, round(self.width() * 0.245))))

    def focusInEvent(self, event: QFocusEvent) -> None:
        """A click on a tab or a speed must not turn the speech being typed into shortcuts."""
        is_click = event.reason() is Qt.FocusReason.MouseFocusReason
        if is_click and self.composer and self.dialog and self.dialog.ask.takes_speech:
            self.composer.box.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if self.dialog and event.text().isdecimal():
            self._type_digit(int(event.text()[-1]))
        elif self.dialog and key in ENTER_KEYS:
            self._confirm_pick()
        elif key == Qt.Key.Key_Space:
            self._advance()
        elif key == Qt.Key.Key_P:
            self.top.pause.toggle()
        elif key == Qt.Key.Key_H:
            self.role.card.toggle()
        elif key == Qt.Key.Key_T and self.composer:
            self.composer.box.setFocus()
        else:
            super().keyPressEvent(event)

    def _connect(self) -> None:
        presenter, person, top = self._presenter, self.session.person, self.top
        presenter.added.connect(self._refresh)
        presenter.staged.connect(self._stage)
        presenter.viewpoint_changed.connect(self._change_viewpoint)
        presenter.person_died.connect(self._ask_fate)
        presenter.person_nudged.connect(self._nudge)
        presenter.person_skipped.connect(self._tell_of_skip)
        presenter.waiting_changed.connect(self._show_waiting)
        self.session.desk.stuck.connect(self._ask_for_remedy)
        person.asked.connect(self._open_dialog)
        person.released.connect(self._close_dialog)
        self._ticker.timeout.connect(self._tick)
        top.pause.toggled.connect(self._run_or_pause)
        top.speed_chosen.connect(presenter.set_speed)
        top.speed_chosen.connect(lambda speed: self._context.change_settings(speed=speed))
        top.viewpoint.activated.connect(lambda: presenter.watch(top.viewpoint.value))
        top.skip.clicked.connect(presenter.skip_to_end)
        top.rules.clicked.connect(
            lambda: self._open_sheet(rules_sheet(self, self._words, self.shown.board))
        )
        top.leave.clicked.connect(self.left)
        self.table.stage.clicked.connect(self._advance)
        self.table.seat_clicked.connect(self._click_seat)
        self.table.mark_wanted.connect(self._mark)
        self.side.copilot.advised.connect(lambda: self.table.set_looks(self._look_of))
        self.side.copilot.trust_questioned.connect(
            lambda: self._open_sheet(
                ReliabilitySheet(self, self._context, self._words, self.shown.board)
            )
        )
        self.role.card.toggled.connect(self._refresh)
        if self.composer:
            composer, box = self.composer, self.composer.box
            person.take_draft = self._take_draft
            composer.speak_wanted.connect(
                lambda: self._answer_if_meant(composer.as_written, composer.take_speech)
            )
            composer.passed.connect(lambda: person.answer(None))
            box.escaped.connect(self.setFocus)
            box.digit_lent.connect(self._type_digit)
            box.number_entered.connect(self._confirm_pick)
            box.number_taken_back.connect(self._unpick)
            self.composer.self_destruct_wanted.connect(
                lambda: self._open_sheet(
                    self_destruct_sheet(self, self._words, self.session.self_destruct)
                )
            )

    def _refresh(self) -> None:
        shown, ask = self.shown, self.session.person.ask
        knowledge = shown.knowledge
        is_playing = shown.seat == self.session.person_seat is not None and not shown.is_out
        is_voting = ask is not None and ask.kind is AskKind.VOTE
        self.top.show_phase(knowledge.day, Phase.VOTE if is_voting else knowledge.phase)
        self.top.viewpoint.setVisible(not is_playing)
        self.top.skip.setVisible(not is_playing)
        self.table.set_night(knowledge.phase is Phase.NIGHT)
        self.table.set_looks(self._look_of)
        self.side.follow(shown, ask)
        self._bottom.setVisible(shown.seat is not None)
        self.role.follow(shown)
        if self.composer:
            self.composer.setVisible(is_playing)
            self.composer.follow(ask, may_self_destruct=self.session.may_self_destruct)

    def _look_of(self, seat: Seat) -> SeatLook:
        return look_of(
            seat,
            self.shown,
            is_me=seat == self.session.person_seat,
            hide_secrets=self.role.is_face_down,
            mark=self.session.marks.get(seat),
            ballot=self._on_stage if isinstance(self._on_stage, BallotCounted) else None,
            wolf_chance=self._wolf_chance(seat),
        )

    def _wolf_chance(self, seat: Seat) -> float | None:
        advice = self.side.copilot.advice
        if advice is None or (seat == advice.seat and advice.table is None):
            return None
        return advice.shown.get(seat)

    def _stage(self, event: Event | None) -> None:
        # An interrupt takes the stage a moment before the person is released from the question.
        self._on_stage, self.dialog = event, None
        props = Props(self.shown, self._faces, self.devicePixelRatioF(), self._advance)
        self._keep_focus()
        self.table.stage.show_page(page_for(event, props) if event else None)
        self.table.spotlight(seats_in(event) if event else (), event)
        self.table.set_looks(self._look_of)
        if event:
            self.tips.consider(event)

    def _keep_focus(self) -> None:
        """When a page that has the focus goes, the focus comes back to the table."""
        if (focus := self.focusWidget()) and self.table.stage.isAncestorOf(focus):
            self.setFocus()

    def _advance(self) -> None:
        if self._on_stage:
            self._presenter.advance()

    def _change_viewpoint(self) -> None:
        shown = self.shown
        self.top.viewpoint.choose(shown.viewpoint)
        self.table.seat_at_bottom(shown.seat or self.session.person_seat or 1)
        self._refresh()
        self._stage(next((e for e in reversed(shown.events) if takes_the_stage(e, shown)), None))
        self.setFocus()

    def _open_dialog(self, ask: Ask) -> None:
        self._stage(None)
        self._show_waiting(False)
        self.dialog = dialog = DecisionDialog(ask, self.shown)
        dialog.decided.connect(lambda choice: self._answer_if_meant(choice, lambda: choice))
        dialog.pick_changed.connect(self._show_picks)
        self._asked_at, self._is_warned = self.session.clock.now, False
        if self.session.limits.bind_person:
            self._ticker.start()
            self._tick()
        self.table.stage.show_page(dialog)
        self.table.spotlight(dialog.seats_to_light)
        self._show_picks()
        self._refresh()
        if self.composer and not self.sheet:
            if ask.takes_speech:
                self.composer.box.setFocus()
            elif self.composer.is_mid_sentence:
                self.composer.box.lend_digits(bool(ask.targets) or ask.kind is AskKind.BID)
            else:
                self.setFocus()

    def _doubts_of(self, move: Move) -> list[str]:
        ask, view = self.session.person.ask, self.shown.view
        return doubts(move, ask, view, self._words, self.shown.names) if ask and view else []

    def _answer_if_meant(self, move: Move, take: Callable[[], Move]) -> None:
        """`take` gives the move, once there is no going back."""
        person, ask = self.session.person, self.session.person.ask

        def answer() -> None:
            if person.is_deciding(ask):
                person.answer(take())

        if self.sheet or not person.is_deciding(ask):
            return
        if found := self._doubts_of(move):
            sheet = DoubtSheet(self, self._words, found, answer)
            self._open_sheet(sheet)
            if self.composer and isinstance(move, Speech):
                sheet.closed.connect(self.composer.box.setFocus)
        else:
            answer()

    @property
    def _is_draft_ready(self) -> bool:
        """One that is in doubt is never said unasked."""
        composer = self.composer
        return bool(composer and composer.can_speak and not self._doubts_of(composer.speech))

    def _take_draft(self) -> Speech | None:
        if not (self.composer and self._is_draft_ready):
            return None
        self._tell("table.draft_said")
        return self.composer.take_speech()

    def _click_seat(self, seat: Seat) -> None:
        if self.composer:
            self.composer.box.lend_digits(False)
        self._pick(seat)

    def _type_digit(self, digit: int) -> None:
        self._pick(self._numbers.type(digit))

    def _confirm_pick(self) -> None:
        if self.dialog:
            self.dialog.confirm_pick()

    def _unpick(self) -> None:
        self._numbers = NumberEntry(len(self._faces))
        if self.dialog:
            self.dialog.unpick()

    def _pick(self, number: int) -> None:
        if self.dialog:
            self.dialog.pick(number)

    def _show_picks(self) -> None:
        if self.dialog and self.dialog.ask.targets:
            self.table.offer_picks(self.dialog.why_not, self.dialog.picked)
            self.table.stage.refit()
            if self.dialog.picked and not (self.composer and self.composer.box.has_lent_digits):
                self.setFocus()

    def _close_dialog(self) -> None:
        self.dialog = None
        self._ticker.stop()
        if self.composer:
            self.composer.box.lend_digits(False)
        if not self._on_stage:
            self._stage(None)
        self.table.offer_picks(None)
        self._show_waiting(True)
        self._refresh()
        if self.composer and not self.sheet and not self.composer.is_mid_sentence:
            self.setFocus()

    def _tick(self) -> None:
        if self.dialog:
            limits, spent = self.session.limits, self.session.clock.now - self._asked_at
            self.dialog.show_time(limits.skip - spent, urgent=spent >= limits.nudge)
            is_nudge_old = limits.skip - limits.nudge > 2 * LAST_WARNING_SECONDS
            if is_nudge_old and limits.skip - spent <= LAST_WARNING_SECONDS and not self._is_warned:
                self._is_warned = True
                self._nudge()

    def _nudge(self) -> None:
        left = self._asked_at + self.session.limits.skip - self.session.clock.now
        key = "table.nudge.draft" if self._is_draft_ready else "table.nudge.pass"
        self._context.notice.emit(self._words(key, seconds=max(1, ceil(left))))
        QApplication.alert(self.window())

    def _show_waiting(self, waiting: bool) -> None:
        """Never for whom, which could betray a role."""
        self.top.waiting.setVisible(waiting and self.session.has_models and not self.dialog)

    def _ask_for_remedy(self, reason: InputError) -> None:
        if self.sheet:
            self.sheet.dismiss()
        sheet = PauseSheet(self, self._words, reason, self._context.settings)
        sheet.chosen.connect(self.session.desk.put_right)
        sheet.settings_wanted.connect(self.model_settings_wanted)
        self._open_sheet(sheet)

    def _ask_fate(self) -> None:
        def see_everything() -> None:
            self._presenter.watch("god")
            self._presenter.advance()

        self._stage(None)
        presenter = self._presenter
        dialog = FateDialog(self.shown, presenter.advance, see_everything, presenter.skip_to_end)
        self.table.stage.show_page(dialog)

    def _mark(self, seat: Seat) -> None:
        def save(mark: Marked) -> None:
            self.session.mark(mark)
            self._refresh()

        sheet = MarkSheet(
            self, self.shown, self.session.marks.get(seat, Marked(seat, None, "")), save
        )
        self._open_sheet(sheet, sheet.guess)

    def _open_sheet(self, sheet: Sheet, focus: QWidget | None = None) -> None:
        """The match waits while a sheet covers it."""

        def closed() -> None:
            self.sheet = None
            self._run_or_pause()

        self.sheet = sheet
        sheet.closed.connect(closed)
        sheet.open(focus)
        self._run_or_pause()

    def _run_or_pause(self) -> None:
        if self.sheet or self.top.pause.isChecked():
            self.session.clock.pause()
            self._context.audio.hush()
        else:
            self.session.clock.resume()

    def _tell_of_skip(self) -> None:
        self._tell(
            "table.draft_kept" if self.composer and self.composer.can_speak else "table.skipped"
        )

    def _tell(self, key: str) -> None:
        self._context.notice.emit(self._words(key))
