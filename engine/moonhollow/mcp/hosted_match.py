"""A match that `moonhollow mcp` runs itself: its agents' seats, its saving, and its review."""

import asyncio
import logging
from collections.abc import Iterator, Mapping
from concurrent.futures import Future, wait
from contextlib import AsyncExitStack, contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from pathlib import Path

from moonhollow import background
from moonhollow.analysis.review import QUICK, Effort, review
from moonhollow.analysis.wording import Wording
from moonhollow.learning.after_match import after_match
from moonhollow.learning.equipping import equip
from moonhollow.learning.store import Store
from moonhollow.match.seating import cast_table, fresh_seed, place_person
from moonhollow.match.session import MatchSession
from moonhollow.mcp.arguments import Arguments, AskRule, StartMatch
from moonhollow.mcp.checkpoint import Checkpoint, CheckpointFile
from moonhollow.mcp.relay import listening, new_token
from moonhollow.mcp.rule_book import rules_report
from moonhollow.mcp.seat import AgentSeat, Report, SeatReply, Timing
from moonhollow.players.spec import AGENT, BOT
from moonhollow.records.entries import Answered, MatchRecord
from moonhollow.records.library import Library
from moonhollow.rules.boards import BOARDS
from moonhollow.rules.game import Setup
from moonhollow.rules.lots import derive, shuffled
from moonhollow.text.catalogue import Language, Words
from moonhollow.text.errors import InputError, explain

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True, kw_only=True)
class ServerOptions:
    """What the user decides, and an agent cannot."""

    data_folder: Path
    language: Language = Language.EN
    opponents: str = BOT
    seed: int | None = None
    switches: Mapping[str, str] = field(default_factory=dict)
    """Rules for every match, as the user wrote them. They override what an agent asks for."""
    timing: Timing = field(default_factory=Timing)
    effort: Effort = QUICK


def new_checkpoint(wish: StartMatch, options: ServerOptions, number: int) -> Checkpoint:
    """The start of the server's nth match. A wished seat or role is the first agent's."""
    if (board := BOARDS.get(wish.board)) is None:
        raise InputError("api.unknown", value=wish.board, known=", ".join(BOARDS))
    agents = 1 if wish.agents is None else wish.agents
    if agents not in board.seats:
        raise InputError("mcp.error.agents", seats=len(board.seats))
    wished = {"bidding": wish.bidding, "open_floor": wish.open_floor}
    board = board.with_rules(board.rules.changed({**wished, **options.switches}))
    seed = fresh_seed() if options.seed is None else derive(options.seed, f"hosted/{number}")
    setup, first = place_person(Setup(board, seed), wish.seat, wish.role)
    others = [seat for seat in shuffled(seed, "agents", board.seats) if seat != first]
    seats = sorted([first, *others[: agents - 1]])
    players = dict.fromkeys(board.seats, options.opponents) | dict.fromkeys(seats, AGENT)
    with _kept_from_the_agent():
        header = cast_table(setup, wish.language or options.language, players)
        header = equip(header, Store(options.data_folder))
    start = Checkpoint(started=f"{datetime.now():%Y%m%d-%H%M%S}", number=number, header=header)
    if agents > 1:
        start.tokens, start.table_token = {seat: new_token() for seat in seats}, new_token()
    return start


