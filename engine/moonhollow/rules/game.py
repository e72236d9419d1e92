"""The referee: what is pending, and submit an answer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from typing import TypeVar

from moonhollow.rules.answers import Answer, Move, check_answer
from moonhollow.rules.asks import Act, Ask, AskKind, rule_against_act
from moonhollow.rules.boards import DEFAULT_BOARD, Board, Role, role_named
from moonhollow.rules.day import day
from moonhollow.rules.events import Decided, Event, MatchBegan, MatchEnded, PackMet, RoleDealt
from moonhollow.rules.lots import Lots, shuffled
from moonhollow.rules.night import night
from moonhollow.rules.refusals import Rule, RuleError, wrong_type
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Speech
from moonhollow.rules.table import Flow, Interrupt, Table
from moonhollow.rules.victory import MatchOver, outcome
from moonhollow.rules.views import View, Viewer

T = TypeVar("T")

INTERRUPTIBLE = frozenset(
    {
        AskKind.CAMPAIGN,
        AskKind.WITHDRAW,
        AskKind.CAMPAIGN_TIE,
        AskKind.ELECT,
        AskKind.BID,
        AskKind.SPEAK,
        AskKind.DEFEND,
        AskKind.HAND,
        AskKind.REMARK,
        AskKind.VOTE,
    }
)
"""A seat may act out of turn before the first answer to these: a speech, a bid or a ballot."""


@dataclass(frozen=True)
class Setup:
    """With the answers, all that decides a match."""

    board: Board = DEFAULT_BOARD
    seed: int = 0
    deal: tuple[Role, ...] | None = None
    """The roles by seat, if they are not to be drawn from the seed."""
    orders: tuple[tuple[Seat, ...], ...] = ()
    """Speaking orders to use in turn, in place of the usual ones."""

    def __post_init__(self) -> None:
        if not isinstance(self.board, Board):
            raise wrong_type("Setup.board", "Board", self.board)
        if type(self.seed) is not int:
            if not isinstance(self.seed, Integral):
                raise wrong_type("Setup.seed", "int", self.seed)
            object.__setattr__(self, "seed", int(self.seed))
        if self.deal is None:
            return
        if isinstance(self.deal, str | Mapping):
            raise wrong_type("Setup.deal", "tuple", self.deal)
        object.__setattr__(self, "deal", tuple(map(role_named, self.deal)))
        if sorted(self.deal) != sorted(self.board.roles):
            raise RuleError(Rule.DEAL)

    @cached_property
    def roles(self) -> tuple[Role, ...]:
        return self.deal or tuple(shuffled(self.seed, "deal", self.board.roles))


class Game:
    """One match. It holds every secret, so players get a `view` and never the game."""

    def __init__(self, setup: Setup, lots: Lots | None = None, *, among_bots: bool = False) -> None:
        self.setup = setup
        self._table = Table(setup.board, setup.roles, lots or Lots(setup.seed, setup.orders))
        self._flow = _match(self._table)
        self._held: dict[Seat, tuple[Move, Decided]] = {}
        log = self._table.log
        self._viewers = {seat: Viewer(seat, log, among_bots) for seat in setup.board.seats}
        self._open = {ask.seat: ask for ask in next(self._flow)}

    @property
    def pending(self) -> tuple[Ask, ...]:
        """The simultaneous asks still unanswered, in seat order. Empty once the match is over."""
        return tuple(self._open.values())

    @property
    def events(self) -> Sequence[Event]:
        return self._table.log

    @property
    def result(self) -> MatchEnded | None:
        last = self._table.log[-1]
        return last if isinstance(last, MatchEnded) else None

    def view(self, seat: Seat) -> View:
        return self._viewers[seat].view()

    def submit(self, ask: Ask, answer: Answer) -> None:
        """Hold the answer until its batch is complete, then apply them all in seat order.

        An illegal, stale or doubled answer raises `RuleError` and changes nothing.
        """
        due = self._open.get(ask.seat) if isinstance(ask, Ask) and type(ask.seat) is int else None
        if due is None or (due is not ask and due != ask):
            raise RuleError(Rule.NOT_ASKED)
        check_answer(ask, answer, self.setup.board)
        seat, move = ask.seat, answer.move
        move = tuple(sorted(move)) if type(move) is tuple else move
        choice = None if isinstance(move, Speech) else move
        self._held[seat] = move, Decided((seat,), seat, ask.kind, choice, answer.motive)
        del self._open[seat]
        if not self._open:
            moves = {}
            for seat, (move, decided) in sorted(self._held.items()):
                moves[seat] = move
                self._table.emit(decided)
            self._held = {}
            self._resume(self._flow.send, moves)

    @property
    def is_at_a_break(self) -> bool:
        """Whether this is a moment for acting out of turn."""
        return not self._held and any(ask.kind in INTERRUPTIBLE for ask in self.pending)

    def interrupts(self, seat: Seat) -> tuple[Act, ...]:
        """What the seat may do out of turn just now."""
        is_a_seat = type(seat) is int and seat in self._table.roles
        return self._table.interrupts_of(seat) if is_a_seat and self.is_at_a_break else ()

    def interrupt(self, seat: Seat, act: Act) -> None:
        """Act out of turn. The pending asks become stale."""
        if type(act) is not Act or act not in self.interrupts(seat):
            raise RuleError(rule_against_act(act))
        self._table.emit(Decided((seat,), seat, AskKind.SPEAK, act, ""))
        self._resume(self._flow.throw, Interrupt(seat, act))

    def _resume(self, step: Callable[[T], Sequence[Ask]], reply: T) -> None:
        try:
            self._open = {ask.seat: ask for ask in step(reply)}
        except StopIteration:
            self._open = {}


def _match(table: Table) -> Flow[None]:
    table.emit(MatchBegan(table.board))
    for seat, role in table.roles.items():
        table.emit(RoleDealt((seat,), seat, role))
    if pack := table.pack:
        table.emit(PackMet(pack, pack, tuple(table.roles[seat] for seat in pack)))
    try:
        while True:
            yield from night(table)
            yield from day(table)
    except MatchOver as over:
        table.emit(outcome(table, over.ending))
