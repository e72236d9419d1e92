"""The belief of one viewer, and the tracker that keeps it up to date.

A deal is weighed by the signs, unless the facts rule it out. A small share of the belief is then
spread evenly over the deals that the facts allow. That share is counted exactly on every board, so
a chance is 0 or 1 only if the facts force it, even where the packs are sampled.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from random import Random
from typing import NamedTuple

import numpy as np

from moonhollow.belief.deals import Possible, Weighing
from moonhollow.belief.evidence import Count, Fact, Sign
from moonhollow.belief.facts import PrivateEvidence
from moonhollow.belief.ledger import Ledger
from moonhollow.belief.packs import Packs
from moonhollow.belief.placements import Floats, Indices
from moonhollow.belief.sign_weights import sign_weights_for
from moonhollow.belief.tells import Tells
from moonhollow.rules import events as ev
from moonhollow.rules.boards import Role
from moonhollow.rules.seats import Seat
from moonhollow.rules.views import View
from moonhollow.talk.debate import Debate

DOUBT = 0.03
"""The chance that the tells mislead altogether. It keeps certainty for what the rules prove."""
_COMPARED = frozenset({ev.NightFell, ev.Dawn})
_IDLE_SECRETS = frozenset({ev.Decided, ev.WolfSpoke})
_DEATHS = frozenset({"died", "died_with", "was_shot"})


class Supposed(NamedTuple):
    """What follows from a supposition."""

    pack: tuple[Seat, ...]
    """The likeliest, dead wolves included."""
    wolf: Mapping[Seat, float]


class Belief:
    """A probability for every deal, worked out on demand. Any thread may read it.

    It is exact or sampled as `packs` decides, and its readers need not know which.
    """

    def __init__(self, possible: Possible, field: Floats, packs: Packs | None = None) -> None:
        self.possible = possible
        self.field = field
        self._packs = packs
        self._weighed: Weighing | None = None

    @classmethod
    def of(cls, view: View, tells: Tells) -> "Belief":
        return Tracker(tells).follow(view.events).belief()

    @classmethod
    def public(cls, events: Sequence[ev.Event], tells: Tells) -> "Belief":
        """What an outsider would think. Private events count for nothing."""
        return Tracker(tells).follow(events).public()

    def given(self, counts: Sequence[Count]) -> "Belief":
        """Taking these for granted, as far as the facts allow."""
        return Belief(self.possible.given(counts), self.field) if counts else self

    def swayed(self, log_odds: Mapping[Seat, float]) -> "Belief":
        """With so much added to the odds that each of these seats is a wolf."""
        if not log_odds:
            return self
        field, is_wolf = self.field.copy(), self.possible.deals.is_wolf
        for seat, added in log_odds.items():
            field[seat - 1, :, 0] += added * is_wolf
        return Belief(self.possible, field)

    def rescored(self, field: Floats) -> "Belief":
        """Under a like field. Any sample is kept, so that the two differ by no luck."""
        return Belief(self.possible, field, self.weighed.packs)

    @property
    def weighed(self) -> Weighing:
        self._weighed = self._weighed or self.possible.weigh(self.field, self._packs)
        return self._weighed

    @cached_property
    def wolf(self) -> dict[Seat, float]:
        """Every seat's chance of being a wolf, dead or alive."""
        packs, _, odds = self.weighed
        total, *sharp = packs.conditions.dot(odds).tolist()
        scale, flat = (1 - DOUBT) / total, self.possible.pattern.wolf_shares
        # To nine places, so that what is certain or equal is exactly so. `round(x, 9)` is slow.
        return {
            seat: round((sharp[place] * scale + DOUBT * flat[place]) * 1e9) / 1e9
            for seat, place in enumerate(self.possible.places, 1)
        }

    def chance(self, seat: Seat, *roles: Role) -> float:
        """That the seat holds one of these."""
        chances, total = self._roles[seat - 1], 0.0
        for role in roles:
            total += chances.get(role, 0.0)
        return total

    def allows(self, seat: Seat, role: Role) -> bool:
        """Whether the chance is above zero, which is far quicker to tell than what it is."""
        possible = self.possible
        row = possible.pattern.allowed[possible.places[seat - 1]]
        return role in possible.deals.roles and bool(row[possible.deals.roles.index(role)])

    def is_surely(self, seat: Seat, *, wolf: bool) -> bool:
        """Whether the facts alone settle it."""
        share = self.possible.pattern.wolf_shares[self.possible.places[seat - 1]]
        return abs(share - wolf) < 1e-9

    def teams(self, n: int) -> list[tuple[tuple[Seat, ...], float]]:
        """The likeliest sets of wolves, dead ones included, each with its chance."""
        packs, field, odds = self.weighed
        flat = packs.odds(np.zeros_like(field))
        doubt = DOUBT * flat / self.possible.pattern.deal_count
        chances = ((1 - DOUBT) * odds / odds.sum() + doubt).round(9)
        wanted = np.flatnonzero(chances >= max(np.sort(chances)[-n:][0], 1e-9))
        teams = [(self._wolves_of(pack), float(chances[pack])) for pack in wanted.tolist()]
        return sorted(teams, key=lambda team: (-team[1], team[0][::-1]))[:n]

    def likeliest(self, given: Mapping[Seat, bool]) -> "Supposed | None":
        """If each of these seats is a wolf or not, as given. None if that cannot be."""
        packs, _, odds = self.weighed
        members = packs.conditions[1:].take(self.possible.places, 0)
        for seat, is_wolf in given.items():
            odds = odds * (members[seat - 1] == is_wolf)
        if not (total := odds.sum()):
            return None
        chances = dict(enumerate((members @ odds / total).tolist(), 1))
        return Supposed(self._wolves_of(int(odds.argmax())), chances)

    def draw(self, lots: Floats) -> Indices:
        """Deals, by their chance if the tells are taken at their word, as places in `Deals.roles`.

        Each takes a column of lots from 0 to 1: one for the pack, and one for each seat.
        """
        packs, field, odds = self.weighed
        totals = odds.cumsum()
        chosen = totals.searchsorted(lots[0] * totals[-1], "right")
        return packs.draw(field, chosen, lots[1:]).take(self.possible.places, 0).T

    def deal(self, rng: Random) -> tuple[Role, ...]:
        deals = self.possible.deals
        lots = np.array([[rng.random()] for _ in range(1 + len(deals.seats))])
        return tuple(deals.roles[place] for place in self.draw(lots)[0])

    def _wolves_of(self, pack: int) -> tuple[Seat, ...]:
        is_wolf = self.weighed.packs.conditions[1:, pack]
        return tuple(seat for seat, place in enumerate(self.possible.places, 1) if is_wolf[place])

    @cached_property
    def _sharp_roles(self) -> Floats:
        packs, field, odds = self.weighed
        chances: Floats = packs.roles(field).dot(odds / odds.sum())[self.possible.places]
        return chances

    @cached_property
    def _roles(self) -> list[dict[Role, float]]:
        flat = self.possible.pattern.shares[self.possible.places]
        chances = ((1 - DOUBT) * self._sharp_roles + DOUBT * flat).round(9)
        return [dict(zip(self.possible.deals.roles, row, strict=True)) for row in chances.tolist()]


