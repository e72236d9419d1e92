"""The belief of one viewer, and the tracker that keeps it up to date."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from moonhollow.belief.assumptions import Assumption, Suppose
from moonhollow.belief.deals import Count, Deals, Floats, Mask
from moonhollow.belief.evidence import Fact, Sign, holds
from moonhollow.belief.facts import OWN_OPINIONS, Secrets
from moonhollow.belief.ledger import Ledger, ledger_for
from moonhollow.belief.possible import Possible
from moonhollow.belief.tells import MAX_WEIGHT, Tells
from moonhollow.rules import events as ev
from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Seat
from moonhollow.rules.views import View

DOUBT = 0.03
"""The chance that the tells mislead altogether. It keeps certainty for what the rules prove."""
_COMPARED = frozenset({ev.NightFell, ev.Dawn, ev.BallotCounted})
_IDLE_SECRETS = frozenset({ev.Decided, ev.WolfSpoke})
_DEATHS = frozenset({"died", "died_with", "was_shot"})


class Belief:
    """A probability for every deal. It never changes, so any thread may read it."""

    def __init__(
        self,
        possible: Possible,
        odds: Floats,
        lean: Floats | None = None,
        impossible: tuple[Assumption, ...] = (),
    ) -> None:
        self.possible = possible
        self.odds = odds
        self.lean = lean
        """What the private signs multiply each row by."""
        self.impossible = impossible
        """The assumptions that no deal allows. They were left out."""

    @classmethod
    def of(cls, view: View, tells: Tells, assumptions: Sequence[Assumption] = ()) -> "Belief":
        return Tracker(tells).follow(view.events).belief(assumptions)

    @classmethod
    def public(cls, events: Sequence[ev.Event], tells: Tells) -> "Belief":
        """What an outsider would think. Private events count for nothing."""
        return Tracker(tells).follow(events).public()

    @cached_property
    def wolf(self) -> dict[Seat, float]:
        """Every seat's chance of being a wolf, dead or alive."""
        deals, spread = self.possible.deals, self.possible.spread
        *odds, total = self._row_odds(spread.mask).dot(deals.wolves_and_one).tolist()
        scale = (1 - DOUBT) / total
        # To nine places, so that what is certain or equal is exactly so. `round(x, 9)` is slow.
        return {
            seat: round((odds[seat - 1] * scale + DOUBT * flat) * 1e9) / 1e9
            for seat, flat in enumerate(spread.wolves, 1)
        }

    def chance(self, seat: Seat, role: Role) -> float:
        if role is Role.WEREWOLF:
            return self.wolf[seat]
        return self._roles[role][seat - 1] if role in self.possible.deals.roles else 0.0

    def allows(self, seat: Seat, role: Role) -> bool:
        """Whether the chance is above zero, which is far quicker to tell than what it is."""
        return self.possible.allows(holds(seat, role))

    def teams(self, n: int) -> list[tuple[tuple[Seat, ...], float]]:
        """The likeliest packs, dead members included, each with its chance."""
        deals = self.possible.deals
        rows = self._row_odds(self.possible.mask)
        rows = rows * ((1 - DOUBT) / rows.sum()) + DOUBT * self.possible.spread.rows
        packs = (deals.wolves @ np.exp2(deals.seats)).astype(int)
        chances = np.bincount(packs, rows).round(9)
        return [
            (tuple(seat for seat in deals.seats if pack >> seat & 1), float(chances[pack]))
            for pack in np.argsort(-chances, kind="stable")[:n]
            if chances[pack] > 0
        ]

    def chance_of_deal(self, deal: Sequence[Role]) -> float:
        """The roles are by seat, from seat 1."""
        at = self.possible.deals.find(deal)
        flat = self.possible.mask[at] / np.count_nonzero(self.possible.mask)
        return float((1 - DOUBT) * self.sharp()[at] + DOUBT * flat)

    def sharp(self) -> Floats:
        """Every deal's chance if the tells are taken at their word."""
        weights = (self.odds * self.possible.mask).astype(np.float64)
        if self.lean is not None:
            weights *= self.lean[:, None]
        weights /= weights.sum()
        return weights

    def _row_odds(self, mask: Mask) -> Floats:
        rows: Floats = np.vecdot(self.odds, mask)
        return rows.astype(np.float64) if self.lean is None else rows * self.lean

    @cached_property
    def _roles(self) -> dict[Role, list[float]]:
        deals, mask = self.possible.deals, self.possible.mask
        sharp = deals.role_totals(self.odds * mask, self.lean)
        flat = self.possible.role_shares
        totals = sharp * ((1 - DOUBT) / sharp[0].sum()) + DOUBT * flat
        return dict(zip(deals.roles, np.abs(totals.round(9)).T.tolist(), strict=True))


