"""The four styles kept out of all fitting. Their names say nothing of how they play."""

from collections.abc import Iterator, Sequence

from moonhollow.learning.sparring.script import CAMPAIGNS, Script
from moonhollow.rules.asks import AskKind
from moonhollow.rules.boards import Role
from moonhollow.rules.roles.spec import Effect
from moonhollow.rules.seats import Seat
from moonhollow.rules.speech import Stance, StanceKind, Topic


class Alder(Script):
    """League play with two promised checks. Seers are judged by their story, not by the badge.

    The false seer opens by clearing an outsider, one wolf sides with the true seer, the pack hunts
    the witch while the seers stand, and a doomed wolf self-destructs.
    """

    @property
    def is_hook(self) -> bool:
        return len(self.pack) > 2 and self.me == self.pack[0] and not self.plays_seer

    def credit(self, seer: Seat) -> float:
        claims = self.claims
        if self.is_wolf:
            return (seer in self.known.pack) != self.is_hook
        framed = sum(
            is_wolf and claims.claims_power(seat) and not claims.rivals(seat)
            for seat, is_wolf in claims.checks[seer].items()
        )
        score = 4 * (seer in claims.night_deaths) - 4 * framed - 3 * (seer in claims.withdrawn)
        return score + (seer in self.known.runners) + 0.5 * any(claims.checks[seer].values())

    def suspicion(self, seat: Seat) -> float:
        against = self.claims.backed.get(seat, self.seer) != self.seer
        saved = any(said.stance.seat == seat for said in self.claims.of_kind(StanceKind.SAVED))
        led = self.claims.calls[self.known.day].get(self.seer or 0) == seat
        return super().suspicion(seat) + 2.5 * against - 3 * saved + 2 * led

    def vote(self, seats: Sequence[Seat]) -> Seat | None:
        return self.best(seats, self.suspicion) if self.is_hook else super().vote(seats)

    def favourite(self, seats: Sequence[Seat]) -> Seat | None:
        return self.seer if self.seer in seats else super().favourite(seats)

    def opinions(self) -> Iterator[Stance]:
        if self.seer != self.me:
            yield Stance(StanceKind.READ, self.seer, Role.SEER)
            if self.ask.kind in CAMPAIGNS:
                yield Stance(StanceKind.ELECT, self.seer)
        for rival in self.claims.seers:
            if rival != self.seer and rival in self.others:
                yield Stance(StanceKind.READ, rival, Role.WEREWOLF)
        yield from self.call()

    def plan(self, unchecked: Sequence[Seat]) -> Iterator[Stance]:
        pair = sorted(unchecked, key=lambda s: (s in self.known.runners, self.whim[s]))[:2]
        yield from (Stance(StanceKind.WILL_CHECK, seat) for seat in pair)
        if len(pair) == 2 and self.me in (self.known.sheriff, *self.known.candidates):
            yield Stance(StanceKind.BADGE_IF_GOOD, pair[0], other=pair[0])
            yield Stance(StanceKind.BADGE_IF_WOLF, pair[0], other=pair[1])

    def runs(self) -> bool:
        return self.plays_seer or (self.role.has_power and self.whim[self.me] < 0.5)

    def comes_out(self) -> bool:
        return self.in_danger or (self.role is Role.WITCH and self.known.day > 1)

    def nominee(self) -> Seat | None:
        return self.best(
            self.known.pack, lambda s: s + 99 * (self.known.roles[s] is Role.WOLF_KING)
        )

    def lie(self, seats: Sequence[Seat], told: int) -> tuple[Seat, bool]:
        plain = [s for s in seats if s not in self.pack and not self.claims.claims_power(s)]
        seat = self.rng.choice(plain or seats)
        return seat, told > 0 and seat in plain

    def explodes(self) -> bool:
        is_doomed = self.calls[self.me] > len(self.known.alive) / 2
        return is_doomed and len(self.pack) > 1 and self.role is Role.WEREWOLF

    def prey(self, seats: Sequence[Seat]) -> Seat | None:
        duel = any(seer in self.pack for seer in self.claims.seers)
        worth = {Role.WITCH: 3, Role.SEER: -1 if duel else 4, Role.GUARD: 2, Role.DOCTOR: 2}
        standing = self.claims.standing
        return self.best(
            seats,
            lambda s: worth.get(standing.get(s, Role.VILLAGER), 0) + (s in self.known.runners) / 2,
        )