class Tracker:
    """Follows one viewer's events, reading each once. Use one tracker from one thread at a time.

    Trackers of the same match share the work on public events. The result is the same whether
    the events come one by one or all at once.
    """

    ledger: Ledger
    step: int
    """The place of the latest public event in the ledger."""

    def __init__(self, tells: Tells) -> None:
        self.tells = tells
        self._events: Sequence[ev.Event] = ()

    def _begin(self, began: ev.Event) -> None:
        if not isinstance(began, ev.MatchBegan):
            raise ValueError("a view opens with MatchBegan")
        self.ledger = Ledger.of_match(began)
        self.sign_weights = sign_weights_for(self.ledger.deals.roles, self.tells)
        self.private = PrivateEvidence(began.board)
        self._moments: list[int] = []
        """Where each public event is among the viewer's events."""
        self._own = self.ledger.deals.all
        self._own_facts = (0, 0)
        """How many private and public facts `_own` has taken in."""
        self._private_field = self._public_field = self.ledger.deals.empty_field
        self._private_signs = 0
        self._belief = Belief(self._own, self._public_field)

    def follow(self, events: Sequence[ev.Event]) -> "Tracker":
        """Take the viewer's events from the start. If they do not extend the last, start again."""
        read = len(self._events)
        if not read or len(events) < read or events[read - 1] is not self._events[-1]:
            self._begin(events[0])
            read = 0
        moments, marks, private = self._moments, self.ledger.marks, self.private
        for moment, event in enumerate(events[read:], read):
            if isinstance(event, ev.Public):
                step = len(moments)
                if step == len(marks) or marks[step].event is not event:
                    self.ledger = self.ledger.with_event(step, event)
                    marks = self.ledger.marks
                moments.append(moment)
                if type(event) in _COMPARED:
                    self._compare_with_secrets(moment, event)
            elif type(event) not in _IDLE_SECRETS:
                private.learn(moment, event)
        self._events, self.step = tuple(events), len(moments) - 1
        return self

    def belief(self) -> Belief:
        """The viewer's own belief."""
        public, possible = self.ledger.field(self.step, self.sign_weights), self.possible()
        news = self.private.signs[self._private_signs :]
        if news or public is not self._public_field or possible is not self._belief.possible:
            self._private_field = self.sign_weights.added(self._private_field, news)
            self._private_signs += len(news)
            self._belief = Belief(possible, public + self._private_field)
            self._public_field = public
        return self._belief

    def advised(self) -> Belief:
        """The copilot's belief, to which the viewer's own words and moves are no evidence."""
        field = self.sign_weights.added(self.ledger.deals.empty_field, self.signs_by_others())
        return Belief(self.possible(), field)

    def public(self) -> Belief:
        """What an outsider would think."""
        return Belief(
            self.ledger.possible(self.step), self.ledger.field(self.step, self.sign_weights)
        )

    def possible(self) -> Possible:
        """The deals that the viewer's facts leave."""
        own, public = self._own_facts
        if news := self.private.facts[own:] + self.ledger.facts(self.step, public):
            self._own = self._own.given([fact.condition for fact in news])
            self._own_facts = len(self.private.facts), self.ledger.marks[self.step].facts
        return self._own

    def signs_by_others(self) -> list[Sign]:
        """The public signs and the private ones, less those of the viewer's own making."""
        me = self.private.seat
        victims = {
            event.target
            for event in self._events
            if isinstance(event, ev.Shot | ev.Taken | ev.Poisoned) and event.seat == me
        }

        def is_mine(sign: Sign) -> bool:
            if sign.kind in _DEATHS:
                return not victims.isdisjoint((sign.actor, sign.target))
            return sign.actor == me

        public = [sign for sign in self.public_signs if not is_mine(sign)]
        return public + self.private.signs

    @property
    def claims(self) -> Debate:
        """Its moments are not those of the view."""
        return self.ledger.marks[self.step].claims

    @property
    def public_signs(self) -> list[Sign]:
        return [Sign(self._moments[s.moment], *s[1:]) for s in self.ledger.signs(self.step)]

    @property
    def public_facts(self) -> list[Fact]:
        return [Fact(self._moments[f.moment], *f[1:]) for f in self.ledger.facts(self.step)]

    def _compare_with_secrets(self, moment: int, event: ev.Public) -> None:
        if type(event) is ev.NightFell:
            self.private.begin_night(self.ledger.marks[len(self._moments) - 1].alive)
        elif type(event) is ev.Dawn:
            self.private.see_dawn(moment, event.dead)
