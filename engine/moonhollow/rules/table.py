"""The referee's own state, secrets included, and the few verbs that the phases share."""

from collections.abc import Generator, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias, TypeVar

from moonhollow.rules.answers import Move
from moonhollow.rules.asks import Act, Ask, AskKind, Barred, Choice
from moonhollow.rules.boards import Board, Role
from moonhollow.rules.events import Event
from moonhollow.rules.lots import Lots
from moonhollow.rules.roles.spec import Cause, Use
from moonhollow.rules.seats import Seat

T = TypeVar("T")

Flow: TypeAlias = Generator[Sequence[Ask], Mapping[Seat, Move], T]
"""A piece of the rules: it yields simultaneous asks and gets their legal moves in seat order."""


class Interrupt(Exception):
    """A seat acts out of turn. It is thrown to wherever the asks were waiting."""

    def __init__(self, seat: Seat, act: Act) -> None:
        self.seat = seat
        self.act = act


@dataclass(slots=True)
class Race:
    """An election, from when its runners have declared."""

    runners: tuple[Seat, ...]
    candidates: list[Seat]
    """Those still in it."""
    withdrawn: list[Seat] = field(default_factory=list)

    def is_opposed(self, seat: Seat) -> bool:
        """Whether the seat is still in it, and not alone."""
        return seat in self.candidates and len(self.candidates) > 1

    def withdraw(self, seat: Seat) -> None:
        self.candidates.remove(seat)
        self.withdrawn.append(seat)


class Table:
    def __init__(self, board: Board, deal: Sequence[Role], lots: Lots) -> None:
        self.board = board
        self.rules = board.rules
        self.lots = lots
        self.roles = dict(enumerate(deal, 1))
        self.alive = list(self.roles)
        """As the table knows it: the night's victims stay here until dawn names them."""
        self.voters = list(self.roles)
        """The living who may vote and be voted for."""
        self.lovers: tuple[Seat, ...] = ()
        self.exiled: Seat | None = None
        """On the latest day."""
        self.is_talking = False
        """From the day's first speech until its first ballot."""
        self.day = 0
        self.uses: dict[Seat, list[Use]] = {seat: [] for seat in self.alive}
        self.unannounced: dict[Seat, Cause] | None = None
        """Last night's deaths, until dawn names them."""
        self.quiet_phases = 0
        self.sheriff: Seat | None = None
        self.sheriff_is_due = board.rules.sheriff
        self.election_was_put_off = False
        self.race = Race((), [])
        self.log: list[Event] = []
        self._interrupts = {seat: board.interrupts_of(role) for seat, role in self.roles.items()}
        self._times_asked = dict.fromkeys(self.alive, 0)

    def emit(self, event: Event) -> None:
        self.log.append(event)

    @property
    def pack(self) -> tuple[Seat, ...]:
        """Its living members."""
        return tuple([seat for seat in self.alive if self.roles[seat].spec.in_pack])

    def interrupts_of(self, seat: Seat) -> tuple[Act, ...]:
        """What the seat may do out of turn, if it is alive."""
        acts = self._interrupts[seat] if seat in self.alive else ()
        if Act.DUEL in acts and not self.is_talking:
            acts = tuple([act for act in acts if act is not Act.DUEL])
        is_running = self.unannounced is not None and seat in self.race.candidates
        return (*acts, Act.WITHDRAW) if is_running and self.rules.withdraw_any_time else acts

    def spend(self, seat: Seat, act: Act) -> None:
        self._interrupts[seat] = tuple([each for each in self._interrupts[seat] if each is not act])

    def ask(self, seat: Seat, kind: AskKind, options: Iterable[Choice], barred: Barred = ()) -> Ask:
        """The seat's next ask. The options are the legal ones, and `barred` explains the rest."""
        self._times_asked[seat] = number = self._times_asked[seat] + 1
        return Ask(seat, number, kind, tuple(options), barred)

    def ask_target(self, seat: Seat, kind: AskKind, barred: Barred = ()) -> Ask:
        """Ask for nobody, or any living player who is not barred."""
        out = dict(barred)
        return self.ask(seat, kind, (None, *(s for s in self.alive if s not in out)), barred)


def gather_targets(asks: Sequence[Ask]) -> Flow[Mapping[Seat, Seat | None]]:
    """For asks whose every option is a seat, or nobody."""
    return (yield asks) if asks else {}  # type: ignore[return-value]