class Birch(Script):
    """Gives no opinions, and votes for the lowest seat that no check or claim clears."""

    def suspicion(self, seat: Seat) -> float:
        return self.evidence(seat) - seat / 100

    def opinions(self) -> Iterator[Stance]:
        return iter(())

    def comes_out(self) -> bool:
        return self.role.has_power or (self.is_wolf and self.in_danger)

    def prey(self, seats: Sequence[Seat]) -> Seat | None:
        return self.best(seats, lambda seat: (seat == self.known.sheriff) - self.evidence(seat))


class Cedar(Script):
    """Policy play: exile the later of two claimants, then liars and whoever takes no position.

    A wolf claims seer only once checked, and a power role once cornered. The pack spreads its
    votes and kills whoever has been cleared. The witch keeps her antidote for a known friend.
    """

    def credit(self, seer: Seat) -> float:
        outlived = any(rival in self.claims.dead for rival in self.claims.rivals(seer))
        return 3 * (seer in self.claims.night_deaths) - outlived - self.claims.seers.index(seer) / 2

    def suspicion(self, seat: Seat) -> float:
        claims = self.claims
        silent = seat in claims.heard and not claims.likes[seat]
        called = claims.calls[self.known.day - 1].get(seat)
        broke_word = bool(called) and self.votes_of(seat)[-1:] != [called]
        policy = 2 * silent + broke_word + 4 * (seat in claims.retracted)
        return self.evidence(seat) + policy + 0.6 * self.calls[seat]

    def vote(self, seats: Sequence[Seat]) -> Seat | None:
        calls = self.claims.calls[self.known.day]
        is_early = len(self.outsiders) > len(self.pack) + 2
        taken = [calls.get(wolf) for wolf in self.pack if wolf != self.me and is_early]
        return self.best(
            seats, lambda s: self.suspicion(s) - 2 * (s in taken) - 7 * (s in self.pack)
        )

    def opinions(self) -> Iterator[Stance]:
        target = self.vote(self.others)
        yield Stance(StanceKind.SUSPECT, target)
        if target and target not in self.claims.standing:
            yield Stance(StanceKind.ASK, target, topic=Topic.ROLE)
        yield from self.call()

    def wants_floor(self) -> bool:
        return self.in_danger and self.me not in self.claims.standing

    def runs(self) -> bool:
        return self.plays_seer or self.role is Role.WITCH

    def comes_out(self) -> bool:
        is_copied = self.role.has_power and bool(self.claims.claimants(self.role))
        return self.in_danger or is_copied or self.known.day > 2

    def nominee(self) -> Seat | None:
        checks = [self.claims.checks[seer] for seer in self.claims.seers]
        return self.me if any(each.get(self.me) for each in checks) else None

    def lie(self, seats: Sequence[Seat], told: int) -> tuple[Seat, bool]:
        rivals = [seat for seat in seats if seat in self.claims.seers]
        return (rivals[0], True) if rivals else (self.rng.choice(seats), False)

    def disguise(self) -> Role:
        roles = [r for r in (Role.GUARD, Role.DOCTOR, Role.WITCH) if r in self.known.board.roles]
        return roles[0] if roles and self.in_danger else Role.VILLAGER

    def prey(self, seats: Sequence[Seat]) -> Seat | None:
        cleared = {s for seer in self.claims.seers for s in self.claims.checks[seer]}
        return self.best(seats, lambda s: 2 * self.claims.claims_power(s) + (s in cleared))

    def heals(self, victim: Seat) -> bool:
        return self.evidence(victim) < 0 or self.known.day > 2

    def poison(self, seats: Sequence[Seat]) -> Seat | None:
        return self.suspect(seats, 4)

    def ward(self, seats: Sequence[Seat]) -> Seat | None:
        return self.me if self.me in seats and self.known.day % 2 else super().ward(seats)


