"""The cast's greetings, shown while the first event of a match has the stage."""

import asyncio
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject

from moonhollow.background import in_background
from moonhollow.characters.greetings import greetings
from moonhollow.characters.meetings import A_FEW, read_meetings
from moonhollow.characters.memories import CastLine
from moonhollow.match.pacing import seconds_on_stage
from moonhollow.rules.asks import AskKind
from moonhollow.rules.events import Event, MatchBegan, Spoke
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Speech
from moonhollow_desktop.context import Context, LatestTask
from moonhollow_desktop.table.client import TableClient
from moonhollow_desktop.table.round_table import RoundTable

PATIENCE_SECONDS = 4
"""A library that takes longer to read gives its greetings in the next match instead."""


class Greetings(QObject):
    """Make it before the match is run. It is owned by the table.

    It sees only the event that opens every match alike, and is over before any card is shown.
    """

    def __init__(self, context: Context, client: TableClient, table: RoundTable) -> None:
        super().__init__(table)
        self.lines: list[CastLine] = []
        self.is_over = False
        self._context, self._client, self._table = context, client, table
        self._greeting = LatestTask(context, self)
        client.staged.connect(self._follow)
        client.asked.connect(self._end)

    def _follow(self, event: Event) -> None:
        client = self._client
        if isinstance(event, MatchBegan) and client.seat and not client.header.parent:
            client.hold_stage("greetings", True)
            self._greeting.start(self._greet(client.seat))
        else:
            self._end()

    async def _greet(self, person: Seat) -> None:
        client = self._client
        try:
            self.lines = await self._recall(person)
            if self.lines:
                said = {line.seat: line.text for line in self.lines}
                self._table.show_greetings(said, client.shown)
                await client.clock.sleep_until(client.clock.now + self._seconds_to_read())
        finally:
            client.hold_stage("greetings", False)

    async def _recall(self, person: Seat) -> list[CastLine]:
        occupants, words = self._client.header.occupants, self._client.words
        reading = in_background(partial(read_meetings, self._context.library, A_FEW))
        with suppress(TimeoutError, OSError):  # Neither must keep anyone from playing.
            # `wait_for` can swallow a cancellation, and greetings would then cover the card.
            async with asyncio.timeout(PATIENCE_SECONDS):
                meetings = await reading
            return greetings(occupants, person, meetings, words)
        return []

    def _seconds_to_read(self) -> float:
        """As long as one speech of that length."""
        settings, text = self._context.settings, " ".join(line.text for line in self.lines)
        speech = Spoke(self.lines[0].seat, AskKind.SPEAK, Speech(text))
        return seconds_on_stage(speech, settings.pace, None, {}) / settings.speed

    def _end(self) -> None:
        if not self.is_over:
            self.is_over = True
            self._greeting.cancel()
            self._client.hold_stage("greetings", False)
