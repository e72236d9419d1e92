"""Plugins: players that the user wrote. Each has a process, so one that hangs can be ended.

A `PluginPlayer` sits at the table, and passes each turn to its `PluginProcess`, which sends only
the events that the seat has not yet seen. A plugin that raises, hangs or dies loses that move.
"""

import multiprocessing
import os
import sys
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, TypeAlias

from moonhollow.arena.plugin_identity import code_digest, data_digest, data_files, watch_files_read
from moonhollow.match import session
from moonhollow.match.seating import find_factory
from moonhollow.players.player import Player, Seating, Turn
from moonhollow.players.spec import PlayerKind, parse_player
from moonhollow.rules.answers import Answer, check_answer
from moonhollow.rules.asks import Ask
from moonhollow.rules.boards import Board
from moonhollow.rules.events import Event
from moonhollow.rules.seats import Seat
from moonhollow.rules.views import View
from moonhollow.text.errors import InputError, ToldError
from moonhollow.workers import ChildProcess

MOVE_SECONDS = 30.0
LOADING_SECONDS = 120.0
MAX_REASON = 200

_Pipe: TypeAlias = "Connection[Any, Any]"


def is_plugin(player: str) -> bool:
    return parse_player(player).kind is PlayerKind.PLUGIN


@dataclass(frozen=True, slots=True)
class PlayerFault:
    """Why a plugin lost a move."""

    kind: str
    """`raised`, `slow` or `died`."""
    reason: str = ""


class MoveLost(Exception):
    """A plugin's move is lost, and the runner makes a harmless one."""


# A run tells of each player's first fault, where the runner would tell of thousands.
session.logger.addFilter(lambda note: not any(isinstance(arg, MoveLost) for arg in note.args or ()))


@dataclass(frozen=True, slots=True)
class _Request:
    """What a plugin's process is sent. With no ask, it only makes the player."""

    seat: Seat
    newcomer: tuple[Seating, Board] | None
    """Given if the seat's player is to be made afresh."""
    news: tuple[Event, ...] = ()
    ask: Ask | None = None
    luck: int = 0


class PluginProcess:
    """The process in which one plugin fills all its seats. It is restarted whenever need be."""

    def __init__(self, player: str, identity: str = "") -> None:
        self.player = player
        self._code, _, self._data = identity.partition(" ")
        self._files: list[Path] | None = None
        self._process: ChildProcess | None = None
        self._told: dict[Seat, tuple[Seating, int]] = {}

    def try_out(self, seating: Seating, board: Board) -> str:
        """The player's identity: digests of its code, and of the files it reads as it is made.

        Raises `InputError` unless it can be made.
        """
        reply = self._exchange(_Request(seating.seat, (seating, board)), LOADING_SECONDS)
        if isinstance(reply, PlayerFault):
            raise self._unloadable(reply)
        self._files = reply
        return f"{self._code} {data_digest(reply)}"

    def check_files(self, sample_seat: Callable[[], tuple[Seating, Board]]) -> None:
        """Raises if what the player reads as it is made is not what its identity says."""
        if self._files is None:
            self.try_out(*sample_seat())
        if data_digest(self._files or ()) != self._data:
            raise InputError("arena.errors.player_changed", player=self.player)

    def decide(
        self, seating: Seating, board: Board, turn: Turn, seconds: float
    ) -> Answer | PlayerFault:
        seat, events = seating.seat, turn.view.events
        known, told = self._told.get(seat, (None, 0))
        newcomer, told = (None, told) if known is seating else ((seating, board), 0)
        self._told[seat] = seating, len(events)
        request = _Request(seat, newcomer, events[told:], turn.ask, turn.luck)
        reply: Answer | PlayerFault = self._exchange(request, seconds)
        return reply

    def open(self) -> None:
        if self._process:
            return
        self._pipe, theirs = multiprocessing.Pipe()
        process = ChildProcess(target=_serve, args=(self.player, theirs), daemon=True)
        with theirs:
            process.start()
        self._process = process
        if isinstance(loaded := self._receive(LOADING_SECONDS), PlayerFault):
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

    def _exchange(self, request: _Request, seconds: float) -> Any:
        self.open()
        with suppress(OSError):  # It has died, as the reply will show.
            self._pipe.send(request)
        return self._receive(seconds)

    def _receive(self, seconds: float) -> Any:
        try:
            if self._pipe.poll(seconds):
                return self._pipe.recv()
            fault = PlayerFault("slow", f"{seconds:g}")
        except (EOFError, OSError):
            fault = PlayerFault("died")
        self.close()
        return fault

    def _unloadable(self, fault: PlayerFault) -> InputError:
        reason = InputError(f"arena.fault.{fault.kind}", reason=fault.reason)
        return InputError("errors.player_import", name=self.player, reason=reason)


