"""A party's seats for agents, which they reach through `moonhollow mcp`."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from moonhollow.mcp.arguments import Arguments, AskRule, ReadNews
from moonhollow.mcp.relay import Handler
from moonhollow.mcp.rule_book import rules_report
from moonhollow.mcp.seat import AgentSeat, SeatReply, Timing
from moonhollow.party.party import Party
from moonhollow.text.catalogue import Words

_EVENTS_A_MATCH = 10**6
"""An agent's server counts what it has been told. The count goes on from match to match."""


class PartyAgents:
    """A token lasts as long as the party does, whichever seat each deal gives it."""

    def __init__(self, party: Party) -> None:
        self._party = party
        self._joined: set[int] = set()

    def handlers(self) -> dict[str, Handler]:
        tokens = self._party.saved.agent_tokens
        return {token: partial(self._call, place) for place, token in enumerate(tokens)}

    async def _call(self, place: int, tool: str, wish: Arguments, told: int) -> SeatReply:
        party, words = self._party, Words(self._party.options.language)
        self._joined.add(place)
        are_all_here = len(self._joined) == len(party.saved.agent_tokens)
        if are_all_here and not (
            party.most_people or party.match or party.is_in_play or party.obstacle
        ):
            party.start()  # There is nobody to run the lobby.
        if isinstance(wish, ReadNews):
            longest = Timing().longest_wait
            seconds = longest if wish.wait is None else min(wish.wait, longest)
            await self._until(lambda: self._seat(place) is not None, seconds)
        if seat := self._seat(place):
            earlier = party.saved.deals * _EVENTS_A_MATCH
            report, count = await seat.call(tool, wish, max(0, told - earlier))
            return SeatReply(report, earlier + count)
        if isinstance(wish, AskRule):
            return SeatReply(rules_report(wish.question, party.options.board, words), told)
        if isinstance(wish, ReadNews):
            return SeatReply({"status": "waiting", "next": words("party.agent_waits")}, told)
        return SeatReply({"error": words("party.agent_waits")}, told)

    def _seat(self, place: int) -> AgentSeat | None:
        """Not before night has fallen, since a call must not outlast a pause."""
        match = self._party.match
        has_begun = match and match.onlookers.told_in(match.header.language).shown.knowledge.day
        return match.agents[place] if match and has_begun and not self._party.trouble else None

    async def _until(self, is_so: Callable[[], bool], seconds: float) -> None:
        stirred = asyncio.Event()
        self._party.listeners.add(stirred.set)
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(max(0, seconds)):
                    while not is_so():
                        stirred.clear()
                        await stirred.wait()
        finally:
            self._party.listeners.discard(stirred.set)
