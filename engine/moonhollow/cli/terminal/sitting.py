"""A live match behind a blocking prompt. It runs on a thread of its own, so models never stall."""

import asyncio
from concurrent.futures import Future
from math import inf
from queue import SimpleQueue
from typing import TypeAlias

from anyio.from_thread import start_blocking_portal

from moonhollow.cli.output import say
from moonhollow.cli.terminal.prompt import Prompt
from moonhollow.match.clock import Clock
from moonhollow.match.live import LiveMatch, TimeLimits
from moonhollow.match.models import Models
from moonhollow.match.night import Curtain
from moonhollow.match.runner import AtOnce
from moonhollow.match.seating import seat_players
from moonhollow.players.player import AsyncPlayer, Turn
from moonhollow.records.entries import Shown
from moonhollow.records.recorder import Recorder
from moonhollow.records.transcript import plain_text
from moonhollow.rules.answers import Answer
from moonhollow.rules.asks import Ask
from moonhollow.rules.events import Public
from moonhollow.rules.seats import Seat
from moonhollow.rules.views import Lens

_Post: TypeAlias = str | tuple[Turn, Future[Answer]] | None
"""Something to print, something to ask, or the end."""


class Sitting:
    """The person's player and the match's audience."""

    def __init__(self, recorder: Recorder, seat: Seat, prompt: Prompt) -> None:
        self._recorder = recorder
        self._prompt = prompt
        self._posts: SimpleQueue[_Post] = SimpleQueue()
        self._lens = Lens(seat)
        self._told = 0
        others = seat_players(recorder.header)
        players: dict[Seat, AsyncPlayer] = {s: AtOnce(player) for s, player in others.items()}
        models, clock = Models(recorder), Clock()
        self._curtain = Curtain(recorder, clock, models.call_seconds)
        self._match = LiveMatch(
            recorder,
            players | {seat: self},
            self,
            clock,
            TimeLimits(inf, inf),
            models,
            self._curtain,
        )

    def play(self) -> None:
        """To the end of the match, or until the prompt raises."""
        with start_blocking_portal() as portal:
            self.log_grew()
            match = portal.start_task_soon(self._match.run)
            match.add_done_callback(lambda _: self._posts.put(None))
            while (post := self._posts.get()) is not None:
                if isinstance(post, str):
                    say(post)
                else:
                    turn, reply = post
                    reply.set_result(Answer(self._prompt.ask(turn)))
            match.result()

    async def decide(self, turn: Turn) -> Answer:
        reply: Future[Answer] = Future()
        self._posts.put((turn, reply))
        return await asyncio.wrap_future(reply)

    def log_grew(self) -> None:
        showable = self._curtain.showable
        for event in self._recorder.game.events[self._told : showable]:
            is_for_me = self._lens.admits(event) or isinstance(event, Public)
            if is_for_me and (text := plain_text(event, self._prompt.narrator)):
                self._posts.put(text)
        if showable > self._told:
            self._told = showable
            self._recorder.note(Shown(showable))

    async def caught_up(self) -> None: ...

    def nudged(self, ask: Ask) -> None: ...

    def skipped(self, ask: Ask) -> None: ...
