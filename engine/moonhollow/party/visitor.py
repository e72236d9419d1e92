"""One browser's connection: what it asks for, and keeping its page up to date."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from enum import IntEnum
from functools import partial

from moonhollow.background import in_background
from moonhollow.party import messages as sent
from moonhollow.party.lobby import change_setting
from moonhollow.party.party import Party
from moonhollow.party.reading import rules_of, story_of
from moonhollow.party.saved import Member, hashed
from moonhollow.party.seat import SeatRequest
from moonhollow.party.state import state_for
from moonhollow.party.telling import Json, Telling
from moonhollow.text.catalogue import Words
from moonhollow.text.errors import InputError, ToldError, explain

logger = logging.getLogger(__name__)


class Farewell(IntEnum):
    """The codes with which a connection is closed. The page comes back after any other."""

    NOT_INVITED = 4001
    REMOVED = 4002
    FULL = 4003
    REPLACED = 4004
    """The same browser has opened too many tabs."""


class Visitor:
    def __init__(
        self, party: Party, hello: sent.Hello, send: Callable[[Json], Awaitable[None]]
    ) -> None:
        self.key = hello.key
        self._party, self._send = party, send
        self._invitation = hello.invitation.lower()
        self._words = Words(hello.language)
        self._stirred = asyncio.Event()
        self._sent: Json = {}
        self._telling: Telling | None = None
        self._lines_sent = 0

    @property
    def member(self) -> Member | None:
        return self._party.member_with(self.key)

    @property
    def farewell(self) -> Farewell | None:
        saved = self._party.saved
        if hashed(self.key) in saved.removed:
            return Farewell.REMOVED
        is_invited = secrets.compare_digest(self._invitation, saved.invitation)
        return None if is_invited or self.member else Farewell.NOT_INVITED

    async def keep_up_to_date(self) -> Farewell:
        """Until it may stay no longer. What changes nothing for this browser sends it nothing.

        A slow browser holds up nobody, and is sent only the latest state.
        """
        self._party.listeners.add(self._stirred.set)
        self._party.note_connection(self.key, is_open=True)
        try:
            while not (farewell := self.farewell):
                self._stirred.clear()
                if news := self._news():
                    await self._send({"type": "state", **news})
                await self._stirred.wait()
            return farewell
        finally:
            self._party.listeners.discard(self._stirred.set)
            self._party.note_connection(self.key, is_open=False)

    async def take(self, message: sent.Message) -> None:
        try:
            reply = None if self.farewell else await self._reply_to(message)
        except ToldError as refusal:
            reply = {"type": "refused", "text": refusal.message(self._words)}
        except OSError as error:  # It names the host's files.
            logger.warning(explain(error, Words()))
            reply = {"type": "refused", "text": self._words("party.error.disk")}
        if reply:
            await self._send(reply)

    def _news(self) -> Json:
        member, match = self.member, self._party.match
        state = state_for(self._party, member, self._words)
        viewer = match and match.viewer_for(member)
        timer, clock = match and match.session.timer, match and match.session.clock
        is_paused = bool(clock and clock.paused)
        state["timer"] = timer and (timer, is_paused)
        state["deadline"] = viewer and viewer.ask and (viewer.deadline, is_paused)
        news = {part: x for part, x in state.items() if self._sent.get(part, ...) != x}
        self._sent = state
        # Two clocks never agree, so a time goes as what is left of it.
        if timer and clock and "timer" in news:
            left = round(timer.ends - clock.now, 1)
            news["timer"] = {"kind": timer.kind, "seconds": timer.seconds, "left": left}
        if viewer and clock and news.get("deadline"):
            news["deadline"] = {"left": round(viewer.deadline - clock.now, 1)}

        telling = viewer.told_in(self._words.language) if viewer else None
        lines = telling.lines if telling else []
        start = self._lines_sent if telling is self._telling else 0
        if start < len(lines) or telling is not self._telling:
            news["log"] = {"start": start, "lines": lines[start:]}
        self._telling, self._lines_sent = telling, len(lines)
        return news

    async def _reply_to(self, message: sent.Message) -> Json | None:
        party, member, match = self._party, self.member, self._party.match
        viewer = match and match.viewer_for(member)
        match message:
            case sent.Hello():
                raise InputError("party.error.malformed")
            case sent.Join(name=name, face=face, is_remembered=is_remembered):
                party.join(self.key, name, face, is_remembered=is_remembered)
            case sent.Command():
                if member is None or member is not party.leader:
                    raise InputError("party.error.not_leader")
                self._obey(message)
            case sent.Signal(type="ping"):
                return {"type": "pong"}
            case sent.Signal(type="rules"):
                return rules_of(
                    match.header.setup.board if match else party.options.board, self._words
                )
            case sent.Signal(type="story"):
                told = party.data_folder, party.saved.last_match, self._words.language
                return await in_background(partial(story_of, *told), "stories")
            case sent.Signal(type="leave") if member:
                party.leave(member.id)
            case sent.Signal(type="again") if member:
                party.ask_for_another(member)
            case sent.Signal(type="next") if match and viewer and viewer.seat:
                match.session.advance(viewer.seat)
            case sent.Signal():
                pass
            case _ if match and viewer and viewer.seat:
                return await SeatRequest(party, match, viewer, self._words.language).take(message)
        return None

    def _obey(self, command: sent.Command) -> None:
        party = self._party
        match command.type:
            case "start":
                party.start()
            case "pause" | "resume":
                party.pause(is_paused=command.type == "pause")
            case "lobby" if command.deal in (None, party.saved.deals):
                party.to_lobby()
            case "carry_on" if party.trouble:
                party.carry_on()
            case "renew":
                party.renew_invitation()
            case "remove":
                party.remove(command.name)
            case "mind" if party.is_in_play:
                party.leave(command.name)
            case "hand_over":
                party.hand_over(command.name, command.value)
            case "set":
                change_setting(party, command.name, command.value)
