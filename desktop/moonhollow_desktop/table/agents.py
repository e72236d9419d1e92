"""Seats for MCP agents at the window's table, and the sheet that hands out their tokens."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QGridLayout, QLineEdit, QWidget

from moonhollow.match.session import MatchSession
from moonhollow.mcp.relay import listening, new_token
from moonhollow.mcp.seat import AgentSeat, Timing
from moonhollow.players.spec import AGENT
from moonhollow.rules.seats import Seat
from moonhollow.talk.narration import Narrator
from moonhollow_desktop import theme
from moonhollow_desktop.context import Context
from moonhollow_desktop.drafts import Draft
from moonhollow_desktop.widgets.basics import Button, Label, column, hint, named, prose
from moonhollow_desktop.widgets.sheet import Sheet

FAREWELL_SECONDS = 120
"""How long after the end an agent can still read how the match ended."""


class AgentSeats:
    """Nothing listens at a table with no agent. The tokens last as long as the match does."""

    def __init__(self, context: Context, session: MatchSession, match: str) -> None:
        self._context = context
        self._kept = Draft(context, f"{match}-agents", dict[Seat, str])
        seats = [s for s, each in enumerate(session.header.occupants, 1) if each.player == AGENT]
        earlier = (self._kept.read() if seats else None) or {}
        self.tokens = {seat: earlier.get(seat) or new_token() for seat in seats}
        self.seats = {seat: AgentSeat(session, seat, Timing()) for seat in seats}

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        if not self.tokens:
            yield
            return
        self._kept.keep(self.tokens)
        by_token = {token: self.seats[seat].call for seat, token in self.tokens.items()}
        async with AsyncExitStack() as stack:
            await stack.enter_async_context(listening(self._context.settings.data_path, by_token))
            yield
            self._kept.keep(None)
            self._context.spawn(_close_later(stack.pop_all()))


async def _close_later(stack: AsyncExitStack) -> None:
    async with stack:
        await asyncio.sleep(FAREWELL_SECONDS)


class AgentsSheet(Sheet):
    def __init__(self, screen: QWidget, agents: AgentSeats, narrator: Narrator) -> None:
        words, grid = narrator.words, QGridLayout()
        self._agents, self._words = agents, words
        self.fields: dict[Seat, QLineEdit] = {}
        self.states: dict[Seat, Label] = {}
        for line, (seat, token) in enumerate(agents.tokens.items()):
            name = narrator.seat(seat)
            self.fields[seat] = named(QLineEdit(token, readOnly=True), name)
            self.states[seat] = Label(font=theme.body_font(13))
            self.states[seat].setMinimumWidth(84)
            invitation = words("table.agents.invitation", token=token)
            copy = Button(words("table.agents.copy"), partial(_copy, invitation))
            for place, part in enumerate((Label(name), self.fields[seat], copy, self.states[seat])):
                grid.addWidget(part, line, place)
        grid.setColumnStretch(1, 1)
        body = column(prose(words("table.agents.how")), grid, hint(words("table.agents.clock")))
        play = Button(words("table.agents.play"), kind="primary")
        super().__init__(screen, words("table.agents.title"), body, [play], 680)
        timer = QTimer(self, interval=300)
        timer.timeout.connect(self._show_who_joined)
        timer.start()
        self._show_who_joined()

    def mousePressEvent(self, event: object) -> None:
        """A click that brings the window back from the agent's host must not start the match."""

    def _show_who_joined(self) -> None:
        for seat, label in self.states.items():
            has_joined = self._agents.seats[seat].has_joined
            label.setText(self._words(f"table.agents.{'joined' if has_joined else 'absent'}"))
            label.set_colour(theme.GREEN if has_joined else theme.MUTED)


def _copy(text: str) -> None:
    QApplication.clipboard().setText(text)
