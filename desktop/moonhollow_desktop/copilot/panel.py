"""The copilot's advice: a move, the suspects and why, the likeliest packs, and what-ifs."""

import asyncio
from collections.abc import Callable, Iterator, Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QWidget

from moonhollow.background import THINKING, in_background
from moonhollow.belief.tells import Tells
from moonhollow.copilot.advice import Assumption, SeatAdvice, Suppose, advise
from moonhollow.copilot.moves import percent
from moonhollow.rules.asks import Ask, AskKind
from moonhollow.rules.boards import Board
from moonhollow.rules.seats import Seat
from moonhollow.rules.views import View
from moonhollow.showing.captions import Face
from moonhollow.talk.narration import Narrator
from moonhollow_desktop import theme
from moonhollow_desktop.context import Context, LatestTask
from moonhollow_desktop.copilot.suspects import Suspects
from moonhollow_desktop.copilot.wins import win_rows
from moonhollow_desktop.widgets.basics import Label, Part, column, heading, hint, literal, row
from moonhollow_desktop.widgets.containers import FlowLayout, Scroller, Slot, framed, note
from moonhollow_desktop.widgets.controls import Chip, Link, PopUp


class CopilotPanel(QWidget):
    """The Copilot tab."""

    advised = Signal()
    moment_wanted = Signal(int)
    """With the index of an event in the view."""
    trust_questioned = Signal()

    def __init__(
        self, context: Context, narrator: Narrator, board: Board, faces: Mapping[Seat, Face]
    ) -> None:
        super().__init__()
        self.advice: SeatAdvice | None = None
        self.assumptions: list[Assumption] = []
        self.thinking = LatestTask(context, self)
        """A newer question replaces one that is not yet answered."""
        self._narrator = narrator
        self._words = narrator.words
        self._board = board
        self._question: tuple[View, Tells, Ask | None] | None = None
        self._reason = hint()
        self._lead, self._teams, self._assumed = Slot(), Slot(), Slot()
        self._suspects = Suspects(narrator, faces, self.moment_wanted.emit)
        teams, what_if = (heading(self._words(f"advice.{k}"), 14) for k in ("teams", "what_if"))
        parts = self._lead, self._suspects, teams, self._teams, what_if, self._assumed
        self._page = framed(column(*parts, spacing=9))
        content = framed(column(self._reason, self._page, None), margin=(0, 0, 6, 0))
        trust = Link(self._words("advice.trust"), self.trust_questioned.emit, theme.BLUE)
        self._layout = column(Scroller(content), trust, spacing=6)
        self.setLayout(self._layout)

    def head_with(self, widget: QWidget) -> None:
        self._layout.insertWidget(0, widget)

    def consider(self, view: View, tells: Tells, ask: Ask | None = None) -> None:
        self._question = view, tells, ask
        self.thinking.start(self._think(partial(advise, view, tells, ask, tuple(self.assumptions))))

    def rest(self, reason: str) -> None:
        """Give no advice, and say why."""
        self.thinking.cancel()
        self._question = None
        self._reason.setText(reason)
        self._take(None)

    def toggle_assumption(self, assumption: Assumption) -> None:
        if assumption in self.assumptions:
            self.assumptions.remove(assumption)
        else:
            self.assumptions.append(assumption)
        if self._question:
            self.consider(*self._question)

    def showEvent(self, event: QShowEvent) -> None:
        self._turn_page()
        for draw in self._parts(self.advice) if self.advice else ():
            draw()

    def _take(self, advice: SeatAdvice | None) -> None:
        self.advice = advice
        self.advised.emit()
        self._turn_page()

    async def _think(self, question: Callable[[], SeatAdvice]) -> None:
        self._take(advice := await in_background(question, THINKING))
        for draw in self._parts(advice) if self.isVisible() else ():
            await asyncio.sleep(0)  # All of them at once would stall an animation.
            draw()

    def _turn_page(self) -> None:
        self._reason.setVisible(self.advice is None)
        self._page.setVisible(self.advice is not None)

    def _parts(self, advice: SeatAdvice) -> Iterator[Callable[[], None]]:
        lead = advice.move, advice.conflicts, advice.table is None
        yield partial(self._lead.draw, lead, lambda: column(*self._leading(advice), spacing=9))
        yield partial(self._suspects.follow, advice)
        yield partial(self._teams.draw, advice.leading_teams, partial(self._team_rows, advice))
        assumed = tuple(self.assumptions), advice.impossible
        yield partial(self._assumed.draw, assumed, partial(self._assumption_chips, advice))

    def _leading(self, advice: SeatAdvice) -> Iterator[QWidget]:
        words = self._words
        if advice.move:
            move = Label(advice.move.text(words), wrap=True)
            # Said even during an election, where a bare "vote for" would mean the opposite.
            title = words("advice.exile" if advice.move.kind is AskKind.VOTE else "advice.move")
            wins = win_rows(advice.move, advice.seat, words)
            yield note(heading(title, 14), move, *wins, spacing=3)
        for conflict in advice.conflicts:
            yield Label(words("advice.conflict", fact=conflict.text(words)), theme.RED, wrap=True)
        key = "advice.suspects" if advice.table is None else "advice.table_sees"
        yield framed(column(heading(words(key), 14), hint(words(f"{key}_are")), spacing=2))

    def _team_rows(self, advice: SeatAdvice) -> QLayout:
        lines: list[Part] = [
            row(hint(self._narrator.seats(team)), Label(percent(p), pixels=13, bold=True), grow=[1])
            for team, p in advice.leading_teams
        ]
        about = hint(self._words("advice.teams_are" if lines else "advice.no_teams"))
        return column(about, *lines, spacing=9)

    def _assumption_chips(self, advice: SeatAdvice) -> QLayout:
        chips = FlowLayout()
        for assumption in self.assumptions:
            text, colour = assumption.text(self._words), theme.BLUE
            if assumption in advice.impossible:
                text, colour = self._words("advice.impossible", assumption=text), theme.RED
            chips.addWidget(Chip(f"{text}  ×", colour, partial(self.toggle_assumption, assumption)))
        add: Chip = Chip(self._words("advice.assume"), on_click=lambda: self._offer_what_ifs(add))
        add.setObjectName("assume")
        chips.addWidget(add)
        return chips

    def _offer_what_ifs(self, anchor: QWidget) -> None:
        menu = PopUp(self)
        kinds = [Suppose.GOOD, Suppose.LYING]
        if len(self._board.roles_where(lambda role: role.is_wolf)) > 1:
            kinds.insert(0, Suppose.WOLF)
        for seat in self._board.seats:
            submenu = menu.addMenu(literal(self._narrator.seat(seat)))
            roles = [Assumption(seat, Suppose.ROLE, r) for r in dict.fromkeys(self._board.roles)]
            for assumption in (*roles, *(Assumption(seat, kind) for kind in kinds)):
                text = assumption.text(self._words)
                submenu.addAction(text, partial(self.toggle_assumption, assumption))
        menu.open_above(anchor)
