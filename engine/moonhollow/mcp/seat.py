"""An agent as a feed's client. Its reports are made from that feed, and nothing else secret."""

import asyncio
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from typing import Any, NamedTuple, TypeAlias

from moonhollow.match import feed as fed
from moonhollow.match.seating import NO_SKILLS
from moonhollow.mcp.arguments import Action, Arguments, AskRule, Floor, ReadNews, answer_from
from moonhollow.mcp.rule_book import rules_report
from moonhollow.players.llm.news import speech_fields
from moonhollow.players.llm.notation import choice_codes
from moonhollow.players.llm.question import asking
from moonhollow.players.spec import AGENT
from moonhollow.rules import events as ev
from moonhollow.rules.asks import Ask, AskKind
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.open_floor import Exchange
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import MAX_REMARK
from moonhollow.rules.views import View
from moonhollow.talk.addressing import addressed_by
from moonhollow.talk.narration import Narrator
from moonhollow.talk.owed import is_for_a_remark, replies_owed
from moonhollow.text.catalogue import Words
from moonhollow.text.errors import InputError, ToldError

Report: TypeAlias = dict[str, Any]
"""A tool's result. A refusal has the key `error`."""


class SeatReply(NamedTuple):
    report: Report
    told: int
    """How many of the seat's own events the agent has now been told. The caller keeps count."""


@dataclass(frozen=True, slots=True)
class Timing:
    beat: float = 1.0
    """A move takes a whole number of these seconds, or the wait would tell who woke at night."""
    longest_wait: float = 20.0
    """For another player, or for the review. Hosts commonly allow a call 60 seconds."""


