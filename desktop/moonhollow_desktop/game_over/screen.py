"""The Game over screen: every role, why it ended, how the person played, and the whole story."""

import asyncio
from collections.abc import Callable, Iterator, Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QPixmap, QResizeEvent
from PySide6.QtWidgets import QLayout, QWidget

from moonhollow.journey.evenings import Evening, evening_of, goals_met
from moonhollow.match.spending import Spent, spent_by_seat, total_spent
from moonhollow.records.entries import Header, MatchRecord
from moonhollow.rules.boards import Board, Role
from moonhollow.rules.events import MatchEnded, Winner
from moonhollow.rules.seats import Seat, Side
from moonhollow.showing.captions import Face, faces_of
from moonhollow.showing.emblems import ROLE_COLOURS
from moonhollow.showing.shown import ShownSoFar
from moonhollow.talk.recap import recap_points
from moonhollow.text.catalogue import Words
from moonhollow_desktop import theme
from moonhollow_desktop.academy.learned_panel import LearnedPanel
from moonhollow_desktop.art.cards import role_card
from moonhollow_desktop.art.portraits import portrait
from moonhollow_desktop.context import Context, words_in
from moonhollow_desktop.game_over.banter import STRIP, Banter
from moonhollow_desktop.game_over.evening_panel import evening_panel
from moonhollow_desktop.game_over.performance_panel import PerformancePanel
from moonhollow_desktop.record.keeper import Appraisal
from moonhollow_desktop.table.log_panel import LogPanel
from moonhollow_desktop.widgets.backdrop import Backdrop
from moonhollow_desktop.widgets.basics import Button, Label, column, heading, picture, row
from moonhollow_desktop.widgets.containers import card, framed, tabs
from moonhollow_desktop.widgets.reader import Reader

FACE = 54
LOW, TALL = 700, 840
_VERDICT_COLOURS = {
    Winner.WOLVES: theme.RED,
    Winner.LOVERS: theme.PINK,
    Winner.JESTER: theme.VIOLET,
}


def pictures_for(header: Header, ratio: float) -> Iterator[Callable[[], object]]:
    """Whatever the end may be, so that they can be painted during the match."""
    words, board = words_in(header.language), header.setup.board
    for role in set(board.roles):
        yield partial(_card, role, board, words, ratio)
    for face in faces_of(header.occupants, words).values():
        for out in (False, True):
            yield partial(portrait, face.character, FACE, ratio, out=out)


def _card(role: Role, board: Board, words: Words, ratio: float) -> QPixmap:
    return role_card(role, words(f"roles.{role}.name"), _card_width(board), ratio)


