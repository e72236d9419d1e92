"""The window while friends play: a screen that the room can share. It has only the public feed."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from moonhollow.match import feed as fed
from moonhollow.match.lockstep import HUSH, Timer
from moonhollow.party.match import PartyMatch
from moonhollow.party.party import Party
from moonhollow.rules import events as ev
from moonhollow.rules.asks import SPEECH_KINDS
from moonhollow.rules.seats import Seat
from moonhollow.showing.captions import countdown, faces_of
from moonhollow.showing.seat_look import SeatLook, seat_look_for
from moonhollow.showing.shown import ShownSoFar
from moonhollow.text.errors import explain
from moonhollow_desktop import theme
from moonhollow_desktop.context import Context, words_in
from moonhollow_desktop.friends.guests import GuestList, Invitation
from moonhollow_desktop.table.log_panel import LogPanel
from moonhollow_desktop.table.round_table import RoundTable
from moonhollow_desktop.table.stage import Page
from moonhollow_desktop.widgets.basics import Button, Label, Remark, column, heading, row
from moonhollow_desktop.widgets.containers import framed
from moonhollow_desktop.widgets.emblems import emblem
from moonhollow_desktop.widgets.sheet import Confirmation, reading_sheet

REFEREE = "referee"
"""In place of a character, for the choice of a voice."""


class SharedTable(QWidget):
    back = Signal()
    shown: ShownSoFar

    def __init__(self, context: Context, party: Party, match: PartyMatch) -> None:
        super().__init__()
        self.match = match
        self._context, self._party, self._session = context, party, match.session
        self._words = words = words_in(match.header.language)
        self._on_stage: ev.Event | None = None
        self._timer: Timer | None = None
        self._is_live = False
        self._guests: tuple[Invitation | GuestList, ...] = ()
        self.table = RoundTable(faces_of(match.header.occupants, words), 1, words)
        self.log = LogPanel(words)
        self.phase, self.clock = heading("", 19), Label("", theme.GOLD, 22, bold=True)
        self.news = Remark()
        self.pause = Button(words("table.pause"), self._toggle_pause, "quiet")
        self.people = Button(words("friends.people"), self._show_guests, "quiet")
        self.end = Button(words("page.more.end"), self._ask_to_end, "quiet")
        self.carry_on = Button(words("page.link.carry_on"), party.carry_on, "primary")
        self.again = Button(words("page.result.again"), self._deal_again, "primary")
        self.lobby = Button(words("page.result.lobby"), party.to_lobby)
        self.leave = Button(words("table.leave"), self.back.emit, "quiet")
        buttons = (
            self.carry_on,
            self.again,
            self.lobby,
            self.pause,
            self.people,
            self.end,
            self.leave,
        )
        logo = emblem(self, "logo", theme.GOLD, 28)
        top = framed(row(logo, self.phase, None, self.clock, None, *buttons), "bar", (14, 0, 8, 0))
        top.setFixedHeight(52)
        side = framed(column(self.log, self.news), "panel", (14, 8, 8, 10))
        self.setLayout(column(top, row(self.table, side, spacing=0, grow=[3, 1]), spacing=0))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

        self._session.open_feed(None, self._take)
        self._is_live = True
        self.table.stage.clicked.connect(self._advance)
        context.audio.speaking.connect(self._wait_for_voice)
        ticker = QTimer(self, interval=250)
        ticker.timeout.connect(self._tick)
        ticker.start()

    def stop(self) -> None:
        self._is_live = False
        self._session.linger(False)
        self._context.audio.stop_speaking()

    def refresh(self) -> None:
        party, match, words = self._party, self.match, self._words
        is_playing = not (match.is_over or party.trouble)
        self.phase.setText(match.phase_in(words.language))
        self.pause.setText(words("table.resume" if self._session.clock.paused else "table.pause"))
        self.pause.setVisible(is_playing)
        self.end.setVisible(not match.is_over)
        self.carry_on.setVisible(party.trouble is not None)
        self.again.setVisible(match.is_over)
        self.lobby.setVisible(match.is_over)
        minded = party.minded_seats if is_playing else []
        self.news.say(
            words("friends.minded", seats=self.shown.narrator.seats(minded)) if minded else ""
        )
        if party.trouble:
            self.news.say(explain(party.trouble, words), theme.RED)
        if self._session.timer != self._timer:
            self._timer = self._session.timer
            self._show_timer()
        self._draw()
        for part in self._guests:
            part.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._advance()
        elif event.key() == Qt.Key.Key_P:
            self._toggle_pause()
        else:
            super().keyPressEvent(event)

    def _take(self, item: fed.FeedItem) -> None:
        header = self.match.header
        if isinstance(item, fed.Joined):
            self.shown = ShownSoFar(
                header.setup.board, header.names, self._words, "public", item.events
            )
        elif isinstance(item, fed.Happened):
            self.shown.offer(item.event)
            if self._is_live and item.takes_the_stage:
                self._on_stage = item.event
                self.table.stage_event(item.event, self.shown)
                if isinstance(
                    item.event, ev.RoleCalled | ev.MatchEnded
                ):  # These cannot be hurried.
                    for next_button in self.table.stage.findChildren(Button):
                        next_button.hide()
                self._accompany(item.event)

    def _accompany(self, event: ev.Event) -> None:
        """What a person has said aloud is not read out again."""
        audio, occupants = self._context.audio, self.match.header.occupants
        is_aloud = self._party.options.is_aloud
        audio.stop_speaking()
        audio.accompany(event)
        if isinstance(event, ev.Spoke):
            speaking = {*self.match.header.people}.difference(self._party.minded_seats)
            if not (is_aloud and event.seat in speaking):
                self._say(event.speech.text, occupants[event.seat - 1].character or REFEREE)
        elif is_aloud and not isinstance(event, ev.BallotCounted):
            text = self.shown.narrator.tell(event)
            is_dusk = isinstance(event, ev.NightFell)
            self._say(f"{text}\n{self._words('page.timer.hush')}" if is_dusk else text)

    def _show_timer(self) -> None:
        """What the table is waiting for takes the stage, unless it is a call in the night."""
        words, kind = self._words, self._timer.kind if self._timer else ""
        has_words = f"page.timer.{kind}" in words.entries("page")
        speakers = self.shown.knowledge.yet_to_speak[:1] if kind in SPEECH_KINDS else ()
        if not (has_words or speakers):
            return
        seat = self.shown.narrator.seats(speakers)
        text = words(f"page.timer.{kind if has_words else 'speaker'}", seat=seat)
        page = Page()
        page.hold(column(Label(text, pixels=20, wrap=True, centred=True)), text)
        self._on_stage = None
        self.table.stage_event(None, self.shown)
        self.table.stage.show_page(page)
        self.table.spotlight(() if has_words else speakers)
        if self._party.options.is_aloud:
            self._say(text)

    def _say(self, text: str, character: str = REFEREE) -> None:
        self._context.audio.speak(text, character, self._words.language)

    def _draw(self) -> None:
        self.table.set_night(self.match.is_night)
        self.table.set_looks(self._look_of)
        self.log.follow(self.shown)
        self._tick()

    def _look_of(self, seat: Seat) -> SeatLook:
        ballot = self._on_stage if isinstance(self._on_stage, ev.BallotCounted) else None
        return seat_look_for(
            seat, self.shown, is_me=False, ballot=ballot, wolf_chance=None, is_tables_view=False
        )

    def _tick(self) -> None:
        timer = self._session.timer
        if timer is None or timer.kind == HUSH:
            self.clock.setText("")
        else:
            self.clock.setText(countdown(timer.ends - self._session.clock.now))

    def _wait_for_voice(self, is_speaking: bool) -> None:
        self._session.linger(is_speaking and self._is_live)

    def _advance(self) -> None:
        self._session.advance()

    def _toggle_pause(self) -> None:
        with self._context.reporting():
            self._party.pause(is_paused=not self._party.is_paused)

    def _deal_again(self) -> None:
        with self._context.reporting():
            self._party.start()

    def _ask_to_end(self) -> None:
        def end() -> None:
            with self._context.reporting():
                self._party.to_lobby()

        Confirmation(self, self._words, "friends.ending", end).open()

    def _show_guests(self) -> None:
        self._guests = Invitation(self._context, self._party), GuestList(self._context, self._party)
        title, body = self._words("friends.people"), row(*self._guests, spacing=20, grow=[1, 1])
        sheet = reading_sheet(self, self._words, title, body, 680)
        sheet.closed.connect(lambda: setattr(self, "_guests", ()))
        self.refresh()
        sheet.open()