class PluginProcesses(threading.local):
    """One thread's plugin processes. They last from batch to batch, since each is slow to start."""

    def __init__(self) -> None:
        self._run: object = None
        self._identities: Mapping[str, str] = {}
        self._held: dict[str, PluginProcess] = {}

    def of(self, player: str) -> PluginProcess:
        return self._held.setdefault(
            player, PluginProcess(player, self._identities.get(player, ""))
        )

    def serve(self, run: object, identities: Mapping[str, str]) -> None:
        """A cluster outlives a run, and the next one must load the player's code anew."""
        if run != self._run:
            self._run, self._identities = run, identities
            while self._held:
                self._held.popitem()[1].close()


PLUGIN_PROCESSES = PluginProcesses()


@dataclass(frozen=True, slots=True)
class PluginPlayer:
    """Sits at the table for a plugin, and relays its turns to its process."""

    process: PluginProcess
    seating: Seating
    board: Board
    seconds: float
    faults: dict[str, PlayerFault]
    """Receives the first fault of each player."""

    def decide(self, turn: Turn) -> Answer:
        reply = self.process.decide(self.seating, self.board, turn, self.seconds)
        if isinstance(reply, PlayerFault):
            self.faults.setdefault(self.process.player, reply)
            raise MoveLost
        return reply


class _PluginSeat:
    """One seat, inside a plugin's process."""

    def __init__(self, name: str, seating: Seating, board: Board) -> None:
        self._name, self._seating, self._board = name, seating, board
        self._events: tuple[Event, ...] = ()
        self._player: Player | None = None

    def answer(self, request: _Request) -> Answer | None:
        self._events += request.news
        if self._player is None:
            self._player = find_factory(self._name)(self._seating)
        if (ask := request.ask) is None:
            return None
        answer = self._player.decide(Turn(ask, View(ask.seat, self._events), request.luck))
        check_answer(ask, answer, self._board)
        return Answer(answer.move, answer.motive)


def _serve(name: str, pipe: _Pipe) -> None:
    # What the player prints must not spoil the JSON on standard output.
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    files = watch_files_read()
    try:
        pipe.send(code_digest(name))
    except BaseException as error:  # The user's code may raise anything, SystemExit included.
        pipe.send(_raised(error))
    seats: dict[Seat, _PluginSeat] = {}
    with suppress(EOFError, OSError):
        while request := pipe.recv():
            if request.newcomer:
                seats[request.seat] = _PluginSeat(name, *request.newcomer)
            try:
                answer = seats[request.seat].answer(request)
                pipe.send(answer if request.ask else data_files(files.copy()))
            except BaseException as error:
                pipe.send(_raised(error))


def _raised(error: BaseException) -> PlayerFault:
    cause = error.__cause__ if isinstance(error, InputError) and error.__cause__ else error
    told = str(cause) if isinstance(cause, ToldError) else f"{type(cause).__name__}: {cause}"
    return PlayerFault("raised", told.encode(errors="replace").decode()[:MAX_REASON])
