"""The four styles that the bot may be fitted against."""

from collections.abc import Iterator, Sequence

from moonhollow.learning.sparring.script import VILLAGER, Script
from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Stance, StanceKind


class League(Script):
    """The textbook. The seer runs with a badge plan, and the village follows the sheriff.

    One wolf counter-claims with a wolf check, and the pack backs him as a bloc.
    """

    def credit(self, seer: Seat) -> float:
        cleared_me = self.claims.checks[seer].get(self.me) is False
        badge = seer == self.known.sheriff or seer in self.claims.heirs
        score = 4 * (seer in self.claims.night_deaths) + 2 * badge + cleared_me
        return score - 3 * (seer in self.claims.broken_plans) + 10 * (seer in self.known.pack)

    def suspicion(self, seat: Seat) -> float:
        sheriff, score = self.known.sheriff, super().suspicion(seat)
        if sheriff and self.evidence(sheriff) <= 0:
            score += 3 * (self.claims.calls[self.known.day].get(sheriff) == seat)
        return score + 2 * (self.claims.sided_with.get(seat, self.seer) != self.seer)

    def vote(self, seats: Sequence[Seat]) -> Seat | None:
        calls = self.claims.calls[self.known.day]
        bloc = [s for wolf, s in calls.items() if wolf in self.pack and s in self.outsiders]
        return bloc[0] if bloc and bloc[0] in seats else super().vote(seats)

    def opinions(self) -> Iterator[Stance]:
        if self.seer != self.me:
            yield Stance(StanceKind.READ, self.seer, self.seer_card)
        yield Stance(StanceKind.SUSPECT, self.suspect(self.outsiders, 2))
        yield from self.call()

    def plan(self, unchecked: Sequence[Seat]) -> Iterator[Stance]:
        if seat := self.best(unchecked, self.suspicion):
            yield Stance(StanceKind.WILL_CHECK, seat)
            if self.me == self.known.sheriff or self.me in self.known.candidates:
                cleared = self.best(self.others, lambda s: -self.evidence(s) - 99 * (s == seat))
                heir = cleared if cleared and self.evidence(cleared) <= -10 else None
                yield Stance(StanceKind.BADGE_IF_GOOD, seat, other=seat)
                yield Stance(StanceKind.BADGE_IF_WOLF, seat, other=heir)

    def runs(self) -> bool:
        return self.plays_seer or self.whim[self.me] < 0.2

    def nominee(self) -> Seat | None:
        return self.known.pack[0]

    def lie(self, seats: Sequence[Seat], told: int) -> tuple[Seat, bool]:
        seat = self.best(seats, lambda s: s not in self.pack and s not in self.claims.seers)
        return seat or seats[0], seat not in self.pack and told % 2 == 0


class Crowd(Script):
    """Says its vote and any power it has. Follows the crowd where checks and claims say nothing."""

    def suspicion(self, seat: Seat) -> float:
        return self.evidence(seat) + self.calls[seat] / 4

    def comes_out(self) -> bool:
        return self.role.has_power