def _lean_of(deals: Deals, leanings: list[float]) -> Floats:
    if max(map(abs, leanings)) > MAX_WEIGHT:
        leanings = np.clip(leanings, -MAX_WEIGHT, MAX_WEIGHT).tolist()
    lean: Floats = np.exp(deals.wolves.dot(leanings))
    return lean


class Tracker:
    """Follows one viewer's events, reading each once. Use one tracker from one thread at a time.

    Trackers of the same match share the work on public events. The result is the same whether
    the events come one by one or all at once.
    """

    ledger: Ledger
    _own: Possible
    _own_facts: tuple[int, int]
    """How many private and public facts `_own` has taken in."""
    _public: Possible
    _public_facts: int
    _leanings: list[float]
    _advised: tuple[list[Sign], Floats] | None
    """The signs that `advised` weighed last, and their odds."""

    def __init__(self, tells: Tells) -> None:
        self.tells = tells
        self._events: Sequence[ev.Event] = ()

    def follow(self, events: Sequence[ev.Event]) -> "Tracker":
        """Take the viewer's events from the start. If they do not extend the last, start again."""
        read = len(self._events)
        if not read or len(events) < read or events[read - 1] is not self._events[-1]:
            self._begin(events[0])
            read = 0
        moments, marks, secrets = self._moments, self.ledger.marks, self._secrets
        for moment, event in enumerate(events[read:], read):
            if isinstance(event, ev.Public):
                step = len(moments)
                if step == len(marks) or marks[step].event is not event:
                    self.ledger = self.ledger.with_event(step, event)
                    marks = self.ledger.marks
                moments.append(moment)
                if type(event) is ev.Spoke:
                    if event.seat == secrets.seat:
                        secrets.hear_self(moment, event)
                elif type(event) in _COMPARED:
                    self._compare_with_secrets(moment, event)
            elif type(event) not in _IDLE_SECRETS:
                secrets.learn(moment, event)
        self._events = tuple(events)
        return self

    def belief(self, assumptions: Sequence[Assumption] = ()) -> Belief:
        """The viewer's own belief."""
        self._weigh_private_signs()
        return self._assuming(self.possible(), self._lean, assumptions)

    def advised(self, assumptions: Sequence[Assumption] = ()) -> Belief:
        """The copilot's belief, to which the viewer's own words and moves are no evidence."""
        public, private = self.signs_by_others()
        leanings = [0.0] * len(self._leanings)
        for sign in private:
            leanings[sign.target - 1] += self.ledger.scales.on_wolf(sign)
        lean = _lean_of(self.ledger.deals, leanings) if private else None
        possible, impossible = self._narrow(self.possible(), assumptions)
        if self._advised is None or self._advised[0] != public:
            self._advised = public, self.ledger.odds_of(public)
        return Belief(possible, self._advised[1], lean, impossible)

    def signs_by_others(self) -> tuple[list[Sign], list[Sign]]:
        """The public signs and the private ones, less those of the viewer's own making."""
        me = self._secrets.seat
        victims = {
            event.target
            for event in self._events
            if isinstance(event, ev.Shot | ev.Poisoned) and event.seat == me
        }

        def is_mine(sign: Sign) -> bool:
            if sign.kind in _DEATHS:
                return not victims.isdisjoint((sign.actor, sign.target))
            return sign.actor == me

        public = [sign for sign in self.public_signs if not is_mine(sign)]
        return public, [sign for sign in self.private_signs if sign.kind not in OWN_OPINIONS]

    def possible(self) -> Possible:
        """The deals that the viewer's facts leave."""
        private, public = self._secrets.facts, self.ledger.facts(self.step)
        if (len(private), len(public)) != self._own_facts:
            news = private[self._own_facts[0] :] + public[self._own_facts[1] :]
            self._own = self._own.given([fact.condition for fact in news])
            self._own_facts = len(private), len(public)
        return self._own

    def public(self, assumptions: Sequence[Assumption] = ()) -> Belief:
        """What an outsider would think."""
        return self._assuming(self._public_possible(), None, assumptions)

    def impossible(self, assumptions: Sequence[Assumption]) -> tuple[Assumption, ...]:
        """Those that `public` would leave out, found without weighing any sign."""
        return self._narrow(self._public_possible(), assumptions)[1]

    def posing_as(self, seat: Seat, role: Role) -> Belief:
        """What a seat would believe if it held this role and its reported checks were true."""
        story = [Assumption.holds(seat, role)]
        if role is Role.SEER:
            results = {"checked_wolf": Assumption.wolf, "checked_good": Assumption.good}
            signs = self.ledger.signs(self.step)
            story += [
                results[s.kind](s.target) for s in signs if s.actor == seat and s.kind in results
            ]
        return self.public(story)

    @property
    def step(self) -> int:
        """The place of the latest public event in the ledger."""
        return len(self._moments) - 1

    @property
    def public_signs(self) -> list[Sign]:
        return [s._replace(moment=self._moments[s.moment]) for s in self.ledger.signs(self.step)]

    @property
    def public_facts(self) -> list[Fact]:
        return [f._replace(moment=self._moments[f.moment]) for f in self.ledger.facts(self.step)]

    @property
    def private_signs(self) -> Sequence[Sign]:
        return self._secrets.signs

    @property
    def private_facts(self) -> Sequence[Fact]:
        return self._secrets.facts

    def count_for(self, assumption: Assumption) -> Count:
        claim = None
        if assumption.kind is Suppose.LYING:
            claims = {s.actor: s.role for s in self.ledger.signs(self.step) if s.kind == "claim"}
            claim = claims.get(assumption.seat)
        return assumption.count(claim)

    def _begin(self, began: ev.Event) -> None:
        if not isinstance(began, ev.MatchBegan):
            raise ValueError("a view opens with MatchBegan")
        self.ledger = ledger_for(began, self.tells)
        self._secrets = Secrets()
        self._moments: list[int] = []
        """Where each public event is among the viewer's events."""
        self._own = self._public = Possible(self.ledger.deals)
        self._own_facts = (0, 0)
        self._public_facts = 0
        self._lean: Floats | None = None
        self._advised = None
        self._leanings = [0.0] * len(began.board.roles)
        self._private_signs = 0

    def _compare_with_secrets(self, moment: int, event: ev.Public) -> None:
        if type(event) is ev.NightFell:
            self._secrets.begin_night(self.ledger.marks[self.step].alive)
        elif type(event) is ev.Dawn:
            self._secrets.see_dawn(moment, event.dead)
        elif type(event) is ev.BallotCounted:
            self._secrets.see_ballot(moment, event)

    def _weigh_private_signs(self) -> None:
        if signs := self._secrets.signs[self._private_signs :]:
            self._private_signs += len(signs)
            for sign in signs:
                self._leanings[sign.target - 1] += self.ledger.scales.on_wolf(sign)
            self._lean = _lean_of(self.ledger.deals, self._leanings)

    def _public_possible(self) -> Possible:
        if news := self.ledger.facts(self.step)[self._public_facts :]:
            self._public = self._public.given([fact.condition for fact in news])
            self._public_facts += len(news)
        return self._public

    def _assuming(
        self, possible: Possible, lean: Floats | None, assumptions: Sequence[Assumption]
    ) -> Belief:
        possible, impossible = self._narrow(possible, assumptions)
        return Belief(possible, self.ledger.odds(self.step), lean, impossible)

    def _narrow(
        self, possible: Possible, assumptions: Sequence[Assumption]
    ) -> tuple[Possible, tuple[Assumption, ...]]:
        impossible = []
        for assumption in assumptions:
            count = assumption.seat in possible.deals.seats and self.count_for(assumption)
            if count and possible.allows(count):
                possible = possible.given([count])
            else:
                impossible.append(assumption)
        return possible, tuple(impossible)
