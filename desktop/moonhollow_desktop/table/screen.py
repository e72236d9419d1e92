"""The table screen: it lays out the parts, and keeps them in step with the feed."""

import asyncio
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent, QResizeEvent, QShortcut
from PySide6.QtWidgets import QApplication, QWidget

from moonhollow.journey.evenings import GUIDED, evening_of
from moonhollow.match.pacing import takes_the_stage
from moonhollow.records.entries import Marked
from moonhollow.records.recorder import Recorder
from moonhollow.rules.asks import Act, Ask, AskKind
from moonhollow.rules.events import (
    BallotCounted,
    DayBroke,
    Event,
    Exiled,
    NightFell,
    Spoke,
    WolfSpoke,
)
from moonhollow.rules.knowledge import Phase
from moonhollow.rules.seats import Seat
from moonhollow.showing.captions import faces_of
from moonhollow.showing.seat_look import SeatLook, seat_look_for
from moonhollow.showing.shown import ShownSoFar
from moonhollow.text.errors import InputError
from moonhollow_desktop.context import Context
from moonhollow_desktop.copilot.reliability import ReliabilitySheet
from moonhollow_desktop.saying.buttons import SeatActions
from moonhollow_desktop.sound.cues import SoundCue
from moonhollow_desktop.table.agents import AgentsSheet
from moonhollow_desktop.table.brief import Brief
from moonhollow_desktop.table.client import TableClient
from moonhollow_desktop.table.composer import Composer
from moonhollow_desktop.table.decisions import DecisionDialog, FateDialog
from moonhollow_desktop.table.greetings import Greetings
from moonhollow_desktop.table.guess_bar import GuessBar
from moonhollow_desktop.table.guide import Guide
from moonhollow_desktop.table.models import PauseSheet
from moonhollow_desktop.table.portrait_talk import PortraitTalk
from moonhollow_desktop.table.role_panel import RolePanel
from moonhollow_desktop.table.round_table import RoundTable
from moonhollow_desktop.table.sheets import MarkSheet, SheetHolder, interrupt_sheet
from moonhollow_desktop.table.side_panel import SidePanel
from moonhollow_desktop.table.top_bar import TopBar
from moonhollow_desktop.table.turn import PersonsTurn
from moonhollow_desktop.widgets.basics import ENTER_KEYS, column, row
from moonhollow_desktop.widgets.containers import framed, grid
from moonhollow_desktop.widgets.reader import Reader
from moonhollow_desktop.widgets.rules_sheet import rules_sheet
from moonhollow_desktop.widgets.sheet import Sheet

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
        self.client = client = TableClient(context, recorder, name)
        self._feed = client.feed
        self._words = words = client.words
        faces = faces_of(client.header.occupants, words)
        self._task: asyncio.Task[None] | None = None
        self._on_stage: Event | None = None
        self._sheets = SheetHolder(self)

        shown, seat = self.shown, client.seat
        self.top = TopBar(context, shown.narrator, shown.board)
        self.table = RoundTable(faces, seat or shown.seat or 1, words)
        self.role = RolePanel(words)
        self.composer = Composer(context, client, seat, name) if seat else None
        self.seat_actions = SeatActions(self.table, words)
        self._turn = self.composer and PersonsTurn(client, self.table, self.composer, self._sheets)
        self.side = SidePanel(context, shown, faces, client)
        self.tips = self.side.tips
        self._portraits = PortraitTalk(self.table, self.side, self.seat_actions, self.composer)
        self.guess_bar = GuessBar(client)
        bottom = row(self.role, self.guess_bar, self.composer, spacing=10, grow=[0, 1, 1])
        self._bottom = framed(bottom, "bar", 9)
        self._grid = grid([[self.table]], 0, 0, grow=[1])
        self._grid.setRowStretch(0, 1)
        self._is_wide: bool | None = None
        self.setLayout(column(self.top, self._grid, spacing=0))
        self._arrange()
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.top.viewpoint.choose(shown.viewpoint)
        self.top.agents.setVisible(bool(client.agents.tokens))
        self._name_opponents()
        # First, so that the draft is in sight by the time that it is given the focus.
        self.guide = self._guide() if evening_of(client.header) is GUIDED else None
        self._connect()
        self.greetings = None if self.guide else Greetings(context, client, self.table)
        self.brief = None
        if Brief.is_due(client) and not self.guide:
            self.brief = Brief(context, client, self._sheets)
            self.side.head_with(self.brief)

    @property
    def shown(self) -> ShownSoFar:
        return self.client.shown

    @property
    def dialog(self) -> DecisionDialog | None:
        return self._turn.dialog if self._turn else None

    @property
    def sheet(self) -> Sheet | None:
        return self._sheets.sheet

    def start(self) -> None:
        async def play() -> None:
            try:
                result = await self.client.run()
            except Exception as error:
                self.left.emit()
                self._context.report(error)
            else:
                if self.composer:
                    self.composer.forget_drafts()
                self.finished.emit(result)

        self._refresh()
        self._task = self._context.spawn(play())
        if self.client.agents.tokens:
            self._invite_agents()
        if self.brief:
            self.brief.begin()

    def stop(self) -> None:
        if self._task:
            self.blockSignals(True)
            self.client.blockSignals(True)
            self._context.audio.stop_speaking()
            self._task.cancel()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.seat_actions.put_away()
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
        if event.reason() is Qt.FocusReason.MouseFocusReason:
            self._rest_focus()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.seat_actions.put_away()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        is_in_the_log = isinstance(self.focusWidget(), Reader)
        if is_in_the_log and event.text().isalpha() and self._is_writing_time:
            self._rest_focus()
            QApplication.sendEvent(self.focusWidget(), event)
        elif self._turn and event.text().isdecimal():
            self._turn.type_digit(int(event.text()[-1]))
        elif key in ENTER_KEYS and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            if self.composer:
                self.composer.floor.move_on()
        elif self.dialog and key in ENTER_KEYS:
            self.dialog.confirm_pick()
        elif self.guess_bar.isVisible() and key in ENTER_KEYS:
            self.guess_bar.confirm.click()
        elif key == Qt.Key.Key_Space:
            self._advance()
        elif key == Qt.Key.Key_P:
            self.top.pause.toggle()
        elif key == Qt.Key.Key_B:
            self.side.toggle_board()
        elif key == Qt.Key.Key_C and not event.modifiers():
            self.side.toggle_advice()
        elif key == Qt.Key.Key_Escape and self.seat_actions.seat:
            self.seat_actions.put_away()
        elif key == Qt.Key.Key_H:
            self.role.card.toggle()
        elif key == Qt.Key.Key_T and self.composer:
            self.composer.box.setFocus()
        else:
            super().keyPressEvent(event)

    def _connect(self) -> None:
        client, feed, top, words = self.client, self._feed, self.top, self._words
        sheets, board = self._sheets, self.shown.board
        client.staged.connect(self._accompany)
        self._context.audio.speaking.connect(self._wait_for_voice)
        client.added.connect(self._refresh)
        client.staged.connect(self._stage)
        client.viewpoint_changed.connect(self._change_viewpoint)
        client.went_out.connect(self._ask_fate)
        client.waiting_changed.connect(self._show_waiting)
        client.asked.connect(self._begin_turn)
        client.released.connect(self._end_turn)
        client.models.stuck.connect(self._ask_for_remedy)
        self._sheets.changed.connect(self._run_or_pause)
        top.pause.toggled.connect(self._run_or_pause)
        top.speed_chosen.connect(feed.set_speed)
        top.speed_chosen.connect(lambda speed: self._context.change_settings(speed=speed))
        top.viewpoint.activated.connect(lambda: feed.watch(top.viewpoint.value))
        top.skip.clicked.connect(lambda: feed.skip_to_end())
        top.agents.clicked.connect(self._invite_agents)
        top.rules.clicked.connect(lambda: sheets.open(rules_sheet(self, words, board)))
        top.leave.clicked.connect(self.left)
        self.table.stage.clicked.connect(self._advance)
        self.table.mark_wanted.connect(self._mark)
        self.side.copilot.advised.connect(self._show_advice)
        self.tips.told.connect(self._name_opponents)
        self.side.copilot.trust_questioned.connect(
            lambda: sheets.open(ReliabilitySheet(self, self._context, words, board))
        )
        self.role.card.toggled.connect(self._refresh)
        QShortcut(QKeySequence("Ctrl+B"), self, self.side.toggle_board)
        QShortcut(QKeySequence("F1"), self, self.side.toggle_advice)
        if self.composer and self._turn:
            self._connect_person(self.composer, self._turn)
        else:
            self.table.seat_clicked.connect(self._portraits.look_into)

    def _connect_person(self, composer: Composer, turn: PersonsTurn) -> None:
        actions = self.seat_actions
        turn.notice.connect(self._context.notice)
        turn.seat_chosen.connect(self._choose_seat)
        composer.box.escaped.connect(actions.put_away)
        composer.box.escaped.connect(self.setFocus)
        composer.box.spaced.connect(self._advance)
        composer.interrupt_wanted.connect(self._confirm_interrupt)
        composer.floor.opened.connect(self._offer_the_draft)
        self._sheets.changed.connect(self._offer_the_draft)
        composer.floor.changed.connect(lambda: self.table.set_looks(self._look_of))
        actions.closed.connect(self._leave_actions)
        for buttons in (actions, composer.sayings):
            buttons.choosing.connect(partial(self.client.hold_stage, "menu"))

    def _refresh(self) -> None:
        shown, ask = self.shown, self._feed.ask
        knowledge = shown.knowledge
        is_playing = shown.seat == self.client.seat is not None and not shown.is_out
        is_voting = ask is not None and ask.kind is AskKind.VOTE
        phase = Phase.VOTE if is_voting else knowledge.phase
        self.top.show_phase(knowledge.day, phase, is_floor_open=shown.is_floor_open)
        self.top.viewpoint.setVisible(not is_playing)
        self.top.skip.setVisible(not is_playing)
        self.top.fit()
        self.table.set_night(knowledge.phase is Phase.NIGHT)
        self.table.set_looks(self._look_of)
        self.side.follow(shown, ask)
        self.guess_bar.follow()
        self._bottom.setVisible(shown.seat is not None or self.guess_bar.riddle is not None)
        self.role.follow(shown)
        if self.composer:
            self.composer.setVisible(
                is_playing and not (self.guide and self.guide.keeps_back("draft"))
            )
            self.composer.follow(ask, self._feed.interrupts)

    def _choose_seat(self, seat: Seat) -> None:
        (self.guess_bar.pick if self.guess_bar.offers(seat) else self._portraits.look_into)(seat)

    def _guide(self) -> Guide:
        parts: dict[str, Sequence[QWidget]] = {
            "seat": [self.table.seats[self.client.seat or 1]],
            "card": [self.role.card, self.role.facts],
            "stage": [self.table.stage],
            "draft": [*filter(None, [self.composer])],
            "tabs": [self.side.tabs],
            "pace": self.top.speeds.buttons(),
        }
        guide = Guide(self._context, self.client, self, parts)
        self.side.head_with(guide)
        return guide

    def _name_opponents(self) -> None:
        is_explained = "generation" in self._context.settings.tips_seen
        self.top.opponents.setText(self.client.opponents(with_generation=is_explained))
        self.top.fit()

    def _show_advice(self) -> None:
        if self.side.copilot.advice:
            self._feed.note_advice()
            self.tips.offer("chance")
        self.table.set_looks(self._look_of)

    def _look_of(self, seat: Seat) -> SeatLook:
        is_me, advice = seat == self.client.seat, self.side.copilot.advice
        return seat_look_for(
            seat,
            self.shown,
            is_me=is_me,
            has_hand_up=is_me and self._feed.hand.is_up,
            hide_secrets=self.role.is_face_down,
            mark=self.client.marks.get(seat),
            ballot=self._on_stage if isinstance(self._on_stage, BallotCounted) else None,
            wolf_chance=self._wolf_chance(seat),
            is_tables_view=advice is not None and advice.table is not None,
        )

    def _wolf_chance(self, seat: Seat) -> float | None:
        advice = self.side.copilot.advice
        if advice is None or (seat == advice.seat and advice.table is None):
            return None
        return advice.shown.get(seat)

    def _stage(self, event: Event | None) -> None:
        if self._turn and self.dialog:  # An interrupt has cut the question short.
            self._turn.end()
        self._on_stage = event
        if self.table.stage_has_focus:
            self._rest_focus()  # The page that has it is about to go.
        self.table.stage_event(event, self.shown)
        if not event and self.composer and self.composer.floor.is_open:
            self.table.show_remarks(self.shown.remarks, self.shown)
        if isinstance(event, NightFell | DayBroke):
            self.seat_actions.put_away()
        self.seat_actions.raise_()
        self.table.set_looks(self._look_of)
        if event and not self.guide:
            self.tips.consider(event)
        if isinstance(event, Exiled) and self.client.generation is not None:
            self.tips.offer("generation")

    def _accompany(self, event: Event) -> None:
        """Play its sound, and read out anyone else's speech."""
        audio, client = self._context.audio, self.client
        audio.stop_speaking()
        audio.accompany(event)
        if isinstance(event, Spoke | WolfSpoke) and event.seat != client.seat:
            character = client.header.occupants[event.seat - 1].character or str(event.seat)
            audio.speak(event.speech.text, character, self._words.language)

    def _wait_for_voice(self, is_speaking: bool) -> None:
        self.client.hold_stage("voice", is_speaking)

    def _leave_actions(self) -> None:
        if (focus := self.focusWidget()) and self.seat_actions.isAncestorOf(focus):
            self._rest_focus()

    def _offer_the_draft(self) -> None:
        """An open floor is cut into by typing, so the keys go to the draft."""
        if self.hasFocus():
            self._rest_focus()

    @property
    def _is_writing_time(self) -> bool:
        is_my_speech = self.dialog is not None and self.dialog.ask.takes_speech
        return self.composer is not None and (is_my_speech or self.composer.floor.is_open)

    def _rest_focus(self) -> None:
        (self.composer.box if self.composer and self._is_writing_time else self).setFocus()

    def _advance(self) -> None:
        if self._on_stage:
            self._feed.advance()

    def _change_viewpoint(self) -> None:
        shown = self.shown
        self.top.viewpoint.choose(shown.viewpoint)
        self.table.seat_at_bottom(shown.seat or self.client.seat or 1)
        self._refresh()
        staged = (e for e in reversed(shown.events) if takes_the_stage(e, shown.viewpoint))
        self._stage(next(staged, None))
        self.setFocus()

    def _begin_turn(self, ask: Ask) -> None:
        self._context.audio.accompany_ask(ask)
        self._context.audio.stop_speaking()
        if not (self.composer and self.composer.floor.is_queued):
            self._context.audio.play(SoundCue.TURN)
        if not ask.takes_speech:
            self.seat_actions.put_away()
        self._refresh()
        self._stage(None)
        self._show_waiting(False)
        if self._turn:
            self._turn.begin(ask)
        self.seat_actions.raise_()

    def _end_turn(self) -> None:
        if self._turn:
            self._turn.end()
        if not self._on_stage:
            self._stage(None)
        self._show_waiting(True)
        self._refresh()

    def _show_waiting(self, waiting: bool) -> None:
        """Never for whom, which could betray a role."""
        self.top.waiting.setVisible(waiting and self.client.has_slow_seats and not self.dialog)

    def _confirm_interrupt(self, act: Act) -> None:
        confirm = partial(self._feed.interrupt, act)
        self._sheets.open(interrupt_sheet(self, self.shown, act, confirm))

    def _invite_agents(self) -> None:
        self._sheets.open(AgentsSheet(self, self.client.agents, self.shown.narrator))

    def _ask_for_remedy(self, reason: InputError) -> None:
        sheet = PauseSheet(self, self._words, reason, self._context.settings)
        sheet.chosen.connect(self.client.models.put_right)
        sheet.settings_wanted.connect(self.model_settings_wanted)
        self._sheets.open(sheet)

    def _ask_fate(self) -> None:
        self.seat_actions.put_away()
        self._stage(None)
        may_guess = self.guess_bar.riddle is not None
        self.table.stage.show_page(FateDialog(self._words, self._feed, may_guess=may_guess))

    def _mark(self, seat: Seat) -> None:
        def save(mark: Marked) -> None:
            self.client.mark(mark)
            self._refresh()

        mark = self.client.marks.get(seat, Marked(seat, None, ""))
        self._sheets.open(MarkSheet(self, self.shown, mark, save))

    def _run_or_pause(self) -> None:
        """The match waits while a sheet covers it."""
        if self.sheet or self.top.pause.isChecked():
            self.client.clock.pause()
            self._context.audio.stop_speaking()
        else:
            self.client.clock.resume()