class Lurker(Script):
    """Everyone hides. The village reads the ballots, and its seer waits for a wolf or for day 2.

    The pack fields no seer, backs the true one, buses whoever is caught and hunts the quiet.
    """

    def credit(self, seer: Seat) -> float:
        backers = [*self.claims.sided_with.values()].count(seer)
        return backers + 5 * (seer in self.claims.night_deaths)

    def suspicion(self, seat: Seat) -> float:
        votes = self.votes_of(seat)
        record = sum(-max(-1, min(1, self.evidence(target) / 10)) for target in votes)
        grudge = votes.count(self.me)
        return self.evidence(seat) + 1.5 * record + 0.5 * grudge + 0.7 * self.calls[seat]

    def vote(self, seats: Sequence[Seat]) -> Seat | None:
        return self.best(seats, lambda seat: self.suspicion(seat) - (seat in self.pack))

    def favourite(self, seats: Sequence[Seat]) -> Seat | None:
        return self.best(seats, lambda seat: -self.suspicion(seat))

    def opinions(self) -> Iterator[Stance]:
        if self.seer != self.me:
            yield Stance(StanceKind.TRUST, self.seer)
        if self.suspect(self.others, 0.5) or self.known.day > 1:
            yield from self.call()

    def runs(self) -> bool:
        if self.plays_seer:
            return self.seer_comes_out()
        return self.role in self.cards.shooters or (self.is_wolf and self.me == self.pack[-1])

    def seer_comes_out(self) -> bool:
        return self.is_wolf or any(self.checked.values()) or self.known.day > 1 or self.in_danger

    def prey(self, seats: Sequence[Seat]) -> Seat | None:
        claims = self.claims
        return self.best(
            seats, lambda s: 9 * (s in claims.seers) - len(claims.likes[s]) - claims.claims_power(s)
        )

    def heals(self, victim: Seat) -> bool:
        return self.evidence(victim) < 0 or self.whim[victim] < 0.6

    def shot(self, seats: Sequence[Seat]) -> Seat | None:
        return self.suspect(seats, 2)


class Brawler(Script):
    """Loud. All claim on day 1, half run, the first seer is believed, and powers are spent early.

    The false seer clears his pack, which vouches for itself, claims powers and kills its accusers.
    """

    def credit(self, seer: Seat) -> float:
        return super().credit(seer) + 9 * (seer in self.pack) - self.claims.seers.index(seer) / 2

    def suspicion(self, seat: Seat) -> float:
        likes = self.claims.likes[seat]
        feud = 1.5 * (likes.get(self.me) is False) + 2 * (likes.get(self.seer or 0) is False)
        return super().suspicion(seat) + feud + (seat not in self.claims.standing)

    def opinions(self) -> Iterator[Stance]:
        ranked = sorted(self.outsiders, key=lambda s: (-self.suspicion(s), -self.whim[s]))
        foes = [seat for seat in ranked[:2] if self.evidence(seat) >= 0]
        friend = self.favourite([seat for seat in self.others if seat not in foes])
        yield from (Stance(StanceKind.SUSPECT, seat) for seat in foes)
        yield Stance(StanceKind.TRUST, friend)
        if self.seer not in (self.me, *foes):
            yield Stance(StanceKind.READ, self.seer, self.seer_card)
        yield from self.call()

    def wants_floor(self) -> bool:
        since = self.claims.since_last_spoke(self.me)
        return any(s.seat == self.me for heard in since for s in heard.spoke.speech.stances)

    def runs(self) -> bool:
        return self.plays_seer or self.whim[self.me] < 0.5

    def withdraws(self) -> bool:
        return False

    def comes_out(self) -> bool:
        return True

    def nominee(self) -> Seat | None:
        return self.known.pack[len(self.known.pack) // 2]

    def lie(self, seats: Sequence[Seat], told: int) -> tuple[Seat, bool]:
        mates = [seat for seat in seats if seat in self.pack]
        return (mates[0], False) if mates and told != 1 else self._frame(seats)

    def _frame(self, seats: Sequence[Seat]) -> tuple[Seat, bool]:
        seat = self.vote(seats) or seats[0]
        return seat, seat not in self.pack

    def disguise(self) -> Role:
        is_bold = self.me == self.pack[0] or self.in_danger
        return self.cards.shooters[0] if is_bold and self.cards.shooters else VILLAGER

    def prey(self, seats: Sequence[Seat]) -> Seat | None:
        def threat(seat: Seat) -> float:
            hostile = sum(self.claims.likes[seat].get(wolf) is False for wolf in self.pack)
            return hostile + 3 * self.claims.claims_power(seat)

        return self.best(seats, threat)

    def poison(self, seats: Sequence[Seat]) -> Seat | None:
        return self.suspect(seats, 0) if self.known.day > 1 else None
