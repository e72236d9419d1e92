"""The tools that an agent is given, one match at a time."""

import logging
import time
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, InvalidStateError, ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from moonhollow.analysis.review import QUICK, Effort, review
from moonhollow.analysis.wording import Wording
from moonhollow.learning.after_match import after_match
from moonhollow.learning.equipping import equip
from moonhollow.learning.store import Store
from moonhollow.match.seating import cast_table, fresh_seed, place_person
from moonhollow.mcp.actions import answer_from
from moonhollow.mcp.arguments import Action, Arguments, AskRule, ReadNews, StartMatch
from moonhollow.mcp.checkpoint import Checkpoint, CheckpointFile
from moonhollow.mcp.reports import Report, question, report
from moonhollow.mcp.rule_book import look_up
from moonhollow.mcp.sitting import Sitting
from moonhollow.players.spec import AGENT, BOT
from moonhollow.records.entries import MatchRecord
from moonhollow.records.library import Library
from moonhollow.rules.boards import BOARDS, DEFAULT_BOARD
from moonhollow.rules.game import Setup
from moonhollow.rules.lots import derive
from moonhollow.text.catalogue import Language, Words
from moonhollow.text.errors import InputError, explain

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True, kw_only=True)
class Terms:
    """What the user decides, and the agent cannot."""

    data_folder: Path
    language: Language = Language.EN
    opponents: str = BOT
    seed: int | None = None
    beat: float = 1.0
    """A move takes a whole number of these seconds, or the wait would tell who woke at night."""
    patience: float = 20.0
    """The longest that a call waits for the review, in seconds."""
    effort: Effort = QUICK


class Bookmark(NamedTuple):
    """How much the agent has been told, and of which match."""

    sitting: Sitting | None
    told: int


