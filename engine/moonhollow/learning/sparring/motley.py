"""A script whose every habit is drawn by lot, so that no two tables of it play alike.

A handful of fixed styles share blind spots, and training finds them. What wins against tables that
lean every way is more likely to win against one that it has never met.
"""

from collections.abc import Iterator, Sequence
from random import Random

from moonhollow.learning.sparring.script import VILLAGER, Script
from moonhollow.players.player import Seating
from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Stance, StanceKind


class Motley(Script):
    """Seats that are given the same `custom` have the same habits."""

    def __init__(self, seating: Seating, custom: int = 0) -> None:
        super().__init__(seating)
        self._custom = custom
        self._lots: dict[str, float] = {}

    def _lot(self, habit: str) -> float:
        """From 0 to 1."""
        if habit not in self._lots:
            self._lots[habit] = Random(f"{self._custom}/{habit}").random()
        return self._lots[habit]

    def _lean(self, habit: str) -> float:
        """From -1 to 1, for a sign that tables read either way."""
        return 2 * self._lot(habit) - 1

    def credit(self, seer: Seat) -> float:
        claims, checks = self.claims, self.claims.checks[seer]
        backers = [*claims.sided_with.values()].count(seer)
        return (
            10 * (seer in self.known.pack)
            + 4 * self._lot("martyr") * (seer in claims.night_deaths)
            + 2 * self._lean("first") * (seer == claims.seers[0])
            + 2 * self._lean("found a wolf") * any(checks.values())
            + 2 * self._lean("cleared me") * (checks.get(self.me) is False)
            + 2 * self._lot("badge") * (seer == self.known.sheriff)
            + 2 * self._lot("plan") * (seer in claims.check_plans)
            - 3 * self._lot("broke the plan") * (seer in claims.broken_plans)
            + self._lot("backers") * backers / 2
        )

    def suspicion(self, seat: Seat) -> float:
        claims, seer = self.claims, self.seer
        false_seers = [each for each in claims.seers if each != seer]
        record = sum(-max(-1, min(1, self.evidence(t) / 10)) for t in self.votes_of(seat))
        return (
            self.evidence(seat)
            + 2 * self._lot("crowd") * self.calls[seat]
            + 3 * self._lot("ballots") * record
            + 4 * self._lot("other camp") * (claims.sided_with.get(seat, seer) != seer)
            + 2 * self._lot("grudge") * (claims.likes[seat].get(self.me) is False)
            + 3 * self._lean("plain") * (claims.standing.get(seat) is VILLAGER)
            + 2 * self._lean("ran") * (seat in self.known.runners)
            + 3 * self._lean("wooed") * any(seat in claims.checks[s] for s in false_seers)
        )

    def opinions(self) -> Iterator[Stance]:
        if self.seer != self.me and self._lot("takes sides") > 0.3:
            yield Stance(StanceKind.READ, self.seer, self.seer_card)
        yield Stance(StanceKind.SUSPECT, self.suspect(self.outsiders, 8 * self._lot("cautious")))
        if self._lot("calls") > 0.2:
            yield from self.call()

    def vote(self, seats: Sequence[Seat]) -> Seat | None:
        loyalty = 30 * self._lot("loyal") ** 2
        return self.best(seats, lambda seat: self.suspicion(seat) - loyalty * (seat in self.pack))

    def runs(self) -> bool:
        return self.plays_seer or self.whim[self.me] < self._lot("runs") / 2

    def comes_out(self) -> bool:
        return self.in_danger or self.known.day > 4 * self._lot("secretive")

    def nominee(self) -> Seat | None:
        pack = self.known.pack
        return pack[int(len(pack) * self._lot("poser"))] if self._lot("poses") > 0.15 else None

    def lie(self, seats: Sequence[Seat], told: int) -> tuple[Seat, bool]:
        seat = self.rng.choice(seats)
        return seat, seat not in self.pack and self.rng.random() < self._lot("frames")

    def disguise(self) -> Role:
        is_bold = self.in_danger and self._lot("bold") > 0.5
        return self.cards.shooters[0] if is_bold and self.cards.shooters else VILLAGER

    def heals(self, victim: Seat) -> bool:
        is_free = self.known.day > 1 or self._lot("thrifty") < 0.6
        return is_free and self.suspicion(victim) < 8

    def poison(self, seats: Sequence[Seat]) -> Seat | None:
        return self.suspect(seats, 2 + 8 * self._lot("sparing"))

    def shot(self, seats: Sequence[Seat]) -> Seat | None:
        return self.suspect(seats, 6 * self._lot("gun-shy"))