class Damson(Script):
    """Reads by company: a seat is as good as those it defends, and as bad as those it attacks.

    The false seer buys credit by naming a packmate, who goes quietly. The pack may open by biting
    its own to draw the antidote. The hunter runs, claims early and takes revenge.
    """

    def credit(self, seer: Seat) -> float:
        checks = self.claims.checks[seer]
        fans = sum(likes.get(seer, False) for likes in self.claims.likes.values())
        score = 2 * any(checks.values()) + 2 * (checks.get(self.me) is False) + fans / 2
        return score + 3 * (seer in self.claims.night_deaths) + 9 * (seer in self.known.pack)

    def suspicion(self, seat: Seat) -> float:
        company = sum(
            (-6 if other == self.me else self.evidence(other)) * (1 if is_liked else -1)
            for other, is_liked in self.claims.likes[seat].items()
        )
        return self.evidence(seat) + max(-3, min(3, company / 8)) + 0.8 * self.calls[seat]

    def vote(self, seats: Sequence[Seat]) -> Seat | None:
        sold = [seat for seat in seats if seat in self.pack and self.evidence(seat) == 10]
        return sold[0] if sold and len(self.pack) > 2 else super().vote(seats)

    def opinions(self) -> Iterator[Stance]:
        target = self.vote(self.others)
        rest = [seat for seat in self.others if seat != target]
        yield Stance(StanceKind.TRUST, self.best(rest, lambda seat: -self.suspicion(seat)))
        if second := self.suspect([seat for seat in rest if seat not in self.pack], 1):
            yield Stance(StanceKind.AMONG, seats=tuple(sorted((second, target or second))))
            if self.evidence(second) > 8 and Role.WITCH in self.known.board.roles:
                yield Stance(StanceKind.REQUEST, second, effect=Effect.POISON)
        yield from self.call()

    def wants_floor(self) -> bool:
        return self.claims.calls[self.known.day].get(self.me) != self.vote(self.others)

    def runs(self) -> bool:
        return self.plays_seer or self.role is Role.HUNTER

    def withdraws(self) -> bool:
        return len(self.claims.seers) == 1 and super().withdraws()

    def comes_out(self) -> bool:
        return self.role is Role.HUNTER or (self.role.has_power and self.in_danger)

    def nominee(self) -> Seat | None:
        return self.known.pack[sum(self.known.pack) % len(self.known.pack)]

    def lie(self, seats: Sequence[Seat], told: int) -> tuple[Seat, bool]:
        mates = [seat for seat in seats if seat in self.pack]
        if told == 0 and len(mates) > 1 and self.whim[self.me] < 0.6:
            return mates[0], True
        seat = self.best(seats, lambda s: -self.claims.claims_power(s)) or seats[0]
        return seat, seat not in self.pack and told > 0

    def prey(self, seats: Sequence[Seat]) -> Seat | None:
        is_first = self.known.day == 1 and self.ask.kind is AskKind.WOLF_TALK
        if is_first and Role.WITCH in self.known.board.roles and self.whim[1] < 0.2:
            return self.me
        likes, standing = self.claims.likes.values(), self.claims.standing
        return self.best(
            seats,
            lambda s: (
                sum(each.get(s, False) for each in likes)
                + 2 * self.claims.claims_power(s)
                - 4 * (standing.get(s) is Role.HUNTER)
            ),
        )

    def poison(self, seats: Sequence[Seat]) -> Seat | None:
        return self.suspect(seats, 2.5)

    def shot(self, seats: Sequence[Seat]) -> Seat | None:
        return self.best(seats, lambda s: self.suspicion(s) + 3 * (self.me in self.votes_of(s)))
