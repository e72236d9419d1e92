"""One decision as its seat saw it."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from moonhollow.analysis.decisions import Decision
from moonhollow.analysis.heuristics import Dilemma, Maxim
from moonhollow.belief.posterior import Tracker
from moonhollow.players.bot.memory import Memory
from moonhollow.rules.answers import Move
from moonhollow.rules.seats import Seat
from moonhollow.talk.cards import cards_of, picking_ability, power_asked


class SeatPosition:
    """A decision with all that its seat knew and believed."""

    def __init__(self, decision: Decision, memory: Memory, tracker: Tracker) -> None:
        self.decision, self.memory = decision, memory
        self.me, self.role = decision.seat, decision.role
        self.ask, self.move = decision.ask, decision.move
        self.targets = [seat for seat in decision.ask.targets if seat != self.me]
        self.claims, self.cards = tracker.claims, cards_of(memory.board)
        self.power = power_asked(self.role, self.ask.kind, memory.called)
        ability = picking_ability(self.power)
        self.effect = ability.effect if ability else None
        """What the power does to the seats that it picks."""
        self.belief, self.public = tracker.belief(), tracker.public()

    @cached_property
    def calls(self) -> Counter[Seat]:
        """How many others have called for each seat's exile today."""
        today = self.claims.calls[self.memory.day]
        return Counter(target for caller, target in today.items() if caller != self.me)

    @property
    def is_pressed(self) -> bool:
        return self.calls[self.me] >= max(2, self.calls.total() / 2)

    def suspicion(self, move: Move) -> float:
        return self.belief.wolf[move] if isinstance(move, int) else 0.0

    def broke(self, maxim: Maxim, instead: Move, stake: float) -> Dilemma:
        return Dilemma(self.decision, maxim, False, instead, stake)

    def heeded(self, maxim: Maxim, instead: Move, stake: float) -> Dilemma:
        """Less is to be learned from what was done by the book."""
        return Dilemma(self.decision, maxim, True, instead, stake / 2)

    def either(self, maxim: Maxim, heeds: Move, breaks: Move, stake: float) -> Iterator[Dilemma]:
        if self.move != heeds:
            yield self.broke(maxim, heeds, stake)
        elif breaks != heeds:
            yield self.heeded(maxim, breaks, stake)
