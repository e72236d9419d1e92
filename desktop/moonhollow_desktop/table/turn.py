"""The person's turn: the dialog for the open ask, picks, doubts, and the clock's warnings."""

from collections.abc import Callable
from math import ceil

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication

from moonhollow.rules.answers import Move
from moonhollow.rules.asks import Ask, AskKind
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Speech
from moonhollow.showing.captions import shortened
from moonhollow.talk.addressing import addressed_by
from moonhollow.talk.doubts import doubts
from moonhollow_desktop.table.client import TableClient
from moonhollow_desktop.table.composer import Composer
from moonhollow_desktop.table.decisions import DecisionDialog, RemarkPrompt
from moonhollow_desktop.table.round_table import RoundTable
from moonhollow_desktop.table.sheets import DoubtSheet, SheetHolder

LAST_WARNING_SECONDS = 15
TOGETHER_SECONDS = 0.9
"""Digits typed this close together are one number: 1 and then 2 is seat 12."""


class PersonsTurn(QObject):
    notice = Signal(str)
    seat_chosen = Signal(int)
    """A portrait was clicked, or its number typed, while no target was being picked."""

    def __init__(
        self, client: TableClient, table: RoundTable, composer: Composer, sheets: SheetHolder
    ) -> None:
        super().__init__(sheets.screen)
        self.dialog: DecisionDialog | None = None
        self._client = client
        self._table = table
        self._composer = composer
        self._sheets = sheets
        self._screen = sheets.screen
        self._asked_at = 0.0
        self._is_warned = False
        self._ticker = QTimer(self, interval=500)
        self._number = 0
        self._typing = QTimer(self, singleShot=True, interval=round(TOGETHER_SECONDS * 1000))

        self._ticker.timeout.connect(self._tick)
        client.reminded.connect(self._remind)
        client.time_up.connect(self._run_out_of_time)
        table.seat_clicked.connect(self._click_seat)
        composer.speak_wanted.connect(self._speak)
        composer.passed.connect(lambda: client.answer(client.feed.ask, None))
        composer.box.digit_lent.connect(self.type_digit)
        composer.box.number_entered.connect(self.confirm_pick)
        composer.box.number_taken_back.connect(self._unpick)

    def begin(self, ask: Ask) -> None:
        floor, shown = self._composer.floor, self._client.shown
        was_queued = floor.take(ask)
        remarks = floor.to_show() if floor.is_mine else []
        is_prompt = remarks or floor.is_last_call
        self.dialog = dialog = self._prompt(ask) if is_prompt else DecisionDialog(ask, shown)
        dialog.decided.connect(lambda choice: self._answer_if_meant(choice, lambda: choice))
        dialog.pick_changed.connect(self._show_picks)
        self._asked_at, self._is_warned = self._client.clock.now, False
        if self._client.limits.bind_people:
            self._ticker.start()
            self._tick()
        if remarks and self._table.is_low:
            self._composer.host_prompt(dialog)
        else:
            self._table.stage.show_page(dialog)
        self._table.show_remarks(remarks, shown)
        self._table.spotlight(dialog.seats_to_light)
        self._show_picks()
        if self._sheets.sheet:
            return
        if ask.takes_speech:
            self._composer.box.setFocus()
            if was_queued and self._composer.can_speak:
                self._speak()
        elif self._composer.is_mid_sentence:
            self._composer.box.lend_digits(bool(ask.pickable) or ask.kind is AskKind.BID)
        else:
            self._screen.setFocus()

    def end(self) -> None:
        self.dialog = None
        self._composer.host_prompt(None)
        self._ticker.stop()
        self._composer.box.lend_digits(False)
        self._table.offer_picks(None)
        if not (self._sheets.sheet or self._composer.is_mid_sentence):
            (self._composer.box if self._composer.floor.is_open else self._screen).setFocus()

    def type_digit(self, digit: int) -> None:
        joined = self._number * 10 + digit
        follows_on = self._typing.isActive() and joined <= len(self._table.seats)
        self._number = joined if follows_on else digit
        self._typing.start()
        if self.dialog and not self.dialog.ask.takes_speech:
            self.dialog.pick(self._number, in_place_of_last=follows_on)
        elif self._number in self._table.seats:
            self.seat_chosen.emit(self._number)

    def confirm_pick(self) -> None:
        if self.dialog:
            self.dialog.confirm_pick()

    def _click_seat(self, seat: Seat) -> None:
        self._composer.box.lend_digits(False)
        if self.dialog and self.dialog.ask.pickable:
            self.dialog.pick(seat)
        else:
            self.seat_chosen.emit(seat)

    def _prompt(self, ask: Ask) -> RemarkPrompt:
        """It says why the floor is the person's."""
        floor, shown, words = self._composer.floor, self._client.shown, self._client.words
        title, way_out = words("decisions.remark.title"), words("decisions.remark.pass")
        waiting = {spoke.seat: addressed_by(spoke)[ask.seat] for spoke in floor.to_answer}
        if floor.is_last_call:
            title, way_out = words("decisions.remark.last_call"), self._composer.move_on.text()
        elif len(waiting) > 1:
            title = words("decisions.remark.several", count=len(waiting))
        elif waiting:
            seat, address = waiting.popitem()
            title = words(
                f"decisions.remark.{address}", seat=shortened(shown.narrator.seat(seat), 18)
            )
        return RemarkPrompt(ask, shown, title, way_out)

    def _speak(self) -> None:
        self._answer_if_meant(self._composer.as_written, self._composer.take_speech)

    def _unpick(self) -> None:
        self._typing.stop()
        if self.dialog:
            self.dialog.unpick()

    def _show_picks(self) -> None:
        if self.dialog and self.dialog.ask.pickable:
            self._table.offer_picks(self.dialog.question.why_not, self.dialog.picked)
            self._table.stage.refit()
            if self.dialog.picked and not self._composer.box.has_lent_digits:
                self._screen.setFocus()

    def _doubts_of(self, move: Move) -> list[str]:
        ask, shown = self._client.feed.ask, self._client.shown
        view = shown.view
        return doubts(move, ask, view, shown.words, shown.names) if ask and view else []

    def _answer_if_meant(self, move: Move, take: Callable[[], Move]) -> None:
        """`take` gives the move, once there is no going back."""
        feed, ask = self._client.feed, self._client.feed.ask

        def answer() -> None:
            if feed.awaits(ask):
                self._client.answer(ask, take())

        if self._sheets.sheet or not feed.awaits(ask):
            return
        if found := self._doubts_of(move):
            sheet = DoubtSheet(self._screen, self._client.words, found, answer)
            self._sheets.open(sheet)
            if isinstance(move, Speech):
                sheet.closed.connect(self._composer.box.setFocus)
        else:
            answer()

    @property
    def _is_draft_ready(self) -> bool:
        """One that is in doubt is never said unasked."""
        return self._composer.can_speak and not self._doubts_of(self._composer.speech)

    def _tick(self) -> None:
        if self.dialog:
            limits, spent = self._client.limits, self._client.clock.now - self._asked_at
            self.dialog.show_time(limits.skip - spent, urgent=spent >= limits.nudge)
            is_reminder_old = limits.skip - limits.nudge > 2 * LAST_WARNING_SECONDS
            if (
                is_reminder_old
                and limits.skip - spent <= LAST_WARNING_SECONDS
                and not self._is_warned
            ):
                self._is_warned = True
                self._remind()

    def _remind(self) -> None:
        left = self._asked_at + self._client.limits.skip - self._client.clock.now
        key = "table.nudge.draft" if self._is_draft_ready else "table.nudge.pass"
        self.notice.emit(self._client.words(key, seconds=max(1, ceil(left))))
        QApplication.alert(self._screen.window())

    def _run_out_of_time(self) -> None:
        key = "table.draft_kept" if self._composer.can_speak else "table.skipped"
        if self._is_draft_ready:
            key = "table.draft_said"
            self._client.answer(self._client.feed.ask, self._composer.take_speech())
        self.notice.emit(self._client.words(key))