def _card_width(board: Board) -> int:
    return max(54, min(92, 930 // len(board.roles) - 3))


class GameOverScreen(Backdrop):
    again = Signal()
    replay = Signal()
    share = Signal()
    moment_wanted = Signal(int)
    """To be seen in the studio, as a count of events."""
    retry_wanted = Signal(int, int)
    """To be played again from that moment, in that seat."""
    journey_wanted = Signal(object)
    """With the `Evening` to show, or None for the next."""

    def __init__(
        self,
        context: Context,
        record: MatchRecord,
        result: MatchEnded,
        learned: LearnedPanel,
        appraisal: asyncio.Task[Appraisal] | None,
    ) -> None:
        """There is an `appraisal` if the person played."""
        super().__init__(night=result.winner is not Winner.VILLAGE, shade=0.66)
        header = record.header
        self._record = record
        self._roles: list[tuple[QWidget, QWidget]] = []
        """Each seat's card, and its name, which stands in for it in a low window."""
        self.learned, self._appraisal = learned, appraisal
        self._evening = evening_of(header)
        self._goals_met = goals_met(self._evening, record) if self._evening else []
        self._words = words = words_in(header.language)
        self._truth = ShownSoFar(header.setup.board, header.names, words, "god", record.events)

        colour = _VERDICT_COLOURS.get(result.winner, theme.GOLD)
        self.verdict = heading(words(f"game.winner.{result.winner}"), 40, colour, centred=True)
        told = [words(f"game.ending.{result.ending}")]
        if result.lovers:
            told.append(words("narration.lovers", seats=self._truth.narrator.seats(result.lovers)))
        reason = words("phrases.gap").join(filter(None, (*told, self._my_result(result))))
        faces = faces_of(header.occupants, words)
        cards = [self._seat(s, faces[s], role) for s, role in enumerate(result.roles, 1)]
        self.banter = Banter(context, record, words) if header.user_seat else None
        top = column(self.verdict, Label(reason, pixels=16, wrap=True, centred=True), spacing=0)
        parts = top, row(None, *cards, None, spacing=4), self._story(context), self._buttons()
        self.centre(column(*parts, spacing=12, grow=[0, 0, 1]), 1100, 900)

    def resizeEvent(self, event: QResizeEvent) -> None:
        for role_picture, role_name in self._roles:
            role_picture.setVisible(self.height() >= LOW)
            role_name.setVisible(self.height() < LOW)
        if self.banter:
            self._place(self.banter)

    def _place(self, banter: Banter) -> None:
        """It is always in sight where there is room, and otherwise has a tab."""
        place = self.tabs.indexOf(banter)
        if self.height() < TALL and place < 0:
            banter.setMinimumHeight(0)
            banter.setMaximumHeight(self.maximumHeight())
            self.tabs.insertTab(self.tabs.indexOf(self.learned), banter, banter.title)
        elif self.height() >= TALL and self._above_tabs.indexOf(banter) < 0:
            self.tabs.removeTab(place)
            banter.setFixedHeight(STRIP.height())
            self._above_tabs.addWidget(banter)
            banter.show()

    def _buttons(self) -> QLayout:
        words, evening = self._words, self._evening

        def again(key: str) -> Button:
            """A position takes a moment to find."""
            button = Button(words(key), self.again.emit)
            button.clicked.connect(lambda: button.setText(words("evenings.laying")))
            return button

        def to_the_journey(key: str, at: Evening | None) -> Button:
            return Button(words(key), partial(self.journey_wanted.emit, at))

        if evening and self._goals_met[0]:
            key = "evenings.next" if evening.following else "evenings.title"
            buttons = [to_the_journey(key, evening.following), again("evenings.retry")]
        elif evening:
            buttons = [again("evenings.retry"), to_the_journey("evenings.title", evening)]
        elif self._record.header.evening:
            buttons = [again("record.practice.another")]
        else:
            buttons = [Button(words("game_over.again"), self.again.emit)]
        buttons[0].setProperty("kind", "primary")
        buttons[0].setFont(theme.body_font(bold=True))
        buttons[0].setMinimumWidth(160)
        ways = {"replay": self.replay, "save": self.share, "home": self.back}
        others = (Button(words(f"game_over.{key}"), signal.emit) for key, signal in ways.items())
        return row(None, *buttons, *others, None)

    def _my_result(self, result: MatchEnded) -> str:
        person = self._record.header.user_seat
        if person is None or result.winner is Winner.DRAW:
            return ""
        role = result.roles[person - 1]
        key = "won" if person in result.winners else "lost"
        return self._words(f"game_over.{key}", a_role=self._words(f"roles.{role}.a_name"))

    def _seat(self, seat: Seat, face: Face, role: Role) -> QWidget:
        words, ratio = self._words, self.devicePixelRatioF()
        board = self._truth.board
        death = self._truth.knowledge.deaths.get(seat)
        fate = words(f"table.exit.{death.exit}", day=death.day) if death else ""
        is_me = seat == self._record.header.user_seat
        name = f"{seat} {words('cast.name.you') if is_me else face.name}"
        title, pixels = words(f"roles.{role}.name"), 13 if len(board.roles) <= 12 else 11
        role_picture = picture(_card(role, board, words, ratio), title)
        role_name = Label(title, ROLE_COLOURS[role], pixels, bold=True, wrap=True, centred=True)
        self._roles.append((role_picture, role_name))
        layout = column(
            picture(portrait(face.character, FACE, ratio, out=bool(death)), face.name),
            Label(name, theme.GOLD if is_me else theme.INK, pixels, bold=True, centred=True),
            role_picture,
            role_name,
            Label(fate or words("game_over.alive"), theme.MUTED, 11, wrap=True, centred=True),
            None,
            spacing=3,
        )
        holder = framed(layout)
        holder.setFixedWidth(_card_width(board) + 3)
        return holder

    def _story(self, context: Context) -> QWidget:
        words = self._words
        self.points = Reader(words("game_over.turning_points"), 14)
        for point in recap_points(self._record.events, self._truth.narrator):
            colour = theme.GREEN if point.favours is Side.VILLAGE else theme.RED
            self.points.paragraph(5, f"{point.when}   ", theme.MUTED)
            self.points.write(point.text)
            self.points.write("   " + words(f"game_over.favours.{point.favours}"), colour)
        self.points.rewind()
        self.log = LogPanel(words, follows=False)
        pages: dict[str, QWidget] = {"turning_points": self.points, "whole_story": self.log}
        if spent := spent_by_seat(self._record):
            pages["bill"] = self._bill(spent)
        self.tabs = story = tabs(words, "table.tab.title", "game_over.", pages)
        story.insertTab(1, self.learned, self.learned.title)
        if (seat := self._record.header.user_seat) and self._appraisal:
            self.performance = PerformancePanel(context, self._record, seat, self._appraisal, words)
            self.performance.moment_wanted.connect(self.moment_wanted)
            self.performance.retry_wanted.connect(self.retry_wanted)
            story.insertTab(0, self.performance, words("game_over.played"))
        if self._evening:
            stars = evening_panel(self._evening, self._goals_met, words, self.devicePixelRatioF())
            story.insertTab(0, stars, words("evenings.this_evening"))
        story.setCurrentIndex(0)
        story.currentChanged.connect(lambda: self.log.follow(self._truth))
        self._above_tabs = column(self.learned.headline, spacing=2)
        holder = card(self._above_tabs, story, margin=0, spacing=2, grow=[0, 1])
        holder.setContentsMargins(18, 10, 10, 10)
        return holder

    def _bill(self, by_seat: Mapping[Seat, Spent]) -> QWidget:
        words, record = self._words, self._record
        self.bill = bill = Reader(words("game_over.bill"), 14)
        bill.write(total_spent(record.entries).told(words), bold=True)
        for seat, spent in by_seat.items():
            bill.paragraph(5, f"{self._truth.narrator.seat(seat)}   ")
            bill.write(spent.told(words), theme.MUTED)
        return bill
