"""What one seat can foresee of each move that is open to it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from moonhollow.belief.evidence import holds
from moonhollow.belief.posterior import Belief, Tracker
from moonhollow.belief.tells import Tells
from moonhollow.lookahead.ballot import Ballot
from moonhollow.lookahead.foresight import Chances, Foresight
from moonhollow.lookahead.scene import Fate, Scene, Time
from moonhollow.lookahead.value import shipped_value
from moonhollow.lookahead.worlds import Worlds
from moonhollow.rules.asks import Ask, AskKind
from moonhollow.rules.ballots import SHERIFF_WEIGHT
from moonhollow.rules.boards import Role
from moonhollow.rules.events import Event, RoleCalled
from moonhollow.rules.knowledge import Knowledge, Phase
from moonhollow.rules.roles.spec import Effect, Power
from moonhollow.rules.seats import Seat, Side
from moonhollow.rules.views import View
from moonhollow.talk.claims import Claims
from moonhollow.talk.roles import power_asked

WORLDS = 400


@dataclass(frozen=True)
class Outlook:
    seat: Seat
    events: Sequence[Event]
    knowledge: Knowledge
    claims: Claims
    belief: Belief
    table: Belief
    """An outsider's belief."""
    luck: int = 0
    """Which worlds are drawn. Two lucks show how much of a difference is only the draw."""
    worlds: int = WORLDS

    @classmethod
    def of(cls, view: View, tells: Tells, luck: int = 0) -> "Outlook":
        tracker, knowledge = Tracker(tells).follow(view.events), Knowledge.of(view.events)
        beliefs = tracker.advised(), tracker.public()
        return cls(view.seat, view.events, knowledge, tracker.claims, *beliefs, luck)

    @property
    def role(self) -> Role | None:
        return self.knowledge.roles.get(self.seat)

    @property
    def is_wolf(self) -> bool:
        return self.role is not None and self.role.is_wolf

    @property
    def victim(self) -> Seat | None:
        return self.knowledge.victims.get(self.knowledge.day)

    @cached_property
    def calls(self) -> Counter[Seat]:
        """How many of the other living seats have called for each seat's exile today."""
        today = self.claims.calls.get(self.claims.day, {})
        living = set(self.knowledge.alive) - {self.seat}
        return Counter(target for caller, target in today.items() if caller in living)

    @cached_property
    def foresight(self) -> Foresight:
        scene = Scene.of(self.knowledge, self.claims, self.table.wolf)
        role, worlds = self.role, Worlds.of(self.belief, self.worlds, self.luck)
        jester = self.seat if role and role.spec.wins_by_exile else None
        return Foresight(
            scene, worlds, role.side if role else Side.VILLAGE, shipped_value(), jester
        )

    @property
    def unspoken(self) -> float:
        """The share of the day's talk that is still to come."""
        return len(self.knowledge.yet_to_speak) / len(self.knowledge.alive)

    @cached_property
    def ballot(self) -> Ballot:
        return Ballot(self.foresight.scene, self.claims, self.knowledge.tied, self.unspoken)

    @property
    def abstaining(self) -> float:
        """Its side's chance of winning if it leaves today's vote to the others."""
        say = SHERIFF_WEIGHT if self.knowledge.sheriff == self.seat else 1
        return max(self.foresight.votes(self.ballot, [self.seat], followers=-say).values())

    @property
    def blasts(self) -> Chances:
        """After its own self-destruct, by whom it takes along, if it can take anyone."""
        if not (self.role and self.role.can(Effect.TAKE)):
            return {None: self.foresight.exiles[self.seat]}
        prey = [seat for seat in self.knowledge.alive if self.belief.wolf[seat] < 1]
        return self.foresight.revenges(self.seat, prey, Fate.FALLING)

    def duels(self, seats: Sequence[Seat]) -> Chances:
        """After a duel with each of these, or with nobody."""
        assert self.role
        duel = partial(self.foresight.duel, self.seat, self.role)
        after: Chances = {seat: duel(seat, self.claims, self.unspoken) for seat in seats}
        return after | {None: self.foresight.today(self.ballot)}

    def knowing(self, deal: Sequence[Role]) -> "Outlook":
        """With hindsight of every card."""
        cards = [holds(seat, role) for seat, role in enumerate(deal, 1)]
        return replace(self, belief=self.belief.given(cards), worlds=1)

    def power_for(self, ask: Ask) -> Power | None:
        called = next((e.role for e in reversed(self.events) if isinstance(e, RoleCalled)), None)
        return power_asked(self.role, ask.kind, called) if self.role else None

    def chances(self, ask: Ask) -> Chances:
        """Its side's chance of winning after each answer. Empty if looking ahead cannot tell."""
        found: Chances = {}
        if ask.kind is AskKind.DUEL:
            found = self.duels(ask.targets)
        elif power := self.power_for(ask):
            time = Time.DUSK if self.knowledge.phase is Phase.VOTE else Time.DAWN
            found = self.foresight.uses(power, ask, self.victim, time)
        elif ask.kind is AskKind.ATTACK:
            found = self.foresight.attacks
        elif ask.kind is AskKind.VOTE:
            found.update(self.foresight.votes(self.ballot, [self.seat]).items())
        return {
            move: chance for move, chance in found.items() if move in (*ask.options, *ask.pickable)
        }
