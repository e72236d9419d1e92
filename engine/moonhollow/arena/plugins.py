"""One's own players. Each plays from a process apart, so one that hangs or crashes can be ended."""

import multiprocessing
import os
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, TypeAlias

from moonhollow.arena.code_identity import code_digest, data_digest, data_files, watch_files_read
from moonhollow.match import live
from moonhollow.match.seating import find_factory
from moonhollow.players.player import Player, Seating, Turn
from moonhollow.players.spec import parse_player
from moonhollow.rules.answers import Answer, check_answer
from moonhollow.rules.asks import Ask
from moonhollow.rules.boards import Board
from moonhollow.rules.events import Event
from moonhollow.rules.seats import Seat
from moonhollow.rules.views import View
from moonhollow.text.errors import InputError, ToldError
from moonhollow.workers import settle_in, spawning

MOVE_SECONDS = 30.0
LOADING_SECONDS = 120.0
MAX_REASON = 200

_Pipe: TypeAlias = "Connection[Any, Any]"


def is_guest(player: str) -> bool:
    return ":" in player and not parse_player(player).is_model


@dataclass(frozen=True, slots=True)
class Slip:
    """Why a move was lost."""

    kind: str
    """`raised`, `slow` or `died`."""
    reason: str = ""


class Forfeit(Exception):
    """The move is lost, and the driver makes a harmless one."""


# A run tells of each player's first slip, where the driver would tell of thousands.
live.logger.addFilter(lambda note: not any(isinstance(arg, Forfeit) for arg in note.args or ()))


@dataclass(frozen=True, slots=True)
class _Question:
    seat: Seat
    newcomer: tuple[Seating, Board] | None
    """Given if the seat's player is to be made afresh."""
    news: tuple[Event, ...] = ()
    ask: Ask | None = None
    luck: int = 0


class Lodging:
    """The process in which one player fills all its seats. It is begun again whenever need be."""

    def __init__(self, player: str, identity: str = "") -> None:
        self.player = player
        self._code, _, self._data = identity.partition(" ")
        self._files: list[Path] | None = None
        self._process: multiprocessing.process.BaseProcess | None = None
        self._told: dict[Seat, tuple[Seating, int]] = {}

    def try_out(self, seating: Seating, board: Board) -> str:
        """The player's identity: digests of its code, and of the files it reads as it is made.

        Raises `InputError` unless it can be made.
        """
        reply = self._exchange(_Question(seating.seat, (seating, board)), LOADING_SECONDS)
        if isinstance(reply, Slip):
            raise self._unloadable(reply)
        self._files = reply
        return f"{self._code} {data_digest(reply)}"

    def check_files(self, seating: Seating, board: Board) -> None:
        """Raises if what the player reads as it is made is not what its identity says."""
        if self._files is None:
            self.try_out(seating, board)
        if data_digest(self._files or ()) != self._data:
            raise InputError("arena.errors.player_changed", player=self.player)

    def decide(self, seating: Seating, board: Board, turn: Turn, seconds: float) -> Answer | Slip:
        seat, events = seating.seat, turn.view.events
        sitting, told = self._told.get(seat, (None, 0))
        newcomer, told = (None, told) if sitting is seating else ((seating, board), 0)
        self._told[seat] = seating, len(events)
        question = _Question(seat, newcomer, events[told:], turn.ask, turn.luck)
        reply: Answer | Slip = self._exchange(question, seconds)
        return reply

    def open(self) -> None:
        if self._process:
            return
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(self.player, theirs), daemon=True)
        # A Dask worker is a daemon, to which multiprocessing would refuse a child.
        multiprocessing.current_process().daemon = False
        with spawning(), theirs:
            process.start()
            self._process = process
        if isinstance(loaded := self._receive(LOADING_SECONDS), Slip):
            self.close()
            raise self._unloadable(loaded)
        if self._code not in ("", loaded):
            self.close()
            raise InputError("arena.errors.player_changed", player=self.player)
        self._code = loaded

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process.join()
            self._pipe.close()
        self._process, self._told = None, {}

    def _exchange(self, question: _Question, seconds: float) -> Any:
        self.open()
        with suppress(OSError):  # It has died, as the reply will show.
            self._pipe.send(question)
        return self._receive(seconds)

    def _receive(self, seconds: float) -> Any:
        try:
            if self._pipe.poll(seconds):
                return self._pipe.recv()
            slip = Slip("slow", f"{seconds:g}")
        except (EOFError, OSError):
            slip = Slip("died")
        self.close()
        return slip

    def _unloadable(self, slip: Slip) -> InputError:
        reason = InputError(f"arena.slip.{slip.kind}", reason=slip.reason)
        return InputError("errors.player_import", name=self.player, reason=reason)


class Lodgings(threading.local):
    """Kept from one batch of a run to the next, since a process takes long to start."""

    def __init__(self) -> None:
        self._run: object = None
        self._identities: Mapping[str, str] = {}
        self._held: dict[str, Lodging] = {}

    def of(self, player: str) -> Lodging:
        return self._held.setdefault(player, Lodging(player, self._identities.get(player, "")))

    def serve(self, run: object, identities: Mapping[str, str]) -> None:
        """A cluster outlives a run, and the next one must load the player's code anew."""
        if run != self._run:
            self._run, self._identities = run, identities
            while self._held:
                self._held.popitem()[1].close()


LODGINGS = Lodgings()


@dataclass(frozen=True, slots=True)
class Guest:
    """Stands at the table for a player that is in its lodging."""

    lodging: Lodging
    seating: Seating
    board: Board
    seconds: float
    slips: dict[str, Slip]
    """Receives the first slip of each player."""

    def decide(self, turn: Turn) -> Answer:
        reply = self.lodging.decide(self.seating, self.board, turn, self.seconds)
        if isinstance(reply, Slip):
            self.slips.setdefault(self.lodging.player, reply)
            raise Forfeit
        return reply


class _Sitter:
    """One seat, inside the lodging."""

    def __init__(self, name: str, seating: Seating, board: Board) -> None:
        self._name, self._seating, self._board = name, seating, board
        self._events: tuple[Event, ...] = ()
        self._player: Player | None = None

    def answer(self, question: _Question) -> Answer | None:
        self._events += question.news
        if self._player is None:
            self._player = find_factory(self._name)(self._seating)
        if (ask := question.ask) is None:
            return None
        answer = self._player.decide(Turn(ask, View(ask.seat, self._events), question.luck))
        check_answer(ask, answer, self._board)
        return Answer(answer.move, answer.motive)


def _serve(name: str, pipe: _Pipe) -> None:
    settle_in()
    # What the player prints must not spoil the JSON on standard output.
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    files = watch_files_read()
    try:
        pipe.send(code_digest(name))
    except BaseException as error:  # The user's code may raise anything, SystemExit included.
        pipe.send(_raised(error))
    sitters: dict[Seat, _Sitter] = {}
    with suppress(EOFError, OSError):
        while question := pipe.recv():
            if question.newcomer:
                sitters[question.seat] = _Sitter(name, *question.newcomer)
            try:
                answer = sitters[question.seat].answer(question)
                pipe.send(answer if question.ask else data_files(files.copy()))
            except BaseException as error:
                pipe.send(_raised(error))


def _raised(error: BaseException) -> Slip:
    cause = error.__cause__ if isinstance(error, InputError) and error.__cause__ else error
    told = str(cause) if isinstance(cause, ToldError) else f"{type(cause).__name__}: {cause}"
    return Slip("raised", told.encode(errors="replace").decode()[:MAX_REASON])
