"""The state of play as a viewer knows it, worked out from their events and nothing else."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum, auto

from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Board, Role
from moonhollow.rules.proofs import PROVING, Exit, cards_shown, deaths_in, ends_the_talk
from moonhollow.rules.roles.spec import Situation, Use
from moonhollow.rules.seats import Seat


class Phase(StrEnum):
    NIGHT = auto()
    ELECTION = auto()
    DAWN = auto()
    TALK = auto()
    VOTE = auto()
    OVER = auto()


@dataclass(frozen=True, slots=True)
class Death:
    day: int
    exit: Exit


class Knowledge:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.day = 0
        self.phase = Phase.NIGHT
        self.deaths: dict[Seat, Death] = {}
        self.dawns = 0
        """How many nights have had their dead named."""
        self.last_dawn: tuple[Seat, ...] = ()
        """The dead that the latest dawn named."""
        self.roles: dict[Seat, Role] = {}
        """The roles known for certain."""
        self.dealt: set[Seat] = set()
        """The seats whose secrets the viewer is told: its own, or all."""
        self.wolves: set[Seat] = set()
        """The seats known to be wolves, even where it is not known which kind."""
        self.cleared: set[Seat] = set()
        """Those whom the table has seen proved no wolf, with their card still unknown."""
        self.pack: tuple[Seat, ...] = ()
        """The whole pack, living or dead, if the viewer has met it."""
        self.lovers: tuple[Seat, ...] = ()
        """If the viewer is one of them, or bound them."""
        self.pardoned: set[Seat] = set()
        """Those who outlived their exile, and have no part in a ballot."""
        self.has_duelled: set[Seat] = set()
        self.sheriff: Seat | None = None
        self.runners: tuple[Seat, ...] = ()
        """All who stood in the latest election, withdrawn or not."""
        self.candidates: tuple[Seat, ...] = ()
        """Those in the race while it lasts."""
        self.order: tuple[Seat, ...] = ()
        """The speaking order of the latest floor."""
        self.yet_to_speak: tuple[Seat, ...] = ()
        self.ballots: list[tuple[int, ev.BallotCounted]] = []
        """Each with its day."""
        self.secrets: list[tuple[int, ev.PowerUsed]] = []
        """The uses of night powers that the viewer saw, each with its night."""
        self.unspoken_uses: list[tuple[int, ev.SecretUse]] = []
        """The same for the powers that no speech reports."""
        self.victims: dict[int, Seat | None] = {}
        """Whom the wolves attacked, by night, where the viewer was told."""
        self.result: ev.MatchEnded | None = None

    @classmethod
    def of(cls, events: Iterable[ev.Event]) -> "Knowledge":
        """From a view's events, which always open with `MatchBegan`."""
        began, *rest = events
        if not isinstance(began, ev.MatchBegan):
            raise ValueError("a view opens with MatchBegan")
        knowledge = cls(began.board)
        for event in rest:
            knowledge.learn(event)
        return knowledge

    @property
    def alive(self) -> list[Seat]:
        return [seat for seat in self.board.seats if seat not in self.deaths]

    @property
    def voters(self) -> list[Seat]:
        """Those who may vote and be voted for."""
        return [seat for seat in self.alive if seat not in self.pardoned]

    @property
    def bonds(self) -> dict[Seat, tuple[Seat, ...]]:
        """By seat: whom the viewer knows would die with it, as things stand."""
        bonds = {seat: tuple(s for s in self.lovers if s != seat) for seat in self.lovers}
        for night, use in self.unspoken_uses:
            if night == self.day and isinstance(use, ev.Charmed):
                bonds[use.seat] = (*bonds.get(use.seat, ()), use.target)
        return bonds

    @property
    def tied(self) -> tuple[Seat, ...]:
        """Those whom today's revote is between, while one is due."""
        for day, ballot in self.ballots[-1:]:
            is_due = (day, ballot.kind, ballot.round) == (self.day, AskKind.VOTE, 1)
            if is_due and len(ballot.leaders) > 1 and self.deaths.keys().isdisjoint(ballot.leaders):
                return ballot.leaders
        return ()

    def situation(self, seat: Seat) -> Situation:
        """Tonight's, for working out what the seat's power allows."""
        seen = (*self.secrets, *self.unspoken_uses)
        uses = [Use(night, use.effect, use.target) for night, use in seen if use.seat == seat]
        may_heal_self = self.board.rules.allows_self_save(self.day)
        return Situation(
            seat, self.day, self.alive, uses, self.victims.get(self.day), may_heal_self
        )

    def learn(self, event: ev.Event) -> None:
        if type(event) is ev.Spoke:  # The commonest by far.
            self.yet_to_speak = tuple([s for s in self.yet_to_speak if s != event.seat])
        elif isinstance(event, ev.Private):
            self._learn_secret(event)
        else:
            if type(event) in PROVING:
                self._follow_deaths(event)
            self._follow_phase(event)

    def _learn_secret(self, event: ev.Private) -> None:
        match event:
            case ev.RoleDealt():
                self.dealt.add(event.seat)
                self._know(event.seat, event.role)
            case ev.PackMet():
                self.pack = event.pack
                for seat in event.pack:
                    self._narrow(seat, lambda role: role.spec.in_pack)
                for seat, role in zip(event.pack, event.roles, strict=False):
                    self._know(seat, role)
            case ev.Checked() | ev.Healed() | ev.Poisoned() | ev.Protected():
                self.secrets.append((self.day, event))
                if isinstance(event, ev.Checked) and event.is_wolf:
                    self._narrow(event.target, lambda role: role.spec.checks_as_wolf)
            case ev.Attacked() | ev.Charmed() | ev.Inspected():
                self.unspoken_uses.append((self.day, event))
                if isinstance(event, ev.Inspected):
                    self._know(event.target, event.role)
            case ev.Bound() | ev.LoversMet():
                self.lovers = event.lovers
            case ev.VictimShown(victim=victim) | ev.PackVoted(target=victim):
                self.victims[self.day] = victim

    def _follow_phase(self, event: ev.Public) -> None:
        match event:
            case ev.NightFell():
                self.day, self.phase, self.yet_to_speak = event.day, Phase.NIGHT, ()
            case ev.DayBroke():
                self.phase = Phase.DAWN
            case ev.Dawn():
                self.phase, self.last_dawn, self.dawns = Phase.DAWN, event.dead, self.day
            case ev.ElectionOpened():
                self.phase = Phase.ELECTION
            case ev.FloorOpened():
                self.order = self.yet_to_speak = event.order
                if self.phase is Phase.DAWN:
                    self.phase = Phase.TALK
            case ev.BallotCounted():
                self.ballots.append((self.day, event))
                if self.phase is not Phase.ELECTION:
                    self.phase = Phase.VOTE
            case ev.MatchEnded():
                self.phase, self.result, self.lovers = Phase.OVER, event, event.lovers
                for seat, role in enumerate(event.roles, 1):
                    self._know(seat, role)
            case _:
                self._follow_badge(event)

    def _follow_badge(self, event: ev.Public) -> None:
        match event:
            case ev.CandidatesStood():
                self.runners = self.candidates = event.candidates
            case ev.CandidatesWithdrew():
                self.candidates = tuple(s for s in self.candidates if s not in event.seats)
            case ev.SteppedDown():
                self.candidates = tuple(s for s in self.candidates if s != event.seat)
                self.yet_to_speak = tuple(s for s in self.yet_to_speak if s != event.seat)
            case ev.ElectionResumed():
                self.candidates = event.candidates
            case ev.SheriffElected():
                self.sheriff, self.candidates, self.yet_to_speak = event.seat, (), ()
            case ev.BadgeLost() | ev.ElectionPutOff():
                self.candidates = ()
            case ev.BadgePassed():
                self.sheriff = event.heir

    def _follow_deaths(self, event: ev.Public) -> None:
        for seat, way in deaths_in(event).items():
            self.deaths.setdefault(seat, Death(self.day, way))
        for seat, roles in cards_shown(event, self.board).items():
            self._narrow(seat, roles.__contains__)
        left = () if ends_the_talk(event) else self.yet_to_speak
        self.yet_to_speak = tuple([seat for seat in left if seat not in self.deaths])
        if isinstance(event, ev.Pardoned):
            self.pardoned.add(event.seat)
        elif isinstance(event, ev.Challenged):
            self.has_duelled.add(event.seat)

    def _know(self, seat: Seat, role: Role) -> None:
        self.roles[seat] = role
        if role.is_wolf:
            self.wolves.add(seat)

    def _narrow(self, seat: Seat, test: Callable[[Role], bool]) -> None:
        """The seat holds one of the board's roles that pass the test."""
        possible = self.board.roles_where(test)
        if len(possible) == 1:
            self._know(seat, possible[0])
        elif possible and all(role.is_wolf for role in possible):
            self.wolves.add(seat)
        elif possible and not any(role.is_wolf for role in possible):
            self.cleared.add(seat)