class HostedMatch:
    """Each move is on disk before it is reported, so the server may be stopped at any moment."""

    def __init__(self, start: Checkpoint, file: CheckpointFile, options: ServerOptions) -> None:
        self.start = start
        self.file = file
        self.is_aborted = False
        self.words = Words(start.header.language)
        self._options = options
        self._recorder = start.restore()
        self._review: Future[Report] | None = None
        session = MatchSession(self._recorder)
        self.seats = {
            start.tokens.get(seat, ""): AgentSeat(
                session, seat, options.timing, self.save, is_among_bots=not start.tokens
            )
            for seat, occupant in enumerate(start.header.occupants, 1)
            if occupant.player == AGENT
        }
        """By token. An agent that is alone with bots has the empty one."""
        self._listening = AsyncExitStack()
        self._running = asyncio.create_task(self._run(session))

    @property
    def is_finished(self) -> bool:
        return self._recorder.game.result is not None

    @property
    def is_in_play(self) -> bool:
        return not (self.is_finished or self.is_aborted)

    async def open(self) -> None:
        """A shared table begins to listen. Any other plays on to its agent's ask, or its end."""
        if not self.start.tokens:
            await self.seats[""].until_asked()
            return
        handlers = {t: partial(self.call, t) for t in (self.start.table_token, *self.seats)}
        with _despite_the_disk():
            await self._listening.enter_async_context(
                listening(self._options.data_folder, handlers)
            )

    async def call(self, token: str, tool: str, wish: Arguments, told: int) -> SeatReply:
        seat = self.seats.get(token)
        try:
            if tool == "read_review":
                return SeatReply(await self._read_review(), told)
            if tool == "abort_match":
                return self._abort_by(token, told)
            if isinstance(wish, AskRule):
                board = self.start.header.setup.board
                return SeatReply(rules_report(wish.question, board, self.words), told)
            if seat is None:
                raise InputError("mcp.error.needs_token")
            reply = await seat.call(tool, wish, told)
            # Hands follow from signals that are not saved, so what they led to must be.
            if self.is_in_play and self.start.header.setup.board.rules.open_floor:
                self.save()
            return await self.after_learning(reply) if tool == "act" else reply
        except InputError as mistake:
            return SeatReply(
                seat.refusal(mistake) if seat else {"error": mistake.message(self.words)}, told
            )

    async def after_learning(self, reply: SeatReply) -> SeatReply:
        """News of the end waits for the review, since a host may then close the server at once."""
        if reply.report.get("status") == "over":
            await self._wait_for_review()
        return reply

    def save(self) -> None:
        """The library comes first, since a finished checkpoint is overwritten without a look."""
        if self.is_finished:
            self._begin_review()
        answers = tuple(entry for entry in self._recorder.entries if isinstance(entry, Answered))
        with _despite_the_disk():
            self.file.write(self.start.model_copy(update={"answers": answers}))

    def abort(self) -> None:
        self.is_aborted = True
        for seat in self.seats.values():
            seat.is_aborted = True
        self._running.cancel()
        if self._add_to_library():
            with _despite_the_disk():
                self.file.remove()

    async def close(self) -> None:
        """A match in play waits for the next server."""
        self._running.cancel()
        await asyncio.wait([self._running])
        await self._listening.aclose()

    def _abort_by(self, token: str, told: int) -> SeatReply:
        if not self.is_in_play:
            raise InputError("mcp.error.over")
        if token != self.start.table_token:
            raise InputError("mcp.error.needs_table_token")
        self.abort()
        return SeatReply({"status": "aborted"}, 0) if token else self.seats[""].report(told)

    async def _read_review(self) -> Report:
        if not self.is_finished:
            raise InputError("mcp.error.aborted" if self.is_aborted else "mcp.error.no_review_yet")
        if (outcome := await self._wait_for_review()).done():
            return outcome.result()
        return {"status": "working", "advice": self.words("mcp.working")}

    async def _wait_for_review(self) -> Future[Report]:
        """For as long as a call may."""
        outcome = self._begin_review()
        await background.in_background(partial(wait, [outcome], self._options.timing.longest_wait))
        return outcome

    async def _run(self, session: MatchSession) -> None:
        was_finished = self.is_finished
        try:
            await session.run()
        except Exception:
            logger.exception("The match has stopped")
        if self.is_finished and not was_finished:
            self.save()

    def _begin_review(self) -> Future[Report]:
        if self._review is None:
            learn = partial(self._learn, self._recorder.record, self._add_to_library())
            self._review = background.start(learn, "review")
        return self._review

    def _add_to_library(self) -> str | None:
        """The match's name there. Adding it again keeps one copy."""
        with _despite_the_disk():
            library = Library(self._options.data_folder)
            return library.add(self._recorder.record, self.start.started).stem
        return None

    def _learn(self, record: MatchRecord, name: str | None) -> Report:
        if name is None:
            raise InputError("mcp.error.storage")
        words, effort = Words(record.header.language), self._options.effort
        with _kept_from_the_agent():
            learned = after_match(record, name, Store(self._options.data_folder), effort=effort)
        for problem in learned.problems:
            logger.warning(problem.message(words))
        # A server that was stopped may have learned from it, without living to tell.
        reviewed = learned.review or review(
            record, effort, seed=derive(record.header.setup.seed, name)
        )
        return {
            "status": "ready",
            "review": list(Wording(record, words).lines(reviewed)),
            "learned": replace(learned, problems=()).lines(words),
        }


@contextmanager
def _despite_the_disk() -> Iterator[None]:
    """A full disk must not cost the agent its match."""
    try:
        yield
    except OSError as error:
        logger.warning(explain(error, Words()))


@contextmanager
def _kept_from_the_agent() -> Iterator[None]:
    """Trouble with the data folder names its files, so it goes to the log."""
    try:
        yield
    except (InputError, OSError) as error:
        logger.warning(explain(error, Words()))
        raise InputError("mcp.error.storage") from None
