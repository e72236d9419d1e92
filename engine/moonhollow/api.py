"""What `import moonhollow` offers. Every name and signature in `__all__` there is kept for ever."""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cache, partial
from os import PathLike
from pathlib import Path
from typing import Literal, TypeAlias

from threadpoolctl import ThreadpoolController

from moonhollow import background
from moonhollow.belief.tells import bot_tells, people_tells, tells_for
from moonhollow.copilot import advice as copilot
from moonhollow.learning.equipping import equip
from moonhollow.learning.store import Store
from moonhollow.match.runner import play_match
from moonhollow.match.seating import (
    by_side,
    calls_models,
    cast_table,
    check_models,
    find_factory,
    fresh_seed,
    model_seats,
    seating_for,
)
from moonhollow.players.player import Player, PlayerFactory
from moonhollow.players.spec import BOT, RANDOM
from moonhollow.records.entries import Header, MatchRecord
from moonhollow.records.match_file import read_match
from moonhollow.records.settings import load_settings
from moonhollow.records.transcript import as_text, write_transcript
from moonhollow.rules.asks import Ask, Choice
from moonhollow.rules.boards import BOARDS, Board, Role
from moonhollow.rules.events import Event, Winner
from moonhollow.rules.game import Setup
from moonhollow.rules.seats import Seat
from moonhollow.rules.views import View, Viewpoint, seen_from
from moonhollow.text.catalogue import Language, Words
from moonhollow.text.errors import InputError
from moonhollow.text.typed import folded

Who: TypeAlias = str | PlayerFactory
"""A player as the command line names it, or a class or function that makes one from a `Seating`."""


class Match:
    """A finished match, with every secret. `play` and `load` make one."""

    def __init__(self, record: MatchRecord) -> None:
        if (result := record.result) is None:
            raise InputError("api.unfinished")
        self._record = record
        self._result = result

    def __repr__(self) -> str:
        return f"<Match seed={self.seed} winner={self.winner} days={self.days}>"

    @property
    def board(self) -> Board:
        return self._record.header.setup.board

    @property
    def seed(self) -> int:
        return self._record.header.setup.seed

    @property
    def winner(self) -> Winner:
        return self._result.winner

    @property
    def winners(self) -> tuple[Seat, ...]:
        """The seats that won, living or dead."""
        return self._result.winners

    @property
    def days(self) -> int:
        return self._result.day

    @property
    def roles(self) -> Mapping[Seat, Role]:
        return dict(enumerate(self._result.roles, 1))

    @property
    def names(self) -> Mapping[Seat, str]:
        return dict(self._record.header.names)

    @property
    def fallbacks(self) -> int:
        """How many moves were made for players that failed to make their own."""
        return self._record.fallbacks

    @property
    def events(self) -> Sequence[Event]:
        return self._record.events

    def view(self, seat: Seat) -> View:
        """All that the seat had seen when it left the table."""
        _check_seat(seat, self.board)
        return View(seat, seen_from(seat, self.events), self._record.header.is_among_bots)

    def transcript(self, viewpoint: Viewpoint = "god") -> str:
        """The match as text, for a seat, the `"public"`, or `"god"`, who sees everything."""
        if viewpoint not in ("god", "public", *self.board.seats):
            raise InputError("errors.bad_view", view=viewpoint, seats=len(self.board.seats))
        return as_text(self._record, viewpoint, Words(self._record.header.language))

    def save(self, path: str | PathLike[str]) -> None:
        """Write a match file (`.jsonl`), or a transcript (`.json` or `.md`)."""
        write_transcript(Path(path), self._record, "god", Words(self._record.header.language))


@dataclass(frozen=True, slots=True, kw_only=True)
class Advice:
    """The copilot's read of one view."""

    wolf: Mapping[Seat, float]
    """Each living seat's chance of being a wolf."""
    table: Mapping[Seat, float] | None
    """For a wolf, who knows the answer: the same chances in an outsider's eyes."""
    reasons: Mapping[Seat, tuple[str, ...]]
    """What moved each chance, the strongest first. For a wolf, they explain `table`."""
    choice: Choice
    """The move recommended for the ask. With no ask, or a speech, it is the seat to vote for."""
    rationale: str


