"""The six tools: which match and seat a call is for, and how much each agent has been told."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from moonhollow.mcp.arguments import AskRule, StartMatch, WithToken, read_arguments
from moonhollow.mcp.checkpoint import CheckpointFile
from moonhollow.mcp.hosted_match import HostedMatch, ServerOptions, new_checkpoint
from moonhollow.mcp.relay import call_elsewhere
from moonhollow.mcp.rule_book import rules_report
from moonhollow.mcp.seat import Report, SeatReply
from moonhollow.rules.boards import DEFAULT_BOARD
from moonhollow.text.catalogue import Words
from moonhollow.text.errors import InputError, ToldError

logger = logging.getLogger(__name__)


class Tools:
    """A server runs one match at a time. With a token, it also reaches seats at other tables."""

    def __init__(self, options: ServerOptions) -> None:
        self.words = Words(options.language)
        self._options = options
        self._match: HostedMatch | None = None
        self._is_claimed = False
        """Whether someone has used that match through this server, so that it must not be lost."""
        self._started = 0
        self._told: dict[str, int] = {}
        self._in_turn: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def call(self, tool: str, given: dict[str, Any]) -> tuple[Report, Callable[[], None]]:
        """The result, and what to call if it may not have arrived, so that its news is told again.

        Calls with one token run in order. Any words in a refusal are safe to tell the agent.
        """
        token, told = "", self._told
        try:
            wish = read_arguments(tool, given)
            token = wish.token if isinstance(wish, WithToken) else ""
            async with self._in_turn[token]:
                before = self._told.get(token, 0)
                if isinstance(wish, StartMatch):
                    before, reply = 0, await self._start_match(wish)
                else:
                    assert isinstance(wish, WithToken)
                    reply = await self._call_with(wish, tool, given, before)
                told = self._told
                told[token] = reply.told
        except ToldError as mistake:
            return self._refusal(mistake, token), lambda: None
        except Exception:
            # Its message may hold a secret, so it goes only to the log.
            logger.exception("%s failed", tool)
            return self._refusal(InputError("mcp.error.fault"), token), lambda: None
        return reply.report, lambda: told.update({token: min(before, told[token])})

    async def close(self) -> None:
        if self._match:
            await self._match.close()
            self._match.file.close()

    async def _start_match(self, wish: StartMatch) -> SeatReply:
        """A stopped server's match for one agent gives way, unless the agent has taken it up."""
        earlier = await self._find_match("")
        if earlier and self._is_claimed:
            if earlier.is_in_play:
                raise InputError("mcp.error.playing")
            self._started = earlier.start.number + 1
        start = new_checkpoint(wish, self._options, self._started)
        if earlier:
            if earlier.is_in_play:
                earlier.abort()
            await earlier.close()
        self._started += 1
        file = earlier.file if earlier else CheckpointFile(self._options.data_folder)
        self._match = match = HostedMatch(start, file, self._options)
        self._is_claimed, self._told = True, {t: told for t, told in self._told.items() if t}
        match.save()
        if not start.tokens:
            return await match.after_learning(await match.seats[""].first_report())
        await match.open()
        seats = [{"seat": seat, "token": token} for seat, token in start.tokens.items()]
        report = {"status": "seated", "seats": seats, "table_token": start.table_token}
        return SeatReply(report | {"advice": match.words("mcp.hand_out_tokens")}, 0)

    async def _call_with(
        self, wish: WithToken, tool: str, given: dict[str, Any], told: int
    ) -> SeatReply:
        token, folder = wish.token, self._options.data_folder
        is_here = not token or (self._match and self._match.start.has(token))
        if not is_here and (reply := await call_elsewhere(folder, token, tool, given, told)):
            return reply
        match = await self._find_match(token)
        if token and not (match and match.start.has(token)):
            raise InputError("mcp.error.token")
        if isinstance(wish, AskRule) and not (match and (match.is_in_play or self._is_claimed)):
            return SeatReply(rules_report(wish.question, DEFAULT_BOARD, self.words), told)
        if match is None:
            raise InputError("mcp.error.no_match")
        reply = await match.call(token, tool, wish, told)
        self._is_claimed |= "status" in reply.report and tool != "read_review"
        return reply

    async def _find_match(self, token: str) -> HostedMatch | None:
        """A stopped server's is taken over only when wanted, since hosts start idle servers too."""
        earlier = self._match
        if earlier and (not token or earlier.start.has(token) or earlier.is_in_play):
            return earlier
        file = CheckpointFile(self._options.data_folder)
        if checkpoint := file.take_over(token):
            self._match, self._is_claimed = (
                HostedMatch(checkpoint, file, self._options),
                bool(token),
            )
            await self._match.open()
            if earlier:
                await earlier.close()
                earlier.file.close()
        return self._match

    def _refusal(self, mistake: ToldError, token: str) -> Report:
        if self._match and (seat := self._match.seats.get(token)):
            return seat.refusal(mistake)
        return {"error": mistake.message(self.words)}
