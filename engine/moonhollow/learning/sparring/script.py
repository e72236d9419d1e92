"""What every scripted style shares: the bookkeeping, and a plain habit for each decision."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random

from moonhollow.players.player import Seating, Turn
from moonhollow.players.skills import plain_role
from moonhollow.rules import events as ev
from moonhollow.rules.answers import Answer, Move
from moonhollow.rules.asks import Act, Ask, AskKind, Choice
from moonhollow.rules.boards import DEFAULT_BOARD, Role
from moonhollow.rules.knowledge import Knowledge
from moonhollow.rules.seats import MAX_SEATS, Seat, Side
from moonhollow.rules.speech import Speech, Stance, StanceKind
from moonhollow.talk.claims import Claims
from moonhollow.talk.roles import Cards, cards_of

CHECKS = (StanceKind.CHECKED_GOOD, StanceKind.CHECKED_WOLF)
"""Indexed by whether the check finds a wolf."""
VILLAGER = plain_role(Side.VILLAGE)
CAMPAIGNS = (AskKind.CAMPAIGN, AskKind.CAMPAIGN_TIE)


class Script:
    """A rule follower for any role. A style overrides the habits in which it differs."""

    known: Knowledge
    ask: Ask
    rng: Random

    def __init__(self, seating: Seating) -> None:
        self.me = seating.seat
        luck = Random(seating.luck)
        self.whim = {seat: luck.random() for seat in range(1, MAX_SEATS + 1)}
        """A lasting number from 0 to 1 for each seat, which settles ties."""
        self.claims = Claims()
        self._attacks: dict[Seat, Seat] = {}
        self._poses: list[tuple[Seat, Stance]] = []
        self._read = 0

    def decide(self, turn: Turn) -> Answer:
        for event in turn.view.events[self._read :]:
            self._learn(event)
        self._read, self.ask, self.rng = len(turn.view.events), turn.ask, turn.rng
        return Answer(self._speak() if turn.ask.takes_speech else self._choose())

    def _learn(self, event: ev.Event) -> None:
        self.claims.learn(event)
        if isinstance(event, ev.MatchBegan):
            self.known = Knowledge(event.board)
            return
        self.known.learn(event)
        if isinstance(event, ev.NightFell):
            self._attacks = {}
        elif isinstance(event, ev.WolfSpoke):
            for stance in event.speech.stances:
                if stance.kind is StanceKind.ATTACK and stance.seat:
                    self._attacks[event.seat] = stance.seat
                elif stance.kind is StanceKind.POSE:
                    self._poses.append((event.seat, stance))

    def _speak(self) -> Move:
        if Act.SELF_DESTRUCT in self.ask.options and self.explodes():
            return Act.SELF_DESTRUCT
        stances = self._pack_talk() if self.ask.kind is AskKind.WOLF_TALK else self._day_talk()
        return Speech("", tuple(dict.fromkeys(s for s in stances if s.fits(self.known.board))))

    def _choose(self) -> Choice:
        ask = self.ask
        seats = [seat for seat in ask.targets if seat != self.me]
        habits: dict[AskKind, Callable[[], Choice]] = {
            AskKind.ATTACK: self._victim,
            AskKind.CHECK: lambda: self._check(seats),
            AskKind.POTION: lambda: self._potion(seats),
            AskKind.GUARD: lambda: self.ward(ask.targets),
            AskKind.TREAT: lambda: self.ward(ask.targets),
            AskKind.SHOOT: lambda: self.prey(self.outsiders) if self.is_wolf else self.shot(seats),
            AskKind.TAKE: lambda: self.prey(self.outsiders),
            AskKind.CHARM: lambda: self.prey([s for s in self.outsiders if s in seats]),
            AskKind.INSPECT: lambda: self._check(seats),
            AskKind.BIND: lambda: self.rng.choice(ask.options[1:]),
            AskKind.RUN: lambda: Act.RUN if self.runs() else ask.harmless,
            AskKind.WITHDRAW: lambda: Act.WITHDRAW if self.withdraws() else ask.harmless,
            AskKind.ELECT: lambda: self.favourite(seats),
            AskKind.BADGE: lambda: self._heir(seats),
            AskKind.DIRECTION: lambda: self.rng.choice((Act.LEFT, Act.RIGHT)),
            AskKind.VOTE: lambda: self.vote(seats),
            AskKind.HAND: lambda: Act.RAISE_HAND if self.wants_floor() else ask.harmless,
        }
        choice = habits[ask.kind]() if ask.kind in habits else ask.harmless
        return choice if choice in ask.options else ask.harmless

    # What the seat knows.

    @property
    def role(self) -> Role:
        return self.known.roles[self.me]

    @property
    def cards(self) -> Cards:
        return cards_of(self.known.board)

    @property
    def seer_card(self) -> Role:
        """On a board with no seer, it is one that nobody holds or may claim."""
        return (self.cards.seers or cards_of(DEFAULT_BOARD).seers)[0]

    @property
    def is_wolf(self) -> bool:
        return self.role.is_wolf

    @property
    def others(self) -> list[Seat]:
        return [seat for seat in self.known.alive if seat != self.me]

    @property
    def outsiders(self) -> list[Seat]:
        return [seat for seat in self.others if seat not in self.known.pack]

    @property
    def pack(self) -> list[Seat]:
        """Its living members."""
        return [seat for seat in self.known.pack if seat not in self.known.deaths]

    @property
    def calls(self) -> Counter[Seat]:
        """How many others have called today for each seat's exile."""
        today = self.claims.calls[self.known.day]
        return Counter(seat for caller, seat in today.items() if caller != self.me)

    @property
    def in_danger(self) -> bool:
        if self.ask.kind in (AskKind.DEFEND, AskKind.LAST_WORDS):
            return True
        is_named = any(self.claims.checks[seer].get(self.me) for seer in self.claims.seers)
        return is_named or self.calls[self.me] >= max([2, *self.calls.values()])

    @property
    def checked(self) -> dict[Seat, bool]:
        """This seat's true checks."""
        uses = (use for _, use in self.known.secrets)
        return {use.target: use.is_wolf for use in uses if isinstance(use, ev.Checked)}

    @property
    def seer(self) -> Seat | None:
        """The seer whom this seat believes, or as a wolf says that it believes."""
        if self.role is self.seer_card or self.me in self.claims.seers:
            return self.me
        seers = [seat for seat in self.claims.seers if not self._is_refuted(seat)]
        return self.best(seers, self.credit)

    def _is_refuted(self, seer: Seat) -> bool:
        checks, shown = self.claims.checks[seer], self.claims.shown
        return (
            shown.get(seer, self.seer_card) is not self.seer_card
            or checks.get(self.me, False)
            or any(shown[seat].is_wolf != checks[seat] for seat in checks if seat in shown)
        )

    def best(self, seats: Iterable[Seat], score: Callable[[Seat], float]) -> Seat | None:
        return max(seats, key=lambda seat: (score(seat), self.whim[seat]), default=None)

    def evidence(self, seat: Seat) -> float:
        """What cards, checks and claims say: about 10 for a wolf and -10 for a cleared seat."""
        claims, seer = self.claims, self.seer
        if seat in claims.shown:
            return 20 if claims.shown[seat].is_wolf else -20
        if seat == seer:
            return -12
        if seat in claims.confessed or (not self.is_wolf and self.me in claims.rivals(seat)):
            return 12
        checks = self.checked or (claims.checks[seer] if seer else {})
        if seat in checks:
            return 10 if checks[seat] else -10
        if seat in claims.seers and self.known.board.roles.count(self.seer_card) < 2:
            return 9
        if claims.claims_power(seat):
            is_mine = claims.standing[seat] is self.role
            return 8 if is_mine else 4 if claims.rivals(seat) else -6
        return 0

    def votes_of(self, seat: Seat) -> list[Seat]:
        """Whom it has voted to exile."""
        ballots = (ballot for _, ballot in self.known.ballots if ballot.kind is AskKind.VOTE)
        return [target for ballot in ballots if (target := dict(ballot.votes).get(seat))]

    # The pack.

    def _victim(self) -> Seat | None:
        """The pack's most popular proposal, and of equals the earliest."""
        proposed = Counter(self._attacks.values()).most_common(1)
        return proposed[0][0] if proposed else self.prey(self.outsiders)

    def _poser(self) -> Seat | None:
        """The pack's false seer. A packmate's word counts for more than this seat's own."""
        poses = [
            (by, s) for by, s in self._poses if s.role is self.seer_card and s.seat in self.pack
        ]
        poses.sort(key=lambda pose: pose[0] != self.me)
        return poses[-1][1].seat if poses else self.nominee()

    def _pack_talk(self) -> Iterator[Stance]:
        yield Stance(StanceKind.ATTACK, self._victim())
        if self.known.day == 1:
            yield Stance(StanceKind.POSE, self._poser(), self.seer_card)

    @property
    def plays_seer(self) -> bool:
        if not self.is_wolf or self.me in self.claims.seers:
            return self.role is self.seer_card or self.me in self.claims.seers
        if (
            self.seer_card not in self.known.board.roles
            or self.seer_card in self.claims.shown.values()
        ):
            return False
        is_taken = any(seat in self.known.pack for seat in self.claims.seers)
        return not is_taken and not self.claims.claims_power(self.me) and self._poser() == self.me

    def _mask(self) -> Role:
        """The role that a wolf claims when it is not the false seer."""
        if self.claims.claims_power(self.me):
            return self.claims.standing[self.me]
        given = [
            s.role for _, s in self._poses if s.seat == self.me and s.role is not self.seer_card
        ]
        role = (given[-1] if given else None) or self.disguise()
        is_taken = any(seat in self.known.pack for seat in self.claims.claimants(role))
        is_free = role in self.known.board.roles and role not in self.claims.shown.values()
        return role if is_free and not is_taken else VILLAGER

    # Speech.

    def _day_talk(self) -> Iterator[Stance]:
        if self.plays_seer:
            if self.me in self.claims.seers or self.seer_comes_out():
                is_new = self.me not in self.claims.seers
                reports = self._reports()
                yield Stance(StanceKind.CLAIM, role=self.seer_card)
                yield from (Stance(CHECKS[is_wolf], seat) for seat, is_wolf in reports.items())
                fresh = [seat for seat in self.others if seat not in reports]
                is_planned = self.me in self.claims.check_plans and not is_new
                if not is_planned and self.ask.kind is not AskKind.LAST_WORDS:
                    yield from self.plan([s for s in fresh if s not in self.claims.seers])
                # The opinions that follow must square with what has just been said.
                yield from self._as_if_said(reports)
                return
        elif self.comes_out():
            yield Stance(StanceKind.CLAIM, role=self.role if self.role.is_good else self._mask())
            yield from self._deeds()
        yield from self.opinions()

    def _as_if_said(self, reports: dict[Seat, bool]) -> list[Stance]:
        stances = [Stance(CHECKS[is_wolf], seat) for seat, is_wolf in reports.items()]
        speech = Speech("", (Stance(StanceKind.CLAIM, role=self.seer_card), *stances))
        heard, self.claims = self.claims, self.claims.snapshot()
        self.claims.learn(ev.Spoke(self.me, self.ask.kind, speech))
        opinions, self.claims = list(self.opinions()), heard
        return opinions

    def _reports(self) -> dict[Seat, bool]:
        if not self.is_wolf:
            return self.checked
        reports = dict(self.claims.checks[self.me])
        while len(reports) < self.known.day:
            fresh = [seat for seat in self.others if seat not in reports]
            if not fresh:
                break
            seat, is_wolf = self.lie(self._promised(fresh) or fresh, len(reports))
            wolves_left = len(self.known.pack) - sum(reports.values())
            reports[seat] = is_wolf and wolves_left > 0
        return reports

    def _deeds(self) -> Iterator[Stance]:
        kinds = {
            ev.Healed: StanceKind.SAVED,
            ev.Poisoned: StanceKind.POISONED,
            ev.Protected: StanceKind.PROTECTED,
        }
        return (Stance(kinds[type(use)], use.target) for _, use in self.known.secrets)

    def call(self) -> Iterator[Stance]:
        """A call for the vote that this seat means to cast."""
        if self.ask.kind not in CAMPAIGNS:
            yield Stance(StanceKind.VOTE, self.vote(self.others))

    # Powers.

    def _promised(self, seats: Sequence[Seat]) -> list[Seat]:
        plan = self.claims.check_plans.get(self.me)
        return [seat for seat in plan.seats if seat in seats][:1] if plan else []

    def _check(self, seats: Sequence[Seat]) -> Seat | None:
        fresh = [seat for seat in seats if seat not in self.checked]
        unclaimed = [seat for seat in fresh if seat not in self.claims.seers]
        return self.best(self._promised(fresh) or unclaimed or fresh, self.suspicion)

    def _potion(self, seats: Sequence[Seat]) -> Choice:
        victim = self.known.victims.get(self.known.day)
        if victim and Act.HEAL in self.ask.options and (victim == self.me or self.heals(victim)):
            return Act.HEAL
        return self.poison([seat for seat in seats if seat != victim])

    def _heir(self, seats: Sequence[Seat]) -> Seat | None:
        plan = self.claims.check_plans.get(self.me)
        if plan and plan.day < self.known.day and plan.branches:
            for heir in plan.heir(is_wolf=self.checked.get(plan.seats[0], False)):
                if heir is None or heir in seats:
                    return heir
        return self.favourite(seats)

    def suspect(self, seats: Sequence[Seat], at_least: float) -> Seat | None:
        """The most suspicious of these, if any is suspicious enough."""
        return self.best([s for s in seats if self.suspicion(s) >= at_least], self.suspicion)

    # The habits.

    def credit(self, seer: Seat) -> float:
        """How to choose between seers: one who died in the night, or else a packmate."""
        return 2 * (seer in self.claims.night_deaths) + (seer in self.known.pack)

    def suspicion(self, seat: Seat) -> float:
        return self.evidence(seat) + 0.5 * self.calls[seat]

    def vote(self, seats: Sequence[Seat]) -> Seat | None:
        return self.best([s for s in seats if s not in self.known.pack] or seats, self.suspicion)

    def favourite(self, seats: Sequence[Seat]) -> Seat | None:
        """Who should have the badge."""
        return self.best(seats, lambda seat: 5 * (seat in self.known.pack) - self.suspicion(seat))

    def opinions(self) -> Iterator[Stance]:
        return self.call()

    def wants_floor(self) -> bool:
        return False

    def runs(self) -> bool:
        return self.plays_seer

    def withdraws(self) -> bool:
        return self.me not in self.claims.seers and self.seer in self.known.candidates

    def seer_comes_out(self) -> bool:
        return True

    def plan(self, unchecked: Sequence[Seat]) -> Iterator[Stance]:
        """What a seer, true or false, promises for the night."""
        return iter(())

    def comes_out(self) -> bool:
        """Whether anyone but a seer claims a role now."""
        return self.in_danger

    def nominee(self) -> Seat | None:
        """The wolf who should claim seer, unless the pack says otherwise."""
        return None

    def lie(self, seats: Sequence[Seat], told: int) -> tuple[Seat, bool]:
        """A false seer's next check, of one of these seats, after `told` others."""
        return self.rng.choice(seats), False

    def disguise(self) -> Role:
        return VILLAGER

    def explodes(self) -> bool:
        return False

    def prey(self, seats: Sequence[Seat]) -> Seat | None:
        return self.best(seats, lambda s: (s in self.claims.seers) + self.claims.claims_power(s))

    def heals(self, victim: Seat) -> bool:
        return self.suspicion(victim) < 8

    def poison(self, seats: Sequence[Seat]) -> Seat | None:
        return self.suspect(seats, 8)

    def shot(self, seats: Sequence[Seat]) -> Seat | None:
        return self.suspect(seats, 0)

    def ward(self, seats: Sequence[Seat]) -> Seat | None:
        return self.best(seats, lambda seat: 5 if seat == self.me else -self.evidence(seat))