class AgentSeat:
    def __init__(
        self,
        session: fed.FeedSource,
        seat: Seat,
        timing: Timing,
        on_move: Callable[[], None] = lambda: None,
        *,
        is_among_bots: bool = False,
    ) -> None:
        """`on_move` is called once a move is recorded, before the agent hears of it.

        Among bots with nobody watching, the next ask always comes soon, so a call waits for it.
        """
        self.seat = seat
        self.has_joined = False
        self.is_aborted = False
        self._header = session.header
        self._words = Words(session.header.language)
        self._timing = timing
        self._on_move = on_move
        self._is_among_bots = is_among_bots
        self._time_limit = inf
        self._ran_out_of_time = False
        self._events: list[ev.Event] = []
        self._ask: Ask | None = None
        self._is_closed = False
        self._moved_at: float | None = None
        self._changed = asyncio.Event()
        self._feed = session.open_feed(seat, self._take)

    async def call(self, tool: str, wish: Arguments, told: int) -> SeatReply:
        """A mistake changes nothing, and its refusal repeats the open ask."""
        self.has_joined = True
        try:
            if isinstance(wish, AskRule):
                return SeatReply(
                    rules_report(wish.question, self._header.setup.board, self._words), told
                )
            if isinstance(wish, Action):
                return await self._act(wish, told)
            if isinstance(wish, ReadNews):
                await self._wait_for_turn(wish.wait)
                await self._wait_for_whole_beat()
                return self.report(0 if wish.from_start else told)
            raise InputError("mcp.error.not_your_table", tool=tool)
        except ToldError as mistake:
            return SeatReply(self.refusal(mistake), told)

    def refusal(self, mistake: ToldError) -> Report:
        return {"error": mistake.message(self._words), **self._question()}

    def report(self, told: int) -> SeatReply:
        """How things stand, with the news since the agent was last told."""
        known = Knowledge.of(self._events)
        if self._is_closed and not (known.result or self.is_aborted):
            raise InputError("mcp.error.closed")
        role = known.roles[self.seat]
        going = "over" if known.result else "your_turn" if self._open_ask else "waiting"
        fields: Report = {
            "status": "aborted" if self.is_aborted else going,
            "seat": self.seat,
            "role": role,
            "day": known.day,
            "alive": known.alive,
            "sheriff": known.sheriff,
        }
        if not told:
            fields |= {
                "names": _by_seat(self._header.names.values()),
                "power": self._words(f"roles.{role}.power"),
                "lessons": self._header.skills.get(AGENT, NO_SKILLS).lessons_for(role),
                "advice": self._words("mcp.how_to_play"),
            }
            if self._header.setup.board.rules.open_floor:
                fields["open_floor"] = self._words("mcp.rule.floor")
        if fields["status"] == "waiting":
            fields["next"] = self._words("mcp.keep_waiting")
        if self._ran_out_of_time:
            fields["timed_out"], self._ran_out_of_time = True, False
        fields["news"] = list(_news(self._events[told:], self._words))
        fields |= self._question()
        if result := known.result:
            fields |= {"winner": result.winner, "winners": result.winners}
            fields["roles"] = _by_seat(result.roles)
        return SeatReply(fields, len(self._events))

    async def first_report(self) -> SeatReply:
        self._moved_at = time.monotonic()
        await self._wait_for_turn(None)
        await self._wait_for_whole_beat()
        return self.report(0)

    async def until_asked(self) -> None:
        """Or until the table closes."""
        await self._until(lambda: self._open_ask is not None)

    async def _act(self, action: Action, told: int) -> SeatReply:
        await self._wait_for_turn(0)
        ask, has_news = self._open_ask, told < len(self._events)
        if self._is_closed or self.is_aborted:
            raise InputError(f"mcp.error.{'missed' if has_news else 'over'}")
        if action.floor and not self._header.setup.board.rules.open_floor:
            raise InputError("mcp.error.no_open_floor")
        if ask and action.turn not in (None, ask.number):
            raise InputError("mcp.error.stale", turn=action.turn)
        if not action.is_only_a_signal:
            if ask is None:
                raise InputError("mcp.error.not_your_turn")
            if action.turn is None and has_news:
                raise InputError("mcp.error.missed")
            self._feed.answer(ask, answer_from(action, ask, self._view, self._header.names))
        if action.floor:
            self._signal(action.floor)
        if ask and not self._open_ask:
            self._moved_at = time.monotonic()
            await self._until(lambda: self._ask != ask)
        await self._wait_for_turn(action.wait)
        await self._wait_for_whole_beat()
        return self.report(told)

    def _signal(self, floor: Floor) -> None:
        """It holds for the open floor of this day or night, even if that has yet to open."""
        ask = self._open_ask
        has_the_floor = bool(ask and is_for_a_remark(ask, self._events))
        if floor is Floor.CUT_IN:
            self._feed.hand.put_up(not has_the_floor)
        elif has_the_floor:
            self._feed.move_on()
        else:
            self._feed.hand.move_on()

    @property
    def _view(self) -> View:
        return View(self.seat, tuple(self._events))

    async def _wait_for_turn(self, seconds: float | None) -> None:
        await self._until(lambda: any(isinstance(e, ev.NightFell) for e in self._events))
        longest = self._timing.longest_wait
        limit = longest if seconds is None else max(0, min(seconds, longest))
        with suppress(TimeoutError):
            async with asyncio.timeout(None if self._is_among_bots else limit):
                await self.until_asked()

    async def _until(self, is_so: Callable[[], bool]) -> None:
        while not (is_so() or self._is_closed):
            self._changed.clear()
            await self._changed.wait()

    async def _wait_for_whole_beat(self) -> None:
        """For the first report after a move, even if the move's own call was cancelled."""
        if (beat := self._timing.beat) and self._moved_at is not None:
            await asyncio.sleep(beat - (time.monotonic() - self._moved_at) % beat)
        self._moved_at = None

    @property
    def _open_ask(self) -> Ask | None:
        return self._ask if self._feed.awaits(self._ask) and not self.is_aborted else None

    def _question(self) -> Report:
        if (ask := self._open_ask) is None:
            return {}
        question = {
            "turn": ask.number,
            "kind": ask.kind,
            "question": " ".join(asking(ask, self._view, self._words)),
            "takes_speech": ask.takes_speech,
            "choices": choice_codes(ask),
        }
        if ask.takes_speech:
            owed = replies_owed(self._events, self.seat)._asdict()
            question |= {why: seats for why, seats in owed.items() if seats}
        if is_for_a_remark(ask, self._events):
            question["remarks_left"] = Exchange.of(self._events).remarks_left(self.seat)
        if ask.kind is AskKind.REMARK:
            question["max_characters"] = MAX_REMARK
        if self._time_limit < inf:
            question["seconds"] = self._time_limit
        return {"ask": question}

    def _take(self, item: fed.FeedItem) -> None:
        match item:
            case fed.Joined(events=events):
                self._events = list(events)
            case fed.Happened(event=event):
                self._events.append(event)
            case fed.Asked(ask=ask, seconds=seconds):
                self._ask, self._time_limit = ask, seconds
            case fed.Released():
                self._ask = None
                self._on_move()
            case fed.TimeUp():
                self._ran_out_of_time = True
            case fed.Closed():
                self._is_closed = True
        self._changed.set()


def _news(events: Iterable[ev.Event], words: Words) -> Iterator[Report]:
    """A player's words are never part of the referee's, who speaks of seats by number."""
    narrator = Narrator(words, {})
    for event in events:
        if isinstance(event, ev.Spoke | ev.WolfSpoke):
            kind = event.kind if isinstance(event, ev.Spoke) else AskKind.WOLF_TALK
            said: Report = {"seat": event.seat, "kind": kind, **speech_fields(event.speech)}
            yield (said | {"to": list(addressed_by(event))}) if kind is AskKind.REMARK else said
        elif not isinstance(event, ev.Decided | ev.RoleCalled) and (line := narrator.tell(event)):
            yield {"referee": line}


def _by_seat(items: Iterable[object]) -> dict[str, object]:
    return {str(seat): item for seat, item in enumerate(items, 1)}