class Host:
    """A mistake raises `InputError` or `RuleError`, whose words are safe to tell the agent.

    Each move is on disk before it is reported, so the server may be stopped at any moment.
    """

    def __init__(self, terms: Terms) -> None:
        self._terms = terms
        self._file = CheckpointFile(terms.data_folder)
        self._started = 0
        self._sitting: Sitting | None = None
        self._reviewer = ThreadPoolExecutor(1)
        self._review: Future[Report] | None = None
        self._interrupted: Future[Any] = Future()

    @property
    def words(self) -> Words:
        sitting = self._sitting
        return Words(sitting.recorder.header.language if sitting else self._terms.language)

    @property
    def open_question(self) -> Report | None:
        ask = self._sitting and self._sitting.ask
        return question(ask, self.words) if ask else None

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark(self._sitting, self._sitting.told if self._sitting else 0)

    def start_match(self, wish: StartMatch) -> Report:
        """A match that this server has told the agent nothing of gives way to the new one."""
        earlier = self._find_match()
        if earlier and earlier.told:
            if earlier.ask:
                raise InputError("mcp.error.playing")
            self._started = earlier.checkpoint.number + 1
        start = self._lay_table(wish)
        if earlier and earlier.ask:
            self._abort(earlier)
        with self._on_the_beat():
            self._sitting, self._review = Sitting(start), None
            self._keep(self._sitting)
        return self._once_learned(report(self._sitting))

    def read_news(self, wish: ReadNews) -> Report:
        return report(self._latest, from_start=wish.from_start)

    def act(self, action: Action) -> Report:
        sitting = self._latest
        if (ask := sitting.ask) is None:
            raise InputError("mcp.error.missed" if sitting.has_news else "mcp.error.over")
        if action.turn is None and sitting.has_news:
            raise InputError("mcp.error.missed")
        answer = answer_from(action, ask, sitting.view, sitting.recorder.header.names)
        with self._on_the_beat():
            sitting.answer(ask, answer)
            self._keep(sitting)
        return self._once_learned(report(sitting))

    def ask_rule(self, wish: AskRule) -> Report:
        sitting = self._find_match()
        is_current = sitting and (sitting.ask or sitting.told)
        board = sitting.recorder.header.setup.board if sitting and is_current else DEFAULT_BOARD
        words = self.words if is_current else Words(self._terms.language)
        return {"board": board.name, "rules": look_up(wish.question, board, words)}

    def abort_match(self, _: Arguments) -> Report:
        if self._latest.ask is None:
            raise InputError("mcp.error.over")
        self._abort(self._latest)
        return report(self._latest)

    def read_review(self, _: Arguments) -> Report:
        is_aborted = self._latest.is_aborted
        if (outcome := self._wait_for_review()) is None:
            raise InputError("mcp.error.aborted" if is_aborted else "mcp.error.no_review_yet")
        if outcome.done():
            return outcome.result()
        return {"status": "working", "advice": self.words("mcp.working")}

    def interrupt(self) -> None:
        """Until `rewind`, no call waits for the review. Any thread may call this."""
        with suppress(InvalidStateError):
            self._interrupted.set_result(None)

    def rewind(self, bookmark: Bookmark) -> None:
        """The reports since then may not have arrived, so their news will be told again."""
        self._interrupted = Future()
        if sitting := self._sitting:
            sitting.told = min(sitting.told, bookmark.told) if sitting is bookmark.sitting else 0

    def close(self) -> None:
        """A match in play waits for the next server, and a review under way is finished."""
        self._file.close()
        self._reviewer.shutdown()

    @property
    def _latest(self) -> Sitting:
        if (sitting := self._find_match()) is None:
            raise InputError("mcp.error.no_match")
        return sitting

    def _find_match(self) -> Sitting | None:
        """A stopped server's is taken over only when wanted, since hosts start idle servers too."""
        if self._sitting is None and (checkpoint := self._file.take_over()):
            self._sitting = Sitting(checkpoint)
        return self._sitting

    def _lay_table(self, wish: StartMatch) -> Checkpoint:
        terms, board = self._terms, BOARDS.get(wish.board)
        if board is None:
            raise InputError("api.unknown", value=wish.board, known=", ".join(BOARDS))
        board = board.with_rules(replace(board.rules, bidding=wish.bidding))
        seed = fresh_seed() if terms.seed is None else derive(terms.seed, f"hosted/{self._started}")
        setup, seat = place_person(Setup(board, seed), wish.seat, wish.role)
        players = dict.fromkeys(board.seats, terms.opponents) | {seat: AGENT}
        header = cast_table(setup, wish.language or terms.language, players)
        with _kept_from_the_agent():
            header = equip(header, Store(terms.data_folder))
        number, self._started = self._started, self._started + 1
        return Checkpoint(started=f"{datetime.now():%Y%m%d-%H%M%S}", number=number, header=header)

    @contextmanager
    def _on_the_beat(self) -> Iterator[None]:
        start = time.monotonic()
        yield
        if beat := self._terms.beat:
            time.sleep(beat - (time.monotonic() - start) % beat)

    def _keep(self, sitting: Sitting) -> None:
        """The library comes first, since a finished checkpoint is overwritten without a look."""
        if sitting.result:
            self._begin_review(sitting)
        with self._despite_the_disk():
            self._file.write(sitting.checkpoint)

    def _begin_review(self, sitting: Sitting) -> None:
        name = self._add_to_library(sitting)
        self._review = self._reviewer.submit(self._learn, sitting.recorder.record, name)

    def _wait_for_review(self) -> Future[Report] | None:
        if self._review is None and self._latest.result:
            self._begin_review(self._latest)
        if self._review:
            wait([self._review, self._interrupted], self._terms.patience, FIRST_COMPLETED)
        return self._review

    def _once_learned(self, told: Report) -> Report:
        """A host may close the server as soon as it hears that the match is over."""
        self._wait_for_review()
        return told

    def _abort(self, sitting: Sitting) -> None:
        sitting.is_aborted = True
        if self._add_to_library(sitting):
            with self._despite_the_disk():
                self._file.remove()

    def _add_to_library(self, sitting: Sitting) -> str | None:
        """The match's name there. Adding it again keeps one copy."""
        with self._despite_the_disk():
            library = Library(self._terms.data_folder)
            return library.add(sitting.recorder.record, sitting.checkpoint.started).stem
        return None

    @contextmanager
    def _despite_the_disk(self) -> Iterator[None]:
        """A full disk must not cost the agent its match."""
        try:
            yield
        except OSError as error:
            logger.warning(explain(error, Words(self._terms.language)))

    def _learn(self, record: MatchRecord, name: str | None) -> Report:
        if name is None:
            raise InputError("mcp.error.storage")
        words, store = Words(record.header.language), Store(self._terms.data_folder)
        with _kept_from_the_agent():
            learned = after_match(record, name, store, effort=self._terms.effort)
        for problem in learned.problems:
            logger.warning(problem.message(words))
        # A server that was stopped may have learned from it, without living to tell.
        reviewed = learned.review or review(
            record, self._terms.effort, seed=derive(record.header.setup.seed, name)
        )
        return {
            "status": "ready",
            "review": list(Wording(record, words).lines(reviewed)),
            "learned": replace(learned, problems=()).lines(words),
        }


@contextmanager
def _kept_from_the_agent() -> Iterator[None]:
    """Trouble with the data folder names its files, so it goes to the log."""
    try:
        yield
    except (InputError, OSError) as error:
        logger.warning(explain(error, Words()))
        raise InputError("mcp.error.storage") from None