def play(
    board: Board | str = "classic9",
    *,
    seed: int | None = None,
    village: Who = BOT,
    wolves: Who = BOT,
    seats: Mapping[Seat, Who] | None = None,
    language: str = "en",
) -> Match:
    """Play one match. `seats` overrides the two sides, seat by seat."""
    setup = Setup(_board(board), fresh_seed() if seed is None else seed)
    for seat in seats or ():
        _check_seat(seat, setup.board)
    sides: dict[str, Who] = {"village": village, "wolves": wolves}
    chosen = {seat: sides[side] for seat, side in by_side(setup, *sides).items()}
    chosen.update(seats or {})
    header = cast_table(setup, _language(language), {s: _name(who) for s, who in chosen.items()})
    if any(occupant.player != RANDOM for occupant in header.occupants):  # It learns nothing.
        header = equip(header, Store(load_settings().data_path))
    check_models(header)
    models = model_seats(header)
    players = {seat: _seat(who, header, seat) for seat, who in chosen.items() if seat not in models}
    with _on_one_thread():
        # As in a notebook. Models need their own loop.
        if calls_models(header) and _is_in_an_event_loop():
            return Match(background.start(partial(play_match, header, players)).result())
        return Match(play_match(header, players))


def load(path: str | PathLike[str]) -> Match:
    """Read the match file of a finished match."""
    return Match(read_match(Path(path)))


def advise(
    view: View,
    ask: Ask | None = None,
    *,
    among: Literal["bots", "people"] | None = None,
    language: str = "en",
) -> Advice:
    """`among` says whose habits of play the evidence is weighed by. By default it is
    people's, unless the view comes from a match between bots.
    """
    tells = {"bots": bot_tells, "people": people_tells}
    if among is not None and among not in tells:
        raise InputError("api.unknown", value=among, known=", ".join(tells))
    if ask and ask.seat != view.seat:
        raise InputError("api.anothers_ask", asked=ask.seat, seat=view.seat)
    words = Words(_language(language))
    with _on_one_thread():
        advice = copilot.advise(view, tells[among]() if among else tells_for(view), ask)
    return Advice(
        wolf=advice.wolf,
        table=advice.table,
        reasons={
            seat: tuple(r.text(words) for r in found) for seat, found in advice.reasons.items()
        },
        choice=advice.move.choice if advice.move else None,
        rationale=advice.move.text(words) if advice.move else "",
    )


def _on_one_thread() -> AbstractContextManager[object]:
    """The belief's matrices are small, so more BLAS threads only burn time."""
    limit: AbstractContextManager[object] = _thread_pools().limit(limits=1, user_api="blas")
    return limit


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()


def _is_in_an_event_loop() -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True


def _board(board: Board | str) -> Board:
    if isinstance(board, Board):
        return board
    if found := BOARDS.get(folded(str(board)).strip()):
        return found
    raise InputError("api.unknown", value=board, known=", ".join(BOARDS))


def _language(code: str) -> Language:
    try:
        return Language(code.strip().lower())
    except ValueError:
        raise InputError("api.unknown", value=code, known=", ".join(Language)) from None


def _check_seat(seat: Seat, board: Board) -> None:
    if seat not in board.seats:
        raise InputError("errors.no_such_seat", seats=len(board.seats))


def _name(who: Who) -> str:
    """As the match file keeps it."""
    if isinstance(who, str):
        return who
    named = who if hasattr(who, "__qualname__") else type(who)
    return f"{named.__module__}:{named.__qualname__}"


def _seat(who: Who, header: Header, seat: Seat) -> Player:
    factory = find_factory(who) if isinstance(who, str) else who
    if not callable(factory):
        raise InputError("api.not_a_factory", name=_name(who))
    player = factory(seating_for(header, seat))
    if not hasattr(player, "decide"):
        raise InputError("errors.not_a_player", name=_name(who))
    return player
