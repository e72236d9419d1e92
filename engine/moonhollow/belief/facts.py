"""What the rules make certain: to the whole table, and to one seat alone."""

from functools import lru_cache

from moonhollow.belief.deals import Count
from moonhollow.belief.evidence import POWERS, WOLF, Fact, Sign, at_least, holds, lacks
from moonhollow.rules import events as ev
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Board, Role, WolvesWin
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import StanceKind

_WITCH = frozenset({Role.WITCH})
_SAVIOURS = frozenset({Role.WITCH, Role.GUARD, Role.DOCTOR})
_PROOF_OF_PLAY = frozenset(
    {
        ev.NightFell,
        ev.FloorOpened,
        ev.Spoke,
        ev.BidsShown,
        ev.BallotCounted,
        ev.Shot,
        ev.BadgePassed,
    }
)
"""These follow a death only if it did not end the match."""
_OPINIONS = {
    StanceKind.SUSPECT: "own_suspicion",
    StanceKind.VOTE: "own_urge",
    StanceKind.TRUST: "own_trust",
    StanceKind.READ: "own_trust",
}
OWN_OPINIONS = frozenset({*_OPINIONS.values(), "own_vote"})
"""The private signs that are a seat's own word or vote. Bots heed them, but not the copilot."""


class PublicFacts:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.facts: list[Fact] = []
        self.alive = frozenset(board.seats)
        self._latest_death: int | None = None
        self._poisons_since: list[tuple[frozenset[Seat], int]] = []
        """For each night: who was alive, and how many poisons have shown from then on."""

    def learn(self, moment: int, event: ev.Public) -> None:
        if self._latest_death is not None and type(event) in _PROOF_OF_PLAY:
            counts = _undecided(self.board, self.alive)
            self.facts += [Fact(self._latest_death, "goes_on", count) for count in counts]
            self._latest_death = None
        match event:
            case ev.NightFell():
                self._poisons_since.append((self.alive, 0))
            case ev.Dawn(dead=dead) if dead:
                self._count_poisons(moment, len(dead) - 1)
                self._bury(moment, *dead)
            case ev.Exiled():
                self._bury(moment, event.seat)
            case ev.Shot():
                self._show(moment, "shot", event.seat, Role.HUNTER)
                self._bury(moment, event.target)
            case ev.SelfDestructed():
                self._show(moment, "self_destructed", event.seat, Role.WEREWOLF)
                self._bury(moment, event.seat)
            case ev.RoleShown():
                self._show(moment, "shown", event.seat, event.role)
            case ev.MatchEnded():
                for seat, role in enumerate(event.roles, 1):
                    self._show(moment, "shown", seat, role)

    def _show(self, moment: int, kind: str, seat: Seat, role: Role) -> None:
        self.facts.append(Fact(moment, kind, holds(seat, role), seat, role))

    def _bury(self, moment: int, *dead: Seat) -> None:
        self.alive = self.alive.difference(dead)
        self._latest_death = moment

    def _count_poisons(self, moment: int, poisons: int) -> None:
        """The wolves kill one at most, and each living witch has one poison."""
        if poisons:
            self._poisons_since = [(alive, n + poisons) for alive, n in self._poisons_since]
            self.facts += [
                Fact(moment, "poison_used", at_least(n, _WITCH, alive))
                for alive, n in self._poisons_since
            ]


@lru_cache(1024)
def _undecided(board: Board, alive: frozenset[Seat]) -> tuple[Count, ...]:
    packs = (n for n in range(len(alive)) if not board.wolves_prevail(n, len(alive) - n))
    counts = [Count(alive, WOLF, 1, max(packs, default=0))]
    if board.rules.wolves_win is WolvesWin.SLAUGHTER:
        groups = (frozenset({Role.VILLAGER}), POWERS)
        counts += [at_least(1, g, alive) for g in groups if not g.isdisjoint(board.roles)]
    return tuple(counts)


class Secrets:
    """What one seat alone knows. Its signs bear only on whether their target is a wolf."""

    def __init__(self) -> None:
        self.seat: Seat | None = None
        self.facts: list[Fact] = []
        self.signs: list[Sign] = []
        self._opinions: set[tuple[str, Seat]] = set()
        self.begin_night(frozenset())

    def begin_night(self, alive: frozenset[Seat]) -> None:
        self._awake = alive
        self._attack: ev.VictimShown | ev.PackVoted | None = None
        self._used: ev.Healed | ev.Poisoned | ev.Protected | None = None

    def learn(self, moment: int, event: ev.Private) -> None:
        match event:
            case ev.RoleDealt(seat=seat, role=role):
                self.seat = seat
                self.facts.append(Fact(moment, "own_role", holds(seat, role), seat, role))
            case ev.PackMet():
                self.facts += [Fact(moment, "pack", holds(s, Role.WEREWOLF), s) for s in event.pack]
            case ev.Checked(target=target, is_wolf=True):
                self.facts.append(Fact(moment, "found_wolf", holds(target, Role.WEREWOLF), target))
            case ev.Checked(target=target):
                self.facts.append(Fact(moment, "found_good", lacks(target, Role.WEREWOLF), target))
            case ev.VictimShown():
                self._attack = event
                self._note(moment, "seen_attacked", event.victim)
            case ev.PackVoted():
                self._attack = event
            case ev.Healed() | ev.Poisoned() | ev.Protected():
                self._used = event

    def see_dawn(self, moment: int, dead: tuple[Seat, ...]) -> None:
        """Set the night's deaths against what this seat did and saw."""
        others = self._awake - {self.seat}
        used = self._used
        if isinstance(used, ev.Protected):
            if used.target in dead:
                count = at_least(1, _WITCH, others)
                self.facts.append(Fact(moment, "ward_died", count, used.target))
            elif not dead:
                self._note(moment, "ward_on_quiet_night", used.target)
        if self._attack is None:
            return
        attack = self._attack
        victim = attack.victim if isinstance(attack, ev.VictimShown) else attack.target
        if isinstance(used, ev.Healed):
            if victim in dead:
                count = at_least(1, {Role.GUARD, Role.WITCH}, others)
                self.facts.append(Fact(moment, "cure_failed", count, victim))
        elif victim is not None and victim not in dead:
            count = at_least(1, _SAVIOURS, others)
            self.facts.append(Fact(moment, "victim_lived", count, victim))
        for seat in dead:
            if seat != victim and not (isinstance(used, ev.Poisoned) and used.target == seat):
                count = at_least(1, _WITCH, others - {seat})
                self.facts.append(Fact(moment, "was_poisoned", count, seat))

    def hear_self(self, moment: int, spoke: ev.Spoke) -> None:
        """One's own opinion counts for more or less than another's, as the fit finds."""
        for stance in spoke.speech.stances:
            tell = _OPINIONS.get(stance.kind)
            if stance.role is Role.WEREWOLF:
                tell = tell and _OPINIONS[StanceKind.SUSPECT]
            if tell and stance.seat is not None and (tell, stance.seat) not in self._opinions:
                self._opinions.add((tell, stance.seat))
                self._note(moment, tell, stance.seat)

    def see_ballot(self, moment: int, ballot: ev.BallotCounted) -> None:
        if self.seat is not None and ballot.kind is AskKind.VOTE:
            self._note(moment, "own_vote", dict(ballot.votes).get(self.seat))

    def _note(self, moment: int, tell: str, target: Seat | None) -> None:
        if self.seat is not None and target is not None and target != self.seat:
            self.signs.append(Sign(moment, tell, (tell,), self.seat, target))
