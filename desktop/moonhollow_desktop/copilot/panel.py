"""The copilot's advice: a move, the suspects and why, the likeliest packs, and what-ifs."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Mapping
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMenu, QWidget

from moonhollow.background import THINKING, in_background
from moonhollow.belief.advice import Assumption, SeatAdvice, Suppose, advise
from moonhollow.belief.moves import percent
from moonhollow.belief.tells import Tells
from moonhollow.rules.asks import Ask, AskKind
from moonhollow.rules.boards import Board
from moonhollow.rules.seats import Seat
from moonhollow.rules.views import View
from moonhollow.talk.narration import Narrator
from moonhollow_desktop import theme
from moonhollow_desktop.context import Context
from moonhollow_desktop.copilot.suspects import Suspects
from moonhollow_desktop.widgets.basics import (
    Label,
    column,
    framed,
    heading,
    hint,
    literal,
    pop_up,
    row,
    scrolling,
)
from moonhollow_desktop.widgets.chips import Chip
from moonhollow_desktop.widgets.controls import Link, Slot
from moonhollow_desktop.widgets.faces import Face
from moonhollow_desktop.widgets.flow_layout import FlowLayout


class AdviceWorker(QObject):
    """Works out advice off the event loop. A newer question replaces one not yet begun."""

    def __init__(
        self, context: Context, parent: QObject, deliver: Callable[[SeatAdvice], Awaitable[None]]
    ) -> None:
        super().__init__(parent)
        self._context = context
        self._deliver = deliver
        self._task: asyncio.Task[None] | None = None

    @property
    def is_thinking(self) -> bool:
        return self._task is not None and not self._task.done()

    def think(self, question: Callable[[], SeatAdvice]) -> None:
        async def answer() -> None:
            await self._deliver(await in_background(question, THINKING))

        self.stop()
        self._task = self._context.spawn(answer(), owner=self)

    def stop(self) -> None:
        if self._task:
            self._task.cancel()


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
        self.menu: QMenu | None = None
        self.worker = AdviceWorker(context, self, self._take)
        self._narrator = narrator
        self._words = narrator.words
        self._board = board
        self._question: tuple[View, Tells, Ask | None] | None = None
        self._excuse = hint()
        self._lead, self._teams, self._assumed = Slot(), Slot(), Slot()
        self._suspects = Suspects(narrator, faces)
        self._page = framed(
            column(
                self._lead,
                self._suspects,
                heading(self._words("advice.teams"), 14),
                self._teams,
                heading(self._words("advice.what_if"), 14),
                self._assumed,
                spacing=9,
            )
        )
        content = framed(column(self._excuse, self._page, None))
        content.setContentsMargins(0, 0, 6, 0)
        trust = Link(self._words("advice.trust"), self.trust_questioned.emit, theme.BLUE)
        self._layout = column(scrolling(content), trust, spacing=6)
        self.setLayout(self._layout)
        self._suspects.moment_wanted.connect(self.moment_wanted)

    def head_with(self, widget: QWidget) -> None:
        self._layout.insertWidget(0, widget)

    def consider(self, view: View, tells: Tells, ask: Ask | None = None) -> None:
        self._question = view, tells, ask
        self.worker.think(partial(advise, view, tells, ask, tuple(self.assumptions)))

    def rest(self, excuse: str) -> None:
        """Give no advice, and say why."""
        self.worker.stop()
        self._question = None
        self._excuse.setText(excuse)
        self.advice = None
        self.advised.emit()
        self._turn_page()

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

    async def _take(self, advice: SeatAdvice) -> None:
        self.advice = advice
        self.advised.emit()
        self._turn_page()
        for draw in self._parts(advice) if self.isVisible() else ():
            await asyncio.sleep(0)  # All of them at once would stall an animation.
            draw()

    def _turn_page(self) -> None:
        self._excuse.setVisible(self.advice is None)
        self._page.setVisible(self.advice is not None)

    def _parts(self, advice: SeatAdvice) -> Iterator[Callable[[], None]]:
        lead = advice.move, advice.conflicts, advice.table is None
        yield partial(
            self._lead.draw, lead, lambda: framed(column(*self._leading(advice), spacing=9))
        )
        yield partial(self._suspects.follow, advice)
        yield partial(self._teams.draw, advice.leading_teams, partial(self._team_rows, advice))
        assumed = tuple(self.assumptions), advice.impossible
        yield partial(self._assumed.draw, assumed, partial(self._assumption_chips, advice))

    def _leading(self, advice: SeatAdvice) -> Iterator[QWidget]:
        words = self._words
        if advice.move:
            move = Label(advice.move.text(words), font=theme.body_font(14), wrap=True)
            # Said even during an election, where a bare "vote for" would mean the opposite.
            title = words("advice.exile" if advice.move.kind is AskKind.VOTE else "advice.move")
            yield framed(column(heading(title, 14), move, spacing=2), "note", 10)
        for conflict in advice.conflicts:
            yield Label(words("advice.conflict", fact=conflict.text(words)), theme.RED, wrap=True)
        yield heading(words("advice.suspects" if advice.table is None else "advice.table_sees"), 14)

    def _team_rows(self, advice: SeatAdvice) -> QWidget:
        lines = column(spacing=9)
        if not advice.leading_teams:
            lines.addWidget(hint(self._words("advice.no_teams")))
        for team, chance in advice.leading_teams:
            names = hint(self._narrator.seats(team))
            line = row(names, Label(percent(chance), font=theme.body_font(13, bold=True)))
            line.setStretch(0, 1)
            lines.addLayout(line)
        return framed(lines)

    def _assumption_chips(self, advice: SeatAdvice) -> QWidget:
        chips = FlowLayout()
        for assumption in self.assumptions:
            text, colour = assumption.text(self._words), theme.BLUE
            if assumption in advice.impossible:
                text, colour = self._words("advice.impossible", assumption=text), theme.RED
            chips.addWidget(Chip(f"{text}  ×", colour, partial(self.toggle_assumption, assumption)))
        add: Chip = Chip(self._words("advice.assume"), on_click=lambda: self._offer_what_ifs(add))
        add.setObjectName("assume")
        chips.addWidget(add)
        return framed(chips)

    def _offer_what_ifs(self, anchor: QWidget) -> None:
        if self.menu:
            self.menu.deleteLater()
        self.menu = QMenu(self)
        kinds = [Suppose.GOOD, Suppose.LYING]
        if len(self._board.roles_where(lambda role: role.is_wolf)) > 1:
            kinds.insert(0, Suppose.WOLF)
        for seat in self._board.seats:
            submenu = self.menu.addMenu(literal(self._narrator.seat(seat)))
            roles = [Assumption(seat, Suppose.ROLE, r) for r in dict.fromkeys(self._board.roles)]
            for assumption in (*roles, *(Assumption(seat, kind) for kind in kinds)):
                text = assumption.text(self._words)
                submenu.addAction(text, partial(self.toggle_assumption, assumption))
        pop_up(self.menu, anchor)
